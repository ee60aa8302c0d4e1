// A game's link. It is all after the #, which a browser does not send to the server.

/** @import { Game } from "../types.js" */
import { isSeed, MAX_SEED } from "../rules/seeds.js";
import { CHOICES, STANDARD } from "../rules/setup.js";
import { seededGame } from "./game.js";

/** Its message is for the player. */
export class InputError extends Error {}

/** @param {string} text */
const quoted = (text) => `“${text.length > 24 ? `${text.slice(0, 24)}…` : text}”`;

/** A code number as people type and paste it: "007", "#7", "123 456". @param {string} text */
export function parseSeed(text) {
  const digits = text.normalize("NFKC").replace(/^\s*#|[\s,]/g, "");
  if (/^\d+$/.test(digits) && isSeed(Number(digits))) return Number(digits);
  throw new InputError(
    `A code number is a whole number from 0 to ${MAX_SEED}, not ${quoted(text)}.`,
  );
}

/** Fields that are left out are standard. @param {{get(name: string): unknown}} fields */
export function parseSetup(fields) {
  const setup = { ...STANDARD };
  for (const [name, choices] of Object.entries(CHOICES)) {
    const text = String(fields.get(name) ?? Reflect.get(STANDARD, name));
    const choice = choices.find((value) => String(value) === text);
    if (choice === undefined) {
      throw new InputError(`Its ${name} must be ${choices.join(" or ")}, not ${quoted(text)}.`);
    }
    Reflect.set(setup, name, choice);
  }
  return setup;
}

/** @param {string} hash @returns {Game | null} Null stands for today's daily. */
export function parseLink(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  const mode = fields.get("mode") ?? (fields.has("seed") ? "random" : "daily");
  if (mode === "daily") return null;
  if (mode !== "random" && mode !== "classic") {
    throw new InputError(`Its mode must be daily, random or classic, not ${quoted(mode)}.`);
  }
  const seed = fields.get("seed");
  if (!seed) throw new InputError("Its code number is missing.");
  return seededGame(mode, parseSetup(fields), parseSeed(seed));
}

/** @param {Game} game */
export function linkHash({ mode, setup, seed }) {
  if (mode === "daily") return "";
  const names = mode === "random" ? Object.keys(CHOICES) : [];
  const rules = names.map((name) => `&${name}=${Reflect.get(setup, name)}`).join("");
  // The seed is last, so that a link cut short is never quietly played with another setup.
  return `#mode=${mode}${rules}&seed=${seed}`;
}
