// Tapping a colour, holding it, or dragging it onto a peg, by mouse, pen or touch.

/** @import { Draft, Editor } from "../types.js" */
import { EMPTY, fill, place } from "../state/draft.js";
import { closest } from "../view/dom.js";

/** A finger that slips less than this has tapped. */
const DRAG_PIXELS = 28;
/** A drop this far from a peg's centre, at most, lands on it. */
const REACH_PIXELS = 48;
const HOLD_MS = 500;

/** The index of the nearest peg in reach, or -1. @param {Element} slots @param {PointerEvent} at */
function pegNear(slots, { clientX, clientY }) {
  const distances = [...slots.children].map((slot) => {
    const { x, y, width, height } = slot.getBoundingClientRect();
    return Math.hypot(clientX - x - width / 2, clientY - y - height / 2);
  });
  return distances.indexOf(Math.min(REACH_PIXELS, ...distances));
}

/** @param {Element} slots @param {number} target */
function markTarget(slots, target) {
  [...slots.children].forEach((slot, peg) => {
    slot.classList.toggle("target", peg === target);
  });
}

/**
 * @param {PointerEvent} start @param {HTMLElement} button @param {Element} slots
 * @param {Element} layer @param {Editor} editor
 */
function follow(start, button, slots, layer, editor) {
  const colour = Number(button.dataset.pick);
  const ghost = /** @type {HTMLElement} */ (button.firstChild?.cloneNode(true));
  ghost.className = "peg ghost";
  /** The row as it was before holding filled it. @type {Draft | null} */
  let unfilled = null;
  const holding = setTimeout(() => {
    if (ghost.isConnected || editor.marking || !editor.draft.pegs.includes(EMPTY)) return;
    unfilled = editor.draft;
    editor.edit((draft) => fill(draft, colour));
  }, HOLD_MS);
  const listening = new AbortController();
  const { signal } = listening;
  function stop() {
    clearTimeout(holding);
    listening.abort();
    ghost.remove();
    markTarget(slots, -1);
  }
  /**
   * @param {"pointermove" | "pointerup" | "pointercancel"} type
   * @param {(event: PointerEvent) => void} handle
   */
  const on = (type, handle) =>
    addEventListener(type, (event) => event.pointerId === start.pointerId && handle(event), {
      signal,
    });

  on("pointermove", (event) => {
    const { clientX: x, clientY: y } = event;
    if (!ghost.isConnected) {
      if (Math.hypot(x - start.clientX, y - start.clientY) < DRAG_PIXELS) return;
      // The press that filled the row has turned out to be a drag, so the filling is taken back.
      if (unfilled) editor.edit((draft) => unfilled ?? draft);
      layer.append(ghost);
    }
    ghost.style.translate = `${x}px ${y}px`;
    markTarget(slots, pegNear(slots, event));
  });
  on("pointerup", (event) => {
    const peg = ghost.isConnected ? pegNear(slots, event) : null;
    stop();
    if (peg === null && !unfilled) editor.pick(colour);
    else if (peg !== null && peg >= 0) editor.edit((draft) => place(draft, colour, peg));
  });
  on("pointercancel", stop);
  addEventListener("blur", stop, { signal });
  addEventListener("keydown", ({ key }) => key === "Escape" && stop(), { signal });
}

/**
 * A browser sends no click when a finger slips during a tap, so taps are read from pointer events.
 * Clicks count only if no pointer caused them, as with the keyboard and screen readers.
 * @param {HTMLElement} colours @param {Element} slots
 * @param {Element} layer Where the dragged peg is drawn.
 * @param {() => Editor} editor
 */
export function listenToColours(colours, slots, layer, editor) {
  let isFollowed = false;
  colours.addEventListener("pointerdown", (event) => {
    const button = event.button === 0 ? closest(event.target, "[data-pick]") : null;
    isFollowed = button !== null;
    if (button) follow(event, button, slots, layer, editor());
  });
  // Otherwise Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
  colours.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  colours.addEventListener("contextmenu", (event) => isFollowed && event.preventDefault());
  colours.addEventListener("keydown", ({ key }) => {
    if (key === "Enter" || key === " ") isFollowed = false;
  });
  colours.onclick = ({ target }) => {
    const button = closest(target, "[data-pick]");
    if (button && !isFollowed) editor().pick(Number(button.dataset.pick));
    isFollowed = false;
  };
}
