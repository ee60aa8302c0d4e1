// A game's link. It is all after the #, which a browser does not send to the server.

/** @import { Game, Mode, Setup } from "../types.js" */
import { eitherOf, t } from "../language.js";
import { DEFAULT_SERIES, isSeed, isSeries, MAX_SEED } from "../rules/seeds.js";
import { CHOICES, countCodes, STANDARD } from "../rules/setup.js";
import { dateOfDaily, isDate } from "./daily.js";
import { site } from "./site.js";

/**
 * @typedef {object} Link A field that the link does not give is null.
 * @property {Mode} mode
 * @property {Setup} setup
 * @property {boolean | null} hard
 * @property {boolean} challenge Someone picked its code.
 * @property {string | null} date
 * @property {number | null} number A seed, or the serial of a game against the adversary.
 * @property {string} series
 */

/** @type {Mode[]} */
const MODES = ["daily", "random", "classic", "adversary"];
const FLAG = [true, false];
const VISIT_FIELDS = ["language", "theme", "hints", "embed"];

/** Bad input, with a message for the player. */
export class InputError extends Error {}

/** @param {string} text */
const shortened = (text) => (text.length > 24 ? `${text.slice(0, 24)}…` : text);

/** A code number as people type and paste it: "007", "#7", "123 456". @param {string} text */
export function parseSeed(text) {
  const digits = text.normalize("NFKC").replace(/^\s*#|[\s,]|\.(?=\d{3}\b)/g, "");
  if (/^\d+$/.test(digits) && isSeed(Number(digits))) return Number(digits);
  const values = { most: MAX_SEED, text: shortened(text) };
  throw new InputError(
    t("A code number is a whole number from 0 to {most}, not “{text}”.", values),
  );
}

/** @param {string} name @param {unknown} text @param {unknown[]} choices */
function badField(name, text, choices) {
  const values = { name, choices: eitherOf(choices), text: shortened(String(text)) };
  return new InputError(t("Its {name} must be {choices}, not “{text}”.", values));
}

/** @template T @param {string} name @param {unknown} text @param {T[]} choices */
export function parseChoice(name, text, choices) {
  if (text === null) return null;
  const choice = choices.find((value) => String(value) === text);
  if (choice === undefined) throw badField(name, text, choices);
  return choice;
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

/** @param {Setup} setup */
export function playable(setup) {
  if (countCodes(setup) > 0) return setup;
  throw new InputError(t("With each colour once, there must be as many colours as pegs."));
}

/** A link's fields. Reading one removes it, so those that are left are unknown. */
export class LinkFields extends URLSearchParams {
  /** Letter case counts only in the name of a series. @param {string} hash */
  constructor(hash) {
    super();
    for (const [key, value] of new URLSearchParams(hash.slice(1).replace(/&amp;/gi, "&"))) {
      const name = key.toLowerCase().replace("colors", "colours");
      this.append(name, name === "series" ? value : value.toLowerCase());
    }
  }

  /** @param {string} name */
  take = (name) => {
    const value = this.get(name);
    this.delete(name);
    return value;
  };

  /** The day that `date` names, or that `daily` numbers. */
  takeDate() {
    const daily = this.take("daily");
    if (daily !== null && /^[1-9]\d{0,5}$/.test(daily)) return dateOfDaily(Number(daily));
    if (daily !== null) throw badField("daily", daily, [t("a number from 1")]);
    const date = this.take("date");
    if (date === null || isDate(date)) return date;
    throw badField("date", date, [t("a day such as 2027-03-14")]);
  }

  takeSeries(otherwise = site.series) {
    const series = this.take("series") ?? otherwise;
    if (isSeries(series)) return series;
    throw badField("series", series, [t("text of 1 to 100 characters")]);
  }

  /** A notice of unknown fields and bad `VISIT_FIELDS`, or false. @param {string[]} languages */
  remark(languages) {
    const choices = [languages, ["light", "dark"], FLAG, FLAG];
    const unused = [...this].flatMap(([name, value]) => {
      const allowed = choices[VISIT_FIELDS.indexOf(name)]?.map(String);
      if (allowed?.includes(value.split(/[-_]/)[0] ?? "")) return [];
      return t("“{text}”", { text: shortened(allowed ? `${name}=${value}` : name) });
    });
    return (
      unused.length > 0 &&
      t("This link has no use for {fields}.", { fields: eitherOf(unused.slice(0, 3)) })
    );
  }
}

/** @param {string} hash */
export const visitFields = (hash) =>
  new URLSearchParams([...new LinkFields(hash)].filter(([name]) => VISIT_FIELDS.includes(name)));

/** @param {string} hash */
export const withoutVisit = (hash) =>
  `#${new URLSearchParams([...new LinkFields(hash)].filter(([name]) => !VISIT_FIELDS.includes(name)))}`;

/** @param {LinkFields} fields @returns {Link} */
export function parseLink(fields) {
  const { take } = fields;
  const isDaily = fields.has("date") || !["seed", "pegs", "colours"].some((it) => fields.has(it));
  const mode = parseChoice("mode", take("mode"), MODES) ?? (isDaily ? "daily" : "random");
  const isSeeded = mode === "random" || mode === "classic";
  const number = mode === "daily" ? null : take(isSeeded ? "seed" : "game");
  return {
    mode,
    setup: hasOwnSetup(mode) ? playable(parseSetup(take)) : STANDARD,
    hard: parseChoice("hard", take("hard"), FLAG),
    challenge: isSeeded && parseChoice("challenge", take("challenge"), FLAG) === true,
    date: mode === "daily" ? fields.takeDate() : null,
    number: number === null ? null : parseSeed(number),
    series: fields.takeSeries(),
  };
}

/** @param {Mode} mode */
export const hasOwnSetup = (mode) => mode === "random" || mode === "adversary";

/** A link names a series only if it is not the host's. @param {string} [series] */
export const seriesInLink = (series = DEFAULT_SERIES) =>
  series !== site.series && `series=${encodeURIComponent(series)}`;

/** The fields of the link that gives someone else the same game. @param {Game} game */
export function linkFields({ mode, setup, seed, date, series, challenge }) {
  const names = hasOwnSetup(mode) ? Object.keys(CHOICES) : [];
  return [
    `mode=${mode}`,
    ...names.map((name) => `${name}=${Reflect.get(setup, name)}`),
    // A challenge binds the friend to its rules, hard or not.
    (setup.hard || challenge) && `hard=${Boolean(setup.hard)}`,
    challenge && "challenge=true",
    mode !== "adversary" && seriesInLink(series),
    // The seed is last, so that a link cut short is never quietly played with another setup.
    seed !== null && `seed=${seed}`,
    date && `date=${date}`,
  ].flatMap((field) => field || []);
}

/** @param {Game} game */
export const linkHash = (game) => `#${linkFields(game).join("&")}`;

/**
 * The address bar's link. It is empty for today's daily, so that a bookmark opens each day's.
 * @param {Game} game @param {string} today
 */
export function addressHash(game, today) {
  if (game.date === today && !seriesInLink(game.series)) return "";
  return linkHash(game) + (game.serial === null ? "" : `&game=${game.serial}`);
}
