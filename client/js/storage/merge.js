// Two copies of one value, made into one. Copies part when storage is full, when a tab of an older
// page plays on, and when a record comes from another device.

/** @import { Game, Ledger, Notes, Result } from "../types.js" */
import { isOver } from "../rules/play.js";
import { isBegun } from "../state/game.js";
import { fewest } from "../state/stats.js";
import { canPlay, isObject } from "./format.js";

/** The same text for the same data, whatever the order of its fields. @param {unknown} value */
export const asText = (value) =>
  JSON.stringify(value, (_, part) =>
    isObject(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );

/**
 * The two values, lower rank first. Their text settles a tie, so the order in which they are given
 * never matters.
 * @template T @param {T} a @param {T} b @param {(value: T) => any[]} rank @returns {[T, T]}
 */
export function ranked(a, b, rank) {
  const [x = [], y = []] = [a, b].map((value) => [...rank(value), asText(value)]);
  const at = x.findIndex((key, index) => key !== y[index]);
  return y[at] < x[at] ? [b, a] : [a, b];
}

/**
 * A finished game is kept whole. An unfinished one gains the guesses that only the other has,
 * since the player has seen their clues.
 * @param {Game} ours @param {Game} theirs @returns {Game}
 */
export function joinGames(ours, theirs) {
  if (isOver(ours)) return ours;
  if (isOver(theirs)) return theirs;
  const hinted = Math.max(ours.hinted_after ?? -1, theirs.hinted_after ?? -1);
  let game = {
    ...(isBegun(theirs) && !isBegun(ours) ? theirs : ours),
    hints: Math.max(ours.hints, theirs.hints),
    hinted_after: hinted < 0 ? null : hinted,
    saved_at: Math.max(ours.saved_at, theirs.saved_at),
  };
  const unmatched = game.guesses.map(String);
  for (const guess of theirs.guesses) {
    const match = unmatched.indexOf(String(guess));
    const longer = { ...game, guesses: [...game.guesses, guess] };
    if (match >= 0) unmatched.splice(match, 1);
    // Two unfinished halves must not add up to an ending that nobody played.
    else if (canPlay(game, guess) && !isOver(longer)) game = longer;
  }
  return game;
}

/** Their row and marks go over ours. @param {Notes} ours @param {Notes} theirs */
export const overlay = (ours, theirs) => ({ ...theirs, marks: { ...ours.marks, ...theirs.marks } });

/** Of two endings of a game, the first counts. @param {Result} result */
const resultRank = ({ at, ended_at: endedAt, status, guesses, order }) => [
  endedAt ?? at,
  status !== "won",
  guesses ?? Infinity,
  status,
  order ?? Infinity,
];

/** @param {Ledger} a @param {Ledger} b @returns {Ledger} */
export function mergeLedgers(a, b) {
  const results = { ...a.results };
  for (const [id, result] of Object.entries(b.results)) {
    [results[id]] = ranked(results[id] ?? result, result, resultRank);
  }
  return {
    ...b,
    ...a,
    results,
    opening_streak: Math.max(a.opening_streak, b.opening_streak),
    longest_win_streak: Math.max(a.longest_win_streak, b.longest_win_streak),
    fewest_guesses: fewest([a.fewest_guesses, b.fewest_guesses]),
  };
}
