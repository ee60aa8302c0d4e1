// A game's link. It is all after the #, which a browser does not send to the server.

/** @import { Game, Mode, Setup } from "../types.js" */
import { isSeed, MAX_SEED } from "../rules/seeds.js";
import { CHOICES, STANDARD } from "../rules/setup.js";
import { isDate } from "./daily.js";

/**
 * @typedef {object} Link What it leaves open is null.
 * @property {Mode} mode
 * @property {Setup} setup
 * @property {boolean | null} hard
 * @property {boolean} challenge Someone picked its code.
 * @property {string | null} date
 * @property {number | null} number A seed, or the serial of a game against the adversary.
 * @property {string[]} ignored The fields that mean nothing in its mode, quoted.
 */

/** @type {Mode[]} */
const MODES = ["daily", "random", "classic", "adversary"];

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

/** @template T @param {string} name @param {unknown} text @param {T[]} choices */
export function parseChoice(name, text, choices) {
  if (text === null) return null;
  const choice = choices.find((value) => String(value) === text);
  if (choice !== undefined) return choice;
  const list = `${choices.slice(0, -1).join(", ")} or ${choices.at(-1)}`;
  throw new InputError(`Its ${name} must be ${list}, not ${quoted(String(text))}.`);
}

/**
 * Fields that are left out are standard.
 * @param {(name: string) => unknown} field @param {Record<string, unknown[]>} offered
 * @returns {Setup}
 */
export function parseSetup(field, offered = CHOICES) {
  const setup = { ...STANDARD };
  for (const [name, choices] of Object.entries(offered)) {
    const choice = parseChoice(name, field(name), choices);
    if (choice !== null) Reflect.set(setup, name, choice);
  }
  return setup;
}

/** A link's fields. Each is taken once, and those that are left have no use. */
export class LinkFields extends URLSearchParams {
  /** @param {string} hash */
  constructor(hash) {
    super(hash.slice(1).toLowerCase().replaceAll("&amp;", "&").replaceAll("colors=", "colours="));
  }

  /** @param {string} name */
  take = (name) => {
    const value = this.get(name);
    this.delete(name);
    return value;
  };

  takeDate() {
    const date = this.take("date");
    if (date === null || isDate(date)) return date;
    throw new InputError(`Its date must be a day such as 2027-03-14, not ${quoted(date)}.`);
  }

  left() {
    return [...this.keys()].slice(0, 3).map(quoted);
  }
}

/** @param {string} hash @returns {Link} */
export function parseLink(hash) {
  const fields = new LinkFields(hash);
  const { take } = fields;
  const mode =
    parseChoice("mode", take("mode"), MODES) ?? (fields.has("seed") ? "random" : "daily");
  const isSeeded = mode === "random" || mode === "classic";
  const date = mode === "daily" ? fields.takeDate() : null;
  const number = mode === "daily" ? null : take(isSeeded ? "seed" : "game");
  if (isSeeded && !number) throw new InputError("Its code number is missing.");
  return {
    mode,
    setup: hasOwnSetup(mode) ? parseSetup(take) : STANDARD,
    hard: parseChoice("hard", take("hard"), [true, false]),
    challenge: isSeeded && parseChoice("challenge", take("challenge"), [true, false]) === true,
    date,
    number: number ? parseSeed(number) : null,
    ignored: fields.left(),
  };
}

/** @param {Mode} mode */
export const hasOwnSetup = (mode) => mode === "random" || mode === "adversary";

/**
 * The link that gives someone else the same game.
 * @param {Game} game @param {boolean} isChallenge It binds them to its rules, hard or not.
 */
export function linkHash({ mode, setup, seed, date }, isChallenge = false) {
  const names = hasOwnSetup(mode) ? Object.keys(CHOICES) : [];
  const fields = [
    `#mode=${mode}`,
    ...names.map((name) => `${name}=${Reflect.get(setup, name)}`),
    (setup.hard || isChallenge) && `hard=${Boolean(setup.hard)}`,
    isChallenge && "challenge=true",
    // The seed is last, so that a link cut short is never quietly played with another setup.
    seed !== null && `seed=${seed}`,
    date && `date=${date}`,
  ];
  return fields.filter(Boolean).join("&");
}

/**
 * The link in the address bar. Today's is empty, so that tomorrow it gives that day's, by Setup.
 * @param {Game} game @param {string} today
 */
export function addressHash(game, today) {
  if (game.date === today) return "";
  return linkHash(game) + (game.serial === null ? "" : `&game=${game.serial}`);
}
