// A row that is filled outside a game: a friend's code, a puzzle's answer, a guess made elsewhere.

/** @import { Draft, Editor, Mode, Row, Setup } from "../types.js" */
import { STANDARD } from "../rules/setup.js";
import { bringBack, changedPegs, draftOf, erase, place, tap } from "../state/draft.js";
import { byId, closest } from "../view/dom.js";
import { drawColours, drawSlots } from "../view/pegs.js";
import { noSuchColour, pegChange, rowChange } from "../view/words.js";
import { listenToColours } from "./drag.js";
import { rowActionFor } from "./keys.js";

/**
 * @typedef {object} Owner
 * @property {(row: Row, change: string) => void} onChange `change` is the text to announce.
 * @property {(fault: string) => void} onFault
 */

/** @implements {Editor} */
export class RowEditor {
  draft = draftOf([]);
  /** @type {Mode} */
  #mode = "random";
  #setup = STANDARD;
  #slots;
  #colours;
  #undo;
  #owner;

  /**
   * @param {string} name Its elements are NAME-slots, NAME-colours and NAME-erase, and
   *   NAME-row-undo unless the owner has an Undo of its own.
   * @param {Owner} owner @param {Element} layer Where a dragged peg is drawn.
   */
  constructor(name, owner, layer = byId("floating")) {
    this.#slots = byId(`${name}-slots`);
    this.#colours = byId(`${name}-colours`);
    this.#undo = document.getElementById(`${name}-row-undo`);
    this.#owner = owner;
    listenToColours(this.#colours, this.#slots, layer, () => this);
    // After a click on a colour, Enter sends the row, and does not pick that colour again.
    this.#colours.addEventListener("click", ({ detail }) => detail > 0 && this.focus());
    this.#slots.addEventListener("click", ({ target }) => {
      const slot = closest(target, "[data-peg]");
      if (slot) this.edit((draft) => tap(draft, Number(slot.dataset.peg)));
    });
    byId(`${name}-erase`).addEventListener("click", () => this.edit(erase));
    this.#undo?.addEventListener("click", () => {
      this.edit(bringBack);
      this.focus();
    });
  }

  /** @param {Mode} mode @param {Setup} setup @param {Row} row */
  show(mode, setup, row) {
    this.#mode = mode;
    this.#setup = setup;
    if (String(row) !== String(this.draft.pegs)) this.draft = draftOf(row);
    drawColours(this.#colours, mode, setup.colours, {});
    this.#drawRow();
  }

  #drawRow() {
    drawSlots(this.#slots, this.#mode, this.draft);
    this.#undo?.toggleAttribute("hidden", this.draft.aside.length === 0);
  }

  /** @param {(draft: Draft) => Draft} change */
  edit(change) {
    const before = this.draft.pegs;
    this.draft = change(this.draft);
    const { pegs } = this.draft;
    this.#drawRow();
    const [peg, ...others] = changedPegs(before, pegs);
    if (peg === undefined) return;
    const whole = rowChange(this.#mode, pegs);
    this.#owner.onChange(pegs, others.length ? whole : pegChange(this.#mode, pegs, peg));
  }

  /** @param {number} colour */
  pick(colour) {
    if (colour >= 1 && colour <= this.#setup.colours) this.edit((draft) => place(draft, colour));
    else this.#owner.onFault(noSuchColour(colour, this.#setup));
  }

  /**
   * Applies a key to the row, and returns whether the key edits rows at all.
   * @param {KeyboardEvent} event
   */
  takeKey(event) {
    const act = rowActionFor(event, this, this.#setup.colours);
    if (!act) return false;
    event.preventDefault();
    act();
    this.focus();
    return true;
  }

  focus() {
    const slot = /** @type {HTMLElement | undefined} */ (this.#slots.children[this.draft.selected]);
    slot?.focus({ preventScroll: true });
  }
}
