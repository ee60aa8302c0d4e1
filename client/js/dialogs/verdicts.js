// The solver's figures for a turn, as words. Skill is the choice; luck is the clue that came.

/** @import { Mode, Objection, ReviewedTurn, Setup } from "../types.js" */
import { countCodes } from "../rules/setup.js";
import { chance } from "../view/odds.js";
import { clueName, counted, guesses, number, pegName } from "../view/words.js";

/** @typedef {{label: string, tone: "good" | "fair" | "poor" | "plain", text: string}} Verdict */
/** @typedef {ReviewedTurn & {before: number, guessesLeft: number}} Move */

const ROUNDING_ERROR = 1e-9;
const STRONG_LOSS = 0.1;
const FAIR_LOSS = 0.4;
/** A guess is costly if it throws away this share of the chance of winning that there was. */
const COSTLY_RISK = 0.05;
const LUCKY_SHARE = 0.6;
const UNLUCKY_SHARE = 1.25;

/**
 * Each turn with what its player faced: the candidates before it, and the guesses left.
 * @param {Setup} setup @param {ReviewedTurn[]} turns @returns {Move[]}
 */
export const asMoves = (setup, turns) =>
  turns.map((turn, at) => ({
    ...turn,
    before: turns[at - 1]?.remaining ?? countCodes(setup),
    guessesLeft: setup.max_guesses - at,
  }));

/**
 * The most that the chance of winning could have been. A guess cracks one code, the next guess
 * one for each clue but the win, and so on.
 * @param {Move} move
 */
function chanceAtStake({ guess, before, guessesLeft }) {
  const clues = ((guess.length + 1) * (guess.length + 2)) / 2 - 2;
  return Math.min(1, (clues ** guessesLeft - 1) / (clues - 1) / before);
}

/** @param {Move} move */
const tellsNothing = ({ fits, before, expected_remaining: expected }) =>
  !fits && expected > before - ROUNDING_ERROR;

/** @param {ReviewedTurn} turn */
const riskOf = ({ risk }) => (risk !== null && risk > ROUNDING_ERROR ? risk : 0);

/** @param {ReviewedTurn} turn */
const isBest = (turn) => turn.loss !== null && turn.loss < ROUNDING_ERROR && riskOf(turn) === 0;

/**
 * Near the limit a wasted guess costs the game, not more guesses, so its loss can be small.
 * @param {Move} move
 */
const isCostly = (move) =>
  move.estimated_loss >= FAIR_LOSS ||
  riskOf(move) >= COSTLY_RISK * chanceAtStake(move) ||
  tellsNothing(move);

/** @param {Move} move */
export const isStrong = (move) =>
  move.estimated_loss < STRONG_LOSS && riskOf(move) === 0 && !isCostly(move);

/** @param {Move} move */
const isEstimate = (move) => move.loss === null && !tellsNothing(move);

/** @param {ReviewedTurn} turn */
export const hasBetter = (turn) => !isBest(turn) && String(turn.guess) !== String(turn.best_guess);

/** @param {Move} turn */
function cost(turn) {
  const { loss, estimated_loss: estimate } = turn;
  if (riskOf(turn) > 0) return `It threw away ${chance(riskOf(turn))} of winning in time.`;
  if (loss !== null) {
    const amount = loss < 0.005 ? "under 0.01" : loss.toFixed(2);
    return `On average it takes ${amount} more guesses than the best move.`;
  }
  if (tellsNothing(turn)) return "It could tell you nothing: its clue was certain.";
  if (!hasBetter(turn)) return "An estimate: the solver picked the same guess.";
  return estimate < 0.005
    ? "An estimate: it is about as good as the solver’s pick."
    : `An estimate: it takes about ${estimate.toFixed(2)} more guesses than the solver’s pick.`;
}

/** @param {Move} turn @returns {Verdict} */
export function skill(turn) {
  if (isBest(turn)) {
    const text = turn.before === 1 ? "You found the only code left." : "No guess was better.";
    return { label: "Best move", tone: "good", text };
  }
  const text = cost(turn);
  const doubt = isEstimate(turn) ? "≈ " : "";
  if (isStrong(turn)) return { label: `${doubt}Strong`, tone: "good", text };
  return isCostly(turn)
    ? { label: `${doubt}Costly`, tone: "poor", text }
    : { label: `${doubt}Fair`, tone: "fair", text };
}

/** @param {Mode} mode @param {Objection} objection @returns {Verdict} */
export function ruledOut(mode, objection) {
  const text =
    "repeated" in objection
      ? `It repeats ${pegName(mode, objection.repeated)}, and the code has each colour once.`
      : `Guess ${objection.turn + 1} got ${clueName(objection.got)}. With this row as the code, ` +
        `it would have got ${clueName(objection.wouldGet)}.`;
  return { label: "Ruled out", tone: "plain", text };
}

/** @param {Move} move @returns {Verdict | null} Null if chance had no part. */
export function luck({ guess, exact, before, remaining, expected_remaining: expected }) {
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

/**
 * The index of the guess that cost most, or -1 if all were strong. As in the solver's own order,
 * the chance of winning comes before the number of guesses.
 * @param {Move[]} turns
 */
export function worstGuess(turns) {
  const [worst] = turns
    .filter((turn) => !isStrong(turn))
    .sort((a, b) => riskOf(b) - riskOf(a) || b.estimated_loss - a.estimated_loss);
  return worst ? turns.indexOf(worst) : -1;
}

/** @param {Move[]} turns */
export function summary(turns, gaveUp = false) {
  if (!gaveUp && turns.every(isBest)) return "Perfect play: every guess was a best move.";
  const worst = worstGuess(turns);
  const estimates = turns.filter(isEstimate).length;
  return [
    gaveUp && `You gave up after ${guesses(turns.length)}.`,
    `Strong or best moves: ${turns.filter(isStrong).length} of ${turns.length}.`,
    worst >= 0 && `Guess ${worst + 1} had the most room to improve.`,
    estimates > 0 && `${counted(estimates, "verdict is an estimate", "verdicts are estimates")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
