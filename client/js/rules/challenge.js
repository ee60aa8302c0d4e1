/** @import { Row, Setup } from "../types.js" */
import { objectionTo } from "./legality.js";
import { codeFor } from "./seeds.js";

/**
 * The first seed from `start` that gives the code, or null if the setup has no such code. One seed
 * in 32,768 gives it on the largest board.
 * @param {Setup} setup @param {Row} code @param {number} start @param {string} series
 */
export function seedFor(setup, code, start, series) {
  if (objectionTo({ setup, turns: [] }, code)) return null;
  let seed = start;
  while (codeFor(setup, seed, series).some((colour, peg) => colour !== code[peg])) seed++;
  return seed;
}
