/** @import { Config } from "./types.js" */
import { eitherOf, t } from "./language.js";
import { isSeries } from "./rules/seeds.js";
import { site } from "./state/site.js";
import { isFlag, isObject, orNull } from "./storage/format.js";
import { knownLanguage, LANGUAGES } from "./visit.js";

const TIMEOUT_MS = 8000;

/** @param {unknown} address */
function parseApi(address) {
  try {
    const api = new URL(/** @type {string} */ (address).replace(/[^/]$/, "$&/"), document.baseURI);
    return /^https?:$/.test(api.protocol) ? api : null;
  } catch {
    return null;
  }
}

/** Gives {} if there is no config.json, and null if it is not JSON. */
export async function fetchConfig() {
  const request = new AbortController();
  setTimeout(() => request.abort(), TIMEOUT_MS);
  const { signal } = request;
  const response = await fetch("config.json", { cache: "no-cache", signal }).catch(() => null);
  return response?.ok ? response.json().catch(() => null) : {};
}

/**
 * A bad field keeps its default, and the others still apply.
 * @param {any} given @returns {{config: Config, faults: string[]}}
 */
export function parseConfig(given) {
  const text = t("text of 1 to 100 characters");
  /** Each field's default, check and allowed values. @type {Record<string, [unknown, (value: any) => unknown, string[]]>} */
  const fields = {
    api: [null, (it) => it === null || parseApi(it), [t("an HTTP address"), "null"]],
    scorer: ["device", (it) => it === "device" || it === "server", ["device", "server"]],
    analytics: [false, isFlag, ["true", "false"]],
    analytics_forwarded: [false, isFlag, ["true", "false"]],
    title: [site.title, isSeries, [text]],
    series: [site.series, isSeries, [text]],
    language: [null, orNull((it) => Boolean(knownLanguage(it))), LANGUAGES],
  };
  /** @type {any} */
  const config = Object.fromEntries(Object.entries(fields).map(([name, [value]]) => [name, value]));
  const faults = isObject(given) ? [] : [t("It must hold a JSON object.")];
  for (const [name, value] of Object.entries(isObject(given) ? given : {})) {
    const [, isSound, allowed = []] = (Object.hasOwn(fields, name) && fields[name]) || [];
    if (isSound?.(value)) config[name] = value;
    else if (!isSound) faults.push(t("There is no field “{name}”.", { name }));
    else faults.push(t("Its {name} must be {choices}.", { name, choices: eitherOf(allowed) }));
  }
  const api = parseApi(config.api);
  return { config: { ...config, api, analytics: config.analytics && api !== null }, faults };
}
