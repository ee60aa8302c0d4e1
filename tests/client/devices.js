// Devices with no page, for testing the record. Each plays with the modules of release 1, of
// release 2 or of this page, on a storage of its own and by a clock that the test sets.

import { codeFor } from "/js/rules/seeds.js";
import { gameOfId, isBegun } from "/js/state/game.js";
import { totals } from "/js/state/stats.js";
import { readRecord, recordText } from "/js/storage/backup.js";
import { asText } from "/js/storage/merge.js";
import { absorb } from "/js/storage/record.js";
import { Saves } from "/js/storage/saves.js";
import { Saves as Saves1 } from "/release1/js/state/saves.js";
import { totals as totals2 } from "/release2/js/state/stats.js";
import { recordText as recordText2 } from "/release2/js/storage/backup.js";
import { Saves as Saves2 } from "/release2/js/storage/saves.js";

const realClock = Date.now;

function store(texts) {
  return {
    read: (name) => (texts.has(name) ? JSON.parse(texts.get(name)) : undefined),
    write: (name, value) => Boolean(texts.set(name, JSON.stringify(value))),
    remove: (name) => texts.delete(name),
    names: () => [...texts.keys()],
  };
}

/** A row that is not the code. Each `n` gives another. */
const miss = (code, n) => [(code[0] % 6) + 1, 1, 1 + (n % 6), 1 + Math.floor(n / 6)];

class Device {
  texts = [new Map(), new Map()];

  get saves() {
    return new Saves(...this.texts.map(store));
  }

  /** `ending` is "won", "gave_up" or "playing", and `misses` numbers the wrong guesses before it. */
  async play({ release, id, time, ending, misses = [], hard = false, row = null, marks = {} }) {
    const [current, version1] = this.texts.map(store);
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
    };
    Date.now = () => time;
    const saved = saves.saveGame(game);
    if (release === 1 && ending !== "playing") saves.countResult(game);
    if (release > 1 && ending === "playing" && row) saves.saveNotes(game, { pegs: row, marks });
    Date.now = realClock;
    await saved;
  }

  file(release = 3) {
    return release === 2
      ? recordText2(new Saves2(...this.texts.map(store)))
      : recordText(this.saves);
  }

  /** A copy of this device that has imported the files. */
  async importing(...files) {
    const copy = new Device();
    copy.texts = this.texts.map((texts) => new Map(texts));
    for (const file of files) {
      const { record, settings } = await readRecord(new Blob([file]));
      copy.news = await absorb(copy.saves, record, settings);
    }
    return copy;
  }

  get state() {
    const { ledger, games } = JSON.parse(this.file());
    const { played, wins, streak, longestStreak } = totals(ledger);
    const figures = { played, wins: wins.length, streak, longest: longestStreak };
    return { ledger, games, figures, text: asText({ ledger, games }), news: this.news };
  }

  get streaksInRelease2() {
    const { streak, longestStreak } = totals2(new Saves2(...this.texts.map(store)).ledger());
    return [streak, longestStreak];
  }
}

async function after(plays) {
  const device = new Device();
  for (const play of plays) await device.play(play);
  return device;
}

export const alone = async (plays) => (await after(plays)).state;

/** The streaks as release 2 showed them, and as this page does from its storage and its file. */
export async function upgraded(plays) {
  const device = await after(plays);
  const before = device.streaksInRelease2;
  const restored = await new Device().importing(device.file(2));
  return [before, ...[device, restored].map(({ state: { figures: f } }) => [f.streak, f.longest])];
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
