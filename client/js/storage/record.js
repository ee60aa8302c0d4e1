// The player's whole record, and what becomes of it when another is imported.

/** @import { Kind, PlayerRecord, Settings } from "../types.js" */
/** @import { Saves } from "./saves.js" */
import { isOver } from "../rules/play.js";
import { gameId, isTouched, sameMoves } from "../state/game.js";
import { readSettings } from "./format.js";
import { asText, mergeById, mergeEntries, mergeLedgers } from "./merge.js";
import { PUZZLES } from "./puzzles.js";

/**
 * What the record holds beside the games, by its field in the exported file.
 * @type {Record<string, Kind<any>>}
 */
export const SHELVES = { puzzles: PUZZLES };

/** @param {PlayerRecord} a @param {PlayerRecord} b @returns {PlayerRecord} */
function mergeRecords(a, b) {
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
