// Devices with no page, for testing the record. Each plays with the modules of release 1, of
// release 2 or of this page, on a storage of its own and by a clock that the test sets.

import { codeFor } from "./js/rules/seeds.js";
import { gameOfId, isBegun } from "./js/state/game.js";
import { totals } from "./js/state/stats.js";
import { readRecord, recordText } from "./js/storage/backup.js";
import { asText } from "./js/storage/merge.js";
import { PUZZLES } from "./js/storage/puzzles.js";
import { absorb } from "./js/storage/record.js";
import { Saves } from "./js/storage/saves.js";
import { Saves as Saves1 } from "./release1/js/state/saves.js";
import { totals as totals2 } from "./release2/js/state/stats.js";
import { recordText as recordText2 } from "./release2/js/storage/backup.js";
import { Saves as Saves2 } from "./release2/js/storage/saves.js";

const realClock = Date.now;

/** It refuses a write that would take it past `room` characters. */
function store(texts, room) {
  const used = () => [...texts].flat().join("").length;
  return {
    read: (name) => (texts.has(name) ? JSON.parse(texts.get(name)) : undefined),
    write(name, value) {
      const text = JSON.stringify(value);
      const growth = text.length - (texts.get(name)?.length ?? -name.length);
      return !(room && used() + growth > room) && Boolean(texts.set(name, text));
    },
    remove: (name) => texts.delete(name),
    names: () => [...texts.keys()],
  };
}

/** A row that is not the code. Each `n` gives another. */
const miss = (code, n) => [(code[0] % 6) + 1, 1, 1 + (n % 6), 1 + Math.floor(n / 6)];

class Device {
  texts = [new Map(), new Map()];

  room = null;

  get stores() {
    return this.texts.map((texts) => store(texts, this.room));
  }

  get saves() {
    return new Saves(...this.stores);
  }

  /** A visit to this page, which upgrades what earlier ones stored. */
  async visited() {
    await this.saves.open();
    return this;
  }

  /** `ending` is "won", "gave_up" or "playing", and `misses` numbers the wrong guesses before it. */
  async play({
    release,
    id,
    time,
    ending,
    misses = [],
    hard,
    hints = 0,
    row,
    marks = {},
    ...more
  }) {
    if (release === 3) await this.visited();
    if (more.puzzle) return this.saves.shelf(PUZZLES).put(id, { ...more.puzzle, saved_at: time });
    const [current, version1] = this.stores;
    const blank = gameOfId(id);
    const saves = { 1: new Saves1(version1), 2: new Saves2(current, version1), 3: this.saves }[
      release
    ];
    if (isBegun(saves.game(blank))) return;
    const code = codeFor(blank.setup, blank.date ?? blank.seed);
    const guesses = misses.slice(0, hard ? 1 : 9).map((n) => miss(code, n));
    const game = {
      ...blank,
      setup: hard && release > 1 ? { ...blank.setup, hard } : blank.setup,
      guesses: ending === "won" ? [...guesses, code] : guesses,
      give_up: ending === "gave_up",
      hints,
    };
    Date.now = () => time;
    const saved = saves.saveGame(game);
    if (release === 1 && ending !== "playing") saves.countResult(game);
    if (release > 1 && ending === "playing" && row) saves.saveNotes(game, { pegs: row, marks });
    Date.now = realClock;
    await saved;
    // Release 1 kept only its latest games.
    if (more.pruned) version1.remove(`game:${id}`);
  }

  file(release = 3) {
    return release === 2 ? recordText2(new Saves2(...this.stores)) : recordText(this.saves);
  }

  /** A copy of this device that has imported the files. */
  async importing(...files) {
    const copy = new Device();
    copy.texts = this.texts.map((texts) => new Map(texts));
    copy.room = this.room;
    for (const file of files) {
      const { record, settings } = await readRecord(new Blob([file]));
      copy.news = await absorb(copy.saves, record, settings);
    }
    return copy;
  }

  get state() {
    const { ledger, games, puzzles = {}, settings } = JSON.parse(this.file());
    const { played, wins, streak, longestStreak } = totals(ledger);
    const figures = { played, wins: wins.length, streak, longest: longestStreak };
    const text = asText({ ledger, games, puzzles });
    return { ledger, games, puzzles, settings, figures, text, news: this.news };
  }

  get streaksInRelease2() {
    const { streak, longestStreak } = totals2(new Saves2(...this.stores).ledger());
    return [streak, longestStreak];
  }
}

async function played(plays) {
  const device = new Device();
  for (const play of plays) await device.play(play);
  return device;
}

const after = async (plays) => (await played(plays)).visited();

export const alone = async (plays) => (await after(plays)).state;

/** The streaks as release 2 showed them, and as this page does from its storage and its file. */
export async function upgraded(plays) {
  const device = await played(plays);
  const before = device.streaksInRelease2;
  const restored = await new Device().importing(device.file(2));
  await device.visited();
  return [before, ...[device, restored].map(({ state: { figures: f } }) => [f.streak, f.longest])];
}

/** A device exports its record, plays on, and then imports that older file. */
export async function ownOlderFile([earlier, later]) {
  const device = await after(earlier);
  const file = device.file();
  for (const play of later) await device.play(play);
  return [device.state.text, (await device.importing(file)).state.text];
}

/** Three devices play apart, and then import each other's files in several orders. */
export async function exchanged(histories) {
  const [a, b, c] = [
    await after(histories[0]),
    await after(histories[1]),
    await after(histories[2] ?? []),
  ];
  const [fileA, fileB, fileC] = [a, b, c].map((device) => device.file());
  const ab = await a.importing(fileB);
  const devices = {
    a,
    b,
    ab,
    ba: await b.importing(fileA),
    aa: await a.importing(fileA),
    again: await ab.importing(fileB, fileA, ab.file()),
    abc: await ab.importing(fileC),
    cba: await c.importing(fileB, fileA),
  };
  return Object.fromEntries(Object.entries(devices).map(([name, { state }]) => [name, state]));
}

export { Device };
