// Draws the player's own board, and the solver's advice on it.

/** @import { Advice } from "./advice.js" */
/** @import { Board } from "./board.js" */
import { t } from "../language.js";
import { fitScreen } from "../screens/screen.js";
import { turnParts } from "../steps/view.js";
import { byId, draw, element, setText } from "../view/dom.js";
import { coveredRow, pegRow } from "../view/pegs.js";
import { guessName, setupName, stillFit } from "../view/words.js";
import { SCORINGS } from "./advice.js";
import { isCracked, isOpen, modeOf, positionOf } from "./board.js";

/** @param {Board} board @param {number | null} correcting @param {number[]} suspects */
function drawTurns(board, correcting, suspects) {
  const mode = modeOf(board);
  const { turns } = positionOf(board);
  const list = byId("solver-turns");
  draw(list, [mode, turns], () =>
    turns.map((turn, at) => {
      const verb = element("span", { class: "unseen" }, `${t("Correct:")} `);
      const button = { type: "button", class: "row", "data-turn": `${at}` };
      return element("li", {}, element("button", button, verb, ...turnParts(mode, turn, at)));
    }),
  );
  list.querySelectorAll("button").forEach((button, at) => {
    button.classList.toggle("lit", at === correcting);
    button.classList.toggle("broken", at !== correcting && suspects.includes(at));
  });
  byId("solver-intro").hidden = turns.length > 0;
  byId("solver-tip").hidden = turns.length === 0;
}

/** @param {Board} board @param {Advice} advice */
function drawLid(board, { row, remaining, kind }) {
  const { setup } = board;
  const mode = modeOf(board);
  const scoring = setup.scoring && setup.scoring !== "standard" && SCORINGS[setup.scoring]?.name;
  setText(byId("solver-size"), setupName(setup) + (scoring ? `; ${scoring}` : ""));
  const unknown = kind === "contradiction" ? t("No code fits") : "";
  setText(byId("solver-count"), remaining === undefined ? unknown : stillFit(remaining));
  setText(byId("solver-title"), remaining === 1 ? t("The code") : t("Best move"));
  draw(byId("solver-best"), [mode, setup.pegs, row], () => [
    row ? pegRow(mode, row) : coveredRow(setup.pegs, { "aria-hidden": "true" }),
  ]);
  byId("solver-use").hidden = !row || !isOpen(board);
}

/** @param {Advice} advice */
function remedyFor({ kind, scoring }) {
  if (scoring) return SCORINGS[scoring]?.offer ?? "";
  if (kind === "unasked") return t("Ask the solver");
  return kind === "failed" ? t("Try again") : "";
}

/**
 * @param {Board} board @param {Advice} advice
 * @param {{correcting: number | null, isEntering: boolean, fault: string, canUndo: boolean}} entry
 */
export function drawOwnBoard(board, advice, { correcting, isEntering, fault, canUndo }) {
  const { setup, turns } = board;
  const isCorrecting = correcting !== null;
  fitScreen(byId("solver-screen"), setup);
  drawLid(board, advice);
  drawTurns(board, correcting, advice.suspects ?? []);

  const own =
    fault ||
    (isCorrecting ? t("Correct guess {number} or its clue.", { number: correcting + 1 }) : "");
  const isTrouble = !own && ["contradiction", "failed"].includes(advice.kind);
  const remedy = own ? "" : remedyFor(advice);
  setText(byId("solver-status"), own || advice.text);
  byId("solver-remark").className = isTrouble ? "remark fault" : "remark";
  setText(byId("solver-remedy"), remedy);
  byId("solver-remedy").hidden = !remedy;
  byId("solver-know").hidden =
    Boolean(own) || !advice.remaining || !turns.length || isCracked(board);

  const number = (correcting ?? turns.length) + 1;
  for (const id of ["solver-current", "solver-entry"]) byId(id).hidden = !isEntering;
  setText(byId("solver-number"), String(number));
  byId("solver-slots").setAttribute("aria-label", guessName(number - 1));
  setText(byId("solver-add"), isCorrecting ? t("Save") : t("Add guess {number}", { number }));
  for (const id of ["solver-remove", "solver-cancel"]) byId(id).hidden = !isCorrecting;
  setText(byId("solver-clear"), canUndo ? t("Undo") : t("Clear"));
  byId("solver-clear").hidden = !canUndo && turns.length === 0;
}
