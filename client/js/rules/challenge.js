/** @import { Row, Setup } from "../types.js" */
import { objectionTo } from "./legality.js";
import { codeFor } from "./seeds.js";

/**
 * The first seed from `start` that gives the code, or null if the setup has no such code. The
 * search is short: on the page's largest board, one seed in 32,768 gives any one code.
 * @param {Setup} setup @param {Row} code @param {number} start @param {string} series
 */
export function seedFor(setup, code, start, series) {
  if (objectionTo({ setup, turns: [] }, code)) return null;
  let seed = start;
  while (codeFor(setup, seed, series).some((colour, peg) => colour !== code[peg])) seed++;
  return seed;
}
