/** @import { Entry, Game, Kind, Ledger, Notes, Settings, Store } from "../types.js" */
import { isOver } from "../rules/play.js";
import { gameId, gameOfId, isBegun, isLapsed, isTouched, resultOf } from "../state/game.js";
import { readGame, readLedger, readNotes, readSettings } from "./format.js";
import { joinGames, joinLedgers, overlay } from "./join.js";
import { Shelf } from "./shelf.js";
import { exclusively } from "./store.js";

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
  join: joinGames,
};

/** Rows have keys of their own, so placing a peg can never undo a guess. @type {Kind<Notes>} */
const ROWS = {
  name: "row",
  read(saved, id) {
    const blank = gameOfId(id);
    return blank && readNotes(saved, blank.setup);
  },
  join: (ours, theirs) => (theirs.saved_at > ours.saved_at ? overlay(ours, theirs) : ours),
};

/** More characters than the settings ever take. */
const SPARE_LENGTH = 800;

/** Everything that is saved. The settings have never changed form, so they are still version 1. */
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

  /** Upgrades what an earlier release stored. It comes before any game or result is read. */
  async open() {
    const { results } = readLedger(this.#current.read("ledger")).value;
    const isOld =
      this.#version1.names().some((name) => name !== "settings") ||
      Object.values(results).some(({ order }) => order === undefined);
    if (!isOld) return this;
    const { upgrade } = await import("./upgrade.js");
    const isDamaged = await exclusively(() => upgrade(this, this.#current, this.#version1));
    if (isDamaged) this.#onTrouble("statistics");
    return this;
  }

  /**
   * Sets room aside, so that an opt-out can be saved however full storage gets. Where there is none
   * to set aside, an opt-out might not last, so analytics are off.
   */
  reserveRoom() {
    if (this.#current.read("spare") || this.#current.write("spare", "-".repeat(SPARE_LENGTH)))
      return;
    this.#unsavedSettings.analytics = false;
  }

  /** @template T @param {Kind<T>} kind @returns {Shelf<T>} */
  shelf(kind) {
    const shelf =
      this.#shelves.get(kind.name) ??
      new Shelf(kind, this.#current, {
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

  /** @param {Partial<Settings>} changes @returns {boolean} Whether the settings are saved. */
  changeSettings(changes) {
    const before = this.settings();
    const settings = { ...before, ...changes };
    if (JSON.stringify(settings) === JSON.stringify(before)) return true;
    const write = () => this.#version1.write("settings", settings);
    if (!write()) this.#current.remove("spare");
    const isSaved = this.#makeRoomFor(write);
    this.#unsavedSettings = isSaved ? {} : { ...this.#unsavedSettings, ...changes };
    return isSaved;
  }

  /** Every result. If the stored ledger lacks any, it is brought up to date. */
  ledger() {
    const { ledger, isStale } = this.#wholeLedger();
    if (isStale) this.changeLedger((latest) => latest);
    return ledger;
  }

  /**
   * No other tab comes between the ledger's read and its write.
   * @param {(ledger: Ledger) => Ledger} change
   * @param {boolean} mayDrop Whether old games may go to make room.
   * @returns {Promise<boolean>} Whether it was saved.
   */
  changeLedger(change, mayDrop = false) {
    return exclusively(() => {
      const ledger = change(this.#wholeLedger().ledger);
      const write = () => this.offerLedger(ledger);
      // Until a ledger is stored, the games alone hold the results, so none may go.
      return mayDrop && this.#current.read("ledger") ? this.#makeRoomFor(write) : write();
    });
  }

  /** Saves the ledger, or keeps it in memory. Call it under the lock. @param {Ledger} ledger */
  offerLedger(ledger) {
    const isSaved = this.#current.write("ledger", ledger);
    this.#unsavedLedger = isSaved ? null : ledger;
    return isSaved;
  }

  /** @param {Game} wanted Its rules hold unless the game is begun. @returns {Game} */
  game(wanted) {
    const saved = this.games.get(gameId(wanted)) ?? wanted;
    const { setup } = isBegun(saved) ? saved : wanted;
    return { ...saved, mode: wanted.mode, setup, ...(wanted.challenge && { challenge: true }) };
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
    const counts = isOver(game) && !game.practice && !(id in this.#storedResults());
    this.games.put(id, { ...game, saved_at: Date.now() });
    if (isOver(game)) this.rows.remove(id);
    if (!counts) return;
    // If order.js fails to load, the result is still saved, and is ordered by its time.
    const order = await import("./order.js").catch(() => null);
    await this.changeLedger((ledger) => order?.withLatest(ledger, id) ?? ledger, true);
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
    const results = this.#storedResults();
    return this.entries((id) => !(id in results)).filter(
      (entry) => isTouched(entry) && !isOver(entry.game) && !isLapsed(entry.game),
    );
  }

  /** Writes what the browser refused, in case there is room by now. */
  saveAgain() {
    for (const shelf of this.#shelves.values()) shelf.saveAgain();
    if (this.#unsavedLedger) this.changeLedger((ledger) => ledger);
  }

  /** @param {(id: string) => boolean} isWanted */
  #games(isWanted) {
    return this.games
      .ids()
      .filter(isWanted)
      .flatMap((id) => this.games.get(id) ?? []);
  }

  /** @param {Game} game */
  #notes(game) {
    return this.rows.get(gameId(game)) ?? readNotes({}, game.setup).value;
  }

  #storedResults() {
    return readLedger(this.#current.read("ledger")).value.results;
  }

  /** The stored ledger, plus the result of any finished game that it lacks. */
  #wholeLedger() {
    const { value: stored, damaged } = readLedger(this.#current.read("ledger"));
    if (damaged) this.#onTrouble("statistics");
    const ledger = this.#unsavedLedger ? joinLedgers(this.#unsavedLedger, stored) : stored;
    const uncounted = this.#games((id) => !(id in ledger.results)).filter(
      (game) => !game.practice && isOver(game),
    );
    for (const game of uncounted) ledger.results[gameId(game)] = resultOf(game);
    return { ledger, isStale: damaged || uncounted.length > 0 };
  }

  /**
   * The games that may go to make room, oldest first. An unfinished game never goes, nor does one
   * whose result would go with it.
   */
  spareGames() {
    const results = this.#storedResults();
    return this.#games(() => true)
      .filter((game) => isOver(game) && (game.practice || gameId(game) in results))
      .sort((a, b) => a.saved_at - b.saved_at);
  }

  /** @param {string} id */
  dropGame(id) {
    this.games.remove(id);
    this.rows.remove(id);
  }

  /**
   * Drops games until the write succeeds.
   * @param {() => boolean} write @param {string} [inUse] The name being written.
   */
  #makeRoomFor(write, inUse) {
    if (write()) return true;
    for (const id of this.spareGames().map(gameId)) {
      if (inUse === `game:${id}`) continue;
      this.dropGame(id);
      this.#onTrouble("dropped");
      if (write()) return true;
    }
    this.#onTrouble("unsaved");
    return false;
  }
}
