// Keeps the page's files current, has them stored for offline play, and says so if the page cannot
// start. It imports nothing, so it runs even when a cache has mixed the modules of two releases.

let hasFailed = false;
const started = new Promise((resolve) => addEventListener("started", resolve));

async function storeForOffline() {
  await started;
  // The worker stores the language that its address names.
  const address = `sw.js?language=${document.documentElement.lang}`;
  // The content security policy accepts a worker's address only as a Trusted Type.
  const policy = Reflect.get(window, "trustedTypes")?.createPolicy("service-worker", {
    createScriptURL: () => address,
  });
  await navigator.serviceWorker.register(policy?.createScriptURL("") ?? address);
}

/** A reload checks only the HTML, and a static host may have let the browser keep the rest. */
async function reloadIfStale() {
  /** @param {string} file */
  async function hasChanged(file) {
    const kept = await (await fetch(file, { cache: "force-cache" })).text();
    const current = await fetch(file, { cache: "no-cache" });
    return current.ok && kept !== (await current.text());
  }
  const parts = [...document.querySelectorAll("template")].map(({ content }) => content);
  const links = [document, ...parts].flatMap((part) => [...part.querySelectorAll("link")]);
  const files = new Set(links.map((link) => link.getAttribute("href") ?? ""));
  const changes = await Promise.all([...files].map(hasChanged));
  if (changes.includes(true)) location.reload();
}

async function keepCurrent() {
  const [visit] = performance.getEntriesByType("navigation");
  const isReload = visit && Reflect.get(visit, "type") === "reload";
  if ((isReload || hasFailed) && !navigator.serviceWorker?.controller) await reloadIfStale();
  if (navigator.serviceWorker) await storeForOffline();
}

/** @param {Event} event */
function onError(event) {
  const notice = document.getElementById("not-started");
  if (!notice || !(event instanceof ErrorEvent || event.target instanceof HTMLScriptElement))
    return;
  hasFailed = true;
  notice.className = "now";
  document.getElementById("game-name")?.replaceChildren();
}

addEventListener("error", onError, { capture: true });
// The game works without offline storage, so a failure here shows no message.
addEventListener("load", () => keepCurrent().catch(() => {}));

export {};
