/** @import { Action, Config, Game, Mode, Screen, SessionEvent } from "./types.js" */
/** @import { Saves } from "./storage/saves.js" */
import { report } from "./analytics.js";
import { dateName, labels, sentences, t } from "./language.js";
import { openDialogFor } from "./later.js";
import { isOver } from "./rules/play.js";
import { deviceScorer } from "./scorers/device.js";
import { addDays, today } from "./state/daily.js";
import { dailyGame, gameId, isBegun, UNPLAYED } from "./state/game.js";
import { addressHash, InputError, LinkFields, parseLink, withoutVisit } from "./state/link.js";
import { dailyOf, latestGame, linkedGame, rememberAsLatest, withRules } from "./state/lobby.js";
import { Session } from "./state/session.js";
import { askToKeep } from "./storage/store.js";
import { announce, dismiss, notify, showStatus } from "./view/announce.js";
import { drawBoard, focusSelectedPeg, keepingFocus } from "./view/board.js";
import { drawControls, drawModes } from "./view/controls.js";
import { respond } from "./view/feedback.js";
import { drawLesson } from "./view/lesson.js";
import { showLatest } from "./view/scroll.js";
import { challengeNote, faultMessage, gameName, keptRules, otherDaily } from "./view/words.js";
import { isEmbedded, LANGUAGES, tellParent, withVisit } from "./visit.js";

/** Holds the open game, and decides when another takes its place. */
export class App {
  /** @type {Session} */
  session;
  /** The puzzle or own board that is shown instead of the game. @type {Screen | null} */
  screen = null;
  /**
   * The game last open in each mode. Unlike one that the player started, it is not in the settings.
   * @type {Map<Mode, Game>}
   */
  #visited = new Map();
  #openedOn = today();
  #isReplay = false;
  /** comforts.js sets this once it has loaded. */
  drawEnding = () => {};

  /** @param {Config} config @param {Saves} saves */
  constructor(config, saves) {
    this.saves = saves;
    this.config = config;
    this.session = this.openLink();
  }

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
        report: (event, counts) => {
          if (counts) report(this.config, this.saves.settings(), event.event);
          if (!again) tellParent(event);
        },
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
    announce(labels(gameName(game), game.setup.hard && t("hard mode")));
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
      showStatus(t("The game that you left is kept, under More."));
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
      this.screen = { address: withoutVisit(hash) };
      document.body.dataset.mode = "screen";
      this.showAddress();
      openDialogFor(this, "screen");
      return this.session;
    }
    try {
      this.#openGameLink(new LinkFields(hash));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.openMode("daily");
      const cause = error.message;
      notify(
        "link",
        t("That link names no game. {cause} Here is today’s daily instead.", { cause }),
      );
    }
    return this.session;
  }

  /** @param {LinkFields} fields */
  #openGameLink(fields) {
    const link = parseLink(fields);
    const wanted = linkedGame(this.saves, link);
    // A daily can be played only once, so a friend's link may offer its rules but not impose them.
    const isOffer = link.hard && link.date && !wanted.practice && !isEmbedded;
    const { game } = this.open(wanted, { hard: isOffer ? null : link.hard });
    const canChoose = isOffer && !game.setup.hard && !isBegun(game);
    const remarks = sentences(
      link.challenge && challengeNote(game),
      game.seed !== null &&
        link.number === null &&
        !isEmbedded &&
        t("That link has no code number, so one was drawn."),
      fields.remark(LANGUAGES),
      canChoose
        ? t("This was shared in hard mode, where every guess must fit all your clues.")
        : keptRules(game.setup, wanted.setup.max_guesses, link.hard),
    );
    const offer = { label: t("Play it hard"), run: () => this.open(game, { hard: true }) };
    if (remarks) notify("link", remarks, ...(canChoose ? [offer] : []));
  }

  get address() {
    return withVisit(this.screen?.address ?? addressHash(this.session.game, this.#openedOn));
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

  /** Setup's switch overrules what the open game's link asked for. @param {boolean} hard */
  chooseHard(hard) {
    this.saves.changeSettings({ hard });
    const { game } = this.session;
    if (!isBegun(game)) this.open(game, { again: this.#isReplay, hard });
  }

  /**
   * After midnight, opens the new daily if the old one is untouched. Otherwise it waits until the
   * player comes back to the tab, and never interrupts a game that has guesses.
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
   * Offers today's daily, or the previous one if that was begun.
   * @param {string} [left] The day that was open until now.
   */
  #offerOtherDaily(left) {
    const { date, practice } = this.session.game;
    dismiss("daily");
    if (!date) return;
    if (practice || date !== today()) {
      const open = { label: t("Open today’s"), run: () => this.openMode("daily") };
      const actions = date === today() || isEmbedded ? [] : [open];
      return notify("daily", otherDaily(date, practice), ...actions);
    }
    const day = left ?? addDays(today(), -1);
    const game = this.saves.game(dailyGame(day));
    if (!isBegun(game) || isEmbedded) return;
    const values = { date: dateName(day) };
    const run = () => this.open(game);
    if (!isOver(game)) {
      notify("daily", t("The daily of {date} is unfinished.", values), {
        label: t("Finish it"),
        run,
      });
    } else if (left) {
      notify("daily", t("Your daily of {date} is kept.", values), { label: t("See it"), run });
    }
  }

  /** @param {SessionEvent} event */
  #onEvent(event) {
    const { session, saves } = this;
    const { show_remaining: showRemaining, asked_to_keep: hasEndedAGame } = saves.settings();
    // Moving the focus forces a layout, so it is done once, after all the drawing.
    keepingFocus(() => {
      drawBoard(session, showRemaining);
      drawControls(session, showRemaining);
      drawLesson(session, !hasEndedAGame);
      this.drawEnding();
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
    const actions = [{ label: t("Try again"), run: retry }];
    if (byScorer && this.#scoringApi) {
      const run = () => {
        this.saves.changeSettings({ scorer: "device" });
        retry();
      };
      actions.push({ label: t("Score on this device"), run });
    }
    notify("server", sentences(faultMessage(error), t("Your game is as you left it.")), ...actions);
  }
}
