import { byId } from "./dom.js";

/** @param {string} id @returns {HTMLDialogElement} */
export const dialog = (id) => byId(`${id}-dialog`);

/** @param {string} id */
export function openDialog(id) {
  const node = dialog(id);
  node.returnValue = "";
  if (!node.open) node.showModal();
  node.scrollTop = 0;
}

/**
 * Resolves to whether the player pressed the dialog's button with the value "yes".
 * @param {string} id
 */
export function confirmed(id) {
  openDialog(id);
  /** @type {Promise<boolean>} */
  const answer = new Promise((resolve) => {
    const onClose = () => resolve(dialog(id).returnValue === "yes");
    dialog(id).addEventListener("close", onClose, { once: true });
  });
  return answer;
}

export function listenToDialogs() {
  for (const node of document.querySelectorAll("dialog")) {
    // Selecting text can end on the backdrop, so a press must both start and end there.
    let pressedOutside = false;
    node.addEventListener("pointerdown", ({ target }) => {
      pressedOutside = target === node;
    });
    node.addEventListener("click", ({ target }) => {
      if (target === node && pressedOutside) node.close();
      if (target instanceof HTMLButtonElement && target.value) node.close(target.value);
    });
  }
}
