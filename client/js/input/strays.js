import { closest } from "../view/dom.js";

const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_PIXELS = 32;

/**
 * Ignores the second half of a double tap if the first half removed or covered its button.
 * Otherwise a double tap on a dialog's button would also press whatever lies under the dialog.
 */
export function ignoreStrayTaps() {
  /** @type {{button: Element, event: MouseEvent} | null} */
  let first = null;
  let isStray = false;
  /** @param {MouseEvent} event */
  function forgetIfOver({ clientX, clientY, timeStamp }) {
    if (!first) return;
    const distance = Math.hypot(clientX - first.event.clientX, clientY - first.event.clientY);
    if (distance > DOUBLE_TAP_PIXELS || timeStamp - first.event.timeStamp > DOUBLE_TAP_MS) {
      first = null;
    }
  }
  /** @param {MouseEvent} event */
  function onPointer(event) {
    if (event.type === "pointerdown") {
      forgetIfOver(event);
      const there = first && document.elementFromPoint(first.event.clientX, first.event.clientY);
      isStray = first !== null && !first.button.contains(there);
    }
    // A click made with the keyboard has a `detail` of 0, and is never stray.
    const isClick = event.type === "click";
    if (isClick && event.detail === 0) return;
    if (isStray) {
      event.preventDefault();
      event.stopPropagation();
    } else if (isClick) {
      const button = closest(event.target, "button") ?? closest(event.target, "dialog");
      first = button && { button, event };
    }
    isStray &&= !isClick;
  }
  addEventListener("pointermove", forgetIfOver);
  for (const type of /** @type {const} */ (["pointerdown", "mousedown", "click"])) {
    addEventListener(type, onPointer, { capture: true });
  }
}
