// The game in words, for the status line and the live region.

/** @import { Clue, Game, Marks, Mode, Objection, Outcome, Row, Setup } from "../types.js" */
import { matches } from "../rules/legality.js";
import { colourName } from "../rules/setup.js";
import { EMPTY } from "../state/draft.js";

const COUNTS = ["none", "one", "two", "three", "four", "five"];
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

/** @param {Mode} mode @param {number} colour @param {Marks} marks @param {string} [unmarked] */
export function markedName(mode, colour, marks, unmarked) {
  const mark = marks[colour];
  const note = mark ? { out: "crossed out", sure: "sure" }[mark] : unmarked;
  return pegName(mode, colour) + (note ? `, ${note}` : "");
}

/** @param {Mode} mode @param {Row} row */
export const rowName = (mode, row) => row.map((colour) => pegName(mode, colour)).join(", ");

/** @param {Clue} clue */
export const clueName = ({ exact, misplaced }) => `${exact} exact, ${misplaced} misplaced`;

/** @param {number} remaining */
export const stillFit = (remaining) => counted(remaining, "code still fits", "codes still fit");

/** @param {string} date */
export const dateName = (date) => DATES.format(new Date(date));

/** @param {Game} game */
export function gameName({ mode, seed, date }) {
  if (date) return `Daily, ${dateName(date)}`;
  return mode === "adversary"
    ? "Adversary"
    : `${mode === "classic" ? "Classic" : "Random"} #${seed}`;
}

/** @param {Setup} setup */
export const setupName = ({ pegs, colours, repeats }) =>
  `${pegs} pegs, ${colours} colours${repeats ? "" : ", each once"}`;

/** @param {Outcome} outcome */
export function ending({ status, turns }) {
  if (status === "won") return `Cracked in ${guesses(turns.length)}!`;
  return status === "lost" ? "Out of guesses" : "You gave up";
}

/** The latest clue, or the end. @param {Game} game @param {Outcome} outcome */
export function situation({ mode, setup }, outcome) {
  const turn = outcome.turns.at(-1);
  const clue = turn ? `Guess ${outcome.turns.length}: ${clueName(turn)}.` : "";
  if (outcome.code) {
    const end = ending(outcome).replace(/\w$/, "$&.");
    return `${clue} ${end} The code was ${rowName(mode, outcome.code)}.`.trim();
  }
  if (clue) return clue;
  if (mode === "adversary") return "It has no code until you leave it only one.";
  const rule = setup.repeats ? "Colours may repeat." : "It has each colour once.";
  return `Find the ${setup.pegs}-peg code. ${rule}`;
}

/**
 * How a begun game differs from what a link asked for.
 * @param {Setup} setup @param {number} limit @param {boolean | null} hard Null if it did not say.
 */
export function keptRules(setup, limit, hard) {
  const rules = [
    setup.max_guesses !== limit && `with ${setup.max_guesses} guesses`,
    hard === !setup.hard && `${setup.hard ? "in" : "without"} hard mode`,
  ].filter(Boolean);
  return rules.length > 0
    ? `You began this code ${rules.join(" and ")}, so it stays that way.`
    : "";
}

/** @param {Setup} setup */
export const rulesName = (setup) =>
  `${setupName(setup)}, ${setup.max_guesses} guesses${setup.hard ? ", hard mode" : ""}`;

/** @param {Game} game */
export const challengeNote = ({ practice, setup }) =>
  `${practice ? "Your own challenge" : "A challenge: a friend picked this code"}. ` +
  `It has ${rulesName(setup)}${setup.hard ? "" : ", and no hard mode"}.`;

/**
 * Its numbers are in words, so that it cannot be taken for a clue.
 * @param {Mode} mode @param {Objection} objection @param {Row} row
 */
export function refusal(mode, objection, row) {
  const start = "Not played, and no guess used.";
  if ("repeated" in objection) {
    const colour = pegName(mode, objection.repeated);
    return `${start} The code has each colour once, and this row repeats ${colour}.`;
  }
  const { turn, got, wouldGet } = objection;
  const lacking = matches(got) - matches(wouldGet);
  const isOfColours = lacking < 0 || lacking > row.filter((colour) => colour === EMPTY).length;
  const [due, kept] = isOfColours ? [matches(got), matches(wouldGet)] : [got.exact, wouldGet.exact];
  /** @param {number} count @param {number} other */
  const amount = (count, other) => (count > 0 && count < other ? "only " : "") + COUNTS[count];
  const shown = `${amount(due, kept)} of its pegs ${due > 1 ? "are" : "is"}`;
  const [where, there] = isOfColours ? ["code", ""] : ["right place", " in place"];
  return (
    `${start} Guess ${turn + 1} shows that ${shown} in the ${where}; ` +
    `this row keeps ${amount(kept, due)}${there}.`
  );
}

/** @param {number} colour @param {Setup} setup */
export const noSuchColour = (colour, { colours }) =>
  `There is no colour ${colour}. Use 1 to ${colours}.`;

/** @param {Mode} mode @param {Row} row @param {number} peg */
export const pegChange = (mode, row, peg) =>
  `Peg ${peg + 1}: ${pegName(mode, row[peg] ?? EMPTY)}.${row.includes(EMPTY) ? "" : " Row full."}`;

/** @param {Row} row */
export function unfilled(row) {
  const empty = row.flatMap((colour, peg) => (colour === EMPTY ? [peg + 1] : []));
  if (empty.length === row.length) return `Pick ${row.length} colours first.`;
  const list = empty.join(", ").replace(/, (\d)$/, " and $1");
  return `Fill ${empty.length === 1 ? "peg" : "pegs"} ${list} first.`;
}

/** @param {unknown} error */
export const faultMessage = (error) => (error instanceof Error ? error.message : String(error));
