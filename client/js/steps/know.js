// The dialog that reasons through a game's clues: for What do I know?, and for Review's Overlooked.

/** @import { Mode, Position, Row, Solver, Step } from "../types.js" */
/** @import { Frame } from "./frames.js" */
import { closed, openDialog } from "../dialogs/modal.js";
import { plural, t } from "../language.js";
import { fitScreen } from "../screens/screen.js";
import { noteAgainst } from "../state/notes.js";
import { actionButton, byId, element, setText } from "../view/dom.js";
import { faultMessage } from "../view/words.js";
import { framesOf, stillFrame } from "./frames.js";
import { allFrames, Stepper } from "./stepper.js";
import { drawNotes } from "./table.js";
import { drawn, drawTurns, showLit } from "./view.js";

const status = byId("know-status");
const answer = byId("know-answer");
/** @type {(frame: Frame) => void} */
let drawFrame;
const stepper = new Stepper(byId("know-stepper"), (frame) => drawFrame(frame));

/** @param {string} title */
function open(title) {
  setText(byId("know-title"), title);
  status.replaceChildren();
  answer.hidden = true;
  openDialog("know");
}

/** @param {Mode} mode @param {Position} position @param {Frame[]} frames */
function show(mode, { setup, turns }, frames) {
  answer.hidden = false;
  fitScreen(answer, setup);
  answer.style.setProperty("--turns", String(turns.length));
  drawFrame = (frame) => {
    drawTurns(byId("know-turns"), mode, turns, frame.turns);
    drawNotes(byId("know-notes"), mode, setup, frame.notes, frame);
    showLit(answer);
  };
  stepper.start(mode, frames);
}

/** @param {Step} last */
function summary({ pegs }) {
  const settled = pegs.filter((colours) => colours.length === 1).length;
  if (settled === pegs.length) return t("Your clues give the whole code. Next shows why.");
  return settled > 0
    ? plural(
        "Your clues settle {count} peg, and leave these colours for the rest. Next shows why.",
        "Your clues settle {count} pegs, and leave these colours for the rest. Next shows why.",
        settled,
      )
    : t("Your clues leave these colours for each peg. Next shows why.");
}

/**
 * @param {Solver} solver @param {Mode} mode @param {Position} position
 * @param {() => void} [onShown] It is not called if the steps never come.
 */
export async function showKnowledge(solver, mode, position, onShown) {
  const request = new AbortController();
  open(t("What do I know?"));
  status.textContent = t("Working through your clues…");
  closed("know").then(() => request.abort());
  try {
    const steps = await solver.explain(position, request.signal);
    const last = steps.at(-1);
    status.textContent = last ? "" : t("On their own, these clues rule out no colour for any peg.");
    if (!last) return;
    const heading = onShown ? t("This counts as a hint") : t("In all");
    show(mode, position, [
      stillFrame(heading, [summary(last)], last),
      ...allFrames(position.setup, steps),
    ]);
    onShown?.();
  } catch (error) {
    if (request.signal.aborted) return;
    const run = () => {
      byId("know-title").focus();
      showKnowledge(solver, mode, position, onShown);
    };
    status.replaceChildren(`${faultMessage(error)} `, actionButton({ label: t("Try again"), run }));
  }
}

/**
 * For Review, gives the line that rules out a wasted guess, and a button that shows its whole step.
 * Null if no note rules the guess out, as when each peg is possible but not all of them together.
 * @param {Solver} solver @param {Mode} mode @param {Position} before @param {Row} guess
 */
export async function overlooked(solver, mode, before, guess) {
  const steps = await solver.explain(before);
  const at = steps.findIndex((notes) => noteAgainst(notes, guess));
  if (at < 0) return null;
  const frames = framesOf(
    before.setup,
    steps,
    at,
    t("Before guess {number}", { number: before.turns.length + 1 }),
  );
  // A step with a supposition begins by saying what it will show.
  const line = frames.find(
    ({ notes }, index) => frames[index + 1]?.depth || noteAgainst(notes, guess),
  );
  const why = actionButton({ label: t("Show me"), run });
  async function run() {
    open(t("Overlooked"));
    show(mode, before, frames);
    await closed("know");
    openDialog("review");
    why.focus();
  }
  return element("span", {}, drawn(mode, line?.words ?? []), " ", why);
}
