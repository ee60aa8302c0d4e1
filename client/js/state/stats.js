// The statistics, all worked out from the ledger of results.

/** @import { Game, Ledger, Result } from "../types.js" */
import { statusOf } from "../rules/play.js";
import { isStandard } from "../rules/setup.js";
import { addDays, isDate } from "./daily.js";

const ADVERSARY_ID = /^adversary-(.*)-\d+$/;

/** @param {Game} game @param {boolean} wasSeen Its code was met before. @returns {Result} */
export const resultOf = (game, wasSeen) => ({
  status: statusOf(game),
  guesses: game.guesses.length,
  ranked: game.hints === 0 && !wasSeen && (game.mode === "adversary" || isStandard(game.setup)),
  at: game.saved_at,
  order: game.saved_at,
});

/** @param {(number | null)[]} counts */
export const fewest = (counts) =>
  counts.reduce((a, b) => (a === null || (b !== null && b < a) ? b : a), null);

/** @param {Result[]} results */
function winsOf(results) {
  const wins = results.filter(({ status }) => status === "won");
  const record = fewest(wins.map(({ ranked, guesses }) => (ranked ? guesses : null)));
  return { played: results.length, wins, record };
}

/** The results whose place in the order of play is known. @param {[string, Result][]} results */
export const latestFirst = (results) =>
  results
    .filter(([, { order }]) => typeof order === "number")
    .sort(([idA, a], [idB, b]) => Number(b.order) - Number(a.order) || (idA < idB ? 1 : -1))
    .map(([, result]) => result);

/** Of all games but those against the adversary. @param {Ledger} ledger */
export function totals(ledger) {
  const results = Object.entries(ledger.results).filter(([id]) => !ADVERSARY_ID.test(id));
  const { played, wins, record } = winsOf(results.map(([, result]) => result));
  let streak = 0;
  // A win of that streak may since have given way to an earlier loss on another device.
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

/** @param {Ledger} ledger @param {string} date */
export const buildsStreak = ({ results }, date) =>
  results[date]?.status === "won" || results[date]?.status === "lost";

/** @param {(date: string) => boolean} isKept @param {string} first @param {number} step */
function daysInARow(isKept, first, step) {
  let days = 0;
  while (isKept(addDays(first, days * step))) days++;
  return days;
}

/**
 * Worked out from the days played, so a clock that jumps cannot damage it. Today may still be to
 * come. Later days count too: someone who flew west may have played tomorrow's already.
 * @param {(date: string) => boolean} isKept @param {string} today
 */
export const streakOf = (isKept, today) =>
  daysInARow(isKept, addDays(today, -1), -1) + daysInARow(isKept, today, 1);

/** @param {Ledger} ledger @param {string} today */
export function dailyStreak(ledger, today) {
  if (ledger.results[today]?.status === "gave_up") return 0;
  return streakOf((date) => buildsStreak(ledger, date), today);
}

/** @param {Ledger} ledger */
export function longestDailyStreak(ledger) {
  /** @param {string} date */
  const isKept = (date) => buildsStreak(ledger, date);
  const days = Object.keys(ledger.results).filter(isDate);
  const starts = days.filter((day) => !isKept(addDays(day, -1)));
  return Math.max(0, ...starts.map((day) => daysInARow(isKept, day, 1)));
}
