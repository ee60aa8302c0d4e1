// What do I know? The dialog that shows all that the clues so far give, and the steps to it.

/** @import { Mode, Position, Solver, Step } from "../types.js" */
import { closed, openDialog } from "../dialogs/modal.js";
import { actionButton, byId, element } from "../view/dom.js";
import { counted, faultMessage } from "../view/words.js";
import { drawNotes } from "./table.js";
import { drawn, turnParts } from "./view.js";

const status = byId("know-status");

/** @param {Mode} mode @param {Position} position @param {Step} step */
function card(mode, { turns }, step) {
  const used = turns.flatMap((turn, index) =>
    step.turns.includes(index)
      ? element("p", { class: "row" }, ...turnParts(mode, turn, index))
      : [],
  );
  return element("li", {}, element("p", {}, drawn(mode, step.words)), ...used);
}

/** @param {Step[]} steps */
function summary(steps) {
  const last = steps.at(-1);
  if (!last) return "On their own, these clues rule out no colour for any peg.";
  const settled = last.pegs.filter((colours) => colours.length === 1).length;
  const start = `In ${counted(steps.length, "step")}, your clues`;
  if (settled === last.pegs.length) return `${start} give the whole code.`;
  return settled > 0
    ? `${start} settle ${counted(settled, "peg")}, and leave this for the rest.`
    : `${start} leave these colours for each peg.`;
}

/**
 * @param {Solver} solver @param {Mode} mode @param {Position} position
 * @param {() => void} [onShown] It is not called if the steps never come.
 */
export async function showKnowledge(solver, mode, position, onShown) {
  const request = new AbortController();
  status.textContent = "Working through your clues…";
  byId("know-answer").hidden = true;
  byId("know-cost").hidden = !onShown;
  openDialog("know");
  closed("know").then(() => request.abort());
  try {
    const steps = await solver.explain(position, request.signal);
    const last = steps.at(-1);
    status.textContent = summary(steps);
    if (!last) return;
    byId("know-answer").hidden = false;
    byId("know-answer").style.setProperty("--pegs", String(position.setup.pegs));
    drawNotes(byId("know-notes"), mode, position.setup, last);
    byId("know-steps").replaceChildren(...steps.map((step) => card(mode, position, step)));
    onShown?.();
  } catch (error) {
    if (request.signal.aborted) return;
    const run = () => {
      byId("know-title").focus();
      showKnowledge(solver, mode, position, onShown);
    };
    status.replaceChildren(`${faultMessage(error)} `, actionButton({ label: "Try again", run }));
  }
}
