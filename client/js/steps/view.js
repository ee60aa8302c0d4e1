// A line's words and the turns that it uses, wherever they are drawn.

import { draw, element } from "../view/dom.js";
import { markers, paint, pegRow, rowNumber } from "../view/pegs.js";
/** @import { Mode, Turn, Words } from "../types.js" */
import { colourName } from "../view/words.js";

/** @param {Mode} mode @param {number} colour */
const inSentence = (mode, colour) => colourName(mode, colour).toLowerCase();

/** A line as plain text, for screen readers. @param {Mode} mode @param {Words} words */
export const spoken = (mode, words) =>
  words.map((word) => (typeof word === "number" ? inSentence(mode, word) : word)).join("");

/**
 * A line as elements, with each colour drawn as a small peg.
 * @param {Mode} mode @param {Words} words
 */
export function drawn(mode, words) {
  const text = words.map((word) => (typeof word === "number" ? `{${word}}` : word)).join("");
  // A peg stays on one line with the bracket, comma or plural that touches it.
  const parts = text.split(/(\p{Ps}?\{\d+\}[\p{Pe}\p{Po}s]*)/u).map((part) => {
    const [before = "", colour, after = ""] = part.split(/[{}]/);
    if (!colour) return part;
    const name = { class: "peg", role: "img", "aria-label": inSentence(mode, Number(colour)) };
    const peg = paint(element("span", name), mode, Number(colour));
    return element("span", { class: "term" }, before, peg, after);
  });
  return element("span", { class: "reason" }, ...parts);
}

/** The parts of a turn's row. @param {Mode} mode @param {Turn} turn @param {number} index */
export const turnParts = (mode, turn, index) => [
  rowNumber(index),
  pegRow(mode, turn.guess),
  markers(turn, turn.guess.length),
];

/**
 * @param {Element} list @param {Mode} mode @param {readonly Turn[]} turns
 * @param {readonly number[]} lit @param {readonly number[]} broken
 */
export function drawTurns(list, mode, turns, lit, broken = []) {
  draw(list, [mode, turns], () =>
    turns.map((turn, at) => element("li", { class: "row" }, ...turnParts(mode, turn, at))),
  );
  [...list.children].forEach((item, at) => {
    item.classList.toggle("lit", lit.includes(at));
    item.classList.toggle("broken", broken.includes(at));
  });
}

/**
 * Scrolls what is highlighted into view. The turns go last, so they show if not everything fits.
 * @param {Element} board
 */
export function showLit(board) {
  for (const node of [...board.querySelectorAll(".lit, .broken")].reverse()) {
    node.scrollIntoView({ block: "nearest" });
  }
}
