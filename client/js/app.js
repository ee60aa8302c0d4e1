/** @import { Action, Config, Game, Mode, Screen, SessionEvent } from "./types.js" */
/** @import { Saves } from "./storage/saves.js" */
import { report } from "./analytics.js";
import { openDialogFor } from "./later.js";
import { isOver } from "./rules/play.js";
import { deviceScorer } from "./scorers/device.js";
import { addDays, today } from "./state/daily.js";
import { gameId, isBegun, isTouched, UNPLAYED } from "./state/game.js";
import { addressHash, InputError, parseLink } from "./state/link.js";
import { dailyOf, latestGame, linkedGame, rememberAsLatest, withRules } from "./state/lobby.js";
import { Session } from "./state/session.js";
import { askToKeep } from "./storage/store.js";
import { announce, dismiss, notify, showStatus } from "./view/announce.js";
import { drawBoard, focusSelectedPeg, keepingFocus } from "./view/board.js";
import { drawControls, drawModes } from "./view/controls.js";
import { respond } from "./view/feedback.js";
import { showLatest } from "./view/scroll.js";
import { challengeNote, dateName, faultMessage, gameName, keptRules } from "./view/words.js";

/** Holds the open game, and decides when another takes its place. */
export class App {
  /** @type {Session} */
  session;
  /** What is shown in the game's place. @type {Screen | null} */
  screen = null;
  /**
   * Games that this tab was led to, by a link or a list. They change no setting.
   * @type {Map<Mode, Game>}
   */
  #visited = new Map();
  #openedOn = today();
  #isReplay = false;

  /** @param {Config} config @param {Saves} saves */
  constructor(config, saves) {
    this.saves = saves;
    this.config = config;
    this.session = this.openLink();
  }

  /** The API's address if the server scores, and else null. */
  get #scoringApi() {
    const { api, scorer } = this.config;
    return (this.saves.settings().scorer ?? scorer) === "server" ? api : null;
  }

  async scorer() {
    const api = this.#scoringApi;
    return api ? (await import("./scorers/server.js")).serverScorer(api) : deviceScorer;
  }

  /**
   * @param {Game} wanted
   * @param {{again?: boolean, hard?: boolean | null}} [how] Whether to play a finished game afresh,
   *   and what a link or the player asks of hard mode.
   */
  open(wanted, { again = false, hard = null } = {}) {
    for (const topic of ["server", "link", "later"]) dismiss(topic);
    this.screen = null;
    this.session?.cancelHint();
    const blank = { ...wanted, ...UNPLAYED };
    const saved = again ? blank : this.saves.game(blank);
    const ruled = withRules(saved, this.saves.settings().hard, hard);
    if (!again && ruled.link_hard !== saved.link_hard) this.saves.saveGame(ruled);
    this.session = new Session(
      {
        saves: this.saves,
        scorer: () => this.scorer(),
        report: (event) => report(this.config, this.saves.settings(), event),
        isOpen: (session) => session === this.session,
        tell: (event) => this.#onEvent(event),
        onLateMove: () => this.session.refresh(),
      },
      ruled,
      again,
    );
    const { game } = this.session;
    this.#visited.set(game.mode, game);
    this.#openedOn = today();
    this.#isReplay = again;
    this.showAddress();
    announce(`${gameName(game)}${game.setup.hard ? ", hard mode" : ""}.`);
    this.#onEvent({ type: "synced" });
    const others = this.saves.unfinished().filter((each) => gameId(each.game) !== gameId(game));
    drawModes(game.mode, others.length);
    this.#offerOtherDaily();
    return this.session;
  }

  /** Opens a game that the player has set up or asked for. @param {Game} game */
  start(game) {
    const isLeftUnfinished = this.session.playing && this.session.touched && !this.#isReplay;
    const left = gameId(this.session.game);
    rememberAsLatest(this.saves, game);
    const { setup } = this.open(game).game;
    const kept = keptRules(setup, game.setup.max_guesses, this.saves.settings().hard);
    if (kept && isBegun(this.session.game)) notify("link", kept);
    this.#visited.delete(game.mode);
    if (isLeftUnfinished && left !== gameId(game)) {
      showStatus("The game that you left is kept, under More.");
    }
    focusSelectedPeg();
  }

  /** @param {"daily" | "random" | "classic"} mode */
  openMode(mode) {
    if (mode === "daily") return this.open(dailyOf(this.saves, today()));
    const game = this.#visited.get(mode) ?? latestGame(this.saves, mode);
    if (!this.#visited.has(mode)) rememberAsLatest(this.saves, game);
    return this.open(game);
  }

  openLink() {
    const { hash } = location;
    if (this.config.api && /[#&;]mode=(puzzle|solver)(&|$)/i.test(hash)) {
      this.session ??= this.openMode("daily");
      this.screen = { address: hash };
      document.body.dataset.mode = "screen";
      this.showAddress();
      openDialogFor(this, "screen");
      return this.session;
    }
    try {
      const link = parseLink(hash);
      const wanted = linkedGame(this.saves, link);
      const { game } = this.open(wanted, { hard: link.hard });
      const remarks = [
        link.challenge && challengeNote(game),
        link.ignored.length > 0 && `This game has no use for ${link.ignored.join(" or ")}.`,
        keptRules(game.setup, wanted.setup.max_guesses, link.hard),
      ].filter(Boolean);
      if (remarks.length > 0) notify("link", remarks.join(" "));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.openMode("daily");
      notify("link", `That link names no game. ${error.message} Here is today’s daily instead.`);
    }
    return this.session;
  }

  get address() {
    return this.screen?.address ?? addressHash(this.session.game, this.#openedOn);
  }

  showAddress() {
    history.replaceState(history.state, "", location.pathname + location.search + this.address);
  }

  /** Catches up with what another tab or an import has saved. */
  refresh() {
    if (this.screen) return this.screen.refresh?.();
    this.session.refresh();
    const { game } = this.session;
    const { setup } = withRules(game, this.saves.settings().hard);
    if (setup.hard !== game.setup.hard) this.open(game, { again: this.#isReplay });
  }

  /** The switch overrules the open game's link too. @param {boolean} hard */
  chooseHard(hard) {
    this.saves.changeSettings({ hard });
    const { game } = this.session;
    if (!isBegun(game)) this.open(game, { again: this.#isReplay, hard });
  }

  /**
   * Today's daily takes the place of one that was left open: at once if nothing was
   * done in it, never in the midst of its guesses, and otherwise when the player comes back.
   * @param {boolean} hasComeBack
   */
  followDate(hasComeBack) {
    const { game, playing, touched, checking } = this.session;
    if (this.screen || !game.date || this.#openedOn === today()) return;
    if (game.date === today() && !touched) {
      this.open(dailyOf(this.saves, game.date), { hard: game.link_hard ?? null });
      return;
    }
    const isAtRest = !touched || (hasComeBack && !(playing && isBegun(game)));
    if (game.date !== this.#openedOn || checking || !isAtRest) return this.#offerOtherDaily();
    this.openMode("daily");
    if (touched) this.#offerOtherDaily(game.date);
  }

  /**
   * Points to the daily that is not open.
   * @param {string} [left] The day that was open until now.
   */
  #offerOtherDaily(left) {
    const { date, practice } = this.session.game;
    dismiss("daily");
    if (!date) return;
    if (practice || date !== today()) {
      const text = practice ? "Another day’s daily counts for nothing." : "Today’s daily is ready.";
      return notify("daily", text, { label: "Open today’s", run: () => this.openMode("daily") });
    }
    const day = left ?? addDays(today(), -1);
    const entry = this.saves.entry({ ...dailyOf(this.saves, day), practice: false });
    const run = () => this.open(entry.game);
    if (isTouched(entry) && !isOver(entry.game)) {
      notify("daily", `The daily of ${dateName(day)} is unfinished.`, { label: "Finish it", run });
    } else if (left) {
      notify("daily", `Your daily of ${dateName(day)} is kept.`, { label: "See it", run });
    }
  }

  /** @param {SessionEvent} event */
  #onEvent(event) {
    const { session, saves } = this;
    const { show_remaining: showRemaining } = saves.settings();
    // Moving the focus lays the page out, so it comes after every change.
    keepingFocus(() => {
      drawBoard(session, showRemaining);
      drawControls(session, showRemaining, () => saves.ledger());
      if (event.type === "failed") this.#onFailure(event);
      respond(session, event, showRemaining);
    });
    if (event.type === "moved" || event.type === "synced") showLatest();
    if (event.type === "repeated") openDialogFor(this, "repeat");
    if (event.type === "moved" && !session.playing) this.keepRecord();
  }

  /** Asks for lasting storage. Firefox asks the player, so this waits for a result to keep. */
  keepRecord() {
    if (this.saves.settings().asked_to_keep) return;
    this.saves.changeSettings({ asked_to_keep: true });
    askToKeep();
  }

  /** @param {{error: unknown, retry: () => void, byScorer: boolean}} failure */
  #onFailure({ error, retry, byScorer }) {
    /** @type {Action[]} */
    const actions = [{ label: "Try again", run: retry }];
    if (byScorer && this.#scoringApi) {
      const run = () => {
        this.saves.changeSettings({ scorer: "device" });
        retry();
      };
      actions.push({ label: "Score on this device", run });
    }
    notify("server", `${faultMessage(error)} Your game is as you left it.`, ...actions);
  }
}
