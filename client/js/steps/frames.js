// Turns a step of reasoning into frames. A frame is one line of text, with the notes and highlights
// that are drawn beside it. This module does not touch the DOM.

/** @import { Fact, PegNotes, Setup, Step, Words } from "../types.js" */
import { plural, t } from "../language.js";
import { blankNotes, coloursLeft, coloursOf, countOf, shows, together } from "../state/notes.js";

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

/** Marks the place in a translated text where `withColour` puts the colour. */
export const COLOUR = "\n";

/** @param {string} text @param {number} colour @returns {Words} */
export function withColour(text, colour) {
  const [before = "", after = ""] = text.split(COLOUR);
  return [before, colour, after];
}

/** @param {Fact} fact */
function claim(fact) {
  const colour = COLOUR;
  if ("peg" in fact) {
    const values = { number: fact.peg + 1, colour };
    return fact.kind === "is"
      ? t("Here is why peg {number} is {colour}.", values)
      : t("Here is why peg {number} is not {colour}.", values);
  }
  if (fact.kind === "at_least") {
    return fact.count === 1
      ? t("Here is why {colour} is in the code.", { colour })
      : t("Here is why the code has {colour} at least {number} times.", {
          colour,
          number: fact.count,
        });
  }
  return fact.count === 0
    ? t("Here is why {colour} is not in the code.", { colour })
    : plural(
        "Here is why the code has {colour} at most once.",
        "Here is why the code has {colour} at most {count} times.",
        fact.count,
        { colour },
      );
}

/** The kinds of fact, from the one that tells a player most. */
const KINDS = ["is", "at_least", "at_most", "is_not"];

/**
 * States the most telling of a step's facts that the player's notes lack.
 * @param {Fact[]} found @param {PegNotes} own
 */
function conclusion(found, own) {
  const sorted = KINDS.flatMap((kind) => found.filter((fact) => fact.kind === kind));
  const fact = sorted.find((each) => !shows(own, each)) ?? sorted[0];
  return fact && withColour(claim(fact), fact.colour);
}

/**
 * @param {Setup} setup @param {Step[]} steps @param {number} at Which of them.
 * @param {string} heading @param {PegNotes} own The player's notes, which the lines add to.
 * @returns {Frame[]}
 */
export function framesOf(setup, steps, at, heading, own = blankNotes(setup)) {
  const { lines, found } = /** @type {Step} */ (steps[at]);
  const before = steps[at - 1] ?? blankNotes(setup);
  /** The latest notes at each depth. @type {PegNotes[]} */
  const latest = [before];
  const frames = lines.map((line) => {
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
  // The conclusion comes first. The server opens a supposition with it, but not a direct step.
  const [first, second] = frames;
  const concludesAtOnce = changedCells(setup, before, lines[0] ?? before).length > 0;
  const words = second?.depth === 0 && !concludesAtOnce && conclusion(found, own);
  return first && words ? [{ ...first, words }, ...frames] : frames;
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
