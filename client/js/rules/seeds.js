// From a seed or a date to a code. This never changes: links and dailies depend on it.

/** @import { Setup } from "../types.js" */
import { countCodes } from "./setup.js";

export const MAX_SEED = 0xffffffff;
export const DEFAULT_SERIES = "code-breaker";
const UTF_8 = new TextEncoder();

/** @param {any} value @returns {value is number} */
export const isSeed = (value) => Number.isInteger(value) && value >= 0 && value <= MAX_SEED;

/** @param {unknown} value @returns {value is string} */
export const isSeries = (value) => typeof value === "string" && /^.{1,100}$/su.test(value);

/** The default series is left out of requests and saved values. @param {string} [series] */
export const seriesField = (series = DEFAULT_SERIES) =>
  series === DEFAULT_SERIES ? {} : { series };

/** FNV-1a, then MurmurHash3's finaliser. @param {string} label */
export function hashLabel(label, series = DEFAULT_SERIES) {
  let hash = 0x811c9dc5;
  for (const byte of UTF_8.encode(`${series}:${label}`)) hash = Math.imul(hash ^ byte, 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}

/** @param {Setup} setup @param {number} index In lexicographic order, from 0. */
function codeAt(setup, index) {
  const offered = Array.from({ length: setup.colours }, (_, at) => at + 1);
  const code = [];
  let block = countCodes(setup);
  while (code.length < setup.pegs) {
    block /= offered.length;
    const at = Math.floor(index / block) % offered.length;
    code.push(...(setup.repeats ? offered.slice(at, at + 1) : offered.splice(at, 1)));
  }
  return code;
}

/** @param {Setup} setup @param {string | number | null} label A date or a seed. */
export const codeFor = (setup, label, series = DEFAULT_SERIES) =>
  codeAt(setup, hashLabel(String(label), series) % countCodes(setup));
