// Joins the copy of a value that a tab holds because storage was full with the stored copy. In a
// conflict `ours` wins. merge.js uses these too, after deciding which device's copy wins.

/** @import { Game, Ledger, Notes } from "../types.js" */
import { isOver } from "../rules/play.js";
import { fewest, isBegun } from "../state/game.js";
import { canPlay } from "./format.js";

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

/** Takes their row, and lays their marks over ours. @param {Notes} ours @param {Notes} theirs */
export const overlay = (ours, theirs) => ({ ...theirs, marks: { ...ours.marks, ...theirs.marks } });

/** @param {Ledger} ours @param {Ledger} theirs @returns {Ledger} */
export const joinLedgers = (ours, theirs) => ({
  ...theirs,
  ...ours,
  results: { ...theirs.results, ...ours.results },
  opening_streak: Math.max(ours.opening_streak, theirs.opening_streak),
  longest_win_streak: Math.max(ours.longest_win_streak, theirs.longest_win_streak),
  fewest_guesses: fewest([ours.fewest_guesses, theirs.fewest_guesses]),
});
