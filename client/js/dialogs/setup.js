// The Setup dialog: a game to start, and options that apply at once.

import { browserOptsOut } from "../analytics.js";
/** @import { App } from "../app.js" */
/** @import { Mode, Setup } from "../types.js" */
import { language } from "../language.js";
import { isOver } from "../rules/play.js";
import { CHOICES, CLASSIC, STANDARD, withHard } from "../rules/setup.js";
import { today } from "../state/daily.js";
import { isBegun, numberedGame } from "../state/game.js";
import {
  hasOwnSetup,
  InputError,
  linkHash,
  parseSeed,
  parseSetup,
  playable,
} from "../state/link.js";
import { dailyOf, freshGame } from "../state/lobby.js";
import { byId, element } from "../view/dom.js";
import { LANGUAGES, showTheme, visit } from "../visit.js";
import { showChallenge } from "./challenge.js";
import { closeDialog, openDialog } from "./modal.js";

const FLAGS = /** @type {const} */ ([
  "show_remaining",
  "number_keys",
  "analytics",
  "solver_agreed",
]);

/** @type {HTMLFormElement} */
const gameForm = byId("game-form");
/** @type {HTMLFormElement} */
const optionsForm = byId("options-form");

/** @param {string} name A radio group has a `value` too, so it is typed as an input. */
const field = (name) =>
  /** @type {HTMLInputElement} */ (
    gameForm.elements.namedItem(name) ?? optionsForm.elements.namedItem(name)
  );

/** @param {string} message */
function showSeedFault(message) {
  byId("seed-fault").textContent = message;
  field("seed").setAttribute("aria-invalid", String(message !== ""));
}

const chosenMode = () => /** @type {Mode} */ (field("mode").value);

const chosenSetup = () => parseSetup((name) => field(name).value);

/** @param {Setup} setup */
function showSetup(setup) {
  for (const name of Object.keys(CHOICES)) field(name).value = String(Reflect.get(setup, name));
}

/**
 * A language is listed in its own words, such as "Deutsch", so that its speakers find it.
 * @param {string} code
 */
function languageOption(code) {
  const name = new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
  return element(
    "option",
    { value: code, lang: code },
    name.replace(/^./, (first) => first.toUpperCase()),
  );
}

export class SetupDialog {
  #app;
  /** False while the code number field only shows the open game's number. */
  #seedTyped = false;
  /**
   * The sizes chosen for Random or Adversary, kept while the form shows a mode with fixed sizes.
   */
  #ownSetup = STANDARD;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    gameForm.addEventListener("input", ({ target }) => {
      const { name, checked } = /** @type {HTMLInputElement} */ (target);
      if (name === "hard") app.chooseHard(checked);
      this.#seedTyped ||= name === "seed";
      if (name in CHOICES) this.#ownSetup = chosenSetup();
      // The daily's rules and code are fixed, so whoever changes one wants a random game.
      const isOwn = name in CHOICES || name === "seed";
      if (chosenMode() === "daily" && isOwn) field("mode").value = "random";
      this.#showRules();
      showSeedFault("");
    });
    // Select the open game's number, so that typing replaces it and does not add to it.
    for (const type of ["focus", "click"]) {
      field("seed").addEventListener(type, () => this.#seedTyped || field("seed").select());
    }
    gameForm.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#attempt(() => this.#start());
    });
    byId("setup-challenge").addEventListener("click", () =>
      this.#attempt(() => {
        const mode = chosenMode() === "classic" ? "classic" : "random";
        showChallenge(mode, playable(chosenSetup()), field("hard").checked);
      }),
    );
    field("language").append(...LANGUAGES.map(languageOption));
    optionsForm.addEventListener("change", ({ target }) => {
      const { name, type, value, checked } = /** @type {HTMLInputElement} */ (target);
      const choice = value === "auto" ? null : value;
      const isSaved = app.saves.changeSettings({ [name]: type === "checkbox" ? checked : choice });
      // A choice made here overrules the link's.
      visit.delete(name);
      showTheme(app.saves.settings());
      app.session.refresh();
      if (name !== "language") return;
      // The page starts afresh in the new language. With no storage, the address must carry it.
      if (!isSaved && choice) visit.set(name, choice);
      addEventListener("popstate", () => location.reload());
      closeDialog();
    });
  }

  show() {
    const { saves, config, session } = this.#app;
    const { game } = session;
    const settings = saves.settings();
    this.#seedTyped = false;
    this.#ownSetup = hasOwnSetup(game.mode) ? game.setup : settings.setup;
    field("mode").value = game.mode;
    field("hard").checked = isBegun(game) ? settings.hard : Boolean(game.setup.hard);
    byId("hard-later").hidden = !isBegun(game);
    showSeedFault("");
    this.#showRules();
    for (const name of FLAGS) field(name).checked = settings[name];
    field("scorer").value = settings.scorer ?? config.scorer;
    field("language").value = visit.has("language") ? language : (settings.language ?? "auto");
    field("theme").value = visit.get("theme") ?? settings.theme ?? "auto";
    field("analytics").disabled = browserOptsOut();
    field("analytics").checked &&= !browserOptsOut();
    byId("opted-out").hidden = !browserOptsOut();
    openDialog("setup");
  }

  #showRules() {
    const { game } = this.#app.session;
    const mode = chosenMode();
    const fixed = mode === "classic" ? CLASSIC : STANDARD;
    showSetup(hasOwnSetup(mode) ? this.#ownSetup : fixed);
    byId("rules").toggleAttribute("disabled", mode === "classic");
    for (const id of ["seed-choice", "setup-challenge"]) byId(id).hidden = mode === "adversary";
    // The open game's number only leads back to that game, so it is not offered with other rules,
    // or once the game is over.
    const chosen = { ...game, mode, setup: withHard(chosenSetup(), field("hard").checked) };
    const isOpenGame = linkHash(chosen) === linkHash(game) && !isOver(game);
    if (!this.#seedTyped) field("seed").value = isOpenGame ? String(game.seed ?? "") : "";
  }

  #chosenGame() {
    const { saves } = this.#app;
    const mode = chosenMode();
    if (mode === "daily") {
      const daily = dailyOf(saves, today());
      return isOver(saves.game(daily)) ? freshGame(saves, "random", STANDARD) : daily;
    }
    const setup = playable(chosenSetup());
    const seed = mode === "adversary" ? "" : field("seed").value.trim();
    return seed ? numberedGame(mode, setup, parseSeed(seed)) : freshGame(saves, mode, setup);
  }

  #start() {
    const game = this.#chosenGame();
    this.#app.saves.changeSettings({ hard: field("hard").checked });
    closeDialog();
    this.#app.start(game);
  }

  /** @param {() => void} act */
  #attempt(act) {
    try {
      act();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      showSeedFault(error.message);
      field("seed").focus();
    }
  }
}
