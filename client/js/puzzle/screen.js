// The puzzle's screen: which puzzle is open, and what each control does.

import { confirmed } from "../dialogs/modal.js";
import { share } from "../dialogs/share.js";
import { ruledOut } from "../dialogs/verdicts.js";
import { RowEditor } from "../input/editor.js";
/** @import { App } from "../app.js" */
/** @import { PegNotes, Puzzle, PuzzleName, Step } from "../types.js" */
/** @import { Frame } from "../steps/frames.js" */
/** @import { Nudge } from "./moves.js" */
/** @import { Remark } from "./view.js" */
/** @import { LinkFields } from "../state/link.js" */
import { labels, sentences, t } from "../language.js";
import { objectionTo } from "../rules/legality.js";
import { addScreen, keepFocus, showScreen } from "../screens/screen.js";
import { changedPegs, EMPTY } from "../state/draft.js";
import { coloursLeft, toggle, withCount } from "../state/notes.js";
import { allFrames, Stepper } from "../steps/stepper.js";
import { countName, listenToNotes } from "../steps/table.js";
import { showLit } from "../steps/view.js";
import { isTried, parsePuzzleLink } from "../storage/puzzles.js";
import { announce } from "../view/announce.js";
import { byId, closest, onPresses, setBusy } from "../view/dom.js";
import { celebrate } from "../view/motion.js";
import { codeWas, faultMessage, pegName, rowChange, rowName, unfilled } from "../view/words.js";
import { allowsHints, tellParent, withVisit } from "../visit.js";
import { Library } from "./library.js";
import { levelName, puzzleLink, puzzleTitle } from "./link.js";
import { nextPuzzle, showMenu } from "./menu.js";
import {
  answered,
  codeOf,
  MISTAKE,
  notesOf,
  nudged,
  nudgeFor,
  undone,
  withNotes,
} from "./moves.js";
import { drawPuzzle, drawStage, endingOf, MODE, shareText, task } from "./view.js";

class PuzzleScreen {
  address = "";
  /** Null while the puzzle is being fetched. @type {Puzzle | null} */
  #puzzle = null;
  /** @type {Remark | null} */
  #remark = null;
  /** The line of a nudge or a walk that is shown. @type {Frame | null} */
  #frame = null;
  /** The changes that Undo can take back. @type {{before: Puzzle, after: Puzzle}[]} */
  #earlier = [];
  #stepper = new Stepper(
    byId("puzzle-stepper"),
    (frame) => this.#say(null, frame),
    () => this.#say(null),
  );
  #app;
  #library;
  #editor = new RowEditor("puzzle", {
    onChange: (row, change) => {
      this.#change((puzzle) => {
        // Holding a colour fills several pegs at once, perhaps by accident.
        const isFill = changedPegs(puzzle.row, row).length > 1;
        return isFill ? this.#undoable(puzzle, { ...puzzle, row }) : { ...puzzle, row };
      });
      announce(change);
    },
    onFault: (fault) => this.#say({ text: fault, isFault: true }),
  });

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#library = new Library(app);
    addScreen(app, "puzzle", {
      editor: () => (this.#isEditable ? this.#editor : null),
      submit: () => this.#check(),
      others: {
        n: () => this.#nudge(),
        u: () => this.#undo(),
        m: () => this.#swapFocus(),
        escape: () => this.#say(null),
      },
    });
    onPresses({
      "puzzle-menu": () => showMenu(app),
      "puzzle-share": () => this.#share(),
      "puzzle-share-result": () => this.#share(),
      "puzzle-retry": () => app.openLink(),
      "puzzle-nudge": () => this.#nudge(),
      "puzzle-undo": () => this.#undo(),
      "puzzle-check": () => this.#check(),
      "puzzle-give-up": () => this.#giveUp(),
      "puzzle-walk": () => this.#walk(),
      "puzzle-next": () =>
        this.#puzzle &&
        location.assign(withVisit(puzzleLink(nextPuzzle(this.#library, this.#puzzle)))),
    });
    listenToNotes(
      byId("puzzle-notes"),
      (peg, colour) => this.#toggle(peg, colour),
      (colour, count) => this.#count(colour, count),
    );
  }

  get #isEditable() {
    return this.#puzzle?.status === "playing" && !this.#frame;
  }

  /** @param {PuzzleName} name */
  async open(name) {
    const address = puzzleLink(name);
    const isStillWanted = () => this.#app.screen === this && this.address === address;
    this.address = address;
    this.#remark = null;
    this.#frame = null;
    this.#earlier = [];
    this.#puzzle = this.#library.saved(name);
    showScreen(this.#app, "puzzle", this);
    try {
      if (!this.#puzzle) this.#showWaiting(name, "waiting", t("Setting the puzzle…"));
      const puzzle = this.#puzzle ?? (await this.#library.fetch(name));
      // The steps are fetched now, since the network may be gone by the first nudge.
      this.#library.steps(puzzle).catch(() => {});
      if (!isStillWanted()) return;
      this.#puzzle = puzzle;
      this.#draw();
      byId("puzzle-rows").scrollTop = 0;
      const state = puzzle.status === "playing" ? task(puzzle) : endingOf(puzzle);
      announce(`${labels(puzzleTitle(puzzle), levelName(puzzle))}. ${state}`);
    } catch (error) {
      if (isStillWanted()) this.#showWaiting(name, "failed", faultMessage(error));
    }
  }

  /** Catches up with what another tab or an import has saved. */
  refresh() {
    const saved = this.#puzzle && this.#library.saved(this.#puzzle);
    if (!saved || JSON.stringify(saved) === JSON.stringify(this.#puzzle)) return;
    this.#puzzle = saved;
    // Undo would otherwise go back to notes that lack the other tab's work.
    this.#earlier = [];
    this.#say(null);
  }

  /** @param {PuzzleName} name @param {string} stage @param {string} text */
  #showWaiting(name, stage, text) {
    drawStage(name, stage);
    byId("puzzle-waiting").textContent = text;
    byId("puzzle-remark").hidden = true;
    announce(text);
  }

  #draw() {
    const puzzle = this.#puzzle;
    if (!puzzle) return;
    this.#editor.show(MODE, puzzle.setup, puzzle.row);
    drawPuzzle(puzzle, this.#remark, this.#frame);
    setBusy(byId("puzzle-undo"), this.#earlier.length === 0);
    if (this.#frame) return;
    keepFocus(() => (this.#isEditable ? this.#editor : byId("puzzle-ending")).focus());
  }

  /** @param {Remark | null} remark @param {Frame | null} frame */
  #say(remark, frame = null) {
    this.#remark = remark;
    this.#frame = frame;
    this.#draw();
    showLit(byId("puzzle-rows"));
    if (remark) announce(remark.text);
  }

  /**
   * Saves a move, and gives the puzzle after it. A finished puzzle is never changed.
   * @param {(puzzle: Puzzle) => Puzzle} move
   */
  #change(move) {
    this.refresh();
    const before = this.#puzzle;
    if (before?.status !== "playing") return null;
    const after = this.#library.save(move(before));
    if (!isTried(before) && isTried(after)) tellParent({ event: "game_started" });
    this.#puzzle = after;
    this.#say(null);
    return after;
  }

  /** @param {(puzzle: Puzzle) => PegNotes} edit */
  #editNotes(edit) {
    return this.#change((puzzle) => this.#undoable(puzzle, withNotes(puzzle, edit(puzzle))));
  }

  /** @param {Puzzle} before @param {Puzzle} after */
  #undoable(before, after) {
    this.#earlier.push({ before, after });
    return after;
  }

  #undo() {
    const earlier = this.#isEditable && this.#earlier.pop();
    if (!earlier) return;
    this.#change((puzzle) => undone(puzzle, earlier));
    announce(t("Your last note is undone."));
  }

  /** @param {number} peg @param {number} colour */
  #toggle(peg, colour) {
    const puzzle = this.#editNotes((old) => toggle(old.setup, notesOf(old), peg, colour));
    if (!puzzle) return;
    const left = coloursLeft(notesOf(puzzle))[peg] ?? [];
    const values = { number: peg + 1, colour: pegName(MODE, colour) };
    announce(
      sentences(
        left.includes(colour)
          ? t("Peg {number} may be {colour}.", values)
          : t("Peg {number} is not {colour}.", values),
        left.length === 1 && t("Only {colour} is left.", { colour: rowName(MODE, left) }),
      ),
    );
  }

  /** @param {number} colour @param {[number, number]} count */
  #count(colour, count) {
    const puzzle = this.#editNotes((old) => withCount(notesOf(old), colour, count));
    if (!puzzle) return;
    const values = { colour: pegName(MODE, colour), amount: countName(puzzle.setup, count) };
    announce(t("{colour} in the code: {amount}.", values));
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
    // Saved steps arrive before any timer fires, so this message shows only if the server is asked.
    const slow = setTimeout(() => this.#say({ text: t("Working out the steps…") }));
    try {
      const steps = await this.#library.steps(puzzle);
      if (isStillWanted()) use(puzzle, steps);
    } catch (error) {
      const text = sentences(faultMessage(error), t("Your puzzle is as you left it."));
      if (isStillWanted()) this.#say({ text, isFault: true });
    } finally {
      clearTimeout(slow);
    }
  }

  /** Shows a nudge. If one is already shown, pressing N again goes to its next line. */
  #nudge() {
    if (this.#frame) return this.#stepper.advance();
    if (!this.#isEditable || !allowsHints) return;
    this.#withSteps((puzzle, steps) => {
      const nudge = nudgeFor(puzzle, steps);
      if (!nudge) {
        this.#change((old) => ({ ...old, row: codeOf(old) }));
        return this.#say({ text: t("Your notes give the whole code. Check it.") });
      }
      if (!this.#change((old) => nudged(old, nudge))) return;
      const label = nudge.step === MISTAKE ? t("Reset that note") : t("Note it");
      this.#stepper.start(MODE, nudge.frames, { label, run: () => this.#take(nudge, puzzle) });
    });
  }

  /** @param {Nudge} nudge @param {Puzzle} before */
  #take(nudge, before) {
    const { row } = this.#editNotes(() => nudge.notes) ?? before;
    announce(sentences(t("Noted."), String(row) !== String(before.row) && rowChange(MODE, row)));
  }

  #walk() {
    this.#withSteps(({ setup }, steps) => this.#stepper.start(MODE, allFrames(setup, steps)));
  }

  #check() {
    if (!this.#puzzle || !this.#isEditable) return;
    const { row } = this.#puzzle;
    if (row.includes(EMPTY)) return this.#say({ text: unfilled(row) });
    const puzzle = this.#change(answered);
    if (!puzzle) return;
    const objection = objectionTo(puzzle, puzzle.row);
    if (objection) {
      const text = sentences(t("Not this one."), ruledOut(MODE, objection).text);
      return this.#say({
        text,
        isFault: true,
        broken: "turn" in objection ? [objection.turn] : [],
      });
    }
    tellParent({
      event: "game_won",
      guesses: puzzle.wrong.length + 1,
      hints: puzzle.nudged.length,
    });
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
    const ending = puzzle.status === "won" ? t("Solved!") : t("You gave up.");
    announce(sentences(ending, codeWas(MODE, codeOf(puzzle))));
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
