// The solver's figures for a turn, as words. Skill is the choice; luck is the clue that came.

/** @import { ReviewedTurn } from "../types.js" */
import { counted, number } from "./words.js";

/** @typedef {{label: string, tone: "good" | "fair" | "poor" | "plain", text: string}} Verdict */

const ROUNDING_ERROR = 1e-9;
const STRONG_LOSS = 0.1;
const FAIR_LOSS = 0.4;
const LUCKY_SHARE = 0.6;
const UNLUCKY_SHARE = 1.25;

/** @param {ReviewedTurn} turn */
export const isBest = ({ loss }) => loss !== null && loss < ROUNDING_ERROR;

/** @param {ReviewedTurn} turn */
export const hasBetter = (turn) => !isBest(turn) && String(turn.guess) !== String(turn.best_guess);

/** @param {number} loss */
const cost = (loss) => (loss < 0.005 ? "under 0.01" : loss.toFixed(2));

/** @param {ReviewedTurn} turn @param {number} before Candidates before it. @returns {Verdict} */
export function skill(turn, before) {
  const { loss } = turn;
  if (isBest(turn)) {
    const text = before === 1 ? "You found the only code left." : "No guess was better.";
    return { label: "Best move", tone: "good", text };
  }
  const ruledOut = turn.fits ? "" : " Earlier clues had already ruled this row out as the code.";
  if (loss === null) {
    const agreed = hasBetter(turn) ? "" : " The solver picked the same guess.";
    const text = `Too many codes were left to prove how good it was.${agreed}${ruledOut}`;
    return { label: "Not rated", tone: "plain", text };
  }
  const text = `On average it takes ${cost(loss)} more guesses than the best move.${ruledOut}`;
  if (loss < STRONG_LOSS) return { label: "Strong", tone: "good", text };
  return loss < FAIR_LOSS
    ? { label: "Fair", tone: "fair", text }
    : { label: "Costly", tone: "poor", text };
}

/**
 * @param {ReviewedTurn} turn
 * @param {number} before
 * @returns {Verdict | null} Null if chance had no part.
 */
export function luck({ guess, exact, remaining, expected_remaining: expected }, before) {
  if (before === 1 || expected > before - ROUNDING_ERROR) return null;
  if (exact === guess.length) {
    return { label: "Lucky", tone: "good", text: `It had a 1 in ${number(before)} chance to win.` };
  }
  const usual = expected < 10 ? Number(expected.toFixed(1)) : Math.round(expected);
  const text = `This guess leaves ${counted(usual, "code")} on average.`;
  if (remaining <= expected * LUCKY_SHARE) return { label: "Lucky", tone: "good", text };
  if (remaining >= expected * UNLUCKY_SHARE) return { label: "Unlucky", tone: "poor", text };
  return { label: "Usual luck", tone: "plain", text };
}

/** @param {ReviewedTurn[]} turns */
export function summary(turns) {
  const rated = turns.filter(({ loss }) => loss !== null);
  if (rated.length === 0) return "Too many codes were left for the solver to rate any guess.";
  const strong = rated.filter(({ loss }) => Number(loss) < STRONG_LOSS).length;
  const unrated = turns.length - rated.length;
  if (turns.every(isBest)) return "Perfect play: every guess was a best move.";
  const losses = turns.map(({ loss }) => loss ?? 0);
  const worst = Math.max(...losses);
  return [
    `Strong or best moves: ${strong} of ${rated.length}.`,
    worst >= STRONG_LOSS && `Guess ${losses.indexOf(worst) + 1} had the most room to improve.`,
    unrated > 0 && `${number(unrated)} more could not be rated.`,
  ]
    .filter(Boolean)
    .join(" ");
}
