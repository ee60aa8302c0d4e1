/** @import { Game, Mode, Setup, Status } from "../types.js" */
import { codeOf } from "../rules/seeds.js";
import { CLASSIC, STANDARD } from "../rules/setup.js";

export const UNPLAYED = { guesses: [], give_up: false, hints: 0 };

/** @param {string} date @returns {Game} */
export const dailyGame = (date) => ({
  mode: "daily",
  setup: STANDARD,
  seed: null,
  date,
  ...UNPLAYED,
});

/** @param {Mode} mode @param {Setup} setup @param {number} seed @returns {Game} */
export const seededGame = (mode, setup, seed) => ({
  mode,
  setup: mode === "classic" ? CLASSIC : setup,
  seed,
  date: null,
  ...UNPLAYED,
});

/**
 * Names the code, so that another mode or guess limit is no second chance at a code once seen.
 * @param {Game} game
 */
export const gameId = ({ setup, seed, date }) =>
  date ?? `${setup.pegs}x${setup.colours}-${setup.repeats ? "repeats" : "once"}-${seed}`;

/** @param {Game} game @returns {Status} */
export function statusOf(game) {
  if (String(game.guesses.at(-1)) === String(codeOf(game))) return "won";
  if (game.guesses.length >= game.setup.max_guesses) return "lost";
  return game.give_up ? "gave_up" : "playing";
}

/** @param {Game} game */
export const isInProgress = (game) => game.guesses.length > 0 && statusOf(game) === "playing";

/** @param {Game} a @param {Game} b */
export const sameMoves = (a, b) =>
  a.give_up === b.give_up && String(a.guesses) === String(b.guesses);
