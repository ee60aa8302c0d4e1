// The parts of the page that playing does not need. Each is a <template> of links in index.html.

/** @import { App } from "./app.js" */
/** @import { Buttons } from "./dialogs/buttons.js" */
import { notify } from "./view/announce.js";
import { showWhatHostOffers } from "./view/controls.js";
import { byId } from "./view/dom.js";

/** @type {Map<string, Promise<unknown>>} */
const parts = new Map();
/** @type {Promise<Buttons | null> | undefined} */
let dialogs;

/** @param {EventTarget} target */
const loaded = (target) =>
  new Promise((resolve, reject) => {
    target.addEventListener("load", resolve);
    target.addEventListener("error", reject);
  });

/** The page's policy forbids markup from strings, so the browser parses it. @param {string} url */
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

/** Adds a part's markup and styles to the page. @param {App} app @param {string} id */
async function addPart(app, id) {
  const template = /** @type {HTMLTemplateElement} */ (byId(id));
  const links = [...document.importNode(template.content, true).querySelectorAll("link")];
  template.after(...links);
  const sheets = Promise.all(links.filter(({ rel }) => rel === "stylesheet").map(loaded));
  const markup = links.filter(({ rel }) => rel === "markup").map(({ href }) => fetchMarkup(href));
  const [pages] = await Promise.all([Promise.all(markup), sheets]);
  // Some hosts answer for a missing file with index.html.
  if (pages.some(releaseOf)) throw new Error("That is not a part of the page.");
  for (const page of pages) document.body.append(...page.body.children);
  showWhatHostOffers(app.config);
}

/** @param {string} text */
function offerReload(text) {
  notify("later", text, { label: "Reload", run: () => location.reload() });
  return null;
}

const reportFailure = () => offerReload("That part of the page did not load.");

/**
 * Loads a part when the player first opens it. If it cannot be had from this page's own release,
 * the player is told, and the result is null.
 * @template T @param {App} app @param {string} id @param {() => Promise<T>} importCode
 */
export async function openPart(app, id, importCode) {
  try {
    if (!parts.has(id) && releaseOf(await fetchMarkup(location.pathname)) !== releaseOf(document)) {
      return offerReload("The page has been updated. Reload it to go on; your games are kept.");
    }
    if (!parts.has(id)) parts.set(id, addPart(app, id));
    await Promise.all([parts.get(id), dialogs]);
    return await importCode();
  } catch {
    return reportFailure();
  }
}

/** The dialogs are fetched at once, since the network may be gone later. @param {App} app */
export function loadDialogs(app) {
  dialogs ??= addPart(app, "later")
    .then(() => import("./dialogs/buttons.js"))
    .then(({ dialogButtons }) => dialogButtons(app))
    .catch(() => null);
}

/** @param {App} app @param {keyof Buttons} id */
export async function openDialogFor(app, id) {
  const { session } = app;
  loadDialogs(app);
  const buttons = (await dialogs) ?? reportFailure();
  if (session === app.session) buttons?.[id](session);
}
