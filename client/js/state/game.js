/** @import { Game, Mode, Notes, Result, Setup } from "../types.js" */
import { statusOf } from "../rules/play.js";
import { DEFAULT_SERIES, isSeed, isSeries, seriesField } from "../rules/seeds.js";
import { CLASSIC, isSetup, isStandard, STANDARD } from "../rules/setup.js";
import { isDate, today } from "./daily.js";
import { EMPTY } from "./draft.js";
import { site } from "./site.js";

export const UNPLAYED = { guesses: [], give_up: false, hints: 0, hinted_after: null, saved_at: 0 };
const BLANK = { seed: null, date: null, serial: null, practice: false, ...UNPLAYED };

/** @param {string} date @returns {Game} */
export const dailyGame = (date, series = site.series) => ({
  mode: "daily",
  setup: STANDARD,
  ...BLANK,
  date,
  ...seriesField(series),
});

/**
 * @param {Mode} mode Any but the daily. @param {Setup} setup @param {number} number
 * @returns {Game}
 */
export const numberedGame = (mode, setup, number, series = site.series) => ({
  mode,
  setup: mode === "classic" ? CLASSIC : setup,
  ...BLANK,
  ...(mode === "adversary" ? { serial: number } : { seed: number, ...seriesField(series) }),
});

/** @param {Setup} setup */
export const boardId = ({ pegs, colours, repeats }) =>
  `${pegs}x${colours}-${repeats ? "repeats" : "once"}`;

/**
 * The id depends on the code and not on the rules, so that other rules give no second try at a
 * code. Practice at a daily has an id of its own, so that it never enters the record.
 * @param {Game} game
 */
export function gameId({ mode, setup, seed, date, serial, series, practice }) {
  if (mode === "adversary") return `${mode}-${boardId(setup)}-${serial}`;
  const name = date ? `${practice ? "practice-" : ""}${date}` : `${boardId(setup)}-${seed}`;
  return series ? `${name}@${series}` : name;
}

/** The unplayed game with that id, if there is one. @param {string} wholeId @returns {Game | null} */
export function gameOfId(wholeId) {
  const [id = "", series = DEFAULT_SERIES] = wholeId.split(/@(.*)/s);
  if (!isSeries(series)) return null;
  const date = id.replace(/^practice-/, "");
  if (isDate(date)) return { ...dailyGame(date, series), practice: date !== id };
  const [, adversary, pegs, colours, once, number] =
    /^(adversary-)?(\d)x(\d)-(?:repeats|(once))-(0|[1-9]\d*)$/.exec(id) ?? [];
  const setup = { ...STANDARD, pegs: Number(pegs), colours: Number(colours), repeats: !once };
  if (!isSetup(setup) || !isSeed(Number(number))) return null;
  const seeded = boardId(setup) === boardId(CLASSIC) ? "classic" : "random";
  return numberedGame(adversary ? "adversary" : seeded, setup, Number(number), series);
}

/** @param {Game} game */
export const isBegun = (game) => game.guesses.length > 0 || game.give_up;

/**
 * Whether the player has done anything in it.
 * @param {{game: Game, notes: Omit<Notes, "saved_at">}} entry
 */
export const isTouched = ({ game, notes: { pegs, marks } }) =>
  isBegun(game) ||
  game.hints > 0 ||
  pegs.some((colour) => colour !== EMPTY) ||
  Object.keys(marks).length > 0;

/** A daily with no guess has become practice once its day is past. @param {Game} game */
export const isLapsed = (game) =>
  game.date !== null && game.date !== today() && !game.practice && !isBegun(game);

/** @param {Game} a @param {Game} b */
export const sameMoves = (a, b) =>
  a.give_up === b.give_up && String(a.guesses) === String(b.guesses);

/** @param {Game} game @returns {Result} */
export const resultOf = (game) => ({
  status: statusOf(game),
  guesses: game.guesses.length,
  ranked: game.hints === 0 && (game.mode === "adversary" || isStandard(game.setup)),
  at: game.saved_at,
  order: game.saved_at,
});

/** @param {(number | null)[]} counts */
export const fewest = (counts) =>
  counts.reduce((a, b) => (a === null || (b !== null && b < a) ? b : a), null);
