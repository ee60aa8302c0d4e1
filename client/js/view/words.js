// The game in words, for the status line and the live region.

/** @import { Clue, Game, Marks, Mode, Objection, Outcome, Row, Setup } from "../types.js" */
import { dateName, labels, listOf, plural, sentences, t } from "../language.js";
import { matches } from "../rules/legality.js";
import { today } from "../state/daily.js";
import { EMPTY } from "../state/draft.js";

const NAMES = {
  red: () => t("Red"),
  orange: () => t("Orange"),
  yellow: () => t("Yellow"),
  green: () => t("Green"),
  blue: () => t("Blue"),
  purple: () => t("Purple"),
  pink: () => t("Pink"),
  grey: () => t("Grey"),
  black: () => t("Black"),
  white: () => t("White"),
};
const STANDARD_COLOURS = Object.keys(NAMES);
const CLASSIC_COLOURS = ["red", "blue", "green", "yellow", "black", "white"];

/** The colour's name in the style sheets. @param {Mode} mode @param {number} colour */
export const colourId = (mode, colour) =>
  (mode === "classic" ? CLASSIC_COLOURS : STANDARD_COLOURS)[colour - 1] ?? "empty";

/** @param {Mode} mode @param {number} colour @returns {string} */
export const colourName = (mode, colour) => Reflect.get(NAMES, colourId(mode, colour))();

/** @param {number} count */
export const guesses = (count) => plural("{count} guess", "{count} guesses", count);

/** @param {number} count */
export const guessesLeft = (count) => plural("{count} guess left", "{count} guesses left", count);

/** @param {number} index From 0. */
export const guessName = (index) => t("Guess {number}", { number: index + 1 });

/** @param {Mode} mode @param {number} colour */
export const pegName = (mode, colour) =>
  colour === EMPTY ? t("empty") : `${colour} ${colourName(mode, colour)}`;

/** @param {Mode} mode @param {number} colour @param {Marks} marks @param {string} [unmarked] */
export function markedName(mode, colour, marks, unmarked) {
  const mark = marks[colour];
  return labels(
    pegName(mode, colour),
    mark ? (mark === "out" ? t("crossed out") : t("sure")) : unmarked,
  );
}

/** @param {Mode} mode @param {Row} row */
export const rowName = (mode, row) => labels(...row.map((colour) => pegName(mode, colour)));

/** @param {Clue} clue */
export const clueTerms = ({ exact, misplaced }) => [
  plural("{count} exact", "{count} exact", exact),
  plural("{count} misplaced", "{count} misplaced", misplaced),
];

/** @param {Clue} clue */
export const clueName = (clue) => labels(...clueTerms(clue));

/** @param {number} index @param {Clue} clue */
export const clueGiven = (index, clue) =>
  t("Guess {number}: {clue}.", { number: index + 1, clue: clueName(clue) });

/** @param {number} count */
export const stillFit = (count) =>
  plural("{count} code still fits", "{count} codes still fit", count);

/** @param {Game} game */
export function gameName({ mode, seed, date, challenge }) {
  if (date) return t("Daily, {date}", { date: dateName(date) });
  if (seed === null) return t("Adversary");
  if (challenge) return t("Challenge #{seed}", { seed });
  return mode === "classic" ? t("Classic #{seed}", { seed }) : t("Random #{seed}", { seed });
}

/** @param {Setup} setup */
export const setupName = ({ pegs, colours, repeats }) =>
  labels(t("{pegs} pegs, {colours} colours", { pegs, colours }), !repeats && t("each once"));

/** @param {Setup} setup */
export const repeatsRule = ({ repeats }) =>
  repeats ? t("Colours may repeat.") : t("It has each colour once.");

/** @param {number} count */
export const cracked = (count) =>
  plural("Cracked in {count} guess!", "Cracked in {count} guesses!", count);

/** @param {Outcome} outcome */
export function ending({ status, turns }) {
  if (status === "won") return cracked(turns.length);
  return status === "lost" ? t("Out of guesses") : t("You gave up");
}

/** @param {Mode} mode @param {Row} code */
export const codeWas = (mode, code) => t("The code was {row}.", { row: rowName(mode, code) });

/** The latest clue, or the end. @param {Game} game @param {Outcome} outcome */
export function situation({ mode, setup }, { turns, code, status }) {
  const turn = turns.at(-1);
  const clue = turn && clueGiven(turns.length - 1, turn);
  if (code) {
    const loss = status === "lost" ? t("You are out of guesses.") : t("You gave up.");
    return sentences(clue, status === "won" ? cracked(turns.length) : loss, codeWas(mode, code));
  }
  if (clue) return clue;
  if (mode === "adversary") return t("It has no code until you leave it only one.");
  return sentences(t("Find the {pegs}-peg code.", { pegs: setup.pegs }), repeatsRule(setup));
}

/** @param {Setup} setup */
export const rulesName = (setup) =>
  labels(setupName(setup), guesses(setup.max_guesses), setup.hard && t("hard mode"));

/** @param {Setup} setup */
const allRules = (setup) => ({ rules: labels(rulesName(setup), !setup.hard && t("no hard mode")) });

/**
 * What to say if a begun game differs from what a link asked for.
 * @param {Setup} setup @param {number} limit @param {boolean | null} hard Null if it did not say.
 */
export const keptRules = (setup, limit, hard) =>
  setup.max_guesses !== limit || hard === !setup.hard
    ? t("This code keeps the rules that you began it with: {rules}.", allRules(setup))
    : "";

/** @param {Game} game */
export const challengeNote = ({ practice, setup }) =>
  practice
    ? t("Your own challenge: {rules}.", allRules(setup))
    : t("A friend picked this code for you: {rules}.", allRules(setup));

/** What to say of an open daily that is not today's own. @param {string} date @param {boolean} practice */
export function otherDaily(date, practice) {
  if (!practice) return t("Today’s daily is ready.");
  if (date === today()) return t("This code is practice for you, and counts for nothing.");
  return date > today()
    ? t("This daily has not begun here. If you play it now, it will not count on its day.")
    : t("Another day’s daily counts for nothing.");
}

/** @param {Mode} mode @param {Objection} objection @param {Row} row */
export function refusal(mode, objection, row) {
  const start = t("Hard mode: no guess was used.");
  if ("repeated" in objection) return sentences(start, repeatedColour(mode, objection.repeated));
  const { turn, got, wouldGet } = objection;
  const lacking = matches(got) - matches(wouldGet);
  const isOfColours = lacking < 0 || lacking > row.filter((colour) => colour === EMPTY).length;
  const values = { number: turn + 1, kept: isOfColours ? matches(wouldGet) : wouldGet.exact };
  const cause = isOfColours
    ? plural(
        "Guess {number} has {count} peg in the code, and this row keeps {kept}.",
        "Guess {number} has {count} pegs in the code, and this row keeps {kept}.",
        matches(got),
        values,
      )
    : plural(
        "Guess {number} has {count} peg in the right place, and this row keeps {kept} in place.",
        "Guess {number} has {count} pegs in the right place, and this row keeps {kept} in place.",
        got.exact,
        values,
      );
  return sentences(start, cause);
}

/** @param {Mode} mode @param {number} colour */
export const repeatedColour = (mode, colour) =>
  t("The code has each colour once, and this row repeats {colour}.", {
    colour: pegName(mode, colour),
  });

/** @param {number} colour @param {Setup} setup */
export const noSuchColour = (colour, { colours }) =>
  t("There is no colour {colour}. Use 1 to {colours}.", { colour, colours });

/** @param {Mode} mode @param {Row} row @param {number} peg */
export const slotName = (mode, row, peg) =>
  t("Peg {number}: {colour}", { number: peg + 1, colour: pegName(mode, row[peg] ?? EMPTY) });

/** @param {Mode} mode @param {Row} row @param {number} peg */
export const pegChange = (mode, row, peg) =>
  sentences(`${slotName(mode, row, peg)}.`, !row.includes(EMPTY) && t("Row full."));

/** @param {Mode} mode @param {Row} row */
export const rowChange = (mode, row) => t("Row: {row}.", { row: rowName(mode, row) });

/** @param {Row} row */
export function unfilled(row) {
  const empty = row.flatMap((colour, peg) => (colour === EMPTY ? [peg + 1] : []));
  if (empty.length === row.length) return t("Pick {pegs} colours first.", { pegs: row.length });
  return plural("Fill peg {pegs} first.", "Fill pegs {pegs} first.", empty.length, {
    pegs: listOf(empty),
  });
}

/** @param {unknown} error */
export const faultMessage = (error) => (error instanceof Error ? error.message : String(error));
