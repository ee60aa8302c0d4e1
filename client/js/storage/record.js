// The player's whole record, and what becomes of it when another is imported.

/** @import { Game, Kind, PlayerRecord, Settings } from "../types.js" */
/** @import { Saves } from "./saves.js" */
import { isOver } from "../rules/play.js";
import { gameId, isTouched, sameMoves } from "../state/game.js";
import { readSettings } from "./format.js";
import { asText, mergeById, mergeEntries, mergeLedgers } from "./merge.js";
import { PUZZLES } from "./puzzles.js";

/**
 * What the record holds beside the games, by its field in the exported file.
 * @type {Record<string, Kind<any> & {merge: (a: any, b: any) => any}>}
 */
export const SHELVES = { puzzles: PUZZLES };

/** @param {PlayerRecord} a @param {PlayerRecord} b @returns {PlayerRecord} */
function mergeRecords(a, b) {
  const shelves = Object.entries(SHELVES).map(([field, { merge }]) => [
    field,
    mergeById(a.shelves[field] ?? {}, b.shelves[field] ?? {}, merge),
  ]);
  const ledger = mergeLedgers(a.ledger, b.ledger);
  const entries = mergeById(a.entries, b.entries, mergeEntries);
  // A hint on either device bars the game from setting a record.
  for (const [id, result] of Object.entries(ledger.results)) {
    if (entries[id]?.game.hints) ledger.results[id] = { ...result, ranked: false };
  }
  return { ledger, entries, shelves: Object.fromEntries(shelves) };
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
  const puzzles = changed(after.shelves.puzzles ?? {}, before.shelves.puzzles).length;
  return { ...news, replaced: replaced.size, puzzles };
}

/**
 * The settings that an import may change. Those in one group depend on each other, so all are taken
 * or none. No setting that lets data be sent is listed.
 * @type {(keyof Settings)[][]}
 */
const CARRIED_SETTINGS = [
  ["setup", "random_seed"],
  ["classic_seed"],
  ["adversary_setup"],
  ["language"],
  ["theme"],
  ["hard"],
  ["show_remaining"],
  ["number_keys"],
];

/**
 * Only a browser with no results yet takes settings from a file, and only those that it still has
 * at their defaults. An opt-out from analytics on either side always holds.
 * @param {Settings} ours @param {Settings} theirs @param {boolean} isNew
 * @returns {Partial<Settings>}
 */
function settingsToTake(ours, theirs, isNew) {
  const defaults = readSettings(undefined).value;
  const names = CARRIED_SETTINGS.filter(
    (group) => isNew && group.every((name) => asText(ours[name]) === asText(defaults[name])),
  ).flat();
  return {
    ...Object.fromEntries(names.map((name) => [name, theirs[name]])),
    analytics: ours.analytics && theirs.analytics,
  };
}

/**
 * Saves finished games whose results are safe in the ledger. If they do not all fit, the oldest go,
 * whichever device they came from.
 * @param {Saves} saves @param {Game[]} games @returns {number} How many went.
 */
function keepLatest(saves, games) {
  const spare = saves.spareGames();
  let dropped = 0;
  for (const game of games.sort((a, b) => b.saved_at - a.saved_at)) {
    while (!saves.games.offer(gameId(game), game)) {
      const oldest = (spare[0] && spare[0].saved_at < game.saved_at && spare.shift()) || game;
      saves.dropGame(gameId(oldest));
      dropped++;
      if (oldest === game) break;
    }
  }
  return dropped;
}

/**
 * Merges in another device's record. Where room is short, the results come first, then all that is
 * unfinished, and then the finished games.
 * @param {Saves} saves @param {PlayerRecord} theirs @param {Settings} settings
 */
export async function absorb(saves, theirs, settings) {
  let before = theirs;
  let after = theirs;
  const isLedgerSaved = await saves.changeLedger((ledger) => {
    before = recordOf(saves, ledger);
    after = mergeRecords(before, theirs);
    return after.ledger;
  }, true);
  const isNew = Object.keys(before.ledger.results).length === 0;
  saves.changeSettings(settingsToTake(saves.settings(), settings, isNew));

  const writes = [isLedgerSaved];
  /** @type {Game[]} */
  const finished = [];
  for (const [id, { game, notes }] of changed(after.entries, before.entries)) {
    if (!isOver(game)) writes.push(saves.games.put(id, game), saves.rows.put(id, notes));
    else if (!before.entries[id]) finished.push(game);
    else {
      saves.rows.remove(id);
      writes.push(saves.games.put(id, game));
    }
  }
  for (const [field, kind] of Object.entries(SHELVES)) {
    for (const [id, value] of changed(after.shelves[field] ?? {}, before.shelves[field])) {
      writes.push(saves.shelf(kind).put(id, value));
    }
  }
  // A game can be dropped for room only once its result is in the stored ledger. If the ledger did
  // not fit, these games are not saved, since they would crowd out later ones for good.
  const dropped = isLedgerSaved ? keepLatest(saves, finished) : 0;
  return { ...newsOf(before, after), dropped, isSaved: writes.every(Boolean) };
}
