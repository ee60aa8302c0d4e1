// Which game a button or a link leads to, and under which rules.

/** @import { Game, Mode, Setup } from "../types.js" */
/** @import { Saves } from "../storage/saves.js" */
/** @import { Link } from "./link.js" */
import { withHard } from "../rules/setup.js";
import { today } from "./daily.js";
import { dailyGame, gameId, isBegun, isTouched, numberedGame } from "./game.js";
import { linkHash } from "./link.js";
import { site } from "./site.js";

/** Six digits are easy to read out, and far more than any setup has codes. */
export const randomNumber = () => 100_000 + Math.floor(Math.random() * 900_000);

/**
 * The one place where hard mode is decided. A game keeps its rules from its first move. Until then
 * it follows the switch in Setup, unless its own link said otherwise.
 * @param {Game} game As it is saved.
 * @param {boolean} isSwitchOn
 * @param {boolean | null} asked What a link or the player asks of this game just now.
 * @returns {Game}
 */
export function withRules(game, isSwitchOn, asked = null) {
  if (isBegun(game)) return game;
  const { link_hard: before, ...rest } = game;
  const own = asked === isSwitchOn ? undefined : (asked ?? before);
  const ruled = { ...rest, setup: withHard(game.setup, own ?? isSwitchOn) };
  return own === undefined ? ruled : { ...ruled, link_hard: own };
}

/** @param {Saves} saves @param {Game} game */
export const isKnown = (saves, game) =>
  isTouched(saves.entry(game)) || gameId(game) in saves.ledger().results;

/** @param {Saves} saves @param {Mode} mode @param {Setup} setup */
export function freshGame(saves, mode, setup = saves.settings().setup) {
  for (;;) {
    const game = numberedGame(mode, setup, randomNumber());
    if (!isKnown(saves, game)) return game;
  }
}

/** What New game starts. @param {Saves} saves @param {Game} open */
export const nextGame = (saves, { mode, setup }) =>
  mode === "adversary"
    ? freshGame(saves, mode, setup)
    : freshGame(saves, mode === "classic" ? mode : "random");

/**
 * A daily counts if its first guess was made on its own day, or can still be. It does not if its
 * code was met beforehand, as practice, or is of a series that the host no longer has.
 * @param {Saves} saves @param {string} date
 */
export function dailyOf(saves, date, series = site.series) {
  const game = dailyGame(date, series);
  const isOwn = isBegun(saves.game(game)) || gameId(game) in saves.ledger().results;
  const isSeen = isBegun(saves.game({ ...game, practice: true }));
  return { ...game, practice: !isOwn && (date !== today() || isSeen || series !== site.series) };
}

/**
 * The unfinished game with those rules, or else a new one.
 * @param {Saves} saves @param {Mode} mode @param {Setup} setup
 * @param {boolean | null} asked As in `withRules`.
 */
export function gameWithRules(saves, mode, setup, asked = null) {
  const fresh = freshGame(saves, mode, setup);
  /** @param {Game} game */
  const rulesOf = (game) => linkHash({ ...withRules(game, saves.settings().hard, asked), seed: 0 });
  return saves.unfinished().find(({ game }) => rulesOf(game) === rulesOf(fresh))?.game ?? fresh;
}

/** @param {Saves} saves @param {Link} link @returns {Game} */
export function linkedGame(saves, { mode, setup, hard, challenge, date, number, series }) {
  if (mode === "daily") return dailyOf(saves, date ?? today(), series);
  if (number === null) return gameWithRules(saves, mode, setup, hard);
  return { ...numberedGame(mode, setup, number, series), ...(challenge && { challenge }) };
}

/** @param {Saves} saves @param {"random" | "classic"} mode */
export function latestGame(saves, mode) {
  const settings = saves.settings();
  const seed = settings[`${mode}_seed`];
  return seed === null ? freshGame(saves, mode) : numberedGame(mode, settings.setup, seed);
}

/**
 * Saves the game that a mode's button opens. A link never changes that.
 * @param {Saves} saves @param {Game} game
 */
export function rememberAsLatest(saves, { mode, setup, seed }) {
  if (mode === "random") saves.changeSettings({ setup: withHard(setup, false), random_seed: seed });
  if (mode === "adversary") saves.changeSettings({ adversary_setup: withHard(setup, false) });
  if (mode === "classic") saves.changeSettings({ classic_seed: seed });
}
