// Solve my board: entering and correcting turns, and asking the solver after each change.

import { agreedSolver } from "../dialogs/consent.js";
import { openDialog } from "../dialogs/modal.js";
import { RowEditor } from "../input/editor.js";
/** @import { App } from "../app.js" */
/** @import { Row, Setup, Turn } from "../types.js" */
/** @import { Advice } from "./advice.js" */
/** @import { Board } from "./board.js" */
/** @import { LinkFields } from "../state/link.js" */
import { t } from "../language.js";
import { addScreen, keepFocus, leaveDialogFor, showScreen } from "../screens/screen.js";
import { parseBoard } from "../state/boards.js";
import { EMPTY, startFrom } from "../state/draft.js";
import { showKnowledge } from "../steps/know.js";
import { announce } from "../view/announce.js";
import { byId, closest, onPresses } from "../view/dom.js";
import { clueGiven, rowName, setupName, stillFit, unfilled } from "../view/words.js";
import { advise } from "./advice.js";
import { BOARDS, boardLink, emptyBoard, isOpen, modeOf, positionOf, sizeOf } from "./board.js";
import { clueSoFar, listenToClue, showClue, takeClue } from "./clue.js";
import { drawRules, listenToRules } from "./rules.js";
import { drawOwnBoard } from "./view.js";

/** @type {Advice} */
const UNASKED = {
  kind: "unasked",
  text: t("The solver runs on the server, and has not been asked."),
};

class OwnBoardScreen {
  #board = emptyBoard();
  #advice = UNASKED;
  /**
   * The index of the turn being corrected, or null while a new one is entered.
   * @type {number | null}
   */
  #correcting = null;
  /**
   * The half-entered new guess, kept while an earlier turn is corrected.
   * @type {Turn | undefined}
   */
  #begun;
  #fault = "";
  /** The turns before the latest clearing or removal. @type {readonly Turn[] | null} */
  #undo = null;
  #request = new AbortController();
  #app;
  #shelf;
  #editor = new RowEditor("solver", {
    onChange: (_, change) => {
      this.#complain("");
      announce(change);
    },
    onFault: (fault) => this.#complain(fault),
  });

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#shelf = app.saves.shelf(BOARDS);
    addScreen(app, "solver", {
      editor: () => (this.#isEntering ? this.#editor : null),
      submit: () => this.#enter(),
      others: {
        b: () => this.#useBest(),
        escape: () => this.#correcting !== null && this.#correct(null),
      },
    });
    onPresses({
      "solver-rules": () => openDialog("solver-rules"),
      "solver-clear": () => this.#clearOrUndo(),
      "solver-use": () => this.#useBest(),
      "solver-remedy": () => this.#remedy(),
      "solver-know": () => this.#explain(),
      "solver-add": () => this.#enter(),
      "solver-cancel": () => this.#correct(null),
      "solver-remove": () => this.#remove(),
    });
    byId("solver-turns").addEventListener("click", ({ target }) => {
      const turn = closest(target, "[data-turn]")?.dataset.turn;
      if (turn) this.#correct(Number(turn));
    });
    byId("solver-entry").addEventListener("change", () => this.#complain(""));
    listenToClue();
    listenToRules((setup, classic) => this.#change({ ...this.#saved(setup), classic }));
  }

  get address() {
    return boardLink(this.#board.setup);
  }

  /** Whether to show the row. No guess can be added until contradictory clues are corrected. */
  get #isEntering() {
    const canAdd = isOpen(this.#board) && this.#advice.kind !== "contradiction";
    return this.#correcting !== null || canAdd;
  }

  /** @param {Setup} setup */
  open(setup) {
    this.#board = this.#saved(setup);
    this.#begun = undefined;
    showScreen(this.#app, "solver", this);
    announce(t("Solve my board: {rules}.", { rules: setupName(setup) }));
    this.#show(this.#board);
    if (!this.#app.saves.settings().solver_agreed) this.#remedy();
  }

  /** Catches up with what another tab has saved. */
  refresh() {
    const saved = this.#shelf.get(sizeOf(this.#board.setup));
    if (saved && saved.saved_at !== this.#board.saved_at) this.#show(saved);
  }

  /**
   * The saved board of the setup's size, with the setup's rules in place of its own.
   * @param {Setup} setup @returns {Board}
   */
  #saved(setup) {
    return { ...(this.#shelf.get(sizeOf(setup)) ?? emptyBoard()), setup };
  }

  /** @param {Board} board @param {readonly Turn[] | null} undo */
  #change(board, undo = null) {
    const stamped = { ...board, saved_at: Math.max(Date.now(), board.saved_at + 1) };
    this.#shelf.put(sizeOf(board.setup), stamped);
    this.#show(stamped, undo);
  }

  /** @param {Board} board @param {readonly Turn[] | null} undo */
  #show(board, undo = null) {
    if (this.#correcting === null || sizeOf(board.setup) !== sizeOf(this.#board.setup))
      this.#begun = undefined;
    this.#board = board;
    this.#undo = undo;
    this.#app.showAddress();
    drawRules(board);
    this.#ask();
    this.#correct(null);
    byId("solver-turns").lastElementChild?.scrollIntoView({ block: "nearest" });
  }

  #draw() {
    const entry = {
      correcting: this.#correcting,
      isEntering: this.#isEntering,
      fault: this.#fault,
      canUndo: this.#undo !== null,
    };
    drawOwnBoard(this.#board, this.#advice, entry);
    keepFocus(() => (this.#isEntering ? this.#editor.focus() : byId("solver-title").focus()));
  }

  /** @param {string} fault */
  #complain(fault) {
    this.#fault = fault;
    this.#draw();
    if (fault) announce(fault);
  }

  /** Only the answer about the latest board is shown. Nothing is sent until the player agrees. */
  async #ask() {
    this.#request.abort();
    this.#request = new AbortController();
    const { signal } = this.#request;
    const hasAgreed = this.#app.saves.settings().solver_agreed;
    this.#advice = hasAgreed ? { kind: "waiting", text: t("Counting the codes…") } : UNASKED;
    const solver = hasAgreed && (await agreedSolver(this.#app));
    if (!solver) return;
    for await (const advice of advise(solver, this.#board, signal)) {
      if (signal.aborted || this.#app.screen !== this) return;
      this.#advice = advice;
      this.#draw();
      const { kind, remaining, text, row } = advice;
      const move = row ? ` ${rowName(modeOf(this.#board), row)}.` : "";
      announce(kind === "waiting" ? `${stillFit(remaining ?? 0)}.` : text + move);
    }
  }

  async #remedy() {
    const { scoring } = this.#advice;
    const board = this.#board;
    if (scoring) return this.#change({ ...board, setup: { ...board.setup, scoring } });
    if (!(await agreedSolver(this.#app))) return;
    this.#ask();
    this.#draw();
  }

  async #explain() {
    const solver = await agreedSolver(this.#app);
    if (solver) showKnowledge(solver, modeOf(this.#board), positionOf(this.#board));
  }

  /** @param {Row} row */
  #showRow(row) {
    this.#editor.show(modeOf(this.#board), this.#board.setup, row);
  }

  /**
   * Starts to correct the turn at that index. Null goes back to entering a new guess.
   * @param {number | null} at
   */
  #correct(at) {
    const { setup, turns } = this.#board;
    if (at !== null && this.#correcting === null)
      this.#begun = { guess: this.#editor.draft.pegs, ...clueSoFar() };
    const turn = at === null ? this.#begun : turns[at];
    this.#correcting = at;
    this.#showRow(turn?.guess ?? Array(setup.pegs).fill(EMPTY));
    showClue(setup, turn);
    this.#complain("");
    if (at === null) return;
    this.#editor.edit((draft) => ({ ...draft, selected: 0 }));
    this.#editor.focus();
    announce(t("Correcting guess {number}.", { number: at + 1 }));
  }

  #useBest() {
    const { row } = this.#advice;
    if (!row || !isOpen(this.#board)) return;
    if (this.#correcting !== null) this.#correct(null);
    this.#editor.edit((draft) => startFrom(draft, row, []));
    this.#editor.focus();
  }

  #enter() {
    if (!this.#isEntering) return;
    const board = this.#board;
    const guess = this.#editor.draft.pegs;
    if (guess.includes(EMPTY)) return this.#complain(unfilled(guess));
    const clue = takeClue(board.setup);
    if ("fault" in clue) return this.#complain(clue.fault);
    const turns = [...board.turns];
    const at = this.#correcting ?? turns.length;
    turns[at] = { guess, ...clue };
    announce(clueGiven(at, clue));
    this.#change({ ...board, turns });
    this.#editor.focus();
  }

  #remove() {
    const { turns } = this.#board;
    announce(
      t("Guess {number} is removed. Undo brings it back.", {
        number: Number(this.#correcting) + 1,
      }),
    );
    this.#change(
      { ...this.#board, turns: turns.filter((_, at) => at !== this.#correcting) },
      turns,
    );
  }

  #clearOrUndo() {
    const undo = this.#undo;
    announce(undo ? t("Your guesses are back.") : t("The board is clear. Undo brings it back."));
    this.#change({ ...this.#board, turns: undo ?? [] }, undo ? null : this.#board.turns);
  }
}

/** @type {OwnBoardScreen | undefined} */
let screen;

/** @param {App} app @param {LinkFields} fields */
export function openLink(app, fields) {
  const setup = parseBoard(fields.take);
  screen ??= new OwnBoardScreen(app);
  screen.open(setup);
}

/** From More, the board that was last used opens. @param {App} app */
export function openFromMore({ saves }) {
  const shelf = saves.shelf(BOARDS);
  const boards = shelf.ids().flatMap((id) => shelf.get(id) ?? []);
  leaveDialogFor(boardLink(boards.reduce((a, b) => BOARDS.join(a, b), emptyBoard()).setup));
}
