/** @import { PuzzleName, Setup } from "../types.js" */
/** @import { LinkFields } from "../state/link.js" */
import { STANDARD } from "../rules/setup.js";
import { PUZZLE_CHOICES } from "../state/boards.js";
import { today } from "../state/daily.js";
import { InputError, parseChoice, parseSeed, parseSetup } from "../state/link.js";
import { randomNumber } from "../state/lobby.js";
import { LEVELS, puzzleId } from "../storage/puzzles.js";
import { dateName } from "../view/words.js";

/** @param {number} level @returns {PuzzleName} */
export const dailyPuzzle = (level) => ({ setup: STANDARD, level, seed: null, date: today() });

/** @param {Setup} setup @param {number} level @returns {PuzzleName} */
export const newPuzzle = (setup, level) => ({ setup, level, seed: randomNumber(), date: null });

/** @param {PuzzleName} name */
export const puzzleLink = (name) => `#mode=puzzle&${puzzleId(name)}`;

/** @param {PuzzleName} name */
export const puzzleTitle = ({ seed, date }) =>
  date ? `Puzzle, ${dateName(date)}` : `Puzzle #${seed}`;

/** With no seed or date it is today's. @param {LinkFields} fields @returns {PuzzleName} */
export function parsePuzzleLink(fields) {
  const date = fields.takeDate();
  const seed = fields.take("seed");
  if (date && seed !== null) throw new InputError("It has both a date and a number.");
  return {
    setup: parseSetup(fields.take, PUZZLE_CHOICES),
    level: parseChoice("level", fields.take("level"), LEVELS) ?? 1,
    seed: seed === null ? null : parseSeed(seed),
    date: seed === null ? (date ?? today()) : null,
  };
}
