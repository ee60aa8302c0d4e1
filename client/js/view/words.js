// The game in words, for the status line and the live region.

/** @import { Clue, Game, Hint, Mode, Outcome, Row, Setup } from "../types.js" */
import { colourName } from "../rules/setup.js";
import { EMPTY } from "../state/draft.js";

const DATES = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });

export const number = new Intl.NumberFormat("en", { maximumFractionDigits: 1 }).format;

/** @param {number} count @param {string} one */
export const counted = (count, one, many = `${one}s`) =>
  `${number(count)} ${count === 1 ? one : many}`;

/** @param {number} count */
export const guesses = (count) => counted(count, "guess", "guesses");

/** @param {Mode} mode @param {number} colour */
export const pegName = (mode, colour) =>
  colour === EMPTY ? "empty" : `${colour} ${colourName(mode, colour)}`;

/** @param {Mode} mode @param {Row} row */
export const rowName = (mode, row) => row.map((colour) => pegName(mode, colour)).join(", ");

/** @param {Clue} clue */
export const clueName = ({ exact, misplaced }) => `${exact} exact, ${misplaced} misplaced`;

/** @param {number} remaining */
export const stillFit = (remaining) => counted(remaining, "code still fits", "codes still fit");

/** @param {string} date */
export const dateName = (date) => DATES.format(new Date(date));

/** @param {Game} game */
export const gameName = ({ mode, seed, date }) =>
  date ? `Daily, ${dateName(date)}` : `${mode === "classic" ? "Classic" : "Random"} #${seed}`;

/** @param {Setup} setup */
export const setupName = ({ pegs, colours, repeats }) =>
  `${pegs} pegs, ${colours} colours${repeats ? "" : ", each once"}`;

/** @param {Outcome} outcome */
export function ending({ status, turns }) {
  if (status === "won") return `Cracked in ${guesses(turns.length)}!`;
  return status === "lost" ? "Out of guesses" : "You gave up";
}

/** The latest clue, or the end. @param {Game} game @param {Outcome | null} outcome */
export function situation({ mode, setup, guesses: made }, outcome) {
  const turn = outcome?.turns.at(-1);
  const clue = turn ? `Guess ${made.length}: ${clueName(turn)}.` : "";
  if (outcome?.code) {
    const end = ending(outcome).replace(/\w$/, "$&.");
    return `${clue} ${end} The code was ${rowName(mode, outcome.code)}.`.trim();
  }
  if (made.length > 0) return clue || "Waiting for the clues…";
  const rule = setup.repeats ? "Colours may repeat." : "It has each colour once.";
  return `Find the ${setup.pegs}-peg code. ${rule}`;
}

/** @param {Row} row */
export function refusal(row) {
  const empty = row.flatMap((colour, peg) => (colour === EMPTY ? [peg + 1] : []));
  if (empty.length === row.length) return `Pick ${row.length} colours first.`;
  const list = empty.join(", ").replace(/, (\d)$/, " and $1");
  return `Fill ${empty.length === 1 ? "peg" : "pegs"} ${list} first.`;
}

/** @param {Hint} hint */
export function hintNote({ fits, optimal, expected_guesses: expected }) {
  if (optimal === undefined) return "Hint: this row fits every clue so far.";
  const claim = optimal ? "Best move" : "Best move found, not proven";
  if (!fits) return `${claim}. It cannot win, but it narrows things down.`;
  if (expected === 1) return `${claim}: only this code fits.`;
  return expected ? `${claim}: about ${guesses(expected)} to go.` : `${claim}.`;
}

/** @param {unknown} error */
export const faultMessage = (error) => (error instanceof Error ? error.message : String(error));
