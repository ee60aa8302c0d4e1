/** @import { Game, Row, Settings, Store } from "../types.js" */
/** @import { Reading } from "./format.js" */
import { isRow } from "../rules/setup.js";
import { EMPTY } from "./draft.js";
import { identify, readGame, readSettings, readStats } from "./format.js";
import { gameId, isInProgress } from "./game.js";
import { isCounted, withResult } from "./stats.js";

const GAMES_KEPT = 200;
const GAMES_KEPT_WHEN_FULL = 20;

/**
 * @typedef {"settings" | "statistics" | "game" | "unsaved"} Trouble What is damaged, or "unsaved".
 */

/** Everything that is saved. Nothing is cached, because another tab may write at any time. */
export class Saves {
  #store;
  #onTrouble;

  /** @param {Store} store @param {(trouble: Trouble) => void} onTrouble */
  constructor(store, onTrouble = () => {}) {
    this.#store = store;
    this.#onTrouble = onTrouble;
  }

  settings() {
    return this.#read("settings", "settings", readSettings);
  }

  /** @param {Partial<Settings>} changes */
  changeSettings(changes) {
    this.#write("settings", { ...this.settings(), ...changes });
  }

  stats() {
    return this.#read("stats", "statistics", readStats);
  }

  /** Counts a finished game, unless it was before. @param {Game} game */
  countResult(game) {
    const stats = this.stats();
    if (isCounted(stats, game)) return false;
    this.#write("stats", withResult(stats, game));
    return true;
  }

  /** @param {Game} wanted */
  game(wanted) {
    return this.#read(`game:${gameId(wanted)}`, "game", (saved) => readGame(saved, wanted));
  }

  /** @param {Game} game */
  saveGame(game) {
    this.#write(`game:${gameId(game)}`, { ...game, saved_at: Date.now() });
  }

  /** The row has a key of its own, so placing a peg can never undo a guess. @param {Game} game */
  row(game) {
    const pegs = this.#field(`row:${gameId(game)}`, "pegs");
    return /** @type {Row} */ (
      isRow(game.setup, pegs, EMPTY) ? pegs : Array(game.setup.pegs).fill(EMPTY)
    );
  }

  /** @param {Game} game @param {Row} row */
  saveRow(game, row) {
    const name = `row:${gameId(game)}`;
    if (row.some((colour) => colour !== EMPTY))
      this.#write(name, { pegs: row, saved_at: Date.now() });
    else this.#store.remove(name);
  }

  /** Latest first. */
  gamesInProgress() {
    return this.#ids().flatMap((id) => {
      const saved = this.#store.read(`game:${id}`);
      const wanted = identify(saved);
      return wanted ? [readGame(saved, wanted).value].filter(isInProgress) : [];
    });
  }

  /** Bounds storage, and finds out early whether anything can be saved. */
  tidy() {
    this.#dropOldGames(GAMES_KEPT);
    this.#write("probe", true);
    this.#store.remove("probe");
  }

  /** @param {string} name @param {string} field @returns {unknown} */
  #field(name, field) {
    return Object(this.#store.read(name))[field];
  }

  /** The ids that have a game or a row, latest first. */
  #ids() {
    const names = this.#store.names().map((name) => /^(?:game|row):(.*)/.exec(name)?.[1]);
    const dated = [...new Set(names)].flatMap((id) => {
      const times = ["game", "row"].map(
        (kind) => Number(this.#field(`${kind}:${id}`, "saved_at")) || 0,
      );
      return id ? [{ id, time: Math.max(...times) }] : [];
    });
    return dated.sort((a, b) => b.time - a.time).map(({ id }) => id);
  }

  /** @param {number} kept @param {string} [inUse] The name being written. */
  #dropOldGames(kept, inUse) {
    for (const id of this.#ids().slice(kept)) {
      if (inUse?.endsWith(`:${id}`)) continue;
      this.#store.remove(`game:${id}`);
      this.#store.remove(`row:${id}`);
    }
  }

  /**
   * @template T
   * @param {string} name
   * @param {Trouble} trouble
   * @param {(saved: unknown) => Reading<T>} reader
   */
  #read(name, trouble, reader) {
    const { value, damaged } = reader(this.#store.read(name));
    if (damaged) {
      this.#write(name, value);
      this.#onTrouble(trouble);
    }
    return value;
  }

  /** @param {string} name @param {unknown} value */
  #write(name, value) {
    if (this.#store.write(name, value)) return;
    this.#dropOldGames(GAMES_KEPT_WHEN_FULL, name);
    if (!this.#store.write(name, value)) this.#onTrouble("unsaved");
  }
}
