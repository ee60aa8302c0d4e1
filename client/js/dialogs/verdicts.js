// The solver's review of a turn, in words. Skill is the choice; luck is the clue that came.

/** @import { Mode, Objection, ReviewedTurn, Setup } from "../types.js" */
import { number, plural, sentences, t } from "../language.js";
import { countCodes } from "../rules/setup.js";
import { chance } from "../view/odds.js";
import { clueName, repeatedColour } from "../view/words.js";

/** @typedef {{label: string, tone: string, text: string}} Verdict */
/** @typedef {ReviewedTurn & {before: number}} Move */

const ROUNDING_ERROR = 1e-9;
const LEAST_LOSS_SHOWN = 0.005;
const LABELS = {
  best: { label: t("Best move"), tone: "good" },
  strong: { label: t("Strong"), tone: "good" },
  fair: { label: t("Fair"), tone: "fair" },
  costly: { label: t("Costly"), tone: "poor" },
  lucky: { label: t("Lucky"), tone: "good" },
  usual: { label: t("Usual luck"), tone: "plain" },
  unlucky: { label: t("Unlucky"), tone: "poor" },
};

/**
 * Adds to each turn the number of codes that fitted before it.
 * @param {Setup} setup @param {ReviewedTurn[]} turns
 */
export const asMoves = (setup, turns) =>
  turns.map((turn, at) => ({ ...turn, before: turns[at - 1]?.remaining ?? countCodes(setup) }));

/** @param {Move} move */
const tellsNothing = ({ fits, before, expected_remaining: expected }) =>
  !fits && expected > before - ROUNDING_ERROR;

/** @param {ReviewedTurn} turn */
const riskOf = ({ risk }) => (risk !== null && risk > ROUNDING_ERROR ? risk : 0);

/** @param {ReviewedTurn} turn */
export const isStrong = ({ verdict }) => verdict === "best" || verdict === "strong";

/** @param {Move} move */
const isEstimate = (move) => move.loss === null && !tellsNothing(move);

/** @param {ReviewedTurn} turn */
export const hasBetter = (turn) =>
  turn.verdict !== "best" && String(turn.guess) !== String(turn.best_guess);

/** @param {Move} turn */
function cost(turn) {
  if (turn.verdict === "best") {
    return turn.before === 1 ? t("You found the only code left.") : t("No guess was better.");
  }
  if (riskOf(turn) > 0) {
    return t("It lowered your chance of winning in time by {chance}.", {
      chance: chance(riskOf(turn)),
    });
  }
  const loss = turn.loss ?? turn.estimated_loss;
  const amount = number(loss, { minimumFractionDigits: 2, maximumFractionDigits: 2 });
  if (turn.loss !== null) {
    return loss < LEAST_LOSS_SHOWN
      ? t("It is all but as good as the best move.")
      : t("On average it takes {amount} more guesses than the best move.", { amount });
  }
  if (tellsNothing(turn)) return t("It could tell you nothing: its clue was certain.");
  if (!hasBetter(turn)) return t("An estimate: the solver picked the same guess.");
  return loss < LEAST_LOSS_SHOWN
    ? t("An estimate: it is about as good as the solver’s pick.")
    : t("An estimate: it takes about {amount} more guesses than the solver’s pick.", { amount });
}

/** @param {Move} turn @returns {Verdict} */
export function skill(turn) {
  const { label, tone } = LABELS[turn.verdict];
  return { label: isEstimate(turn) ? `≈ ${label}` : label, tone, text: cost(turn) };
}

/** @param {Mode} mode @param {Objection} objection @returns {Verdict} */
export function ruledOut(mode, objection) {
  const text =
    "repeated" in objection
      ? repeatedColour(mode, objection.repeated)
      : t("Guess {number} got {clue}. With this row as the code, it would have got {other}.", {
          number: objection.turn + 1,
          clue: clueName(objection.got),
          other: clueName(objection.wouldGet),
        });
  return { label: t("Ruled out"), tone: "plain", text };
}

/** @param {Move} move @returns {Verdict | null} Null if chance had no part. */
export function luck({ guess, exact, before, expected_remaining: expected, luck: kind }) {
  const usual = expected < 10 ? expected : Math.round(expected);
  const text =
    exact === guess.length
      ? t("Its chance of winning was {chance}.", { chance: chance(1 / before) })
      : plural(
          "This guess leaves {count} code on average.",
          "This guess leaves {count} codes on average.",
          usual,
        );
  return kind && { ...LABELS[kind], text };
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
  if (!gaveUp && turns.every(({ verdict }) => verdict === "best")) {
    return t("Perfect play: every guess was a best move.");
  }
  const worst = worstGuess(turns);
  const estimates = turns.filter(isEstimate).length;
  return sentences(
    gaveUp &&
      plural(
        "You gave up after {count} guess.",
        "You gave up after {count} guesses.",
        turns.length,
      ),
    t("Strong or best moves: {strong} of {all}.", {
      strong: turns.filter(isStrong).length,
      all: turns.length,
    }),
    worst >= 0 && t("Guess {number} had the most room to improve.", { number: worst + 1 }),
    estimates > 0 &&
      plural("{count} verdict is an estimate.", "{count} verdicts are estimates.", estimates),
  );
}
