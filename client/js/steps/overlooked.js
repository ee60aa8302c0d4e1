// For Review: the step that would have ruled a wasted guess out.

/** @import { Mode, Position, Row, Solver } from "../types.js" */
import { noteAgainst } from "../state/notes.js";
import { drawn } from "./view.js";

/**
 * Null if it takes more than notes to see, as when each peg is possible but not all together.
 * @param {Solver} solver @param {Mode} mode @param {Position} before @param {Row} guess
 * @param {AbortSignal} cancelled
 */
export async function overlooked(solver, mode, before, guess, cancelled) {
  const steps = await solver.explain(before, cancelled);
  const step = steps.find((notes) => noteAgainst(notes, guess));
  return step ? drawn(mode, step.words) : null;
}
