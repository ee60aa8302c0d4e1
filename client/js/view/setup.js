// The Setup dialog: a game to start, games to go back to, and options that apply at once.

/** @import { Config, Game, ScorerName } from "../types.js" */
/** @import { Saves } from "../state/saves.js" */
import { browserOptsOut } from "../analytics.js";
import { CHOICES, CLASSIC } from "../rules/setup.js";
import { gameId, seededGame } from "../state/game.js";
import { InputError, parseSeed, parseSetup } from "../state/link.js";
import { freshGame } from "../state/lobby.js";
import { dialog, openDialog } from "./dialogs.js";
import { actionButton, byId, element } from "./dom.js";
import { gameName, guesses, setupName } from "./words.js";

const FLAGS = /** @type {const} */ (["show_remaining", "number_keys", "analytics"]);

/** @type {HTMLFormElement} */
const gameForm = byId("game-form");
/** @type {HTMLFormElement} */
const optionsForm = byId("options-form");

/** @param {string} name A radio group's list has a value too. */
const field = (name) =>
  /** @type {HTMLInputElement} */ (
    gameForm.elements.namedItem(name) ?? optionsForm.elements.namedItem(name)
  );

/** @param {string} message */
function showSeedFault(message) {
  byId("seed-fault").textContent = message;
  field("seed").setAttribute("aria-invalid", String(message !== ""));
}

export class SetupDialog {
  #saves;
  #config;
  #open;
  /** Until the player types one, the number shown is only that of the open game. */
  #seedTyped = false;

  /**
   * @param {Saves} saves
   * @param {Config} config
   * @param {(game: Game) => void} open
   * @param {() => void} onOptions
   */
  constructor(saves, config, open, onOptions) {
    this.#saves = saves;
    this.#config = config;
    this.#open = open;
    gameForm.addEventListener("input", ({ target }) => {
      const { name } = /** @type {HTMLInputElement} */ (target);
      this.#seedTyped ||= name === "seed";
      if (!this.#seedTyped) field("seed").value = "";
      if (name === "mode") this.#showRules();
      showSeedFault("");
    });
    gameForm.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#start();
    });
    optionsForm.addEventListener("change", ({ target }) => {
      const { name, value, checked } = /** @type {HTMLInputElement} */ (target);
      const scorer = /** @type {ScorerName} */ (value);
      saves.changeSettings(name === "scorer" ? { scorer } : { [name]: checked });
      onOptions();
    });
  }

  /** @param {Game} game The open one. */
  show(game) {
    const settings = this.#saves.settings();
    this.#seedTyped = false;
    field("mode").value = game.mode === "classic" ? "classic" : "random";
    field("seed").value = String(game.seed ?? "");
    showSeedFault("");
    this.#showRules();
    for (const name of FLAGS) field(name).checked = settings[name];
    field("scorer").value = settings.scorer ?? this.#config.scorer;
    field("analytics").disabled = browserOptsOut();
    field("analytics").checked &&= !browserOptsOut();
    byId("opted-out").hidden = !browserOptsOut();
    this.#listGames(game);
    openDialog("setup");
  }

  #showRules() {
    const isClassic = field("mode").value === "classic";
    const setup = isClassic ? CLASSIC : this.#saves.settings().setup;
    for (const name of Object.keys(CHOICES)) field(name).value = String(Reflect.get(setup, name));
    byId("rules").toggleAttribute("disabled", isClassic);
  }

  /** @param {Game} open */
  #listGames(open) {
    const games = this.#saves.gamesInProgress().filter((game) => gameId(game) !== gameId(open));
    const items = games.map((game) => {
      const button = actionButton({ label: "Continue", run: () => this.#choose(game) });
      button.setAttribute("aria-label", `Continue ${gameName(game)}`);
      const details = `${setupName(game.setup)}; ${guesses(game.guesses.length)} made`;
      const text = element("span", {}, gameName(game), element("small", {}, details));
      return element("li", {}, text, button);
    });
    byId("unfinished").hidden = items.length === 0;
    byId("unfinished-games").replaceChildren(...items);
  }

  #start() {
    const mode = field("mode").value === "classic" ? "classic" : "random";
    const setup = parseSetup(new FormData(gameForm));
    const seed = field("seed").value.trim();
    try {
      this.#choose(
        seed ? seededGame(mode, setup, parseSeed(seed)) : freshGame(this.#saves, mode, setup),
      );
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      showSeedFault(error.message);
      field("seed").focus();
    }
  }

  /** @param {Game} game */
  #choose(game) {
    dialog("setup").close();
    this.#open(game);
  }
}
