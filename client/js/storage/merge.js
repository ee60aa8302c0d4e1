// Two devices' copies of a value, made into one. Each merge gives the same value in either order
// and when repeated. It never alters the moves of a finished game, and loses no help that was taken.

/** @import { Entry, Game, Ledger, Notes, Result } from "../types.js" */
import { isOver, statusOf } from "../rules/play.js";
import { isBegun } from "../state/game.js";
import { isObject, readNotes } from "./format.js";
import { joinGames, joinLedgers, overlay } from "./join.js";

/** The same text for the same data, whatever the order of its fields. @param {unknown} value */
export const asText = (value) =>
  JSON.stringify(value, (_, part) =>
    isObject(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );

/**
 * Sorts two values by their ranks, which are compared item by item. Their JSON settles a tie, so
 * the order in which they are given never matters.
 * @template T @param {T} a @param {T} b @param {(value: T) => any[]} rank @returns {[T, T]}
 */
export function ranked(a, b, rank) {
  const [x = [], y = []] = [a, b].map((value) => [...rank(value), asText(value)]);
  const at = x.findIndex((key, index) => key !== y[index]);
  return y[at] < x[at] ? [b, a] : [a, b];
}

/**
 * @template T @param {Record<string, T>} a @param {Record<string, T>} b
 * @param {(a: T, b: T) => T} merge For an id that both have.
 */
export function mergeById(a, b, merge) {
  const shared = Object.entries(a).flatMap(([id, ours]) =>
    b[id] && asText(ours) !== asText(b[id]) ? [[id, merge(ours, b[id])]] : [],
  );
  return /** @type {Record<string, T>} */ ({ ...a, ...b, ...Object.fromEntries(shared) });
}

/**
 * When two devices ended the same game, the earlier ending counts, and one with no time loses.
 * Between two copies of one ending, the one whose `order` was corrected more often wins.
 * @param {Result} result
 */
const resultRank = ({ at, ended_at: endedAt, status, guesses, moved = 0, order }) => [
  (endedAt ?? at) || Infinity,
  status !== "won",
  guesses ?? Infinity,
  status,
  -moved,
  order ?? Infinity,
];

/** @param {Ledger} a @param {Ledger} b @returns {Ledger} */
export const mergeLedgers = (a, b) => ({
  ...joinLedgers(a, b),
  results: mergeById(a.results, b.results, (x, y) => ranked(x, y, resultRank)[0]),
});

/**
 * Decides which device's copy of a game wins. Of two finished games it is the first to end, as in
 * the ledger. Of two unfinished ones it is the one with looser rules, since that can take more of
 * the other's guesses. Ties ignore the fields that merging changes, or a second merge could pick
 * the other copy.
 * @param {Game} game
 */
function gameRank(game) {
  const { practice, guesses, setup, saved_at: time } = game;
  const rest = asText({ ...game, hints: 0, hinted_after: 0, saved_at: 0 });
  if (isOver(game)) {
    return [0, practice, time, statusOf(game) !== "won", guesses.length, statusOf(game), rest];
  }
  const rules = [Boolean(setup.hard), -setup.max_guesses];
  return [isBegun(game) ? 1 : 2, !practice, ...rules, -guesses.length, rest];
}

/** @param {Notes} notes */
const notesRank = ({ saved_at: time, pegs, marks }) => [
  time,
  String(pegs),
  Object.keys(marks).length,
];

/** @param {Entry} a @param {Entry} b @returns {Entry} */
export function mergeEntries(a, b) {
  const hints = Math.max(a.game.hints, b.game.hints);
  const game = { ...joinGames(...ranked(a.game, b.game, gameRank)), hints };
  const notes = overlay(...ranked(a.notes, b.notes, notesRank));
  return { game, notes: isOver(game) ? readNotes({}, game.setup).value : notes };
}
