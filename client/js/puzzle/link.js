/** @import { PuzzleName, Setup } from "../types.js" */
import { STANDARD } from "../rules/setup.js";
import { today } from "../state/daily.js";
import { randomNumber } from "../state/lobby.js";
import { puzzleId } from "../storage/puzzles.js";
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
