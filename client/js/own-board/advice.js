// What the solver says about the player's own board.

/** @import { Row, Solver } from "../types.js" */
/** @import { Board } from "./board.js" */
import { ApiError } from "../api.js";
import { bestMoveNote } from "../view/odds.js";
import { faultMessage, guesses } from "../view/words.js";
import { isCracked, isOpen, modeOf, positionOf } from "./board.js";

/**
 * @typedef {object} Advice
 * @property {"waiting" | "ready" | "contradiction" | "failed" | "unasked"} kind
 * @property {string} text
 * @property {number} [remaining]
 * @property {Row} [row] The best move, or the code.
 * @property {number[]} [suspects]
 * @property {string} [scoring] Another, under which the clues fit.
 */

/** @type {Record<string, {name: string, rule: string}>} */
export const SCORINGS = {
  standard: { name: "standard", rule: "each peg of the code earns one marker at most" },
  generous: { name: "generous", rule: "every peg whose colour is in the code earns a marker" },
  exact_only: { name: "exact only", rule: "misplaced pegs earn no marker" },
};

/** @param {number[]} turns */
const eitherOf = (turns) =>
  turns
    .map((turn) => turn + 1)
    .join(", ")
    .replace(/, (\d+)$/, " or $1");

/** @param {{suspects?: number[], other_scorings?: string[]}} problem @returns {Advice} */
function contradiction({ suspects = [], other_scorings: others = [] }) {
  const scoring = others.find((name) => name in SCORINGS);
  const other = SCORINGS[scoring ?? ""];
  const text = [
    "No code fits these clues.",
    suspects.length > 0
      ? `Check guess ${eitherOf(suspects)}, and tap it to correct it.`
      : "More than one of them must be wrong.",
    other && `Or your board has ${other.name} scoring: ${other.rule}.`,
  ];
  return { kind: "contradiction", text: text.filter(Boolean).join(" "), suspects, scoring };
}

/**
 * The count comes at once, and the best move may take a while, so each is told as it comes.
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
    if (remaining === 1) {
      const text = isCracked(board)
        ? `Cracked in ${guesses(turns.length)}!`
        : "Only one code fits, so this is it.";
      yield { kind: "ready", remaining, text, row: count.codes[0] };
    } else if (!isOpen(board)) {
      yield { kind: "ready", remaining, text: "No guess is left. Setup can allow more." };
    } else {
      yield { kind: "waiting", remaining, text: "The solver is thinking…" };
      const hint = await solver.bestMove(position, cancelled);
      const text = bestMoveNote(hint, modeOf(board), setup.max_guesses - turns.length);
      yield { kind: "ready", remaining, text, row: hint.guess };
    }
  } catch (error) {
    const problem = error instanceof ApiError ? error.problem : null;
    const turn = /^\/turns\/(\d+)/.exec(problem?.pointer ?? "")?.[1];
    yield problem?.error === "contradiction"
      ? contradiction(problem)
      : { kind: "failed", remaining, text: faultMessage(error), suspects: turn ? [+turn] : [] };
  }
}
