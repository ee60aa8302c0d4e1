// What a player can do in a puzzle. Each move takes a puzzle and gives a new one.

/** @import { PegNotes, Position, Puzzle, Step, Turn } from "../types.js" */
/** @import { Frame } from "../steps/frames.js" */
import { t } from "../language.js";
import { firstFitting } from "../rules/clues.js";
import { objectionTo } from "../rules/legality.js";
import { EMPTY } from "../state/draft.js";
import * as notes from "../state/notes.js";
import { COLOUR, cellName, framesOf, stillFrame, withColour } from "../steps/frames.js";

/**
 * @typedef {object} Nudge
 * @property {number} step Its place among the steps, or `MISTAKE`.
 * @property {Frame[]} frames
 * @property {PegNotes} notes What the player's notes become if they accept the nudge.
 */

export const MISTAKE = -1;

/** The one code that fits. @param {Position} puzzle */
export function codeOf({ setup, turns: [first, ...rest] }) {
  return firstFitting(setup, /** @type {Turn} */ (first), rest);
}

/** @param {Puzzle} puzzle */
export const notesOf = (puzzle) => puzzle.notes ?? notes.blankNotes(puzzle.setup);

/**
 * Replaces the notes, and keeps the answer in step. A peg whose notes come down to one colour gets
 * that colour in the answer, and loses it if another colour is brought back.
 * @param {Puzzle} puzzle @param {PegNotes} next @returns {Puzzle}
 */
export function withNotes(puzzle, next) {
  const before = notes.coloursLeft(notesOf(puzzle));
  const row = notes.coloursLeft(next).map(([only, ...others], peg) => {
    const placed = puzzle.row[peg] ?? EMPTY;
    if (String(before[peg]) === String([only, ...others])) return placed;
    if (only && others.length === 0) return only;
    return String(before[peg]) === String(placed) ? EMPTY : placed;
  });
  return { ...puzzle, notes: next, row };
}

/**
 * Takes back the change from `before` to `after`. Pegs of the answer that were set since then stay.
 * @param {Puzzle} puzzle @param {{before: Puzzle, after: Puzzle}} change @returns {Puzzle}
 */
export const undone = (puzzle, { before, after }) => ({
  ...puzzle,
  row: puzzle.row.map((colour, peg) =>
    colour === after.row[peg] ? (before.row[peg] ?? EMPTY) : colour,
  ),
  // Null notes would mark the puzzle as never begun, so they come back as blank ones.
  notes: notesOf(before),
});

/** A wrong answer counts once, however often it is tried. @param {Puzzle} puzzle @returns {Puzzle} */
export function answered(puzzle) {
  const { row, wrong } = puzzle;
  if (!objectionTo(puzzle, row)) return { ...puzzle, status: "won" };
  return wrong.map(String).includes(String(row)) ? puzzle : { ...puzzle, wrong: [...wrong, row] };
}

/**
 * A nudge about a note that rules out the true code, since no step could build on such notes. It
 * resets the whole note, because correcting only the wrong part would give some of the code away.
 * @param {Puzzle} puzzle @returns {Nudge | null}
 */
function mistakeIn(puzzle) {
  const { setup } = puzzle;
  const own = notesOf(puzzle);
  const fault = notes.noteAgainst(own, codeOf(puzzle));
  if (!fault) return null;
  const heading = t("A slip in your notes");
  if ("peg" in fault) {
    const words = [t("They cross out the colour of peg {number}.", { number: fault.peg + 1 })];
    const lit = notes.coloursOf(setup).map((colour) => cellName(colour, fault.peg));
    const mended = notes.withPeg(own, fault.peg, notes.coloursOf(setup));
    return { step: MISTAKE, frames: [stillFrame(heading, words, own, lit)], notes: mended };
  }
  const { colour } = fault;
  const words = withColour(t("The count of {colour} is wrong.", { colour: COLOUR }), colour);
  const frame = stillFrame(heading, words, own, [cellName(colour, setup.pegs)]);
  return {
    step: MISTAKE,
    frames: [frame],
    notes: notes.withCount(own, colour, notes.anyCount(setup)),
  };
}

/**
 * The first step that the player's notes lack, or null if they lack none.
 * @param {Puzzle} puzzle @param {Step[]} steps @returns {Nudge | null}
 */
export function nudgeFor(puzzle, steps) {
  const mistake = mistakeIn(puzzle);
  if (mistake) return mistake;
  const own = notesOf(puzzle);
  for (const [at, step] of steps.entries()) {
    if (step.found.every((fact) => notes.shows(own, fact))) continue;
    const frames = framesOf(puzzle.setup, steps, at, t("Nudge"), own);
    return { step: at, frames, notes: notes.together(own, step) };
  }
  return null;
}

/** A step counts once, however often it is shown. @param {Puzzle} puzzle @param {Nudge} nudge */
export const nudged = (puzzle, { step }) => ({
  ...puzzle,
  nudged: [...new Set([...puzzle.nudged, step])],
});
