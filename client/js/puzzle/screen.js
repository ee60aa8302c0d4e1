// The puzzle's screen: which puzzle is open, and what each control does.

/** @import { App } from "../app.js" */
/** @import { PegNotes, Puzzle, PuzzleName, Step } from "../types.js" */
/** @import { Remark } from "./view.js" */
/** @import { LinkFields } from "../state/link.js" */
import { confirmed } from "../dialogs/modal.js";
import { share } from "../dialogs/share.js";
import { ruledOut } from "../dialogs/verdicts.js";
import { RowEditor } from "../input/editor.js";
import { objectionTo } from "../rules/legality.js";
import { addScreen, keepFocus, onPresses, showScreen } from "../screens/screen.js";
import { EMPTY } from "../state/draft.js";
import { coloursLeft, toggle, withCount } from "../state/notes.js";
import { countName, listenToNotes } from "../steps/table.js";
import { spoken } from "../steps/view.js";
import { parsePuzzleLink } from "../storage/puzzles.js";
import { announce } from "../view/announce.js";
import { byId, closest } from "../view/dom.js";
import { celebrate } from "../view/motion.js";
import { faultMessage, pegName, rowName, unfilled } from "../view/words.js";
import { Library } from "./library.js";
import { puzzleLink, puzzleTitle } from "./link.js";
import { nextPuzzle, showMenu } from "./menu.js";
import { answered, codeOf, notesOf, nudged, nudgeFor, withNotes } from "./moves.js";
import { drawFrame, drawPuzzle, endingOf, MODE, shareText, showLit, task } from "./view.js";

class PuzzleScreen {
  address = "";
  /** Null while it is on its way. @type {Puzzle | null} */
  #puzzle = null;
  /** @type {Remark | null} */
  #remark = null;
  #app;
  #library;
  #editor = new RowEditor("puzzle", {
    onChange: (row, change) => {
      this.#change((puzzle) => ({ ...puzzle, row }));
      announce(change);
    },
    onFault: (fault) => this.#say({ kind: "fault", words: [fault] }),
  });

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#library = new Library(app);
    addScreen(app, "puzzle", {
      editor: () => (this.#puzzle?.status === "playing" ? this.#editor : null),
      submit: () => this.#check(),
      others: { n: () => this.#nudge(), m: () => this.#swapFocus(), escape: () => this.#say(null) },
    });
    onPresses({
      "puzzle-menu": () => showMenu(app),
      "puzzle-share": () => this.#share(),
      "puzzle-share-result": () => this.#share(),
      "puzzle-retry": () => app.openLink(),
      "puzzle-nudge": () => this.#nudge(),
      "puzzle-dismiss": () => this.#say(null),
      "puzzle-check": () => this.#check(),
      "puzzle-give-up": () => this.#giveUp(),
      "puzzle-walk": () => this.#walk(0),
      "puzzle-previous": () => this.#walk(Number(this.#remark?.step) - 1),
      "puzzle-further": () => this.#walk(Number(this.#remark?.step) + 1),
      "puzzle-done": () => this.#say(null),
      "puzzle-next": () =>
        this.#puzzle && location.assign(puzzleLink(nextPuzzle(this.#library, this.#puzzle))),
    });
    listenToNotes(
      byId("puzzle-notes"),
      (peg, colour) => this.#toggle(peg, colour),
      (colour, count) => this.#count(colour, count),
    );
  }

  /** @param {PuzzleName} name */
  async open(name) {
    const address = puzzleLink(name);
    const isStillWanted = () => this.#app.screen === this && this.address === address;
    this.address = address;
    this.#remark = null;
    this.#puzzle = this.#library.saved(name);
    showScreen(this.#app, "puzzle", this);
    try {
      if (!this.#puzzle) this.#showWaiting(name, "waiting", "Setting the puzzle…");
      const puzzle = this.#puzzle ?? (await this.#library.fetch(name));
      // The steps are fetched now, since the network may be gone by the first nudge.
      this.#library.steps(puzzle).catch(() => {});
      if (!isStillWanted()) return;
      this.#puzzle = puzzle;
      this.#draw();
      byId("puzzle-rows").scrollTop = 0;
      const state = puzzle.status === "playing" ? task(puzzle) : endingOf(puzzle);
      announce(`${puzzleTitle(puzzle)}, level ${puzzle.level}. ${state}`);
    } catch (error) {
      if (isStillWanted()) this.#showWaiting(name, "failed", faultMessage(error));
    }
  }

  /** Catches up with what another tab or an import has saved. */
  refresh() {
    const saved = this.#puzzle && this.#library.saved(this.#puzzle);
    if (!saved || JSON.stringify(saved) === JSON.stringify(this.#puzzle)) return;
    this.#puzzle = saved;
    this.#say(null);
  }

  /** @param {PuzzleName} name @param {string} stage @param {string} text */
  #showWaiting(name, stage, text) {
    drawFrame(name, stage);
    byId("puzzle-waiting").textContent = text;
    byId("puzzle-remark").hidden = true;
    announce(text);
  }

  #draw() {
    const puzzle = this.#puzzle;
    if (!puzzle) return;
    this.#editor.show(MODE, puzzle.setup, puzzle.row);
    drawPuzzle(puzzle, this.#remark);
    keepFocus(() => {
      if (puzzle.status === "playing") this.#editor.focus();
      else byId(this.#remark?.kind === "walk" ? "puzzle-further" : "puzzle-ending").focus();
    });
  }

  /** @param {Remark | null} remark */
  #say(remark) {
    this.#remark = remark;
    this.#draw();
    if (!remark) return;
    showLit();
    announce(spoken(MODE, remark.words));
  }

  /**
   * Saves a move, and gives the puzzle after it. A finished puzzle is never changed.
   * @param {(puzzle: Puzzle) => Puzzle} move @param {Remark | null} remark What stays in view.
   */
  #change(move, remark = null) {
    this.refresh();
    if (this.#puzzle?.status !== "playing") return null;
    this.#puzzle = this.#library.save(move(this.#puzzle));
    this.#remark = remark;
    this.#draw();
    return this.#puzzle;
  }

  /** A nudge stays in view while the player copies it out. @param {(puzzle: Puzzle) => PegNotes} edit */
  #editNotes(edit) {
    const nudge = this.#remark?.kind === "nudge" ? this.#remark : null;
    return this.#change((puzzle) => withNotes(puzzle, edit(puzzle)), nudge);
  }

  /** @param {number} peg @param {number} colour */
  #toggle(peg, colour) {
    const puzzle = this.#editNotes((old) => toggle(old.setup, notesOf(old), peg, colour));
    if (!puzzle) return;
    const left = coloursLeft(notesOf(puzzle))[peg] ?? [];
    const state = left.includes(colour) ? "may be" : "is not";
    const rest = left.length === 1 ? ` Only ${rowName(MODE, left)} is left.` : "";
    announce(`Peg ${peg + 1} ${state} ${pegName(MODE, colour)}.${rest}`);
  }

  /** @param {number} colour @param {[number, number]} count */
  #count(colour, count) {
    const puzzle = this.#editNotes((old) => withCount(notesOf(old), colour, count));
    if (puzzle)
      announce(`${pegName(MODE, colour)} in the code: ${countName(puzzle.setup, count)}.`);
  }

  #share() {
    if (this.#puzzle) share(shareText(this.#puzzle));
  }

  #swapFocus() {
    if (closest(document.activeElement, ".notes")) return this.#editor.focus();
    /** @type {HTMLElement | null} */ (
      byId("puzzle-notes").querySelector('[tabindex="0"]')
    )?.focus();
  }

  /**
   * Uses the steps once they are here, unless the player has done something else by then.
   * @param {(puzzle: Puzzle, steps: Step[]) => void} use
   */
  async #withSteps(use) {
    const puzzle = this.#puzzle;
    if (!puzzle) return;
    const isStillWanted = () => this.#app.screen === this && this.#puzzle === puzzle;
    // Steps that are kept come before any timer, so this shows only if the server is asked.
    const slow = setTimeout(() => this.#say({ kind: "plain", words: ["Working out the steps…"] }));
    try {
      const steps = await this.#library.steps(puzzle);
      if (isStillWanted()) use(puzzle, steps);
    } catch (error) {
      const words = [`${faultMessage(error)} Your puzzle is as you left it.`];
      if (isStillWanted()) this.#say({ kind: "fault", words });
    } finally {
      clearTimeout(slow);
    }
  }

  /** The first press shows a step, and the second copies it into the notes. */
  #nudge() {
    if (this.#puzzle?.status !== "playing") return;
    const isShown = this.#remark?.kind === "nudge";
    const shownStep = this.#remark?.step;
    this.#withSteps((puzzle, steps) => {
      const nudge = nudgeFor(puzzle, steps);
      if (!nudge) {
        this.#change((old) => ({ ...old, row: codeOf(old) }));
        this.#say({ kind: "plain", words: ["Your notes give the whole code. Check it."] });
      } else if (isShown && nudge.step === shownStep) {
        const row = this.#change((old) => withNotes(old, nudge.notes))?.row ?? [];
        announce(
          `Noted.${String(row) === String(puzzle.row) ? "" : ` Row: ${rowName(MODE, row)}.`}`,
        );
      } else {
        this.#change((old) => nudged(old, nudge));
        this.#say({ ...nudge, kind: "nudge" });
      }
    });
  }

  /** @param {number} step */
  #walk(step) {
    this.#withSteps((_, steps) => {
      const shown = steps[step];
      if (shown) this.#say({ ...shown, kind: "walk", step, steps: steps.length, notes: shown });
    });
  }

  #check() {
    if (this.#puzzle?.status !== "playing") return;
    const { row } = this.#puzzle;
    if (row.includes(EMPTY)) return this.#say({ kind: "plain", words: [unfilled(row)] });
    const puzzle = this.#change(answered);
    if (!puzzle) return;
    const objection = objectionTo(puzzle, puzzle.row);
    if (objection) {
      const words = [`Not this one. ${ruledOut(MODE, objection).text}`];
      return this.#say({
        kind: "fault",
        words,
        turns: "turn" in objection ? [objection.turn] : [],
      });
    }
    this.#end(puzzle);
    celebrate({ mode: MODE, setup: puzzle.setup }, byId("puzzle-code"));
  }

  async #giveUp() {
    const { address } = this;
    if (!(await confirmed("puzzle-give-up")) || address !== this.address) return;
    const puzzle = this.#change((old) => ({ ...old, status: "gave_up" }));
    if (puzzle) this.#end(puzzle);
  }

  /** @param {Puzzle} puzzle */
  #end(puzzle) {
    const ending = endingOf(puzzle).replace(/\w$/, "$&.");
    announce(`${ending} The code was ${rowName(MODE, codeOf(puzzle))}.`);
    byId("puzzle-ending").focus();
    this.#app.keepRecord();
  }
}

/** @type {PuzzleScreen | undefined} */
let screen;

/** @param {App} app @param {LinkFields} fields */
export function openLink(app, fields) {
  const name = parsePuzzleLink(fields);
  screen ??= new PuzzleScreen(app);
  screen.open(name);
}

export const openFromMore = showMenu;
