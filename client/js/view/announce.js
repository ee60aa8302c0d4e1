// What the page says: the status line, the live region, and notices that stay until dealt with.

/** @import { Action, Clue } from "../types.js" */
import { t } from "../language.js";
import { focusGame } from "./board.js";
import { actionButton, byId, draw, element } from "./dom.js";
import { marker } from "./pegs.js";
import { clueName, clueTerms } from "./words.js";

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

/**
 * If the text names the clue, a marker is drawn beside each count, to teach what it means.
 * @param {string} text @param {Clue} [clue]
 */
export const showStatus = (text, clue) =>
  draw(byId("status"), text, () => {
    const [before = "", after] = clue ? text.split(clueName(clue)) : [];
    if (!clue || after === undefined) return [text];
    const [exact = "", misplaced = ""] = clueTerms(clue).map((term, at) =>
      element("span", { class: "term" }, marker(at ? "misplaced" : "exact"), term),
    );
    return [before, exact, t(", "), misplaced, after];
  });

/** @param {string} topic */
export function dismiss(topic) {
  const notice = byId("notices").querySelector(`[data-topic="${topic}"]`);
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
  const close = element("button", { type: "button", class: "close", "aria-label": t("Dismiss") });
  close.addEventListener("click", () => dismiss(topic));
  const body = element("div", {}, element("p", {}, text), ...buttons);
  byId("notices").append(element("div", { class: "notice", "data-topic": topic }, body, close));
  announce(text);
}
