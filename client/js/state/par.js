/** @import { Setup } from "../types.js" */

import { countCodes } from "../rules/setup.js";
import { boardId } from "./game.js";

/**
 * How many guesses the solver's `best` strategy takes, summed over every code of a board.
 * `codebreaker solve` prints each total, and a test checks them against the engine. 5x7 is left
 * out, because checking it would be slow.
 * @type {Record<string, number>}
 */
export const BEST_TOTALS = {
  "3x4-once": 69,
  "3x4-repeats": 206,
  "3x5-once": 196,
  "3x5-repeats": 451,
  "3x6-once": 436,
  "3x6-repeats": 854,
  "3x7-once": 836,
  "3x7-repeats": 1474,
  "3x8-once": 1449,
  "3x8-repeats": 2359,
  "4x4-once": 79,
  "4x4-repeats": 905,
  "4x5-once": 430,
  "4x5-repeats": 2463,
  "4x6-once": 1435,
  "4x6-repeats": 5625,
  "4x7-once": 3633,
  "4x7-repeats": 11228,
  "4x8-once": 7797,
  "4x8-repeats": 20471,
  "5x4-repeats": 3954,
  "5x5-once": 512,
  "5x5-repeats": 13496,
  "5x6-once": 3239,
  "5x6-repeats": 36721,
  "5x8-once": 34268,
  "5x8-repeats": 178325,
};

/** Undefined for a board that is not listed. @param {Setup} setup */
export function bestAverage(setup) {
  const total = BEST_TOTALS[boardId(setup)];
  return total && total / countCodes(setup);
}
