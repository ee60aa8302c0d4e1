// The solver's odds and best moves, in words.

/** @import { Hint, Mode } from "../types.js" */
import { guesses, number } from "./words.js";

const NEAR_THE_LIMIT = 3;

/** "a 1 in 32 chance" or "an 84% chance". It never rounds up to certainty. @param {number} share */
export function chance(share) {
  const odds = Math.round(1 / share);
  if (share < 0.01 || (odds > 1 && Math.abs(odds * share - 1) < 1e-6)) {
    return `a 1 in ${number(odds)} chance`;
  }
  const percent = share > 1 - 1e-9 ? 100 : Math.min(99, Math.round(100 * share));
  return `${/^(8\d?|11|18)$/.test(String(percent)) ? "an" : "a"} ${percent}% chance`;
}

/** @param {Hint} hint @param {Mode} mode @param {number} guessesLeft */
export function bestMoveNote(hint, mode, guessesLeft) {
  const { fits, optimal, expected_guesses: expected, win_chance: winChance } = hint;
  const claim = optimal ? "Best move" : "Best move found, not proven";
  // The solver's odds are those of a code drawn at random, which the adversary's is not.
  const hasOdds = mode !== "adversary";
  if (hasOdds && winChance && winChance < 1) return `${claim}: ${chance(winChance)} of winning.`;
  if (expected === 1 && winChance === 1) return `${claim}: only this code fits.`;
  if (winChance === 1 && guessesLeft <= NEAR_THE_LIMIT)
    return `${claim}: best play is sure to win.`;
  if (!fits) return `${claim}. It cannot win, but it narrows things down.`;
  return hasOdds && expected ? `${claim}: about ${guesses(expected)} to go.` : `${claim}.`;
}
