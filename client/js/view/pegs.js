/** @import { Clue, Draft, Marks, Mode, Row } from "../types.js" */
import { EMPTY } from "../state/draft.js";
import { draw, element, hasChanged, setText, times } from "./dom.js";
import { clueName, colourId, guessName, markedName, pegName, slotName } from "./words.js";

/** @param {HTMLElement} node @param {Mode} mode @param {number} colour */
export function paint(node, mode, colour) {
  node.dataset.colour = colourId(mode, colour);
  setText(node, colour === EMPTY ? "" : String(colour));
  return node;
}

/**
 * A peg that screen readers skip, since its parent is labelled.
 * @param {Mode} mode @param {number} colour
 */
export const unnamedPeg = (mode, colour) =>
  paint(element("span", { class: "peg", "aria-hidden": "true" }), mode, colour);

/** @param {Mode} mode @param {Row} row @param {Marks} marks */
export function pegRow(mode, row, marks = {}) {
  const pegs = row.map((colour) => {
    const kind = marks[colour] === "out" ? "peg out" : "peg";
    const attributes = { class: kind, role: "img", "aria-label": pegName(mode, colour) };
    return paint(element("span", attributes), mode, colour);
  });
  return element("span", { class: "pegs" }, ...pegs);
}

/** A row that is still hidden. @param {number} pegs @param {Record<string, string>} attributes */
export const coveredRow = (pegs, attributes) =>
  element(
    "span",
    { class: "pegs", ...attributes },
    ...times(pegs, () => element("span", { class: "peg cover" }, "?")),
  );

/**
 * Sorted, so that a marker's place says nothing about any peg.
 * @param {Clue} clue
 * @param {number} pegs
 */
export const markerKinds = ({ exact, misplaced }, pegs) =>
  times(pegs, (at) => {
    if (at < exact) return "exact";
    return at < exact + misplaced ? "misplaced" : "none";
  });

/** @param {Clue} clue @param {number} pegs */
export const markers = (clue, pegs) =>
  element(
    "span",
    { class: "markers", role: "img", "aria-label": clueName(clue) },
    ...markerKinds(clue, pegs).map((kind) => element("span", { class: `marker ${kind}` })),
  );

/** @param {string} kind */
export const marker = (kind) =>
  element("span", { class: "markers" }, element("span", { class: `marker ${kind}` }));

/** @param {number} index */
export const rowNumber = (index) =>
  element(
    "span",
    { class: "row-number", role: "img", "aria-label": guessName(index) },
    String(index + 1),
  );

/** @param {Element} slots @param {Mode} mode @param {Draft} draft */
export function drawSlots(slots, mode, { pegs, selected }) {
  draw(slots, pegs.length, () =>
    pegs.map((_, peg) => {
      const attributes = { type: "button", class: "slot", "data-peg": String(peg) };
      return element("button", attributes, unnamedPeg(mode, EMPTY));
    }),
  );
  slots.querySelectorAll("button").forEach((slot, peg) => {
    const colour = pegs[peg] ?? EMPTY;
    paint(/** @type {HTMLElement} */ (slot.firstChild), mode, colour);
    slot.setAttribute("aria-label", slotName(mode, pegs, peg));
    slot.setAttribute("aria-current", String(peg === selected));
    // On the focused peg this forces a restyle, so it waits until the rest is drawn.
    queueMicrotask(() => slot.setAttribute("tabindex", peg === selected ? "0" : "-1"));
  });
}

/** @param {Element} tray @param {Mode} mode @param {number} colours @param {Marks} marks */
export function drawColours(tray, mode, colours, marks) {
  draw(tray, [mode, colours], () =>
    times(colours, (index) => {
      const attributes = { type: "button", "data-pick": String(index + 1) };
      return element("button", attributes, unnamedPeg(mode, index + 1));
    }),
  );
  [...tray.children].forEach((button, index) => {
    if (!hasChanged(button, marks[index + 1] ?? null)) return;
    button.setAttribute("aria-label", markedName(mode, index + 1, marks));
    for (const mark of ["out", "sure"]) {
      button.firstElementChild?.classList.toggle(mark, marks[index + 1] === mark);
    }
  });
}
