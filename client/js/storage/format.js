// The saved values, described in docs/internals/formats.md. Each reader takes any JSON value and
// keeps every field that is sound, and every field that it does not know.

/** @import { Game, Ledger, Notes, Reading, Settings, Setup } from "../types.js" */
import { refusalOf } from "../rules/legality.js";
import { isOver } from "../rules/play.js";
import { isSeed } from "../rules/seeds.js";
import { isRow, isSetup, STANDARD } from "../rules/setup.js";
import { EMPTY } from "../state/draft.js";
import { boardId } from "../state/game.js";

/** @typedef {(value: any) => boolean} Check */

/** @type {Check} */
export const isObject = (value) => value?.constructor === Object;
/** @type {Check} */
export const isCount = (value) => Number.isSafeInteger(value) && value >= 0;
/** @type {Check} */
export const isGuessCount = (value) => isCount(value) && value <= 30;
/** @type {Check} */
export const isEnding = (value) => ["won", "lost", "gave_up"].includes(value);
/** @type {Check} */
export const isFlag = (value) => typeof value === "boolean";
/** @param {Check} check @returns {Check} */
export const orNull = (check) => (value) => value === null || check(value);

/**
 * @template T
 * @param {any} saved
 * @param {{[K in keyof T]: [T[K], Check]}} fields Each one's default and check.
 * @param {Record<string, (key: string, value: any) => boolean>} tables A check of their entries.
 * @returns {Reading<T>}
 */
export function readFields(saved, fields, tables = {}) {
  const value = isObject(saved) ? { ...saved } : {};
  let damaged = saved !== undefined && !isObject(saved);
  for (const [name, [initial, isSound]] of Object.entries(fields)) {
    if (isSound(value[name])) continue;
    damaged ||= name in value;
    value[name] = initial;
  }
  for (const [name, isSound] of Object.entries(tables)) {
    const entries = Object.entries(value[name]);
    const sound = entries.filter((entry) => isSound(...entry));
    damaged ||= sound.length < entries.length;
    value[name] = Object.fromEntries(sound);
  }
  return { value, damaged };
}

/** @param {unknown} saved @returns {Reading<Settings>} */
export const readSettings = (saved) =>
  readFields(saved, {
    setup: [STANDARD, isSetup],
    adversary_setup: [null, orNull(isSetup)],
    language: [null, orNull((code) => typeof code === "string")],
    theme: [null, (name) => [null, "light", "dark"].includes(name)],
    hard: [false, isFlag],
    random_seed: [null, orNull(isSeed)],
    classic_seed: [null, orNull(isSeed)],
    show_remaining: [false, isFlag],
    number_keys: [true, isFlag],
    scorer: [null, (name) => [null, "device", "server"].includes(name)],
    // Damaged settings may have held an opt-out, so analytics default to on only if none were
    // saved.
    analytics: [saved === undefined, isFlag],
    solver_agreed: [false, isFlag],
    asked_to_keep: [false, isFlag],
  });

/** @param {unknown} saved @returns {Reading<Ledger>} */
export const readLedger = (saved) =>
  readFields(
    saved,
    {
      results: [{}, isObject],
      opening_streak: [0, isCount],
      longest_win_streak: [0, isCount],
      fewest_guesses: [null, orNull(isGuessCount)],
    },
    {
      results: (_, result) =>
        isEnding(result?.status) &&
        orNull(isGuessCount)(result.guesses) &&
        isFlag(result.ranked) &&
        [result.at, result.ended_at ?? 0, result.moved ?? 0].every(isCount) &&
        Number.isSafeInteger(result.order ?? 0),
    },
  );

/** @param {unknown} saved @param {Setup} setup @returns {Reading<Notes>} */
export const readNotes = (saved, setup) =>
  readFields(
    saved,
    {
      pegs: [Array(setup.pegs).fill(EMPTY), (row) => isRow(setup, row, EMPTY)],
      aside: [[], (rows) => Array.isArray(rows) && rows.every((row) => isRow(setup, row, EMPTY))],
      marks: [{}, isObject],
      saved_at: [0, isCount],
    },
    { marks: (_, mark) => mark === "out" || mark === "sure" },
  );

/** @param {Game} game @param {any} guess */
export const canPlay = (game, guess) =>
  isRow(game.setup, guess) && !isOver(game) && !refusalOf(game, guess);

/**
 * A game with its saved moves, up to the first that could not have been played.
 * @param {unknown} saved @param {Game} blank What its id says. @returns {Reading<Game>}
 */
export function readGame(saved, blank) {
  const { mode, seed, date, serial, series } = blank;
  /** @type {Reading<Omit<Game, "seed" | "date" | "serial">>} */
  const { value, damaged } = readFields(saved, {
    mode: [mode, (name) => name === mode || (name === "random" && mode === "classic")],
    setup: [blank.setup, (setup) => isSetup(setup) && boardId(setup) === boardId(blank.setup)],
    practice: [blank.practice, (flag) => (date ? flag === blank.practice : isFlag(flag))],
    guesses: [[], Array.isArray],
    give_up: [false, isFlag],
    hints: [0, isCount],
    hinted_after: [null, orNull(isCount)],
    saved_at: [0, isCount],
  });
  /** @type {Game} */
  const game = { ...value, seed, date, serial, series, guesses: [], give_up: false };
  for (const guess of value.guesses) {
    if (!canPlay(game, guess)) break;
    game.guesses = [...game.guesses, guess];
  }
  game.give_up = value.give_up;
  if (!isFlag(game.link_hard)) delete game.link_hard;
  return { value: game, damaged: damaged || game.guesses.length < value.guesses.length };
}
