// What a player can do in a puzzle. Each move takes a puzzle and gives a new one.

/** @import { Fact, PegNotes, Position, Puzzle, Step, Turn, Words } from "../types.js" */
import { codesFitting, narrow, unpack } from "../rules/clues.js";
import { objectionTo } from "../rules/legality.js";
import * as notes from "../state/notes.js";

/**
 * @typedef {object} Nudge
 * @property {number} step Its place among the steps, or `MISTAKE`.
 * @property {Words} words
 * @property {readonly number[]} turns
 * @property {readonly Fact[]} found
 * @property {PegNotes} notes The player's notes, once they have taken it in.
 */

export const MISTAKE = -1;

/** The one code that fits. @param {Position} puzzle */
export function codeOf({ setup, turns: [first, ...rest] }) {
  const [code = 0] = rest.reduce(narrow, codesFitting(setup, /** @type {Turn} */ (first)));
  return unpack(code, setup.pegs);
}

/** @param {Puzzle} puzzle */
export const notesOf = (puzzle) => puzzle.notes ?? notes.blankNotes(puzzle.setup);

/**
 * A peg that has just come down to one colour gets it in the answer too.
 * @param {Puzzle} puzzle @param {PegNotes} next @returns {Puzzle}
 */
export function withNotes(puzzle, next) {
  const before = notes.coloursLeft(notesOf(puzzle));
  const row = notes.coloursLeft(next).map(([only, ...others], peg) => {
    const isSettled = only && others.length === 0 && String(before[peg]) !== String(only);
    return isSettled ? only : (puzzle.row[peg] ?? 0);
  });
  return { ...puzzle, notes: next, row };
}

/** A wrong answer counts once, however often it is tried. @param {Puzzle} puzzle @returns {Puzzle} */
export function answered(puzzle) {
  const { row, wrong } = puzzle;
  if (!objectionTo(puzzle, row)) return { ...puzzle, status: "won" };
  return wrong.map(String).includes(String(row)) ? puzzle : { ...puzzle, wrong: [...wrong, row] };
}

/**
 * Notes that rule out the code are put right first, since no step could build on them. The whole
 * note is started again, because mending it exactly would give part of the code away.
 * @param {Puzzle} puzzle @returns {Nudge | null}
 */
function mistakeIn(puzzle) {
  const { setup } = puzzle;
  const own = notesOf(puzzle);
  const fault = notes.noteAgainst(own, codeOf(puzzle));
  if (!fault) return null;
  const nudge = { step: MISTAKE, turns: [], found: [] };
  if ("peg" in fault) {
    const words = [
      `There is a slip in your notes: they cross out the colour of peg ${fault.peg + 1}.`,
    ];
    return { ...nudge, words, notes: notes.withPeg(own, fault.peg, notes.coloursOf(setup)) };
  }
  const words = ["There is a slip in your notes: the count of ", fault.colour, " is wrong."];
  return { ...nudge, words, notes: notes.withCount(own, fault.colour, notes.anyCount(setup)) };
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
    const found = step.found.filter((fact) => !notes.shows(own, fact));
    if (found.length > 0) return { ...step, step: at, found, notes: notes.together(own, step) };
  }
  return null;
}

/** A step counts once, however often it is shown. @param {Puzzle} puzzle @param {Nudge} nudge */
export const nudged = (puzzle, { step }) => ({
  ...puzzle,
  nudged: [...new Set([...puzzle.nudged, step])],
});
