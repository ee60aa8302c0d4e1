// Turns a step of reasoning into frames. A frame is one line of text, with the notes and highlights
// that are drawn beside it. This module does not touch the DOM.

/** @import { Fact, PegNotes, Setup, Step, Words } from "../types.js" */
import { blankNotes, coloursLeft, coloursOf, countOf, together } from "../state/notes.js";

/**
 * @typedef {object} Frame
 * @property {string} heading
 * @property {Words} words
 * @property {readonly number[]} turns The guesses to look at.
 * @property {number} depth 0 for what is so, and more inside a supposition.
 * @property {PegNotes} notes As they stand after the line, at its depth.
 * @property {PegNotes} settled The notes without what is only supposed.
 * @property {string[]} lit The cells that the line is about, named by `cellName`.
 */

/** The column after the last peg holds the colour's count. @param {number} colour @param {number} column */
export const cellName = (colour, column) => `${colour} ${column}`;

/** What each cell of the table shows: "left", "sure", "out", or a count. @param {Setup} setup @param {PegNotes} notes */
export function cellsOf(setup, notes) {
  const pegs = coloursLeft(notes);
  const cells = coloursOf(setup).flatMap((colour) => {
    const states = pegs.map((left) =>
      left.includes(colour) ? (left.length > 1 ? "left" : "sure") : "out",
    );
    return [...states, String(countOf(notes, colour))].map((state, column) => [
      cellName(colour, column),
      state,
    ]);
  });
  return new Map(/** @type {[string, string][]} */ (cells));
}

/** @param {Setup} setup @param {PegNotes} before @param {PegNotes} after */
function changedCells(setup, before, after) {
  const old = cellsOf(setup, before);
  return [...cellsOf(setup, after)].flatMap(([name, state]) =>
    old.get(name) === state ? [] : name,
  );
}

/** @param {Setup} setup @param {Fact} fact */
const cellOf = (setup, fact) => cellName(fact.colour, "peg" in fact ? fact.peg : setup.pegs);

/**
 * @param {Setup} setup @param {Step[]} steps @param {number} at Which of them.
 * @param {string} heading @param {PegNotes} own The player's notes, which the lines add to.
 * @returns {Frame[]}
 */
export function framesOf(setup, steps, at, heading, own = blankNotes(setup)) {
  const { lines, found } = /** @type {Step} */ (steps[at]);
  /** The latest notes at each depth. @type {PegNotes[]} */
  const latest = [steps[at - 1] ?? blankNotes(setup)];
  return lines.map((line) => {
    const { words, turns, depth } = line;
    // A line is compared with the latest one at its own depth or less, because what a finished
    // supposition changed no longer holds.
    const changed = changedCells(setup, latest.slice(0, depth + 1).at(-1) ?? line, line);
    latest.splice(depth, Infinity, line);
    const lit =
      changed.length > 0 || depth > 0 ? changed : found.map((fact) => cellOf(setup, fact));
    const settled = together(own, latest[0] ?? line);
    return { heading, words, turns, depth, lit, notes: together(own, line), settled };
  });
}

/**
 * A frame that comments on the notes and changes none.
 * @param {string} heading @param {Words} words @param {PegNotes} notes @returns {Frame}
 */
export const stillFrame = (heading, words, notes, lit = /** @type {string[]} */ ([])) => ({
  heading,
  words,
  turns: [],
  depth: 0,
  notes,
  settled: notes,
  lit,
});
