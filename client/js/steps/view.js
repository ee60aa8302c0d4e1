// A step's reason and the turns that it uses, wherever they are drawn.

/** @import { Mode, Turn, Words } from "../types.js" */
import { colourName } from "../rules/setup.js";
import { element } from "../view/dom.js";
import { markers, paint, pegRow } from "../view/pegs.js";

/** @param {Mode} mode @param {number} colour */
const inSentence = (mode, colour) => colourName(mode, colour).toLowerCase();

/** For the live region. @param {Mode} mode @param {Words} words */
export const spoken = (mode, words) =>
  words.map((word) => (typeof word === "number" ? inSentence(mode, word) : word)).join("");

/** Each colour is a small peg. @param {Mode} mode @param {Words} words */
export function drawn(mode, words) {
  const text = words.map((word) => (typeof word === "number" ? `{${word}}` : word)).join("");
  // A peg stays on one line with the bracket, comma or plural that touches it.
  const parts = text.split(/(\S*\{\d+\}\S*)/).map((part) => {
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
  element(
    "span",
    { class: "row-number" },
    element("span", { class: "unseen" }, "Guess "),
    String(index + 1),
  ),
  pegRow(mode, turn.guess),
  markers(turn, turn.guess.length),
];
