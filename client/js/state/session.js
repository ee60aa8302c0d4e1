/** @import { Draft, Game, GameEvent, Hint, Objection, Position, Row } from "../types.js" */
/** @import { Scorer, SessionEvent } from "../types.js" */
import { refusalOf, stillAgainst } from "../rules/legality.js";
import { isOver, outcomeOf } from "../rules/play.js";
import { Saves } from "../storage/saves.js";
import { memoryStore } from "../storage/store.js";
import { changedPegs, draftOf, EMPTY, place, startFrom } from "./draft.js";
import { gameId, isTouched, sameMoves, UNPLAYED } from "./game.js";

/** "Checking" is shown only after this long, so that a quick answer draws the board once. */
const QUICK_ANSWER_MS = 150;

/**
 * @typedef {object} Services
 * @property {Saves} saves
 * @property {() => Promise<Scorer>} scorer
 * @property {(event: GameEvent, counts: boolean) => void} report
 * @property {(session: Session) => boolean} isOpen False once the player has left the game.
 * @property {(event: SessionEvent) => void} tell
 * @property {() => void} onLateMove A move ended after the player left. They may have come back.
 */

/** One open game. It turns input into moves, has them scored and saves them. It knows no DOM. */
export class Session {
  /** True while a move is being scored. */
  checking = false;
  /** Picking a colour marks it, and places no peg. */
  marking = false;
  /** Why hard mode refused the row, for as long as it holds. @type {Objection | null} */
  objection = null;
  /** @type {AbortController | null} */
  #hintRequest = null;
  #services;
  #saves;

  /** @param {Services} services @param {Game} wanted @param {boolean} again Play it afresh. */
  constructor(services, wanted, again = false) {
    this.#services = services;
    // A replay is saved only in memory, so that it cannot overwrite the first game.
    this.#saves = again ? new Saves(memoryStore(), memoryStore()) : services.saves;
    const { game, notes } = this.#saves.entry({ ...wanted, ...UNPLAYED });
    this.game = game;
    // Saved moves are scored again on the device, so opening a game needs no server.
    this.outcome = outcomeOf(game);
    this.draft = draftOf(notes.pegs, notes.aside);
    this.marks = notes.marks;
    this.practice =
      again || game.practice || (this.playing && gameId(game) in services.saves.ledger().results);
  }

  get playing() {
    return this.outcome.status === "playing";
  }

  get touched() {
    return isTouched({ game: this.game, notes: this.#notes });
  }

  get thinking() {
    return this.#hintRequest !== null;
  }

  get #notes() {
    return { pegs: this.draft.pegs, aside: this.draft.aside, marks: this.marks };
  }

  get #isReady() {
    return this.playing && !this.checking;
  }

  /** Catches up with what is saved. */
  refresh() {
    const { game, notes } = this.#saves.entry(this.game);
    const hasMoved = !sameMoves(game, this.game);
    const isRetyped = String(notes.pegs) !== String(this.draft.pegs);
    if (hasMoved) this.outcome = outcomeOf(game);
    if (isRetyped) this.draft = draftOf(notes.pegs, notes.aside);
    if (hasMoved || isRetyped) this.#leaveRow();
    this.game = game;
    this.marks = notes.marks;
    this.#tell({ type: hasMoved ? "synced" : "changed" });
  }

  /** @param {(draft: Draft) => Draft} change */
  edit(change) {
    if (!this.#isReady) return;
    const before = this.draft.pegs;
    this.draft = change(this.draft);
    this.marking = false;
    const [peg, ...others] = changedPegs(before, this.draft.pegs);
    if (peg === undefined) return this.#tell({ type: "changed" });
    this.cancelHint();
    this.objection &&= stillAgainst(this.objection, this.draft.pegs);
    this.#saveNotes();
    this.#tell(others.length ? { type: "copied" } : { type: "edited", peg });
  }

  /**
   * Places the colour or, while marking, crosses it out, marks it sure or unmarks it.
   * @param {number} colour
   */
  pick(colour) {
    if (!this.#isReady) return;
    if (colour < 1 || colour > this.game.setup.colours) {
      return this.#tell({ type: "unknown", colour });
    }
    if (!this.marking) return this.edit((draft) => place(draft, colour));
    const { [colour]: mark, ...others } = this.marks;
    this.marks = mark === "sure" ? others : { ...others, [colour]: mark ? "sure" : "out" };
    this.#saveNotes();
    this.#tell({ type: "marked", colour });
  }

  toggleMarking() {
    if (!this.#isReady) return;
    this.marking = !this.marking;
    this.#tell({ type: "marking" });
  }

  /** @param {boolean} isSure The player has agreed to play a row a second time. */
  async guess(isSure = false) {
    if (!this.#isReady) return;
    this.marking = false;
    const guess = this.draft.pegs;
    if (guess.includes(EMPTY)) return this.#tell({ type: "incomplete" });
    const isRepeat = this.game.guesses.map(String).includes(String(guess));
    // Hard mode refuses a repeated row anyway, so it need not ask.
    if (isRepeat && !isSure && !this.game.setup.hard) return this.#tell({ type: "repeated" });
    await this.#move(guess, () => this.guess(isSure));
  }

  async giveUp() {
    if (this.#isReady) await this.#move(null, () => this.giveUp());
  }

  /**
   * Fills the row, unless the player has changed it or played on by the time of the answer.
   * @param {(position: Position, cancelled: AbortSignal) => Promise<Hint>} ask
   * @param {boolean} byScorer Whether it is the scorer that is asked.
   */
  async hint(ask, byScorer = false) {
    if (!this.#isReady) return;
    this.cancelHint();
    this.marking = false;
    this.#hintRequest = new AbortController();
    const { signal } = this.#hintRequest;
    const event = await this.#awaited(
      { retry: () => this.hint(ask, byScorer), byScorer },
      async () => ({ type: "hinted", hint: await ask(this.outcome, signal) }),
    );
    if (!signal.aborted) this.refresh();
    if (signal.aborted) return;
    this.#hintRequest = null;
    if (event.type === "hinted") this.#takeHint(event.hint);
    this.#tell(event);
  }

  cancelHint() {
    this.#hintRequest?.abort();
    this.#hintRequest = null;
  }

  /** All the help taken before one guess counts as one hint. */
  countHint() {
    const { guesses, hints, hinted_after: hintedAfter } = this.game;
    if (!this.playing || hintedAfter === guesses.length) return;
    this.game = { ...this.game, hints: hints + 1, hinted_after: guesses.length };
    this.#saves.saveGame(this.game);
  }

  /** @param {Hint} hint */
  #takeHint({ guess }) {
    this.countHint();
    this.draft = startFrom(this.draft, guess, this.game.guesses);
    this.#leaveRow();
    this.#saveNotes();
  }

  /**
   * Tells the page if the work is slow, and turns its failure into an event.
   * @param {{retry: () => void, byScorer: boolean}} failure What to say if it fails.
   * @param {() => Promise<SessionEvent>} work
   * @returns {Promise<SessionEvent>}
   */
  async #awaited(failure, work) {
    const slow = setTimeout(() => {
      if (this.checking || this.thinking) this.#tell({ type: "waiting" });
    }, QUICK_ANSWER_MS);
    try {
      return await work();
    } catch (error) {
      return { type: "failed", error, ...failure };
    } finally {
      clearTimeout(slow);
    }
  }

  /** @param {Row | null} guess Null gives up. @param {() => void} retry */
  async #move(guess, retry) {
    this.#leaveRow();
    this.checking = true;
    const seen = this.game.guesses.length;
    const event = await this.#awaited({ retry, byScorer: true }, () =>
      this.#scoreAndSave(guess, seen),
    );
    this.checking = false;
    if (this.#services.isOpen(this)) this.#tell(event);
    else this.#services.onLateMove();
  }

  /**
   * Nothing is saved until the scorer has answered. If another tab has moved by then, this move
   * is made after that one.
   * @param {Row | null} guess @param {number} seen The guesses that the player had seen.
   * @returns {Promise<SessionEvent>}
   */
  async #scoreAndSave(guess, seen) {
    const before = this.#saves.game(this.game);
    let after = before;
    const isDue = !isOver(before) && !before.guesses.slice(seen).map(String).includes(`${guess}`);
    if (isDue) {
      this.objection = guess && refusalOf(before, guess);
      if (this.objection) return { type: "refused", objection: this.objection };
      after = guess
        ? { ...before, guesses: [...before.guesses, guess] }
        : { ...before, give_up: true };
    }
    const outcome = await (await this.#services.scorer()).play(after);
    const latest = this.#saves.game(this.game);
    if (!sameMoves(before, latest)) return this.#scoreAndSave(guess, seen);

    this.game = { ...after, hints: latest.hints, hinted_after: latest.hinted_after };
    this.outcome = outcome;
    this.draft = draftOf(this.draft.pegs.map(() => EMPTY));
    // A finished game is never saved again, since that would change its time.
    const saved = isOver(before) || this.#saves.saveGame(this.game);
    if (this.playing) this.#saveNotes();
    const { report } = this.#services;
    if (isDue && guess && before.guesses.length === 0)
      report({ event: "game_started" }, !this.practice);
    if (isDue && outcome.status === "won") {
      report(
        { event: "game_won", guesses: after.guesses.length, hints: latest.hints },
        !this.practice,
      );
    }
    await saved;
    return { type: "moved" };
  }

  /** A pending hint or a refusal was about the old row, so both are dropped. */
  #leaveRow() {
    this.cancelHint();
    this.objection = null;
  }

  #saveNotes() {
    this.#saves.saveNotes(this.game, this.#notes);
  }

  /** @param {SessionEvent} event */
  #tell(event) {
    if (this.#services.isOpen(this)) this.#services.tell(event);
  }
}
