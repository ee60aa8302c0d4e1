// The two rows of numbers in which a clue is entered.

/** @import { Clue, Setup } from "../types.js" */
import { t } from "../language.js";
import { byId, closest, draw, element, isShortcut, times } from "../view/dom.js";
import { countsMisplaced } from "./board.js";

const PARTS = /** @type {const} */ (["exact", "misplaced"]);

/** @param {string} part */
const choices = (part) => [...byId(`solver-${part}`).querySelectorAll("input")];

/** @param {string} part */
const chosen = (part) => choices(part).findIndex(({ checked }) => checked);

/** @param {Setup} setup @param {Clue} [clue] Without one, both rows are cleared. */
export function showClue(setup, clue) {
  for (const part of PARTS) {
    draw(byId(`solver-${part}`), setup.pegs, () =>
      times(setup.pegs + 1, (count) =>
        element("label", {}, element("input", { type: "radio", name: part }), String(count)),
      ),
    );
    choices(part).forEach((choice, count) => {
      choice.checked = count === clue?.[part];
    });
  }
  byId("solver-misplaced-choice").hidden = !countsMisplaced(setup);
}

/** The numbers chosen so far, with -1 for none. */
export const clueSoFar = () => ({ exact: chosen("exact"), misplaced: chosen("misplaced") });

/**
 * Reads the clue. If it is incomplete or impossible, this says why and focuses the row at fault.
 * @param {Setup} setup @returns {Clue | {fault: string}}
 */
export function takeClue(setup) {
  /** @param {string} part @param {string} fault */
  function refuse(part, fault) {
    choices(part)[Math.max(0, chosen(part))]?.focus();
    return { fault };
  }
  const exact = chosen("exact");
  if (exact < 0) return refuse("exact", t("How many pegs were exact?"));
  const isCertain = !countsMisplaced(setup) || (exact === setup.pegs && chosen("misplaced") < 0);
  const misplaced = isCertain ? 0 : chosen("misplaced");
  if (misplaced < 0) return refuse("misplaced", t("How many pegs were misplaced?"));
  return exact + misplaced > setup.pegs
    ? refuse(
        "misplaced",
        t("That is {markers} markers for {pegs} pegs.", {
          markers: exact + misplaced,
          pegs: setup.pegs,
        }),
      )
    : { exact, misplaced };
}

/** A digit chooses that number, and the next digit is for the misplaced pegs. */
export function listenToClue() {
  for (const part of PARTS) {
    byId(`solver-${part}`).addEventListener("keydown", (event) => {
      if (!/^\d$/.test(event.key) || isShortcut(event) || !closest(event.target, "input")) return;
      event.preventDefault();
      const choice = choices(part)[Number(event.key)];
      if (!choice) return;
      choice.click();
      choice.focus();
      if (part === "exact") choices("misplaced")[Math.max(0, chosen("misplaced"))]?.focus();
    });
  }
}
