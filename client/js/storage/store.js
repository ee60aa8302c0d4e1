// The only module that touches localStorage.

/** @import { Store } from "../types.js" */

const PREFIX = "code-breaker:";
const LOCK_PATIENCE_MS = 2000;

/** @returns {Store} */
export function memoryStore() {
  const values = new Map();
  return {
    read: (name) => values.get(name),
    write: (name, value) => Boolean(values.set(name, value)),
    remove: (name) => void values.delete(name),
    names: () => [...values.keys()],
  };
}

/** @template T @param {() => T} action @param {T} otherwise */
function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

/**
 * The version is part of every key, so a page cannot overwrite what a later format keeps.
 * @param {number} version @returns {Store}
 */
export function browserStore(version) {
  const prefix = `${PREFIX}v${version}:`;
  return {
    read(name) {
      const text = attempt(() => localStorage.getItem(prefix + name), null);
      return text === null ? undefined : attempt(() => JSON.parse(text), null);
    },
    write: (name, value) =>
      attempt(() => {
        localStorage.setItem(prefix + name, JSON.stringify(value));
        return true;
      }, false),
    remove: (name) => attempt(() => localStorage.removeItem(prefix + name), undefined),
    names: () =>
      attempt(() => Object.keys(localStorage), [])
        .filter((key) => key.startsWith(prefix))
        .map((key) => key.slice(prefix.length)),
  };
}

/**
 * Runs the work under a lock that all tabs share, or without it if the lock cannot be had: plain
 * HTTP has none, blocked storage refuses it, and a suspended tab may never release it.
 * @template T @param {() => T} work @returns {Promise<T>}
 */
export async function exclusively(work) {
  if (!navigator.locks) return work();
  const waiting = new AbortController();
  setTimeout(() => waiting.abort(), LOCK_PATIENCE_MS);
  return navigator.locks.request(PREFIX, { signal: waiting.signal }, work).catch(work);
}

/** Resolves to whether the browser promises not to clear the site's storage by itself. */
export const askToKeep = async () => navigator.storage?.persist?.().catch(() => false) ?? false;

export const isKept = async () => navigator.storage?.persisted?.().catch(() => false) ?? false;

/** @param {() => void} onChange */
export function watchOtherTabs(onChange) {
  addEventListener("storage", ({ key }) => {
    if (key === null || key.startsWith(PREFIX)) onChange();
  });
  // A page that Back brings out of the browser's cache has missed its events.
  addEventListener("pageshow", ({ persisted }) => persisted && onChange());
}
