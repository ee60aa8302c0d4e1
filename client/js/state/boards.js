// The setups of puzzles and of Solve my board. The API solves these, so they have more sizes and
// rules than a game, which must also run on the device.

/** @import { Setup } from "../types.js" */
import { isRow, STANDARD } from "../rules/setup.js";
import { parseSetup } from "./link.js";

/** @param {number} first @param {number} last */
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => first + at);

/** A puzzle's answer is checked on the device, which knows only the standard scoring. */
export const PUZZLE_CHOICES = {
  pegs: range(2, 6),
  colours: range(2, 10),
  max_guesses: range(1, 30),
  repeats: [true, false],
  guess_repeats: [true, false],
  hard: [false, true],
};
export const BOARD_CHOICES = {
  ...PUZZLE_CHOICES,
  scoring: ["standard", "generous", "exact_only"],
};
const DEFAULTS = { ...STANDARD, hard: false, scoring: "standard" };

/** @param {Setup} setup @param {string} name */
export const fieldOf = (setup, name) => Reflect.get(setup, name) ?? Reflect.get(DEFAULTS, name);

/** @param {(name: string) => unknown} field */
export const parseBoard = (field) => parseSetup(field, BOARD_CHOICES);

/** A link's fields for all that is not standard. @param {Setup} setup */
export const boardFields = (setup) =>
  Object.entries(DEFAULTS)
    .filter(([name, standard]) => fieldOf(setup, name) !== standard)
    .map(([name]) => `${name}=${fieldOf(setup, name)}`);

/** @param {any} value @returns {value is Setup} */
export const isBoard = (value) =>
  Object.keys(STANDARD).every((name) => value?.[name] !== undefined) &&
  Object.entries(BOARD_CHOICES).every(([name, choices]) =>
    choices.some((choice) => choice === fieldOf(value, name)),
  );

/** @param {Setup} setup @param {any} turn */
export const isTurn = (setup, turn) =>
  isRow(setup, turn?.guess) &&
  [turn.exact, turn.misplaced].every((count) => range(0, setup.pegs).includes(count));
