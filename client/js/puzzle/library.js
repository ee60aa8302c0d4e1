// Where puzzles and their steps come from: this browser if it has them, and otherwise the API.

import { language } from "../language.js";
import { askPatiently, serverSolver } from "../solver.js";
/** @import { App } from "../app.js" */
/** @import { Kind, Puzzle, PuzzleName, Step } from "../types.js" */
import { isTurn } from "../state/boards.js";
import { today } from "../state/daily.js";
import { EMPTY } from "../state/draft.js";
import { streakOf } from "../state/stats.js";
import { isListOf, isTried, PUZZLES, puzzleId } from "../storage/puzzles.js";

/** Steps are large and can be fetched again, so of finished puzzles only the latest keep theirs. */
const LATEST_WITH_STEPS = 12;

/** @type {Kind<Step[]>} */
const STEPS = {
  name: "steps",
  read(saved) {
    /** @param {any} step */
    const isStep = (step) =>
      ["pegs", "counts", "found", "lines"].every((name) => Array.isArray(step?.[name]));
    return isListOf(saved, isStep)
      ? { value: /** @type {Step[]} */ (saved), damaged: false }
      : null;
  },
  join: (ours) => ours,
};

/** The server words the steps, so they are saved for each language apart. @param {Puzzle} puzzle */
const stepsId = (puzzle) => `${puzzleId(puzzle)}&language=${language}`;

/** @param {Puzzle} puzzle */
export const isUnfinished = (puzzle) => puzzle.status === "playing" && isTried(puzzle);

export class Library {
  #puzzles;
  #steps;
  #api;
  /** The steps on their way, by the puzzle's id. @type {Map<string, Promise<Step[]>>} */
  #coming = new Map();

  /** @param {App} app */
  constructor({ saves, config }) {
    this.#puzzles = saves.shelf(PUZZLES);
    this.#steps = saves.shelf(STEPS);
    this.#api = /** @type {URL} */ (config.api);
  }

  /**
   * Gives null if the puzzle is not saved, or if its turns were damaged and must be fetched again.
   * @param {PuzzleName} name
   */
  saved(name) {
    const puzzle = this.#puzzles.get(puzzleId(name));
    return puzzle?.turns.length ? puzzle : null;
  }

  /** Every saved puzzle, latest first. */
  all() {
    const puzzles = this.#puzzles.ids().flatMap((id) => this.#puzzles.get(id) ?? []);
    return puzzles.sort((a, b) => b.saved_at - a.saved_at);
  }

  /** @param {Puzzle} puzzle */
  save(puzzle) {
    const stamped = {
      ...puzzle,
      on_its_day: puzzle.on_its_day || puzzle.date === today(),
      saved_at: Math.max(Date.now(), puzzle.saved_at + 1),
    };
    this.#puzzles.put(puzzleId(puzzle), stamped);
    return stamped;
  }

  /** @param {PuzzleName} name */
  async fetch(name) {
    const { setup } = name;
    /** @param {any} reply */
    const isPuzzle = ({ turns }) => isListOf(turns, (turn) => isTurn(setup, turn)) && turns.length;
    const { turns } = await askPatiently(new URL("v1/puzzle", this.#api), name, isPuzzle);
    const row = Array(setup.pegs).fill(EMPTY);
    const untried = { notes: null, row, wrong: [], nudged: [], on_its_day: false, saved_at: 0 };
    // Another tab may have begun it meanwhile.
    const begun = this.#puzzles.get(puzzleId(name));
    return this.save({ ...name, ...untried, status: "playing", ...begun, turns });
  }

  /** @param {Puzzle} puzzle */
  async steps(puzzle) {
    const id = stepsId(puzzle);
    const kept = this.#steps.get(id);
    if (kept) return kept;
    const coming = this.#coming.get(id) ?? this.#fetchSteps(puzzle);
    this.#coming.set(id, coming);
    return coming.finally(() => this.#coming.delete(id));
  }

  /** @param {Puzzle} puzzle */
  async #fetchSteps(puzzle) {
    const steps = await serverSolver(this.#api).explain(puzzle);
    const wanted = this.all().filter((each, at) => at < LATEST_WITH_STEPS || isUnfinished(each));
    const ids = wanted.map(stepsId);
    for (const id of this.#steps.ids()) if (!ids.includes(id)) this.#steps.remove(id);
    // Steps are not worth dropping a game for, so they are saved only if there is room.
    this.#steps.offer(stepsId(puzzle), steps);
    return steps;
  }

  /** The streak counts days on which that day's puzzle was solved, at any level. */
  record() {
    const solved = this.all().filter(({ status }) => status === "won");
    const days = new Set(solved.filter((puzzle) => puzzle.on_its_day).map(({ date }) => date));
    const streak = streakOf((date) => days.has(date), today());
    const unaided = solved.filter(({ wrong, nudged }) => wrong.length + nudged.length === 0);
    return { solved, unaided, streak };
  }
}
