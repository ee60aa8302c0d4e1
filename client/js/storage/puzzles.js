// A puzzle as it is saved and exported, described in docs/page-puzzles.md.

/** @import { Kind, Puzzle, PuzzleName, Reading, Setup } from "../types.js" */
import { isRow } from "../rules/setup.js";
import { boardFields, isBoard, isTurn } from "../state/boards.js";
import { EMPTY, isBlank } from "../state/draft.js";
import { isCount, orNull, readFields } from "./format.js";
import { ranked } from "./merge.js";

export const LEVELS = [1, 2, 3];

/** It is the end of the puzzle's link. @param {PuzzleName} name */
export const puzzleId = ({ setup, level, seed, date }) =>
  [...boardFields(setup), `level=${level}`, date ? `date=${date}` : `seed=${seed}`].join("&");

/** Whether the player has done anything in it. @param {Puzzle} puzzle */
export const isTried = ({ status, notes, row, wrong, nudged }) =>
  status !== "playing" || notes !== null || !isBlank(row) || wrong.length + nudged.length > 0;

/** @param {unknown} list @param {(item: any) => boolean} isSound @param {number} [length] */
export const isListOf = (list, isSound, length) =>
  Array.isArray(list) && list.length === (length ?? list.length) && list.every(isSound);

/** @param {Setup} setup @param {any} notes */
export const areNotes = ({ pegs, colours }, notes) =>
  isListOf(notes?.pegs, (left) => isListOf(left, isCount), pegs) &&
  isListOf(notes.counts, (count) => isListOf(count, isCount, 2), colours);

/** Without its turns it is no puzzle, and is fetched afresh. @type {Kind<Puzzle>["read"]} */
function read(/** @type {any} */ saved, id) {
  const { setup, level, turns } = saved ?? {};
  if (!isBoard(setup) || !LEVELS.includes(level) || puzzleId(saved) !== id) return null;
  if (!isListOf(turns, (turn) => isTurn(setup, turn)) || turns.length === 0) return null;
  /** @type {Reading<any>} */
  const reading = readFields(saved, {
    notes: [null, orNull((notes) => areNotes(setup, notes))],
    row: [Array(setup.pegs).fill(EMPTY), (row) => isRow(setup, row, EMPTY)],
    wrong: [[], (rows) => isListOf(rows, (row) => isRow(setup, row))],
    nudged: [[], (steps) => isListOf(steps, Number.isInteger)],
    status: ["playing", (status) => ["playing", "won", "gave_up"].includes(status)],
    on_its_day: [false, (flag) => typeof flag === "boolean"],
    saved_at: [0, isCount],
  });
  return reading;
}

/** The first to end is kept, or else the latest that was worked on. @param {Puzzle} puzzle */
const rank = (puzzle) =>
  puzzle.status === "playing" ? [isTried(puzzle) ? 1 : 2, -puzzle.saved_at] : [0, puzzle.saved_at];

/** @type {Kind<Puzzle>} */
export const PUZZLES = { name: "puzzle", read, merge: (a, b) => ranked(a, b, rank)[0] };
