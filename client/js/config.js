/** @import { Config } from "./types.js" */

/** @type {Config} */
const NO_API = { api: null, scorer: "device", analytics: false, analytics_forwarded: false };
const TIMEOUT_MS = 8000;

/** @param {unknown} address */
function parseApi(address) {
  if (typeof address !== "string") throw new Error("api must be an address or null");
  const api = new URL(address.replace(/([^/])$/, "$1/"), document.baseURI);
  if (!/^https?:$/.test(api.protocol)) throw new Error("api must be an http or https address");
  return api;
}

/** @param {any} fields @returns {Config} */
function parseConfig(fields) {
  if (fields?.constructor !== Object) throw new Error("it must hold a JSON object");
  const unknown = Object.keys(fields).find((name) => !(name in NO_API));
  if (unknown) throw new Error(`there is no field “${unknown}”`);
  const config = { ...NO_API, ...fields };
  if (!["device", "server"].includes(config.scorer)) {
    throw new Error("scorer must be “device” or “server”");
  }
  for (const name of ["analytics", "analytics_forwarded"]) {
    if (typeof config[name] !== "boolean") throw new Error(`${name} must be true or false`);
  }
  return config.api === null ? NO_API : { ...config, api: parseApi(config.api) };
}

/**
 * Without a sound config.json the page plays on its own.
 * @returns {Promise<{config: Config, fault?: string}>}
 */
export async function loadConfig() {
  const request = new AbortController();
  setTimeout(() => request.abort(), TIMEOUT_MS);
  const { signal } = request;
  const response = await fetch("config.json", { cache: "no-cache", signal }).catch(() => null);
  if (!response?.ok) return { config: NO_API };
  try {
    return { config: parseConfig(await response.json()) };
  } catch (error) {
    return { config: NO_API, fault: /** @type {Error} */ (error).message };
  }
}
