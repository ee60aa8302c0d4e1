// A puzzle as it is saved and exported, described in docs/internals/formats.md.

/** @import { Kind, Puzzle, PuzzleName, Reading, Setup } from "../types.js" */
import { t } from "../language.js";
import { DEFAULT_SERIES, seriesField } from "../rules/seeds.js";
import { isRow } from "../rules/setup.js";
import { boardFields, isTurn, PUZZLE_CHOICES } from "../state/boards.js";
import { today } from "../state/daily.js";
import { EMPTY, isBlank } from "../state/draft.js";
import { InputError, LinkFields, parseChoice, parseSeed, parseSetup } from "../state/link.js";
import { together } from "../state/notes.js";
import { isCount, isFlag, orNull, readFields } from "./format.js";
import { asText, ranked } from "./merge.js";

export const LEVELS = [1, 2, 3];

/**
 * A puzzle's id is written as the fields of its link, such as "level=1&seed=7".
 * @param {PuzzleName} name
 */
export const puzzleId = ({ setup, level, seed, date, series }) =>
  [
    ...boardFields(setup),
    `level=${level}`,
    ...(series ? [`series=${encodeURIComponent(series)}`] : []),
    date ? `date=${date}` : `seed=${seed}`,
  ].join("&");

/**
 * A link with no seed or date names today's puzzle.
 * @param {LinkFields} fields @param {string} [series] If the link names none. @returns {PuzzleName}
 */
export function parsePuzzleLink(fields, series) {
  const date = fields.takeDate();
  const seed = fields.take("seed");
  if (date && seed !== null) throw new InputError(t("It has both a date and a number."));
  return {
    setup: parseSetup(fields.take, PUZZLE_CHOICES),
    level: parseChoice("level", fields.take("level"), LEVELS) ?? 1,
    seed: seed === null ? null : parseSeed(seed),
    date: seed === null ? (date ?? today()) : null,
    ...seriesField(fields.takeSeries(series)),
  };
}

/** @param {string} id */
function nameOfId(id) {
  try {
    const name = parsePuzzleLink(new LinkFields(`#${id}`), DEFAULT_SERIES);
    return puzzleId(name) === id ? name : null;
  } catch {
    return null;
  }
}

/** Whether the player has done anything in it. @param {Puzzle} puzzle */
export const isTried = ({ status, notes, row, wrong, nudged }) =>
  status !== "playing" || notes !== null || !isBlank(row) || wrong.length + nudged.length > 0;

/** @param {unknown} list @param {(item: any) => boolean} isSound @param {number} [length] */
export const isListOf = (list, isSound, length) =>
  Array.isArray(list) && list.length === (length ?? list.length) && list.every(isSound);

/** @param {Setup} setup @param {any} notes */
const areNotes = ({ pegs, colours }, notes) =>
  isListOf(notes?.pegs, (left) => isListOf(left, isCount), pegs) &&
  isListOf(notes.counts, (count) => isListOf(count, isCount, 2), colours);

/** Turns that cannot be read are left empty, and fetched again. @type {Kind<Puzzle>["read"]} */
function read(saved, id) {
  const name = nameOfId(id);
  if (!name) return null;
  const { setup } = name;
  /** @type {Reading<any>} */
  const { value, damaged } = readFields(saved, {
    turns: [[], (turns) => isListOf(turns, (turn) => isTurn(setup, turn))],
    notes: [null, orNull((notes) => areNotes(setup, notes))],
    row: [Array(setup.pegs).fill(EMPTY), (row) => isRow(setup, row, EMPTY)],
    wrong: [[], (rows) => isListOf(rows, (row) => isRow(setup, row))],
    nudged: [[], (steps) => isListOf(steps, Number.isInteger)],
    status: ["playing", (status) => ["playing", "won", "gave_up"].includes(status)],
    on_its_day: [false, isFlag],
    saved_at: [0, isCount],
  });
  return { value: { ...value, ...name }, damaged };
}

/**
 * Decides which copy of a puzzle wins: the first to end, or else the latest with an answer begun.
 * Ties ignore the fields that merging changes, or a second merge could pick the other copy.
 * @param {Puzzle} puzzle
 */
const rank = ({ status, saved_at: time, row }) =>
  status === "playing" ? [isBlank(row) ? 2 : 1, -time, `${row}`] : [0, time, status, `${row}`];

/** @template T @param {readonly T[]} a @param {readonly T[]} b */
const union = (a, b) => [...new Set([...a, ...b].map(asText))].sort().map((it) => JSON.parse(it));

/** Two devices' work on a puzzle adds up. @param {Puzzle} a @param {Puzzle} b @returns {Puzzle} */
function merge(a, b) {
  const [lead, other] = ranked(a, b, rank);
  return {
    ...lead,
    turns: lead.turns.length > 0 ? lead.turns : other.turns,
    notes: a.notes && b.notes ? together(a.notes, b.notes) : (a.notes ?? b.notes),
    wrong: union(a.wrong, b.wrong),
    nudged: union(a.nudged, b.nudged),
    on_its_day: a.on_its_day || b.on_its_day,
  };
}

/** @type {Kind<Puzzle> & {merge: typeof merge}} */
export const PUZZLES = {
  name: "puzzle",
  read,
  // Between tabs the later notes win, or a crossed-out colour could never be brought back.
  join: (a, b) => ({ ...merge(a, b), notes: (b.saved_at > a.saved_at ? b : a).notes }),
  merge,
};
