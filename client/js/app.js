/** @import { Action, Config, Game, SessionEvent } from "./types.js" */
/** @import { Trouble } from "./state/saves.js" */
import { report } from "./analytics.js";
import { deviceScorer } from "./scorers/device.js";
import { serverScorer } from "./scorers/server.js";
import { addDays, today } from "./state/daily.js";
import { dailyGame, isInProgress } from "./state/game.js";
import { InputError, linkHash, parseLink } from "./state/link.js";
import { rememberAsLatest } from "./state/lobby.js";
import { Saves } from "./state/saves.js";
import { Session } from "./state/session.js";
import { browserStore } from "./state/store.js";
import { announce, dismiss, notify, showStatus } from "./view/announce.js";
import { drawBoard, focusGame, showLatest } from "./view/board.js";
import { drawControls } from "./view/controls.js";
import { respond } from "./view/feedback.js";
import { faultMessage, gameName, situation } from "./view/words.js";

/** Holds the open game, and decides when another takes its place. */
export class App {
  /** @type {Session} */
  session;
  saves = new Saves(browserStore(), (trouble) => this.#onTrouble(trouble));
  #config;
  #troubles = new Set();

  /** @param {Config} config */
  constructor(config) {
    this.#config = config;
    this.saves.tidy();
    this.session = this.openLink();
  }

  get scorer() {
    const { api, scorer } = this.#config;
    const name = this.saves.settings().scorer ?? scorer;
    return api && name === "server" ? serverScorer(api) : deviceScorer;
  }

  /** @param {Game} game @param {boolean} again */
  open(game, again = false) {
    for (const topic of ["server", "daily", "link"]) dismiss(topic);
    this.session = new Session(
      {
        saves: this.saves,
        scorer: () => this.scorer,
        report: (event) => report(this.#config, this.saves.settings(), event),
        isOpen: (session) => session === this.session,
        tell: (event) => this.#onEvent(event),
        onLateMove: () => this.session.refresh(),
      },
      game,
      again,
    );
    const opened = this.session.game;
    rememberAsLatest(this.saves, opened);
    history.replaceState(null, "", location.pathname + location.search + linkHash(opened));
    announce(`${gameName(opened)}.`);
    showStatus(situation(opened, null));
    this.session.refresh();
    showLatest();
    const limit = opened.setup.max_guesses;
    if (limit !== game.setup.max_guesses) {
      notify("link", `You began this code with ${limit} guesses, so it keeps that limit.`);
    }
    this.#offerOtherDaily();
    return this.session;
  }

  openLink() {
    try {
      return this.open(parseLink(location.hash) ?? dailyGame(today()));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.open(dailyGame(today()));
      notify("link", `That link names no game. ${error.message} Here is today’s daily instead.`);
      return this.session;
    }
  }

  onNewDate() {
    const { game } = this.session;
    if (game.mode !== "daily") return;
    if (isInProgress(game) || this.session.checking) this.#offerOtherDaily();
    else this.open(dailyGame(today()));
  }

  /** Around midnight there may be two dailies to play: point to the one that is not open. */
  #offerOtherDaily() {
    const { date } = this.session.game;
    dismiss("daily");
    if (!date) return;
    const yesterday = dailyGame(addDays(today(), -1));
    if (date !== today()) {
      const run = () => this.open(dailyGame(today()));
      notify("daily", "Today’s daily is ready.", { label: "Play it", run });
    } else if (isInProgress(this.saves.game(yesterday))) {
      const run = () => this.open(yesterday);
      notify("daily", "Yesterday’s daily is unfinished.", { label: "Finish it", run });
    }
  }

  /** @param {SessionEvent} event */
  #onEvent(event) {
    const { show_remaining: showRemaining } = this.saves.settings();
    const focused = document.activeElement;
    drawBoard(this.session, showRemaining);
    drawControls(this.session, showRemaining, () => this.saves.stats());
    if (focused && (!focused.isConnected || focused.closest("[hidden]"))) focusGame();
    if (event.type === "failed") this.#onFailure(event.error, event.retry);
    respond(this.session, event, showRemaining);
  }

  /** @param {unknown} error @param {() => void} retry */
  #onFailure(error, retry) {
    /** @type {Action[]} */
    const actions = [{ label: "Try again", run: retry }];
    if (this.scorer !== deviceScorer) {
      const run = () => {
        this.saves.changeSettings({ scorer: "device" });
        retry();
      };
      actions.push({ label: "Score on this device", run });
    }
    notify("server", `${faultMessage(error)} Your game is as you left it.`, ...actions);
  }

  /** @param {Trouble} trouble */
  #onTrouble(trouble) {
    if (this.#troubles.has(trouble)) return;
    this.#troubles.add(trouble);
    notify(
      trouble,
      trouble === "unsaved"
        ? "This browser will not save anything. You can play, but it is forgotten when you leave."
        : `Part of your saved ${trouble} could not be read. The rest is kept.`,
    );
  }
}
