// The player's whole record as a file, described in docs/internals/formats.md.

/** @import { Entry, PlayerRecord, Reading, Settings } from "../types.js" */
/** @import { Saves } from "./saves.js" */
import { t } from "../language.js";
import { gameOfId } from "../state/game.js";
import { InputError } from "../state/link.js";
import { isObject, readGame, readLedger, readNotes, readSettings } from "./format.js";
import { recordOf, SHELVES } from "./record.js";
import { inOrder } from "./upgrade.js";

const FORMAT = "code-breaker-record";
const VERSION = 2;
/** Twice what any browser's localStorage holds. */
const LARGEST_BYTES = 20_000_000;

/** @param {Saves} saves */
export function recordText(saves) {
  const { ledger, entries, shelves } = recordOf(saves);
  const games = Object.entries(entries).map(([id, { game, notes }]) => [id, { game, row: notes }]);
  const filled = Object.entries(shelves).filter(([, values]) => Object.keys(values).length > 0);
  return JSON.stringify({
    format: FORMAT,
    version: VERSION,
    settings: saves.settings(),
    ledger,
    games: Object.fromEntries(games),
    ...Object.fromEntries(filled),
  });
}

/** @template T @param {Reading<T> | null} reading @param {string} part */
function whole(reading, part) {
  if (reading && !reading.damaged) return reading.value;
  throw new InputError(t("That record is damaged, at “{part}”.", { part }));
}

/**
 * @template T @param {any} table Values by id. @param {string} field Its place in the file.
 * @param {(saved: any, id: string) => Reading<T> | null} read @returns {Record<string, T>}
 */
function readTable(table, field, read) {
  const values = Object.entries(whole({ value: table, damaged: !isObject(table) }, field));
  return Object.fromEntries(
    values.map(([id, saved]) => [id, whole(read(saved, id), `${field}/${id.slice(0, 40)}`)]),
  );
}

/** @param {any} saved @param {string} id @returns {Reading<Entry> | null} */
function readEntry(saved, id) {
  const blank = gameOfId(id);
  if (!blank) return null;
  const game = readGame(saved?.game ?? null, blank);
  const notes = readNotes(saved?.row, blank.setup);
  return {
    value: { game: game.value, notes: notes.value },
    damaged: game.damaged || notes.damaged,
  };
}

/**
 * All of the file is checked before any of it is used.
 * @param {Blob} file @returns {Promise<{record: PlayerRecord, settings: Settings}>}
 */
export async function readRecord(file) {
  if (file.size > LARGEST_BYTES) throw new InputError(t("That file is too large to be a record."));
  const record = await new Response(file).json().catch(() => {
    throw new InputError(t("That file is not a Code Breaker record, or is cut short."));
  });
  if (record?.format !== FORMAT) throw new InputError(t("That file is not a Code Breaker record."));
  if (record.version !== VERSION) {
    throw new InputError(
      t("That record is from another version of this page. Reload and try again."),
    );
  }
  const entries = readTable(record.games, "games", readEntry);
  const shelves = Object.entries(SHELVES).map(([field, { read }]) => [
    field,
    readTable(record[field] ?? {}, field, read),
  ]);
  const settings = whole(readSettings(record.settings ?? null), "settings");
  const saved = whole(readLedger(record.ledger ?? null), "ledger");
  const ledger = inOrder(saved, (id) => entries[id]?.game ?? null);
  return { record: { ledger, entries, shelves: Object.fromEntries(shelves) }, settings };
}
