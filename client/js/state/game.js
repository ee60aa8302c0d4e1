/** @import { Game, Mode, Notes, Setup } from "../types.js" */
import { isSeed } from "../rules/seeds.js";
import { CLASSIC, isSetup, STANDARD } from "../rules/setup.js";
import { isDate } from "./daily.js";
import { EMPTY } from "./draft.js";

export const UNPLAYED = { guesses: [], give_up: false, hints: 0, hinted_after: null, saved_at: 0 };
const BLANK = { seed: null, date: null, serial: null, practice: false, ...UNPLAYED };

/** @param {string} date @returns {Game} */
export const dailyGame = (date) => ({ mode: "daily", setup: STANDARD, ...BLANK, date });

/**
 * @param {Mode} mode Any but the daily. @param {Setup} setup @param {number} number
 * @returns {Game}
 */
export const numberedGame = (mode, setup, number) => ({
  mode,
  setup: mode === "classic" ? CLASSIC : setup,
  ...BLANK,
  [mode === "adversary" ? "serial" : "seed"]: number,
});

/** @param {Setup} setup */
export const boardId = ({ pegs, colours, repeats }) =>
  `${pegs}x${colours}-${repeats ? "repeats" : "once"}`;

/**
 * Names the code, so that other rules are no second chance at a code once seen. Practice at a
 * daily is named apart, so that a friend's link from tomorrow cannot cost the player that day.
 * @param {Game} game
 */
export function gameId({ mode, setup, seed, date, serial, practice }) {
  if (date) return practice ? `practice-${date}` : date;
  return mode === "adversary" ? `${mode}-${boardId(setup)}-${serial}` : `${boardId(setup)}-${seed}`;
}

/** The unplayed game with that id, if there is one. @param {string} id @returns {Game | null} */
export function gameOfId(id) {
  const date = id.replace(/^practice-/, "");
  if (isDate(date)) return { ...dailyGame(date), practice: date !== id };
  const [, adversary, pegs, colours, once, number] =
    /^(adversary-)?(\d)x(\d)-(?:repeats|(once))-(0|[1-9]\d*)$/.exec(id) ?? [];
  const setup = { ...STANDARD, pegs: Number(pegs), colours: Number(colours), repeats: !once };
  if (!isSetup(setup) || !isSeed(Number(number))) return null;
  const seeded = boardId(setup) === boardId(CLASSIC) ? "classic" : "random";
  return numberedGame(adversary ? "adversary" : seeded, setup, Number(number));
}

/** From its first move, a game keeps its rules. @param {Game} game */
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

/** @param {Game} a @param {Game} b */
export const sameMoves = (a, b) =>
  a.give_up === b.give_up && String(a.guesses) === String(b.guesses);
