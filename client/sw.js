// Serves the page from a copy that holds every file of one release. index.html names its release by
// a digest of the files that it links to, and only files that match it are stored. Each visit asks
// the host for index.html, and gets the stored copy if anything fails, stalls or does not match.

/** @typedef {Record<string, {headers: [string, string][], text: string}>} Copy By address. */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = worker.registration.scope;
const CACHE = `code-breaker ${HOME}`;
/** The copy is one entry of the cache, so it is replaced all at once. */
const COPY = `${HOME}stored-copy`;
const RELEASE_FILE = /^(css|html|js)\//;
/** A host may edit or omit these, so the release's digest leaves them out. */
const HOST_FILE = /^(config\.json|custom\.css|icons\/icon\.svg|manifest\.webmanifest|languages\/)/;
const LANGUAGE = new URL(worker.location.href).searchParams.get("language") ?? "en";
/** English is in the page's own files. */
const MESSAGES = (LANGUAGE === "en" ? [] : ["", ".later"]).map(
  (part) => `languages/${LANGUAGE}${part}.json`,
);
const PATIENCE_MS = 4000;
const DOWNLOAD_MS = 60_000;

/**
 * The copy that the latest page came from, so that its files come from the same release.
 * @type {Copy | undefined}
 */
let served;

/** @returns {Promise<Copy | undefined>} */
const storedCopy = async () => (await caches.match(COPY, { cacheName: CACHE }))?.json();

/** @param {Response} response */
const fileOf = async (response) => ({
  headers: [...response.headers],
  text: await response.text(),
});

/** @param {string} page */
const nameIn = (page) => /name="release" content="(\w+)"/.exec(page)?.[1];

/** scripts/name_release.py works out the same digest. @param {Copy} copy @param {string[]} paths */
async function nameOf(copy, paths) {
  const text = paths.map((path) => `${path}\n${copy[HOME + path]?.text}\n`).join("");
  const bytes = new TextEncoder().encode(text.replaceAll("\r", ""));
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes), 0, 8);
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Gets the release that the page names, and stores it. @param {Response} page */
async function download(page) {
  const home = await fileOf(page);
  const name = nameIn(home.text);
  // A Wi-Fi login may answer in the page's place.
  if (!name) throw new Error("That is not the page.");
  const links = [...home.text.matchAll(/<link [^>]*href="([^"]+)"/g)].map(([, path = ""]) => path);
  const paths = links.filter((path) => RELEASE_FILE.test(path)).sort();
  const stored = (await storedCopy()) ?? {};
  const isStored = (await nameOf(stored, paths)) === name;
  const stalled = new AbortController();
  const timer = setTimeout(() => stalled.abort(), DOWNLOAD_MS);
  /** @type {Copy} */
  const copy = { [HOME]: home };
  /** @param {string} path */
  async function add(path) {
    let file = isStored && RELEASE_FILE.test(path) ? stored[HOME + path] : undefined;
    if (!file) {
      const response = await fetch(HOME + path, { cache: "no-cache", signal: stalled.signal });
      if (response.status >= 500) throw new Error(`The host failed on ${path}.`);
      if (response.ok) file = await fileOf(response);
    }
    if (file) copy[HOME + path] = file;
  }
  // A language that was stored stays, since a link may have asked for another for one visit.
  const earlier = Object.keys(stored).map((url) => url.slice(HOME.length));
  const hostFiles = ["config.json", ...MESSAGES, ...links, ...earlier].filter((path) =>
    HOST_FILE.test(path),
  );
  await Promise.all([...paths, ...new Set(hostFiles)].map(add)).finally(() => clearTimeout(timer));
  if (!isStored && (await nameOf(copy, paths)) !== name) {
    const fault = "The page's files are not the release that index.html names, so none is stored.";
    console.warn(`${fault} If you have edited them, run scripts/name_release.py.`);
    throw new Error(fault);
  }
  // With no room to store it, the copy still serves this visit.
  await (await caches.open(CACHE)).put(COPY, new Response(JSON.stringify(copy))).catch(() => {});
  return copy;
}

/** @param {Copy | undefined} copy @param {string} url */
function responseFrom(copy, url) {
  const file = copy?.[url];
  if (!file) return undefined;
  const headers = new Headers(file.headers);
  // Without this the browser may reuse a file and never ask here.
  headers.set("Cache-Control", "no-cache");
  return new Response(file.text, { headers });
}

/**
 * Gives a fresh copy, or the host's answer if that is a redirect or a refusal.
 * @param {Request} request
 */
async function askHost(request) {
  const page = await fetch(new Request(request, { cache: "no-cache" }));
  if (page.ok) return download(page);
  return page.status < 500 ? page : undefined;
}

/** @param {FetchEvent} event */
async function openPage(event) {
  const fresh = askHost(event.request).catch(() => undefined);
  // A download that is too slow for this visit goes on, for the next.
  event.waitUntil(fresh);
  /** @type {Promise<undefined>} */
  const tooSlow = new Promise((giveUp) => setTimeout(giveUp, PATIENCE_MS));
  const answer = (await Promise.race([fresh, tooSlow])) ?? (await storedCopy());
  if (answer instanceof Response) return answer;
  served = answer;
  return responseFrom(served, HOME) ?? fetch(event.request);
}

/** Deletes what older workers cached. */
async function takeOver() {
  const cache = await caches.open(CACHE);
  for (const request of await cache.keys()) {
    if (request.url !== COPY) await cache.delete(request);
  }
  await worker.clients.claim();
}

worker.addEventListener("install", (event) => {
  worker.skipWaiting();
  event.waitUntil(fetch(HOME, { cache: "no-cache" }).then(download));
});
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  if (method !== "GET" || !url.startsWith(HOME)) return;
  const path = url.slice(HOME.length).replace(/[?#].*/, "");
  const isHome = ["", "index.html"].includes(path);
  if (isHome && mode === "navigate") {
    event.respondWith(openPage(event));
  } else if (isHome || RELEASE_FILE.test(path) || HOST_FILE.test(path)) {
    const copy = Promise.resolve(served ?? storedCopy());
    const file = copy.then((files) => responseFrom(files, isHome ? HOME : url));
    event.respondWith(file.then((response) => response ?? fetch(event.request)));
  }
});
