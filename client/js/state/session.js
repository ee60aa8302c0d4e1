/** @import { AnalyticsEvent, Draft, Game, Hint, Outcome, Position } from "../types.js" */
/** @import { Scorer, SessionEvent } from "../types.js" */
import { draftOf, EMPTY } from "./draft.js";
import { sameMoves, statusOf, UNPLAYED } from "./game.js";
import { Saves } from "./saves.js";
import { isCounted } from "./stats.js";
import { memoryStore } from "./store.js";

/**
 * @typedef {object} Services
 * @property {Saves} saves
 * @property {() => Scorer} scorer
 * @property {(event: AnalyticsEvent) => void} report
 * @property {(session: Session) => boolean} isOpen False once the player has left the game.
 * @property {(event: SessionEvent) => void} tell
 * @property {() => void} onLateMove A move ended after the player left. They may have come back.
 */

/** One open game. It turns input into moves, has them scored and saves them. It knows no DOM. */
export class Session {
  /** Null until the scorer has answered for the game as it stands. @type {Outcome | null} */
  outcome = null;
  /** A move is with the scorer. */
  checking = false;
  /** A hint is on its way. */
  thinking = false;
  #services;
  #saves;

  /** @param {Services} services @param {Game} wanted @param {boolean} again Play it afresh. */
  constructor(services, wanted, again = false) {
    this.#services = services;
    // Playing again is kept apart, so that the game as first played stays as it was.
    this.#saves = again ? new Saves(memoryStore()) : services.saves;
    this.game = this.#saves.game({ ...wanted, ...UNPLAYED });
    this.draft = draftOf(this.#saves.row(this.game));
    this.practice = again || (this.playing && isCounted(services.saves.stats(), wanted));
  }

  get playing() {
    return statusOf(this.game) === "playing";
  }

  /** Catches up with what is saved, and gets the clues if they are not known. */
  async refresh() {
    this.#reload();
    this.#tell({ type: "changed" });
    if (this.outcome) return;
    const game = this.game;
    try {
      const outcome = await this.#services.scorer().play(game);
      if (this.outcome || !sameMoves(game, this.game)) return;
      this.outcome = outcome;
      this.#tell({ type: "scored" });
    } catch (error) {
      if (!this.outcome) this.#tell({ type: "failed", error, retry: () => this.refresh() });
    }
  }

  /** @param {(draft: Draft) => Draft} change */
  edit(change) {
    if (!this.playing || this.checking) return;
    const before = this.draft;
    this.draft = change(before);
    const peg = this.draft.pegs.findIndex((colour, at) => colour !== before.pegs[at]);
    if (peg >= 0) this.#saves.saveRow(this.game, this.draft.pegs);
    this.#tell(peg >= 0 ? { type: "edited", peg } : { type: "changed" });
  }

  async guess() {
    if (!this.playing || this.checking) return;
    const guess = this.draft.pegs;
    if (guess.includes(EMPTY)) return this.#tell({ type: "refused" });
    const seen = this.game.guesses.length;
    await this.#move(
      (game) => {
        const madeInAnotherTab = game.guesses.slice(seen).map(String).includes(String(guess));
        return madeInAnotherTab ? game : { ...game, guesses: [...game.guesses, guess] };
      },
      () => this.guess(),
    );
  }

  async giveUp() {
    if (!this.playing || this.checking) return;
    await this.#move(
      (game) => ({ ...game, give_up: true }),
      () => this.giveUp(),
    );
  }

  /** Fills the row. @param {(position: Position) => Promise<Hint>} ask */
  async hint(ask) {
    if (!this.outcome) await this.refresh();
    const outcome = this.outcome;
    if (!outcome || !this.playing || this.checking || this.thinking) return;
    this.thinking = true;
    this.#tell({ type: "changed" });
    /** @type {SessionEvent} */
    let event = { type: "changed" };
    try {
      const hint = await ask(outcome);
      this.#reload();
      // The player may play on while the solver thinks. A late hint is neither shown nor counted.
      if (this.outcome === outcome && !this.checking && this.#services.isOpen(this)) {
        this.game = { ...this.game, hints: this.game.hints + 1 };
        this.draft = draftOf(hint.guess);
        this.#saves.saveGame(this.game);
        this.#saves.saveRow(this.game, hint.guess);
        event = { type: "hinted", hint };
      }
    } catch (error) {
      event = { type: "failed", error, retry: () => this.hint(ask) };
    }
    this.thinking = false;
    this.#tell(event);
  }

  /**
   * Nothing is saved until the scorer has answered.
   * @param {(game: Game) => Game} move
   * @param {() => void} retry
   */
  async #move(move, retry) {
    this.checking = true;
    // The scorer on the device answers before this runs, which saves drawing the board twice.
    const showWaiting = setTimeout(() => this.#tell({ type: "changed" }));
    /** @type {SessionEvent} */
    let event = { type: "moved" };
    try {
      // If another tab moves meanwhile, make this move after that one.
      while (!(await this.#tryMove(move)));
    } catch (error) {
      event = { type: "failed", error, retry };
    }
    clearTimeout(showWaiting);
    this.checking = false;
    if (this.#services.isOpen(this)) this.#tell(event);
    else this.#services.onLateMove();
  }

  /** @param {(game: Game) => Game} move */
  async #tryMove(move) {
    const before = this.#saves.game(this.game);
    const after = statusOf(before) === "playing" ? move(before) : before;
    const outcome = await this.#services.scorer().play(after);
    const latest = this.#saves.game(this.game);
    if (!sameMoves(before, latest)) return false;

    this.game = { ...after, hints: latest.hints };
    this.outcome = outcome;
    this.#saves.saveGame(this.game);
    this.#saves.saveRow(this.game, []);
    this.draft = draftOf(this.#saves.row(this.game));
    if (!this.practice) this.#count(before);
    return true;
  }

  /** @param {Game} before */
  #count(before) {
    const { saves, report } = this.#services;
    if (before.guesses.length === 0 && this.game.guesses.length > 0) report("game_started");
    if (!this.playing && saves.countResult(this.game) && statusOf(this.game) === "won") {
      report("game_won");
    }
  }

  #reload() {
    const game = this.#saves.game(this.game);
    if (!sameMoves(game, this.game)) this.outcome = null;
    this.game = game;
    const row = this.#saves.row(game);
    if (String(row) !== String(this.draft.pegs)) this.draft = draftOf(row);
  }

  /** @param {SessionEvent} event */
  #tell(event) {
    if (this.#services.isOpen(this)) this.#services.tell(event);
  }
}
