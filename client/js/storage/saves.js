/** @import { Entry, Game, Kind, Ledger, Notes, Settings, Store } from "../types.js" */
import { isOver } from "../rules/play.js";
import { gameId, gameOfId, isBegun, isTouched } from "../state/game.js";
import { resultOf } from "../state/stats.js";
import { readGame, readLedger, readNotes, readSettings } from "./format.js";
import { joinGames, joinLedgers, overlay } from "./join.js";
import { inOrder, withLatest } from "./order.js";
import { Shelf } from "./shelf.js";
import { exclusively } from "./store.js";
import { readVersion1Ledger } from "./version1.js";

/**
 * What was damaged, or that a write was refused, or that a finished game went to make room.
 * @typedef {"settings" | "statistics" | "game" | "unsaved" | "dropped"} Trouble
 */

/** @type {Kind<Game>} */
const GAMES = {
  name: "game",
  read(saved, id) {
    const blank = gameOfId(id);
    return blank && readGame(saved, blank);
  },
  merge: joinGames,
};

/** Rows have keys of their own, so placing a peg can never undo a guess. @type {Kind<Notes>} */
const ROWS = {
  name: "row",
  read(saved, id) {
    const blank = gameOfId(id);
    return blank && readNotes(saved, blank.setup);
  },
  merge: (ours, theirs) => (theirs.saved_at > ours.saved_at ? overlay(ours, theirs) : ours),
};

/**
 * Everything that is saved. Games are written only as version 2, where release 1's page cannot
 * prune them. The settings stay in version 1, so that an opt-out binds that page too.
 */
export class Saves {
  /** @type {Map<string, Shelf<any>>} */
  #shelves = new Map();
  /** @type {Partial<Settings>} */
  #unsavedSettings = {};
  /** @type {Ledger | null} */
  #unsavedLedger = null;
  #current;
  #version1;
  #onTrouble;

  /**
   * @param {Store} current @param {Store} version1
   * @param {(trouble: Trouble) => void} onTrouble
   */
  constructor(current, version1, onTrouble = () => {}) {
    this.#current = current;
    this.#version1 = version1;
    this.#onTrouble = onTrouble;
    this.games = this.shelf(GAMES);
    this.rows = this.shelf(ROWS);
  }

  /** @template T @param {Kind<T>} kind @returns {Shelf<T>} */
  shelf(kind) {
    const shelf =
      this.#shelves.get(kind.name) ??
      new Shelf(kind, [this.#current, this.#version1], {
        onDamage: () => this.#onTrouble("game"),
        makeRoomFor: (write, name) => this.#makeRoomFor(write, name),
      });
    this.#shelves.set(kind.name, shelf);
    return shelf;
  }

  /** @returns {Settings} */
  settings() {
    const { value, damaged } = readSettings(this.#version1.read("settings"));
    if (damaged) {
      this.#version1.write("settings", value);
      this.#onTrouble("settings");
    }
    return { ...value, ...this.#unsavedSettings };
  }

  /** @param {Partial<Settings>} changes */
  changeSettings(changes) {
    const before = this.settings();
    const settings = { ...before, ...changes };
    if (JSON.stringify(settings) === JSON.stringify(before)) return;
    const isSaved = this.#makeRoomFor(() => this.#version1.write("settings", settings));
    this.#unsavedSettings = isSaved ? {} : { ...this.#unsavedSettings, ...changes };
  }

  /** Every result. If the stored ledger lacks any, it is brought up to date. */
  ledger() {
    const { ledger, isStale } = this.#wholeLedger();
    if (isStale) this.changeLedger((latest) => latest);
    return ledger;
  }

  /**
   * The only way in which the ledger is written. No other tab comes between its read and its write.
   * @param {(ledger: Ledger) => Ledger} change
   * @param {boolean} mayDrop Whether old games may go to make room.
   * @returns {Promise<boolean>} Whether it was saved.
   */
  changeLedger(change, mayDrop = false) {
    return exclusively(() => {
      const ledger = change(this.#wholeLedger().ledger);
      const write = () => this.#current.write("ledger", ledger);
      // A first ledger is large, and can be worked out again, so no game goes to make room for it.
      const isSaved = mayDrop && this.#current.read("ledger") ? this.#makeRoomFor(write) : write();
      this.#unsavedLedger = isSaved ? null : ledger;
      return isSaved;
    });
  }

  /** @param {Game} wanted Its rules hold unless the game is begun. @returns {Game} */
  game(wanted) {
    const saved = this.games.get(gameId(wanted)) ?? wanted;
    return { ...saved, mode: wanted.mode, setup: (isBegun(saved) ? saved : wanted).setup };
  }

  /** @param {Game} wanted @returns {Entry} */
  entry(wanted) {
    return { game: this.game(wanted), notes: this.#notes(wanted) };
  }

  /**
   * The game is saved at once. If it has ended, the promise waits until its result is too.
   * @param {Game} game
   */
  async saveGame(game) {
    const id = gameId(game);
    const counts = isOver(game) && !game.practice && !(id in this.#storedLedger().ledger.results);
    this.games.put(id, { ...game, saved_at: Date.now() });
    if (isOver(game)) this.rows.remove(id);
    if (counts) await this.changeLedger((ledger) => withLatest(ledger, id), true);
  }

  /** @param {Game} game @param {Omit<Notes, "saved_at">} notes */
  saveNotes(game, notes) {
    if (!this.games.has(gameId(game))) this.saveGame(game);
    const before = this.#notes(game);
    // The latest copy wins, even if the clock was put back.
    const time = Math.max(Date.now(), before.saved_at + 1);
    this.rows.put(gameId(game), { ...before, ...notes, saved_at: time });
  }

  /** Latest first. @param {(id: string) => boolean} isWanted @returns {Entry[]} */
  entries(isWanted = () => true) {
    /** @param {Entry} entry */
    const time = ({ game, notes }) => Math.max(game.saved_at, notes.saved_at);
    return this.#games(isWanted)
      .map((game) => ({ game, notes: this.#notes(game) }))
      .sort((a, b) => time(b) - time(a));
  }

  unfinished() {
    const { results } = this.#storedLedger().ledger;
    return this.entries((id) => !(id in results)).filter((e) => isTouched(e) && !isOver(e.game));
  }

  /** Writes what the browser refused, in case there is room by now. */
  saveAgain() {
    for (const shelf of this.#shelves.values()) shelf.saveAgain();
    if (this.#unsavedLedger) this.changeLedger((ledger) => ledger);
  }

  /** Version 1 may have a row with no game. @param {(id: string) => boolean} isWanted */
  #games(isWanted) {
    const ids = new Set([...this.games.ids(), ...this.rows.ids()]);
    return [...ids].filter(isWanted).flatMap((id) => this.games.get(id) ?? gameOfId(id) ?? []);
  }

  /** @param {Game} game */
  #notes(game) {
    return this.rows.get(gameId(game)) ?? readNotes({}, game.setup).value;
  }

  /** Version 1's statistics stand in for a ledger that is absent, and fill up a damaged one. */
  #storedLedger() {
    /** @param {string} id */
    const savedGame = (id) => this.games.get(id);
    const saved = this.#current.read("ledger");
    const { value, damaged } = readLedger(saved);
    const ledger = inOrder(value, savedGame);
    if (saved !== undefined && !damaged) return { ledger, damaged, isStale: ledger !== value };
    const older = readVersion1Ledger(this.#version1.read("stats"), savedGame);
    return {
      ledger: joinLedgers(ledger, inOrder(older.value, savedGame)),
      damaged: damaged || older.damaged,
      isStale: damaged || older.damaged || Object.keys(older.value.results).length > 0,
    };
  }

  /** With the result of each finished game that the stored one lacks, for whatever reason. */
  #wholeLedger() {
    const { ledger: stored, damaged, isStale } = this.#storedLedger();
    if (damaged) this.#onTrouble("statistics");
    const ledger = this.#unsavedLedger ? joinLedgers(this.#unsavedLedger, stored) : stored;
    const uncounted = this.#games((id) => !(id in ledger.results)).filter(
      (game) => !game.practice && isOver(game),
    );
    for (const game of uncounted) {
      const practised = game.date ? this.games.get(gameId({ ...game, practice: true })) : null;
      ledger.results[gameId(game)] = resultOf(game, practised !== null && isBegun(practised));
    }
    return { ledger, isStale: isStale || uncounted.length > 0 };
  }

  /**
   * Drops finished games, oldest first, until the write succeeds. An unfinished game never goes,
   * nor does one whose result would go with it.
   * @param {() => boolean} write @param {string} [inUse] The name being written.
   */
  #makeRoomFor(write, inUse) {
    if (write()) return true;
    const { results } = this.#storedLedger().ledger;
    for (const { game } of this.entries((id) => inUse !== `game:${id}`).reverse()) {
      const id = gameId(game);
      if (!isOver(game) || !(game.practice || id in results)) continue;
      this.games.remove(id);
      this.rows.remove(id);
      this.#onTrouble("dropped");
      if (write()) return true;
    }
    this.#onTrouble("unsaved");
    return false;
  }
}
