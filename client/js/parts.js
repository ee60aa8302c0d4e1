// The parts of the page that playing does not need. Each is a <template> of links in index.html.

/** @import { App } from "./app.js" */
import { t } from "./language.js";
import { notify } from "./view/announce.js";
import { byId } from "./view/dom.js";
import { dress } from "./visit.js";

/** @type {Map<string, Promise<unknown>>} */
const parts = new Map();

/** @param {EventTarget} target */
const loaded = (target) =>
  new Promise((resolve, reject) => {
    target.addEventListener("load", resolve);
    target.addEventListener("error", reject);
  });

/**
 * The content security policy forbids parsing strings as markup, so XMLHttpRequest parses it.
 * @param {string} url
 */
async function fetchMarkup(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url);
  request.setRequestHeader("Cache-Control", "no-cache");
  request.responseType = "document";
  request.send();
  await loaded(request);
  if (request.status !== 200 || !request.responseXML) throw new Error(`No ${url}.`);
  return request.responseXML;
}

/** @param {Document} page */
const releaseOf = (page) => page.querySelector('[name="release"]')?.getAttribute("content");

/**
 * Adds a part's markup and styles to the page.
 * @param {App} app @param {string} id @param {Promise<void>} messages The translations.
 */
export async function addPart(app, id, messages = Promise.resolve()) {
  const template = /** @type {HTMLTemplateElement} */ (byId(id));
  const links = [...document.importNode(template.content, true).querySelectorAll("link")];
  template.after(...links);
  const sheets = Promise.all(links.filter(({ rel }) => rel === "stylesheet").map(loaded));
  const markup = links.filter(({ rel }) => rel === "markup").map(({ href }) => fetchMarkup(href));
  const [pages] = await Promise.all([Promise.all(markup), sheets, messages]);
  // Some hosts answer for a missing file with index.html.
  if (pages.some(releaseOf)) throw new Error("That is not a part of the page.");
  for (const { body } of pages) {
    dress(document.adoptNode(body), app.config);
    document.body.append(...body.children);
  }
}

/** @param {string} text */
function offerReload(text) {
  notify("later", text, { label: t("Reload"), run: () => location.reload() });
  return null;
}

export const reportFailure = () => offerReload(t("That part of the page did not load."));

/**
 * Loads a part when the player first opens it. If it cannot be had from this page's own release,
 * the player is told, and the result is null.
 * @template T @param {App} app @param {string} id @param {() => Promise<T>} importCode
 */
export async function openPart(app, id, importCode) {
  try {
    if (!parts.has(id) && releaseOf(await fetchMarkup(location.pathname)) !== releaseOf(document)) {
      return offerReload(t("The page has been updated. Reload it to go on; your games are kept."));
    }
    if (!parts.has(id)) parts.set(id, addPart(app, id));
    await parts.get(id);
    return await importCode();
  } catch {
    return reportFailure();
  }
}
