// Keys, turned into edits of the row, marks and guesses.

/** @import { Draft, Editor, Row } from "../types.js" */
/** @import { Session } from "../state/session.js" */
import { clear, erase, fill, recall, select } from "../state/draft.js";
import { focusSelectedPeg } from "../view/board.js";
import { closest, isShortcut } from "../view/dom.js";

/**
 * On some layouts, such as French, the digit keys give digits only with Shift.
 * @param {KeyboardEvent} event
 */
function digitOf({ key, code }) {
  const digit = /^\d$/.test(key) ? key : /^Digit(\d)$/.exec(code)?.[1];
  return digit ? Number(digit) : null;
}

/**
 * @param {string} key @param {readonly Row[]} guesses
 * @returns {((draft: Draft) => Draft) | undefined}
 */
function editFor(key, guesses) {
  if (key === "ArrowLeft") return (draft) => select(draft, draft.selected - 1);
  if (key === "ArrowRight") return (draft) => select(draft, draft.selected + 1);
  if (key === "ArrowUp") return (draft) => recall(draft, guesses, -1);
  if (key === "ArrowDown") return (draft) => recall(draft, guesses, 1);
  if (key === "Backspace") return erase;
  return key === "Delete" ? clear : undefined;
}

/**
 * What a key does to a row. A number that is held, or pressed with Shift, fills the empty pegs.
 * @param {KeyboardEvent} event @param {Editor} editor @param {number} colours
 * @param {readonly Row[]} guesses
 */
export function rowActionFor(event, editor, colours, guesses = []) {
  const digit = digitOf(event);
  if (digit === null) {
    const change = editFor(event.key, guesses);
    return change && (() => editor.edit(change));
  }
  // The key 0 stands for colour 10, where there is one.
  const colour = digit === 0 && colours === 10 ? 10 : digit;
  const isFill = event.repeat || (event.shiftKey && event.key !== String(digit));
  const canFill = colour >= 1 && colour <= colours && !editor.marking;
  if (isFill && canFill) return () => editor.edit((draft) => fill(draft, colour));
  return () => event.repeat || editor.pick(colour);
}

/** @param {KeyboardEvent} event @param {Session} session */
function actionFor(event, session) {
  const isMarkKey = event.key.toLowerCase() === "m" || (event.key === "Escape" && session.marking);
  if (isMarkKey) return () => session.toggleMarking();
  return rowActionFor(event, session, session.game.setup.colours, session.game.guesses);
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

    const isCovered =
      document.body.matches('[data-mode^="screen"]') || document.querySelector("dialog[open]");
    if (isShortcut(event) || event.defaultPrevented || isCovered) return;

    const isInRow = closest(target, "#slots") !== null;
    if (key === "Enter") {
      if (!isInRow && target !== clicked && closest(target, "button, a")) return;
      event.preventDefault();
      session().guess();
      return;
    }
    const act = actionFor(event, session());
    if (!act || !session().playing) return;
    if (key.length === 1 && !isInRow && !numberKeysEverywhere()) return;
    event.preventDefault();
    act();
    focusSelectedPeg();
  });
}
