// What the solver says about the player's own board.

/** @import { Position, Row, Solver } from "../types.js" */
/** @import { Board } from "./board.js" */
import { ApiError } from "../api.js";
import { eitherOf, sentences, t } from "../language.js";
import { bestMoveNote } from "../view/odds.js";
import { cracked, faultMessage } from "../view/words.js";
import { countsMisplaced, isCracked, isOpen, modeOf, positionOf } from "./board.js";

/**
 * @typedef {object} Advice
 * @property {"waiting" | "ready" | "contradiction" | "failed" | "unasked"} kind
 * @property {string} text
 * @property {number} [remaining]
 * @property {Row} [row] The best move, or the code.
 * @property {number[]} [suspects]
 * @property {string} [scoring] Another scoring under which the clues fit, to offer instead.
 */

/** @type {Record<string, {name: string, offer: string, rule: string}>} */
export const SCORINGS = {
  standard: {
    name: t("standard scoring"),
    offer: t("Use standard scoring"),
    rule: t("Or your board has standard scoring: each peg of the code earns one marker at most."),
  },
  generous: {
    name: t("generous scoring"),
    offer: t("Use generous scoring"),
    rule: t(
      "Or your board has generous scoring: every peg whose colour is in the code earns a marker.",
    ),
  },
  exact_only: {
    name: t("exact only"),
    offer: t("Count exact pegs only"),
    rule: t("Or your board counts exact pegs only: misplaced pegs earn no marker."),
  },
};

/** @param {number[]} turns */
const check = (turns) =>
  t("Check guess {numbers}, and tap it to correct it.", {
    numbers: eitherOf(turns.map((at) => at + 1)),
  });

/** @param {{suspects?: number[], other_scorings?: string[]}} problem @returns {Advice} */
function contradiction({ suspects = [], other_scorings: others = [] }) {
  const scoring = others.find((name) => name in SCORINGS);
  const text = sentences(
    t("No code fits these clues."),
    suspects.length > 0 ? check(suspects) : t("More than one of them must be wrong."),
    SCORINGS[scoring ?? ""]?.rule,
  );
  return { kind: "contradiction", text, suspects, scoring };
}

/** @param {unknown} error */
const problemOf = (error) => (error instanceof ApiError ? error.problem : null);

/** @param {Position} position @param {object} rules */
const under = ({ setup, turns }, rules) => ({ setup: { ...setup, ...rules }, turns });

/**
 * Turns the API's error into advice. If the error is that a guess breaks hard mode, a real board
 * would have refused that guess, so the player has probably mistyped a clue.
 * @param {Solver} solver @param {Position} position @param {unknown} error @param {AbortSignal} cancelled
 * @returns {Promise<Advice>}
 */
async function refusal(solver, position, error, cancelled) {
  const problem = problemOf(error);
  if (problem?.error === "contradiction") return contradiction(problem);
  const turn = Number(/^\/turns\/(\d+)/.exec(problem?.pointer ?? "")?.[1]);
  if (problem?.reason !== "breaks_clue") {
    return { kind: "failed", text: faultMessage(error), suspects: [turn] };
  }
  const loose = await solver
    .candidates(under(position, { hard: false }), cancelled)
    .catch(problemOf);
  if (loose?.error === "contradiction") return contradiction(loose);
  const suspects = [...problem.conflicts.map((/** @type {{turn: number}} */ it) => it.turn), turn];
  const cause = t("In hard mode, guess {number} would not have been allowed.", {
    number: turn + 1,
  });
  return { kind: "contradiction", text: sentences(cause, check(suspects)), suspects };
}

/**
 * Names the other scoring, standard or generous, if the clues fit it too and lead to another code.
 * The two often agree on a few clues, so a player may not know which their board has. Under the
 * standard scoring this is asked only when one code is left, before that is called certain.
 * @param {Solver} solver @param {Position} position @param {Row | undefined} code The one that fits.
 * @param {AbortSignal} cancelled
 */
async function otherScoring(solver, position, code, cancelled) {
  const isStandard = (position.setup.scoring ?? "standard") === "standard";
  if (position.turns.length === 0 || (isStandard && !code)) return undefined;
  const scoring = isStandard ? "generous" : "standard";
  const other = await solver.candidates(under(position, { scoring }), cancelled).catch(() => null);
  return other && (other.remaining > 1 || String(other.codes[0]) !== String(code))
    ? scoring
    : undefined;
}

/**
 * Yields the count of codes first and the best move later, since the move may take a while.
 * @param {Solver} solver @param {Board} board @param {AbortSignal} cancelled
 * @returns {AsyncGenerator<Advice>}
 */
export async function* advise(solver, board, cancelled) {
  const position = positionOf(board);
  const { setup, turns } = position;
  /** @type {number | undefined} */
  let remaining;
  try {
    const count = await solver.candidates(position, cancelled);
    remaining = count.remaining;
    const row = remaining === 1 ? count.codes[0] : undefined;
    if (isCracked(board))
      return yield { kind: "ready", remaining, row, text: cracked(turns.length) };
    const scoring = countsMisplaced(setup)
      ? await otherScoring(solver, position, row, cancelled)
      : undefined;
    if (row) {
      const text = scoring
        ? sentences(t("This is the code, if the scoring is right."), SCORINGS[scoring]?.rule)
        : t("Only one code fits, so this is it.");
      yield { kind: "ready", remaining, text, row, scoring };
    } else if (!isOpen(board)) {
      yield {
        kind: "ready",
        remaining,
        scoring,
        text: t("No guess is left. Setup can allow more."),
      };
    } else {
      yield { kind: "waiting", remaining, text: t("The solver is thinking…") };
      const hint = await solver.bestMove(position, cancelled);
      const text = bestMoveNote(hint, modeOf(board), setup.max_guesses - turns.length);
      yield { kind: "ready", remaining, text, row: hint.guess, scoring };
    }
  } catch (error) {
    yield { remaining, ...(await refusal(solver, position, error, cancelled)) };
  }
}
