// The statistics, all worked out from the ledger of results.

/** @import { Ledger, Result, Status } from "../types.js" */
import { addDays, isDate } from "./daily.js";
import { fewest } from "./game.js";

const ADVERSARY_ID = /^adversary-(.*)-\d+$/;

/** @param {Result[]} results */
function winsOf(results) {
  const wins = results.filter(({ status }) => status === "won");
  const record = fewest(wins.map(({ ranked, guesses }) => (ranked ? guesses : null)));
  return { played: results.length, wins, record };
}

/**
 * Sorts the results, and leaves out those whose place in the order of play is unknown.
 * @param {[string, Result][]} results
 */
export const latestFirst = (results) =>
  results
    .filter(([, { order }]) => typeof order === "number")
    .sort(([idA, a], [idB, b]) => Number(b.order) - Number(a.order) || (idA < idB ? 1 : -1))
    .map(([, result]) => result);

/** The totals of all games, except those against the adversary. @param {Ledger} ledger */
export function totals(ledger) {
  const results = Object.entries(ledger.results).filter(([id]) => !ADVERSARY_ID.test(id));
  const { played, wins, record } = winsOf(results.map(([, result]) => result));
  let streak = 0;
  // An import can replace a win with an earlier loss of the same game, so the stored streak may be
  // longer than the wins that are left.
  let longestStreak = Math.min(ledger.longest_win_streak, wins.length);
  for (const { status } of latestFirst(results).reverse()) {
    streak = status === "won" ? streak + 1 : 0;
    longestStreak = Math.max(longestStreak, streak);
  }
  return { played, wins, streak, longestStreak, record: fewest([record, ledger.fewest_guesses]) };
}

/** @param {Ledger} ledger */
export function adversaryTotalsByBoard({ results }) {
  /** @type {Map<string, Result[]>} */
  const boards = new Map();
  for (const [id, result] of Object.entries(results)) {
    const board = ADVERSARY_ID.exec(id)?.[1];
    if (board) boards.set(board, [...(boards.get(board) ?? []), result]);
  }
  return new Map([...boards].map(([board, all]) => [board, winsOf(all)]));
}

/** @param {Status} [status] How a day's daily ended. */
export const buildsStreak = (status) => status === "won" || status === "lost";

/** How each day's daily ended. A streak goes on when the host changes its series. @param {Ledger} ledger */
export function dailyEndings({ results }) {
  /** @type {Map<string, Status>} */
  const days = new Map();
  for (const [id, { status }] of Object.entries(results)) {
    const [date] = id.split("@");
    if (isDate(date) && (status === "won" || !buildsStreak(days.get(date)))) days.set(date, status);
  }
  return days;
}

/** @param {(date: string) => boolean} isKept @param {string} first @param {number} step */
function daysInARow(isKept, first, step) {
  let days = 0;
  while (isKept(addDays(first, days * step))) days++;
  return days;
}

/**
 * The days in a row around today. It is worked out afresh, so a clock that jumps cannot damage it.
 * Not having played yet today does not end it. Later days count too, since someone who flew west
 * may have played tomorrow's already.
 * @param {(date: string) => boolean} isKept @param {string} today
 */
export const streakOf = (isKept, today) =>
  daysInARow(isKept, addDays(today, -1), -1) + daysInARow(isKept, today, 1);

/** @param {Ledger} ledger @param {string} today */
export function dailyStreak(ledger, today) {
  const days = dailyEndings(ledger);
  return days.get(today) === "gave_up"
    ? 0
    : streakOf((date) => buildsStreak(days.get(date)), today);
}

/** @param {Ledger} ledger */
export function longestDailyStreak(ledger) {
  const days = dailyEndings(ledger);
  /** @param {string} date */
  const isKept = (date) => buildsStreak(days.get(date));
  const starts = [...days.keys()].filter((day) => !isKept(addDays(day, -1)));
  return Math.max(0, ...starts.map((day) => daysInARow(isKept, day, 1)));
}
