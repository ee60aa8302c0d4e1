// The player's whole record, and how two become one. Merging gives the same record in either
// order and when repeated, and never alters a finished game.

/** @import { Entry, Game, Kind, Notes, PlayerRecord, Settings } from "../types.js" */
/** @import { Saves } from "./saves.js" */
import { isOver, statusOf } from "../rules/play.js";
import { gameId, isBegun, isTouched, sameMoves } from "../state/game.js";
import { readNotes, readSettings } from "./format.js";
import { asText, joinGames, mergeLedgers, overlay, ranked } from "./merge.js";

/**
 * What the record holds beside the games, by its field in the exported file.
 * @type {Record<string, Kind<any>>}
 */
export const SHELVES = {};

/** @template T @param {Record<string, T>} a @param {Record<string, T>} b @param {(a: T, b: T) => T} merge */
function mergeById(a, b, merge) {
  const merged = { ...a };
  for (const [id, value] of Object.entries(b)) merged[id] = merge(a[id] ?? value, value);
  return merged;
}

/**
 * Of two finished games, the first to end leads, as in the ledger. Of two unfinished ones, the one
 * with the looser rules does, since it can take more of the other's guesses. The fields that a
 * merge changes are left out of a tie, or merging again could go the other way.
 * @param {Game} game
 */
function gameRank(game) {
  const { practice, guesses, setup, saved_at: time } = game;
  if (isOver(game)) {
    return [0, practice, time, statusOf(game) !== "won", guesses.length, statusOf(game)];
  }
  const rest = asText({ ...game, hints: 0, hinted_after: 0, saved_at: 0 });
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
  const game = joinGames(...ranked(a.game, b.game, gameRank));
  const notes = overlay(...ranked(a.notes, b.notes, notesRank));
  return { game, notes: isOver(game) ? readNotes({}, game.setup).value : notes };
}

/** @param {PlayerRecord} a @param {PlayerRecord} b @returns {PlayerRecord} */
export function mergeRecords(a, b) {
  const shelves = Object.entries(SHELVES).map(([field, { merge }]) => [
    field,
    mergeById(a.shelves[field] ?? {}, b.shelves[field] ?? {}, merge),
  ]);
  return {
    ledger: mergeLedgers(a.ledger, b.ledger),
    entries: mergeById(a.entries, b.entries, mergeEntries),
    shelves: Object.fromEntries(shelves),
  };
}

/** @param {Saves} saves @returns {PlayerRecord} */
export function recordOf(saves, ledger = saves.ledger()) {
  const shelves = Object.entries(SHELVES).map(([field, kind]) => {
    const shelf = saves.shelf(kind);
    const values = shelf.ids().map((id) => [id, shelf.get(id)]);
    return [field, Object.fromEntries(values.filter(([, value]) => value !== null))];
  });
  return {
    ledger,
    entries: Object.fromEntries(saves.entries().map((entry) => [gameId(entry.game), entry])),
    shelves: Object.fromEntries(shelves),
  };
}

/** The values that differ from those before. @template T @param {Record<string, T>} after */
const changed = (after, /** @type {Record<string, T>} */ before = {}) =>
  Object.entries(after).filter(([id, value]) => asText(value) !== asText(before[id]));

/** What a merge brought, for the player. @param {PlayerRecord} before @param {PlayerRecord} after */
function newsOf(before, after) {
  const news = { results: 0, games: 0, furthered: 0 };
  const replaced = new Set();
  for (const [id, { status, guesses }] of Object.entries(after.ledger.results)) {
    const old = before.ledger.results[id];
    if (!old) news.results++;
    else if (old.status !== status || old.guesses !== guesses) replaced.add(id);
  }
  for (const [id, entry] of Object.entries(after.entries)) {
    const old = before.entries[id];
    if (!old || !isTouched(old)) news.games += Number(isTouched(entry));
    else if (sameMoves(old.game, entry.game)) continue;
    else if (isOver(entry.game)) replaced.add(id);
    else news.furthered++;
  }
  const others = Object.entries(SHELVES).map(([field, { name }]) => ({
    name,
    count: changed(after.shelves[field] ?? {}, before.shelves[field]).length,
  }));
  return { ...news, replaced: replaced.size, others };
}

/**
 * Settings belong to a browser. One with no result yet takes the file's, except those that the
 * player has changed in it. An opt-out on either side always holds.
 * @param {Settings} ours @param {Settings} theirs @param {boolean} isNew @returns {Settings}
 */
function mergeSettings(ours, theirs, isNew) {
  const chosen = Object.fromEntries(changed({ ...ours }, { ...readSettings(undefined).value }));
  return {
    ...ours,
    ...(isNew && { ...theirs, ...chosen }),
    analytics: ours.analytics && theirs.analytics,
    asked_to_keep: ours.asked_to_keep,
  };
}

/**
 * Merges in another device's record. No game is dropped to make room for it.
 * @param {Saves} saves @param {PlayerRecord} theirs @param {Settings} settings
 */
export async function absorb(saves, theirs, settings) {
  let before = theirs;
  let after = theirs;
  /** @type {boolean[]} */
  const writes = [];
  const isLedgerSaved = await saves.changeLedger((ledger) => {
    before = recordOf(saves, ledger);
    after = mergeRecords(before, theirs);
    const isNew = Object.keys(ledger.results).length === 0;
    saves.changeSettings(mergeSettings(saves.settings(), settings, isNew));
    for (const [id, { game, notes }] of changed(after.entries, before.entries)) {
      if (isOver(game)) saves.rows.remove(id);
      writes.push(saves.games.offer(id, game), isOver(game) || saves.rows.offer(id, notes));
    }
    for (const [field, kind] of Object.entries(SHELVES)) {
      for (const [id, value] of changed(after.shelves[field] ?? {}, before.shelves[field])) {
        writes.push(saves.shelf(kind).offer(id, value));
      }
    }
    return after.ledger;
  });
  return { ...newsOf(before, after), isSaved: isLedgerSaved && writes.every(Boolean) };
}
