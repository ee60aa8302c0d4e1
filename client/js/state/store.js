// The only module that touches localStorage.

/** @import { Store } from "../types.js" */

// The version is part of every key, so this page cannot overwrite what a later format keeps.
const PREFIX = "code-breaker:v1:";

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

/** What the browser refuses to keep is held in memory, so that play goes on. @returns {Store} */
export function browserStore() {
  const unsaved = memoryStore();
  return {
    read(name) {
      const text = attempt(() => localStorage.getItem(PREFIX + name), null);
      const saved = text === null ? undefined : attempt(() => JSON.parse(text), null);
      return unsaved.read(name) ?? saved;
    },
    write(name, value) {
      try {
        localStorage.setItem(PREFIX + name, JSON.stringify(value));
        unsaved.remove(name);
        return true;
      } catch {
        unsaved.write(name, value);
        return false;
      }
    },
    remove(name) {
      unsaved.remove(name);
      attempt(() => localStorage.removeItem(PREFIX + name), undefined);
    },
    names() {
      const keys = attempt(() => Object.keys(localStorage), []);
      const saved = keys.filter((key) => key.startsWith(PREFIX));
      return [...new Set([...saved.map((key) => key.slice(PREFIX.length)), ...unsaved.names()])];
    },
  };
}

/** @param {() => void} onChange */
export function watchOtherTabs(onChange) {
  addEventListener("storage", ({ key }) => {
    if (key === null || key.startsWith(PREFIX)) onChange();
  });
  // A page that Back brings out of the browser's cache has missed its events.
  addEventListener("pageshow", ({ persisted }) => persisted && onChange());
}
