// Notes as a table: a column under each peg, a row for each colour, and that colour's count.

import { labels, t } from "../language.js";
import { anyCount, coloursOf, countOf } from "../state/notes.js";
/** @import { Mode, PegNotes, Setup } from "../types.js" */
/** @import { Frame } from "./frames.js" */
import { closest, draw, element, isShortcut, setText, times } from "../view/dom.js";
import { unnamedPeg } from "../view/pegs.js";
import { pegName } from "../view/words.js";
import { cellName, cellsOf } from "./frames.js";

/** @param {Setup} setup @param {[number, number]} count */
export function countName(setup, [least, most]) {
  if (least === most) return most === 0 ? t("none") : String(most);
  if (most < anyCount(setup)[1]) return `${least}–${most}`;
  return least === 0 ? t("any") : `${least}+`;
}

/** Every count that a colour can have, with the commonest notes first. @param {Setup} setup */
function countOptions(setup) {
  const [, limit] = anyCount(setup);
  const all = times(limit + 1, (least) =>
    times(limit + 1 - least, (more) => [least, least + more]),
  );
  const values = new Set([[0, limit], [0, 0], [1, limit], ...all.flat()].map(String));
  return [...values].map((value) =>
    element("option", { value }, countName(setup, JSON.parse(`[${value}]`))),
  );
}

/** @param {Mode} mode @param {Setup} setup @param {number} colour @param {boolean} isEditable */
function colourRow(mode, setup, colour, isEditable) {
  const name = pegName(mode, colour);
  const cells = times(setup.pegs, (peg) => {
    const button = {
      type: "button",
      tabindex: "-1",
      "aria-label": t("Peg {number} may be {colour}", { number: peg + 1, colour: name }),
    };
    const holder = isEditable ? element("button", button) : element("span", { role: "img" });
    holder.append(unnamedPeg(mode, colour));
    return element("td", {}, holder);
  });
  const choice = { tabindex: "-1", "aria-label": t("How many of {colour}", { colour: name }) };
  const count = isEditable ? element("select", choice, ...countOptions(setup)) : element("span");
  const heading = element("th", { scope: "row" }, element("span", { class: "unseen" }, name));
  return element("tr", {}, heading, ...cells, element("td", { class: "count" }, count));
}

/** @param {Mode} mode @param {Setup} setup @param {boolean} isEditable */
function emptyTable(mode, setup, isEditable) {
  const headings = [
    element("span", { class: "unseen" }, t("Colour")),
    ...times(setup.pegs, (peg) => t("Peg {number}", { number: peg + 1 })),
    t("How many"),
  ].map((text) => element("th", { scope: "col" }, text));
  const rows = coloursOf(setup).map((colour) => colourRow(mode, setup, colour, isEditable));
  rows[0]?.querySelector("button")?.setAttribute("tabindex", "0");
  return [element("thead", {}, element("tr", {}, ...headings)), element("tbody", {}, ...rows)];
}

/**
 * @param {HTMLTableElement} table @param {Mode} mode @param {Setup} setup @param {PegNotes} notes
 * @param {Frame | "editable" | null} how A frame's cells are lit, and what it supposes is pencilled in.
 */
export function drawNotes(table, mode, setup, notes, how) {
  const isEditable = how === "editable";
  const frame = isEditable ? null : how;
  draw(table, [mode, setup, isEditable], () => emptyTable(mode, setup, isEditable));
  table.setAttribute("role", isEditable ? "grid" : "table");
  const cells = cellsOf(setup, notes);
  const settled = cellsOf(setup, frame?.settled ?? notes);
  for (const colour of coloursOf(setup)) {
    table.rows[colour]?.classList.toggle("named", frame?.words.includes(colour) ?? false);
    table.rows[colour]?.querySelectorAll("td").forEach((cell, column) => {
      const content = /** @type {HTMLElement} */ (cell.firstChild);
      const name = cellName(colour, column);
      const state = cells.get(name);
      const isSupposed = state !== settled.get(name);
      cell.classList.toggle("lit", frame?.lit.includes(name) ?? false);
      cell.classList.toggle("pencilled", isSupposed);
      if (column < setup.pegs) {
        for (const mark of ["out", "sure"])
          content.firstElementChild?.classList.toggle(mark, state === mark);
        const words = labels(
          state === "out" ? t("ruled out") : t("possible"),
          isSupposed && t("supposed"),
        );
        if (isEditable) content.setAttribute("aria-pressed", String(state !== "out"));
        else content.setAttribute("aria-label", words);
        return;
      }
      const count = countOf(notes, colour);
      cell.classList.toggle("open", String(count) === String(anyCount(setup)));
      if (content instanceof HTMLSelectElement) content.value = String(count);
      else setText(content, countName(setup, count));
    });
  }
}

/** @type {Record<string, [number, number]>} */
const MOVES = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

/** @param {EventTarget | null} target */
function placeOf(target) {
  const cell = /** @type {HTMLTableCellElement | null} */ (closest(target, "td"));
  const row = /** @type {HTMLTableRowElement | null} */ (closest(target, "tr"));
  return cell && row && { peg: cell.cellIndex - 1, colour: row.rowIndex };
}

/**
 * The table is one stop for Tab. The arrows move in it, and a number toggles that colour.
 * @param {HTMLTableElement} table
 * @param {(peg: number, colour: number) => void} onToggle
 * @param {(colour: number, count: [number, number]) => void} onCount
 */
export function listenToNotes(table, onToggle, onCount) {
  /** @param {number} colour @param {number} peg @returns {HTMLElement | null | undefined} */
  const control = (colour, peg) => table.rows[colour]?.cells[peg + 1]?.querySelector("[tabindex]");
  table.addEventListener("focusin", ({ target }) => {
    table.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    closest(target, "button, select")?.setAttribute("tabindex", "0");
  });
  table.addEventListener("click", ({ target }) => {
    const place = placeOf(closest(target, "button"));
    if (place) onToggle(place.peg, place.colour);
  });
  table.addEventListener("change", ({ target }) => {
    const { value } = /** @type {HTMLSelectElement} */ (target);
    onCount(placeOf(target)?.colour ?? 0, JSON.parse(`[${value}]`));
  });
  table.addEventListener("keydown", (event) => {
    const place = placeOf(event.target);
    if (!place || isShortcut(event)) return;
    const move = MOVES[event.key];
    if (move) {
      control(place.colour + move[0], place.peg + move[1])?.focus();
    } else if (/^\d$/.test(event.key) && closest(event.target, "button")) {
      const button = control(Number(event.key) || 10, place.peg);
      button?.click();
      button?.focus();
    } else return;
    event.preventDefault();
  });
}
