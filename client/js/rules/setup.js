/** @import { Setup } from "../types.js" */

/** @type {Setup} */
export const STANDARD = {
  pegs: 4,
  colours: 6,
  repeats: true,
  guess_repeats: true,
  max_guesses: 10,
};
export const CLASSIC = { ...STANDARD, repeats: false };

/** What the page offers. The API allows more. */
export const CHOICES = {
  pegs: [3, 4, 5],
  colours: [4, 5, 6, 7, 8],
  max_guesses: [8, 10, 12],
  repeats: [true, false],
};

/**
 * In a saved game, `hard` is left out unless it is true.
 * @param {Setup} setup @param {boolean} hard @returns {Setup}
 */
export const withHard = ({ hard: _, ...rest }, hard) => (hard ? { ...rest, hard } : rest);

/** @param {any} value @returns {value is Setup} */
export const isSetup = (value) =>
  value?.guess_repeats === true &&
  [undefined, true].includes(value.hard) &&
  Object.entries(CHOICES).every(([field, choices]) => choices.some((c) => c === value[field])) &&
  countCodes(value) > 0;

/** @param {Setup} setup */
export const isStandard = (setup) =>
  Object.entries(STANDARD).every(([field, value]) => Reflect.get(setup, field) === value);

/** @param {Setup} setup */
export function countCodes({ pegs, colours, repeats }) {
  let count = 1;
  for (let peg = 0; peg < pegs; peg++) count *= repeats ? colours : colours - peg;
  return count;
}

/** @param {Setup} setup @param {unknown} row @param {number} lowest 0 admits empty pegs. */
export const isRow = (setup, row, lowest = 1) =>
  Array.isArray(row) &&
  row.length === setup.pegs &&
  row.every((colour) => Number.isInteger(colour) && colour >= lowest && colour <= setup.colours);
