// The player's language. A message is written in English where it is used, and that text is its key
// in the catalogue. scripts/catalogues.py collects the calls of `t` and `plural`, so their texts
// must be plain literals.

/** @typedef {Record<string, string | number>} Values */

export let language = "en";
/** A message with plural forms has one for each category of `Intl.PluralRules`. @type {Record<string, any>} */
const messages = {};
/** @type {Map<string, any>} */
const formats = new Map();

/**
 * Making a format is slow, so each is kept.
 * @template T @template O @param {new (locale: string, options: O) => T} Format @param {O} options
 * @returns {T}
 */
function format(Format, options) {
  const locale = language === "en" ? "en-GB" : language;
  const key = locale + Format.name + JSON.stringify(options);
  if (!formats.has(key)) formats.set(key, new Format(locale, options));
  return formats.get(key);
}

/** `part` is "" for what playing needs, and ".later" for the rest. @param {string} part */
export async function loadMessages(part, wanted = language) {
  if (wanted === "en") return;
  const response = await fetch(`languages/${wanted}${part}.json`, { cache: "no-cache" });
  Object.assign(messages, await response.json());
  language = wanted;
}

/** @param {string} text @param {Values} values */
const filled = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/** @param {string} text @param {Values} values */
export const t = (text, values = {}) => filled(messages[text] ?? text, values);

/** @param {string} one @param {string} other @param {number} count @param {Values} [values] */
export function plural(one, other, count, values) {
  const forms = messages[one] ?? { one, other };
  const category = format(Intl.PluralRules, { maximumFractionDigits: 1 }).select(count);
  return filled(forms[category] ?? forms.other, { ...values, count: number(count) });
}

/** @param {number} value @param {Intl.NumberFormatOptions} options */
export const number = (value, options = { maximumFractionDigits: 1 }) =>
  format(Intl.NumberFormat, options).format(value);

/** @param {string} date @param {Intl.DateTimeFormatOptions} options */
export const dateName = (date, options = { dateStyle: "medium" }) =>
  format(Intl.DateTimeFormat, { ...options, timeZone: "UTC" }).format(new Date(date));

/** @param {unknown[]} items @param {Intl.ListFormatType} type */
export const listOf = (items, type = "conjunction") =>
  format(Intl.ListFormat, { type }).format(items.map(String));

/** @param {unknown[]} items */
export const eitherOf = (items) => listOf(items, "disjunction");

/** Whole sentences, one after another. Japanese puts no space between them. @param {unknown[]} all */
export const sentences = (...all) =>
  all.filter(Boolean).join(t("{before} {after}", { before: "", after: "" }));

/** Short labels, such as those of a game's rules. @param {unknown[]} all */
export const labels = (...all) => all.filter(Boolean).join(t(", "));
