// What puzzles and Solve my board share. Each is a screen that stands in the game's place.

import { closeDialog } from "../dialogs/modal.js";
/** @import { App } from "../app.js" */
/** @import { RowEditor } from "../input/editor.js" */
/** @import { Screen, Setup } from "../types.js" */
import { announce, dismiss } from "../view/announce.js";
import { focusGame } from "../view/board.js";
import { byId, closest, isShortcut } from "../view/dom.js";
import { gameName } from "../view/words.js";
import { withVisit } from "../visit.js";

/** @param {App} app @param {string} name @param {Screen} screen */
export function showScreen(app, name, screen) {
  for (const topic of ["daily", "server", "link"]) dismiss(topic);
  app.session.cancelHint();
  app.screen = screen;
  document.body.dataset.mode = `screen-${name}`;
  app.showAddress();
}

/**
 * Shows the game again, updated for other tabs' moves and for a change of date.
 * @param {App} app
 */
export function closeScreen(app) {
  dismiss("link");
  app.screen = null;
  document.body.dataset.mode = app.session.game.mode;
  app.showAddress();
  app.refresh();
  app.followDate(true);
  announce(`${gameName(app.session.game)}.`);
  focusGame();
}

/**
 * Opens a link from a dialog, as a new entry in the history, so that Back leads out of it again.
 * @param {string} link
 */
export function leaveDialogFor(link) {
  // Closing a dialog steps back in the history, so the link is followed only after that step.
  addEventListener("popstate", () => location.assign(withVisit(link)), { once: true });
  closeDialog();
}

/** The stylesheet works out its sizes from these. @param {HTMLElement} screen @param {Setup} setup */
export function fitScreen(screen, { pegs, colours }) {
  screen.style.setProperty("--pegs", String(pegs));
  screen.style.setProperty("--colours", String(colours));
}

/**
 * Calls `fallBack` if the element that had the focus is gone or hidden.
 * @param {() => void} fallBack
 */
export function keepFocus(fallBack) {
  const focused = document.activeElement;
  if (!focused || focused === document.body || focused.getClientRects().length === 0) fallBack();
}

/**
 * Puts the screen into the page, and gives it the keys while it is shown.
 * @param {App} app @param {string} name Its elements are NAME-screen and NAME-leave.
 * @param {object} keys
 * @param {() => RowEditor | null} keys.editor The row that can be filled just now.
 * @param {() => void} keys.submit What Enter does, away from the buttons.
 * @param {Record<string, () => void>} [keys.others] By `key`, in lower case.
 */
export function addScreen(app, name, { editor, submit, others = {} }) {
  byId("notices").after(byId(`${name}-screen`));
  byId(`${name}-leave`).addEventListener("click", () => closeScreen(app));
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    const isShown = document.body.dataset.mode === `screen-${name}`;
    if (!isShown || document.querySelector("dialog[open]")) return;
    if (isShortcut(event) || event.defaultPrevented) return;
    if (closest(target, "select")) return;
    const isInRow = closest(target, ".slot, .notes") !== null;
    if (key.length === 1 && !isInRow && !app.saves.settings().number_keys) return;
    const isSubmit = key === "Enter" && !closest(target, "button:not(.slot), a");
    const act = isSubmit ? submit : others[key.toLowerCase()];
    if (act) {
      event.preventDefault();
      if (!event.repeat) act();
    } else if (!key.startsWith("Arrow") || closest(target, ".slot")) editor()?.takeKey(event);
  });
}
