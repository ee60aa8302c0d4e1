// Opening and closing dialogs. An open one has an entry in the history, so that Back closes it.

import { byId, closest } from "../view/dom.js";

/** Whether the browser is at the history entry that was added for an open dialog. */
let hasEntry = false;
let isGoingBack = false;

/** @param {string} id @returns {HTMLDialogElement} */
export const dialog = (id) => byId(`${id}-dialog`);

/** @returns {HTMLDialogElement | null} */
const openOne = () => document.querySelector("dialog[open]");

function matchHistory() {
  if (isGoingBack || hasEntry === (openOne() !== null)) return;
  if (hasEntry) {
    isGoingBack = true;
    history.back();
  } else {
    history.replaceState("under a dialog", "");
    history.pushState("dialog", "");
    hasEntry = true;
  }
}

/** Opens a dialog, and closes any other. @param {string} id */
export function openDialog(id) {
  const node = dialog(id);
  node.returnValue = "";
  if (!node.open) {
    openOne()?.close();
    node.showModal();
  }
  node.scrollTop = 0;
  matchHistory();
}

export const closeDialog = () => openOne()?.close();

/** @param {string} id @returns {Promise<void>} */
export const closed = (id) =>
  new Promise((resolve) => {
    const listening = new AbortController();
    // A close event is sent late, so one may come after the dialog has been opened again.
    function onClose() {
      if (dialog(id).open) return;
      listening.abort();
      resolve();
    }
    dialog(id).addEventListener("close", onClose, { signal: listening.signal });
  });

/** Whether the player presses the dialog's button with the value "yes". @param {string} id */
export async function confirmed(id) {
  openDialog(id);
  await closed(id);
  return dialog(id).returnValue === "yes";
}

/** @param {() => void} showAddress The game may have changed since the dialog was opened. */
export function listenToDialogs(showAddress) {
  addEventListener("popstate", ({ state }) => {
    if (!hasEntry) return;
    if (state === "under a dialog") showAddress();
    if (!isGoingBack) closeDialog();
    hasEntry = false;
    isGoingBack = false;
    matchHistory();
  });
  // These listen on the document, so that they serve the dialogs that are loaded later too.
  /** @type {EventTarget | null} */
  let pressed = null;
  document.addEventListener("pointerdown", ({ target }) => {
    pressed = target;
  });
  document.addEventListener("click", ({ target }) => {
    const node = /** @type {HTMLDialogElement | null} */ (closest(target, "dialog"));
    // Selecting text can end on the backdrop, so a press must both start and end there.
    if (target === node && pressed === node) node?.close();
    if (target instanceof HTMLButtonElement && target.value) node?.close(target.value);
  });
  document.addEventListener("close", matchHistory, { capture: true });
}
