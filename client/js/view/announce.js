// What the page says: the status line, the live region, and notices that stay until dealt with.

/** @import { Action } from "../types.js" */
import { focusGame } from "./board.js";
import { actionButton, byId, draw, element } from "./dom.js";

const ANNOUNCEMENTS_KEPT = 4;

/**
 * Each message is a new node, so the same words twice are read twice.
 * @param {string} text
 * @param {Element} region An open dialog needs its own, since it silences the rest of the page.
 */
export function announce(text, region = byId("announcements")) {
  region.append(element("p", {}, text));
  if (region.children.length > ANNOUNCEMENTS_KEPT) region.firstElementChild?.remove();
}

/** A clue's words get their markers, which teaches them without a legend. @param {string} text */
export const showStatus = (text) =>
  draw(byId("status"), text, () =>
    text.split(/(\d exact|\d misplaced)/).map((part, index) => {
      if (index % 2 === 0) return part;
      const marker = element("span", { class: `marker ${part.slice(2)}` });
      const tray = element("span", { class: "markers" }, marker);
      return element("span", { class: "term" }, tray, part);
    }),
  );

/** @param {string} topic */
export function dismiss(topic) {
  const notice = document.querySelector(`[data-topic="${topic}"]`);
  if (notice?.contains(document.activeElement)) focusGame();
  notice?.remove();
}

/**
 * Replaces any notice on the same topic.
 * @param {string} topic
 * @param {string} text
 * @param {Action[]} actions
 */
export function notify(topic, text, ...actions) {
  dismiss(topic);
  const buttons = actions.map(({ label, run }) =>
    actionButton({
      label,
      run() {
        dismiss(topic);
        run();
      },
    }),
  );
  const close = element("button", { type: "button", class: "close", "aria-label": "Dismiss" });
  close.addEventListener("click", () => dismiss(topic));
  const body = element("div", {}, element("p", {}, text), ...buttons);
  byId("notices").append(element("div", { class: "notice", "data-topic": topic }, body, close));
  announce(text);
}
