// This visit's language and theme, and which controls the host and the link hide.

/** @import { Config, GameEvent, Settings } from "./types.js" */
import { language, loadMessages, t } from "./language.js";
import { visitFields } from "./state/link.js";
import { site } from "./state/site.js";
import { element } from "./view/dom.js";

/** @param {string} name */
const meta = (name) => document.querySelector(`meta[name="${name}"]`);

export const LANGUAGES = meta("languages")?.getAttribute("content")?.split(" ") ?? [];
/** The link's fields that hold for the whole visit. Every address of the page keeps them. */
export const visit = visitFields(location.hash);
export const isEmbedded = visit.get("embed") === "true";
export const allowsHints = visit.get("hints") !== "false";
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** @param {string} hash */
export const withVisit = (hash) =>
  [hash.slice(1), String(visit)].filter(Boolean).join("&").replace(/^./, "#$&");

/** The first tag that has a translation. "de-AT" gives "de". @param {unknown[]} tags */
export const knownLanguage = (...tags) =>
  tags
    .map((tag) => String(tag).toLowerCase().split(/[-_]/)[0] ?? "")
    .find((code) => LANGUAGES.includes(code));

/** @param {Settings} settings @param {Promise<any>} config Awaited only if needed. */
export async function loadLanguage(settings, config) {
  const chosen = knownLanguage(visit.get("language"), settings.language, ...navigator.languages);
  // The game is better played in English than not at all.
  await loadMessages("", chosen ?? knownLanguage((await config)?.language)).catch(() => {});
  document.documentElement.lang = language;
}

/** @param {Settings} settings */
export function showTheme(settings) {
  const chosen = [visit.get("theme"), settings.theme].find((it) => it === "light" || it === "dark");
  const root = document.documentElement;
  root.dataset.theme = chosen ?? (prefersDark.matches ? "dark" : "light");
  meta("theme-color")?.setAttribute("content", getComputedStyle(root).backgroundColor);
  prefersDark.onchange = () => showTheme(settings);
}

/** Translates markup. Text with `b` or `kbd` in it is one message. @param {Element} node */
function translate(node) {
  for (const name of ["aria-label", "title", "placeholder"]) {
    const text = node.getAttribute(name);
    if (text) node.setAttribute(name, t(text));
  }
  const texts = [...node.childNodes].filter((child) => child instanceof Text && child.data.trim());
  if (texts.length > 0 && node.querySelector(":scope > :is(b, kbd)")) {
    const parts = t(node.innerHTML).split(/(<\w+>.*?)<\/\w+>/);
    node.replaceChildren(
      ...parts.map((part) => {
        const [, tag, text = ""] = /^<(b|kbd)>(.*)/.exec(part) ?? [];
        return tag ? element(/** @type {"b"} */ (tag), {}, text) : part;
      }),
    );
    return;
  }
  for (const text of texts)
    text.nodeValue = String(text.nodeValue).replace(/\S(.*\S)?/, (it) => t(it));
  for (const child of node.children) translate(child);
}

/**
 * Translates new markup, and hides each part of it whose `data-needs` are not all met.
 * @param {Element} root @param {Config} config
 */
export function dress(root, { api, analytics, analytics_forwarded: forwarded }) {
  if (language !== "en") translate(root);
  /** @type {Record<string, unknown>} */
  const met = {
    api,
    analytics,
    forwarding: analytics && forwarded,
    "no-analytics": !analytics,
    hints: allowsHints,
    "whole-page": !isEmbedded,
  };
  for (const node of root.querySelectorAll("[data-needs]")) {
    const needs = node.getAttribute("data-needs")?.split(" ");
    node.classList.toggle("unmet", !needs?.every((need) => met[need]));
  }
}

/** @param {Config} config */
export function dressPage(config) {
  Object.assign(site, { title: config.title, series: config.series });
  dress(document.body, config);
  document.title = config.title;
  document.querySelector("h1 span")?.replaceChildren(config.title);
  document.body.classList.toggle("embedded", isEmbedded);
}

/** Any parent is told, since the host chooses who may frame the page. @param {GameEvent} event */
export function tellParent(event) {
  if (parent !== window) parent.postMessage({ source: "code-breaker", ...event }, "*");
}
