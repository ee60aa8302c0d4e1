// Version 1 of the saved format, described in docs/page.md. Each reader takes any JSON value and
// keeps every field that is sound, and every field that it does not know.

/** @import { Game, Settings, Stats } from "../types.js" */
import { isSeed } from "../rules/seeds.js";
import { isRow, isSetup, STANDARD } from "../rules/setup.js";
import { isDate } from "./daily.js";
import { dailyGame, seededGame, statusOf } from "./game.js";

/** @typedef {(value: any) => boolean} Check */
/** @template T @typedef {{value: T, damaged: boolean}} Reading */

/** @type {Check} */
const isObject = (value) => value?.constructor === Object;
/** @type {Check} */
const isCount = (value) => Number.isSafeInteger(value) && value >= 0;
/** @type {Check} */
const isGuessCount = (value) => isCount(value) && value >= 1 && value <= 30;
/** @type {Check} */
const isFlag = (value) => typeof value === "boolean";
/** @param {Check} check @returns {Check} */
const orNull = (check) => (value) => value === null || check(value);

/**
 * @template T
 * @param {any} saved
 * @param {{[K in keyof T]: [T[K], Check]}} fields Each one's default and check.
 * @returns {Reading<T>}
 */
function readFields(saved, fields) {
  const value = isObject(saved) ? { ...saved } : {};
  let damaged = saved !== undefined && !isObject(saved);
  for (const [name, [initial, isSound]] of Object.entries(fields)) {
    if (isSound(value[name])) continue;
    damaged ||= name in value;
    value[name] = initial;
  }
  return { value, damaged };
}

/** @param {unknown} saved @returns {Reading<Settings>} */
export const readSettings = (saved) =>
  readFields(saved, {
    setup: [STANDARD, isSetup],
    random_seed: [null, orNull(isSeed)],
    classic_seed: [null, orNull(isSeed)],
    show_remaining: [false, isFlag],
    number_keys: [true, isFlag],
    scorer: [null, (name) => [null, "device", "server"].includes(name)],
    analytics: [true, isFlag],
    solver_agreed: [false, isFlag],
  });

/** @param {unknown} saved @returns {Reading<Stats>} */
export function readStats(saved) {
  /** @type {Reading<Stats>} */
  const reading = readFields(saved, {
    played: [0, isCount],
    wins: [0, isCount],
    win_streak: [0, isCount],
    longest_win_streak: [0, isCount],
    fewest_guesses: [null, orNull(isGuessCount)],
    guesses_per_win: [{}, isObject],
    dailies: [{}, isObject],
    counted: [[], Array.isArray],
  });
  /**
   * @template T
   * @param {Record<string, T>} table
   * @param {(key: string, value: T) => boolean} isSound
   */
  function soundEntries(table, isSound) {
    const entries = Object.entries(table).filter(([key, value]) => isSound(key, value));
    reading.damaged ||= entries.length < Object.keys(table).length;
    return Object.fromEntries(entries);
  }
  const stats = reading.value;
  stats.guesses_per_win = soundEntries(
    stats.guesses_per_win,
    (guesses, wins) => isGuessCount(Number(guesses)) && isCount(wins),
  );
  stats.dailies = soundEntries(
    stats.dailies,
    (date, status) => isDate(date) && ["won", "lost", "gave_up"].includes(status),
  );
  stats.played = Math.max(stats.played, stats.wins);
  return reading;
}

/**
 * The wanted game with its saved moves, up to the first that could not have been played.
 * @param {any} saved @param {Game} wanted @returns {Reading<Game>}
 */
export function readGame(saved, wanted) {
  /** @type {Reading<Pick<Game, "setup" | "guesses" | "give_up" | "hints">>} */
  const { value, damaged } = readFields(saved, {
    setup: [wanted.setup, isSetup],
    guesses: [[], Array.isArray],
    give_up: [false, isFlag],
    hints: [0, isCount],
  });
  const { mode, seed, date } = wanted;
  const setup = { ...wanted.setup, max_guesses: value.setup.max_guesses };
  /** @type {Game} */
  const game = { ...value, mode, seed, date, setup, guesses: [], give_up: false };
  for (const guess of value.guesses) {
    if (!isRow(setup, guess) || statusOf(game) !== "playing") break;
    game.guesses = [...game.guesses, guess];
  }
  game.give_up = value.give_up;
  return { value: game, damaged: damaged || game.guesses.length < value.guesses.length };
}

/** Which game a saved value is of, if that can be told. @param {any} saved */
export function identify(saved) {
  if (saved?.mode === "daily") return isDate(saved.date) ? dailyGame(saved.date) : null;
  const isSeeded = ["random", "classic"].includes(saved?.mode) && isSeed(saved.seed);
  return isSeeded && isSetup(saved.setup) ? seededGame(saved.mode, saved.setup, saved.seed) : null;
}
