// What the page says: the status line, the live region, and notices that stay until dealt with.

/** @import { Action } from "../types.js" */
import { actionButton, byId, element } from "./dom.js";

const ANNOUNCEMENTS_KEPT = 4;

/** Each message is a new node, so the same words twice are read twice. @param {string} text */
export function announce(text) {
  const region = byId("announcements");
  region.append(element("p", {}, text));
  if (region.children.length > ANNOUNCEMENTS_KEPT) region.firstElementChild?.remove();
}

/** @param {string} text */
export function showStatus(text) {
  byId("status").textContent = text;
}

/** @param {string} topic */
export function dismiss(topic) {
  document.querySelector(`[data-topic="${topic}"]`)?.remove();
}

/** Replaces any notice on the same topic. @param {string} topic @param {string} text @param {Action[]} actions */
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
