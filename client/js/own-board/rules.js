// The dialog in which the player describes their board. Each choice applies at once.

/** @import { Setup } from "../types.js" */
/** @import { Board } from "./board.js" */
import { BOARD_CHOICES, fieldOf, parseBoard } from "../state/boards.js";
import { byId, element } from "../view/dom.js";
import { canBeClassic } from "./board.js";

/** @type {HTMLFormElement} */
const form = byId("solver-rules-form");

/** @param {string} name Radio groups and menus have a `value` too, so all are typed as inputs. */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {Board} board */
export function drawRules({ setup, classic }) {
  for (const name of Object.keys(BOARD_CHOICES)) field(name).value = String(fieldOf(setup, name));
  field("classic").checked = classic;
  byId("solver-classic").hidden = !canBeClassic(setup);
}

/** @param {(setup: Setup, classic: boolean) => void} onChange */
export function listenToRules(onChange) {
  for (const name of /** @type {const} */ (["pegs", "colours", "max_guesses"])) {
    field(name).append(...BOARD_CHOICES[name].map((count) => element("option", {}, String(count))));
  }
  form.addEventListener("change", () =>
    onChange(
      parseBoard((name) => field(name).value),
      field("classic").checked,
    ),
  );
}
