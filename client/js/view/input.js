// Taps and keys, turned into edits of the row and guesses.

/** @import { Session } from "../state/session.js" */
import { clear, erase, place, select, tap } from "../state/draft.js";
import { focusSelectedPeg } from "./board.js";
import { byId } from "./dom.js";

/** @param {EventTarget | null} target @param {string} selector */
export const closest = (target, selector) =>
  /** @type {HTMLElement | null} */ (target instanceof Element ? target.closest(selector) : null);

/** @param {() => Session} session */
export function listenForTaps(session) {
  byId("colours").addEventListener("click", ({ target }) => {
    const button = closest(target, "[data-pick]");
    if (button) session().edit((draft) => place(draft, Number(button.dataset.pick)));
  });
  byId("slots").addEventListener("click", ({ target }) => {
    const slot = closest(target, "[data-peg]");
    if (slot) session().edit((draft) => tap(draft, Number(slot.dataset.peg)));
  });
  byId("erase").addEventListener("click", () => session().edit(erase));
  byId("guess").addEventListener("click", () => session().guess());
}

/**
 * @param {KeyboardEvent} event
 * @param {number} colours
 * @returns {Parameters<Session["edit"]>[0] | undefined}
 */
function editFor({ key, code }, colours) {
  // On some layouts, such as French, the digit keys give digits only with Shift.
  const colour = Number(/^\d$/.test(key) ? key : /^Digit(\d)$/.exec(code)?.[1]);
  if (colour >= 1 && colour <= colours) return (draft) => place(draft, colour);
  if (key === "ArrowLeft") return (draft) => select(draft, draft.selected - 1);
  if (key === "ArrowRight") return (draft) => select(draft, draft.selected + 1);
  if (key === "Backspace") return erase;
  return key === "Delete" ? clear : undefined;
}

/** @param {() => Session} session @param {() => boolean} numberKeysEverywhere */
export function listenForKeys(session, numberKeysEverywhere) {
  // A click leaves the focus on a button. Enter then means Guess, not that button again.
  /** @type {Element | null} */
  let clicked = null;
  addEventListener("pointerdown", ({ target }) => {
    if (!closest(target, "dialog")) clicked = closest(target, "button");
  });

  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (key === "Tab") clicked = null;
    // A held Enter must not go on to press whatever gets the focus next.
    if (key === "Enter" && event.repeat) return event.preventDefault();
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (isShortcut || document.querySelector("dialog[open]")) return;

    const isInRow = closest(target, "#slots") !== null;
    if (key === "Enter") {
      if (!isInRow && target !== clicked && closest(target, "button, a")) return;
      event.preventDefault();
      session().guess();
      return;
    }
    const edit = editFor(event, session().game.setup.colours);
    if (!edit || !session().playing) return;
    if (key.length === 1 && !isInRow && !numberKeysEverywhere()) return;
    event.preventDefault();
    session().edit(edit);
    focusSelectedPeg();
  });
}
