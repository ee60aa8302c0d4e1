// Pegs and markers, wherever they are drawn.

/** @import { Clue, Mode, Row } from "../types.js" */
import { colourName } from "../rules/setup.js";
import { EMPTY } from "../state/draft.js";
import { element, setText, times } from "./dom.js";
import { clueName, pegName } from "./words.js";

/** @param {HTMLElement} node @param {Mode} mode @param {number} colour */
export function paint(node, mode, colour) {
  node.dataset.colour = colour === EMPTY ? "empty" : colourName(mode, colour).toLowerCase();
  setText(node, colour === EMPTY ? "" : String(colour));
  return node;
}

/** A peg whose name its parent gives. @param {Mode} mode @param {number} colour */
export const unnamedPeg = (mode, colour) =>
  paint(element("span", { class: "peg", "aria-hidden": "true" }), mode, colour);

/** @param {Mode} mode @param {Row} row */
export function pegRow(mode, row) {
  const pegs = row.map((colour) => {
    const attributes = { class: "peg", role: "img", "aria-label": pegName(mode, colour) };
    return paint(element("span", attributes), mode, colour);
  });
  return element("span", { class: "pegs" }, ...pegs);
}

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
