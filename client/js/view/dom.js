/** @template {Element} [T=HTMLElement] @param {string} id */
export const byId = (id) => /** @type {T} */ (/** @type {unknown} */ (document.getElementById(id)));

/**
 * Builds an element. Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** Writing the same text again would cost a new layout. @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {import("../types.js").Action} action */
export function actionButton({ label, run }) {
  const button = element("button", { type: "button", class: "button small" }, label);
  button.addEventListener("click", run);
  return button;
}

/** @template T @param {number} count @param {(index: number) => T} make */
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** @param {number} share From 0 to 1. */
export function bar(share) {
  const node = element("span", { class: "bar", "aria-hidden": "true" });
  node.style.setProperty("--share", String(share));
  return node;
}

/**
 * A list item with a drawing, and words for screen readers.
 * @param {string} words @param {(Node | string)[]} drawing
 */
export const pictured = (words, ...drawing) =>
  element(
    "li",
    {},
    element("span", { class: "unseen" }, words),
    element("div", { "aria-hidden": "true" }, ...drawing),
  );

/**
 * Disables a button. The `disabled` attribute would make it lose the focus.
 * @param {Element} button
 * @param {boolean} busy
 */
export const setBusy = (button, busy) => button.setAttribute("aria-disabled", String(busy));

/** A busy button ignores presses. @param {Record<string, () => unknown>} presses */
export function onPresses(presses) {
  for (const [id, press] of Object.entries(presses)) {
    const button = byId(id);
    button.addEventListener("click", () => button.matches('[aria-disabled="true"]') || press());
  }
}

/** Such keys are left to the browser. @param {KeyboardEvent} event */
export const isShortcut = (event) => event.ctrlKey || event.metaKey || event.altKey;

/** @param {EventTarget | null} target @param {string} selector */
export const closest = (target, selector) =>
  /** @type {HTMLElement | null} */ (target instanceof Element ? target.closest(selector) : null);

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Whether `content` differs from what was last given for this node.
 * @param {Element} node @param {unknown} content
 */
export function hasChanged(node, content) {
  const key = JSON.stringify(content);
  if (drawn.get(node) === key) return false;
  drawn.set(node, key);
  return true;
}

/**
 * Redraws only when `content` differs, which keeps the focus and a screen reader's place.
 * @param {Element} parent @param {unknown} content @param {() => (Node | string)[]} make
 */
export function draw(parent, content, make) {
  if (hasChanged(parent, content)) parent.replaceChildren(...make());
}

/** @param {string} id @param {[string, string][]} facts */
export const showFacts = (id, facts) =>
  draw(byId(id), facts, () =>
    facts.map(([name, value]) =>
      element("div", {}, element("dt", {}, name), element("dd", {}, value)),
    ),
  );
