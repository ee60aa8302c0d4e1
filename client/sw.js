// The network comes first, so a release is never pinned. The stored copy is for when it fails,
// and is replaced all at once, so it always holds the files of one release.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const HOME = worker.registration.scope;
const CACHE = `code-breaker ${HOME}`;
const PAGE_FILE = /^(css\/|js\/|icons\/|config\.json$|manifest\.webmanifest$)/;
const PATIENCE_MS = 4000;

/** Pages that were opened from the stored copy, and must get all their files from it. */
const offlinePages = new Set();

/** @param {string} url */
const stored = (url) => caches.match(url, { cacheName: CACHE, ignoreVary: true });

/**
 * Without this header the browser may reuse a file and never ask here.
 * @param {Response} response
 */
function alwaysChecked(response) {
  if (!response.ok) return response;
  const headers = new Headers(response.headers);
  headers.set("Cache-Control", "no-cache");
  return new Response(response.body, { status: response.status, headers });
}

/**
 * @param {Request} request
 * @returns {Promise<Response | undefined>} Undefined if the host is down.
 */
const fromHost = (request) =>
  fetch(new Request(request, { cache: "no-cache" })).then(
    (response) => (response.status < 500 ? response : undefined),
    () => undefined,
  );

/** @param {FetchEvent} event */
async function openPage({ request, resultingClientId }) {
  const copy = await stored(HOME);
  if (!copy) return fetch(request);
  const tooSlow = new Promise((giveUp) => setTimeout(giveUp, PATIENCE_MS));
  const response = await Promise.race([fromHost(request), tooSlow]);
  if (response) return response;
  offlinePages.add(resultingClientId);
  return copy;
}

/** @param {FetchEvent} event */
async function openFile({ request, clientId }) {
  const response =
    (offlinePages.has(clientId) ? await stored(request.url) : await fromHost(request)) ??
    (await stored(request.url)) ??
    (await fetch(request));
  return alwaysChecked(response);
}

/** @param {string[]} files Those that a page has just loaded, so the browser has them at hand. */
async function store(files) {
  const cache = await caches.open(CACHE);
  const config = new URL("config.json", HOME).href;
  const hasConfig = (await fetch(config, { cache: "force-cache" })).ok;
  const urls = [HOME, ...files, ...(hasConfig ? [config] : [])];
  // The page itself may have been opened by another address, such as index.html.
  await cache.addAll(
    urls.map((url) => new Request(url, { cache: url === HOME ? "no-cache" : "force-cache" })),
  );
  for (const request of await cache.keys()) {
    if (!urls.includes(request.url)) await cache.delete(request);
  }
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("message", (event) => {
  const page = /** @type {Client} */ (event.source);
  if (!offlinePages.has(page.id)) event.waitUntil(store(event.data));
});

worker.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  if (method !== "GET" || !url.startsWith(HOME)) return;
  const path = url.slice(HOME.length).replace(/[?#].*/, "");
  if (mode === "navigate" && ["", "index.html"].includes(path)) event.respondWith(openPage(event));
  else if (PAGE_FILE.test(path)) event.respondWith(openFile(event));
});
