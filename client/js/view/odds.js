// The solver's odds and best moves, in words.

/** @import { Hint, Mode } from "../types.js" */
import { number, plural, t } from "../language.js";

const NEAR_THE_LIMIT = 3;

/** Words a chance as "1 in 32" or "84%". It never rounds up to 100%. @param {number} share */
export function chance(share) {
  const odds = Math.round(1 / share);
  if (share < 0.01 || (odds > 1 && Math.abs(odds * share - 1) < 1e-6)) {
    return t("1 in {odds}", { odds: number(odds) });
  }
  return number(share > 1 - 1e-9 ? 1 : Math.min(0.99, share), { style: "percent" });
}

/** @param {Hint} hint @param {Mode} mode @param {number} guessesLeft */
export function bestMoveNote(hint, mode, guessesLeft) {
  const { fits, optimal, expected_guesses: expected, win_chance: winChance } = hint;
  const move = optimal ? t("Best move") : t("Best move found, not proven");
  // The solver's odds are those of a code drawn at random, which the adversary's is not.
  const hasOdds = mode !== "adversary";
  if (hasOdds && winChance && winChance < 1) {
    return t("{move}: the chance of winning is {chance}.", { move, chance: chance(winChance) });
  }
  if (expected === 1 && winChance === 1) return t("{move}: only this code fits.", { move });
  if (winChance === 1 && guessesLeft <= NEAR_THE_LIMIT) {
    return t("{move}: best play is sure to win.", { move });
  }
  if (!fits) return t("{move}. It cannot win, but it narrows things down.", { move });
  return hasOdds && expected
    ? plural(
        "{move}: about {count} guess to go.",
        "{move}: about {count} guesses to go.",
        expected,
        { move },
      )
    : move;
}
