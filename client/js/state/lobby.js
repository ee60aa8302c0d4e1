// Which game a mode's button, or New game, leads to.

/** @import { Game, Mode, Setup } from "../types.js" */
/** @import { Saves } from "./saves.js" */
import { today } from "./daily.js";
import { dailyGame, seededGame } from "./game.js";
import { isCounted } from "./stats.js";

/** @param {Saves} saves @param {Mode} mode @param {Setup} setup */
export function freshGame(saves, mode, setup = saves.settings().setup) {
  for (;;) {
    // Six digits are easy to read out, and far more than any setup has codes.
    const game = seededGame(mode, setup, 100_000 + Math.floor(Math.random() * 900_000));
    if (!isCounted(saves.stats(), game) && saves.game(game).guesses.length === 0) return game;
  }
}

/** @param {Saves} saves @param {Mode} mode */
export function latestGame(saves, mode) {
  if (mode === "daily") return dailyGame(today());
  const settings = saves.settings();
  const seed = settings[`${mode}_seed`];
  return seed === null ? freshGame(saves, mode) : seededGame(mode, settings.setup, seed);
}

/** @param {Saves} saves @param {Game} game */
export function rememberAsLatest(saves, { mode, setup, seed }) {
  if (mode === "random") saves.changeSettings({ setup, random_seed: seed });
  if (mode === "classic") saves.changeSettings({ classic_seed: seed });
}
