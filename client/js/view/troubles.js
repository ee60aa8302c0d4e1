// Tells the player what storage has lost or refused.

/** @import { Trouble } from "../storage/saves.js" */
import { plural, t } from "../language.js";
import { notify } from "./announce.js";

const TEXTS = {
  game: () => t("Part of a saved game could not be read. The rest is kept."),
  statistics: () =>
    t("Your saved statistics could not be read, and were rebuilt from your saved games."),
  settings: () => t("Some of your settings could not be read. Check them in Setup."),
  unsaved: () =>
    t(
      "This browser’s storage is full or turned off, so your latest moves are forgotten when you leave. You can export them from Statistics.",
    ),
};

const told = new Set();
let dropped = 0;

/** @param {number} count */
export const gamesDropped = (count) =>
  plural(
    "Storage is full: {count} finished game went to make room. Your statistics are whole.",
    "Storage is full: {count} finished games went to make room. Your statistics are whole.",
    count,
  );

/** @param {Trouble} trouble */
export function reportTrouble(trouble) {
  if (trouble === "dropped") notify(trouble, gamesDropped(++dropped));
  else if (!told.has(trouble)) notify(trouble, TEXTS[trouble]());
  told.add(trouble);
}
