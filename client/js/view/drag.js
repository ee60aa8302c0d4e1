// Dragging a colour onto a peg. Pointer events serve mouse, pen and touch alike.

/** @import { Session } from "../state/session.js" */
import { place } from "../state/draft.js";
import { byId } from "./dom.js";
import { closest } from "./input.js";
import { unnamedPeg } from "./pegs.js";

/** A finger that slips less than this has tapped. */
const DRAG_DISTANCE = 12;

/** @param {PointerEvent} event */
const slotUnder = (event) =>
  closest(document.elementFromPoint(event.clientX, event.clientY), "[data-peg]");

/** @param {Element | null} target */
function markTarget(target) {
  for (const slot of byId("slots").children) slot.classList.toggle("target", slot === target);
}

/**
 * @param {PointerEvent} start
 * @param {number} colour
 * @param {Session} session
 * @param {() => void} onDrag
 */
function follow(start, colour, session, onDrag) {
  const ghost = unnamedPeg(session.game.mode, colour);
  ghost.classList.add("ghost");
  const listening = new AbortController();
  const { signal } = listening;
  function stop() {
    listening.abort();
    ghost.remove();
    markTarget(null);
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
      if (Math.hypot(x - start.clientX, y - start.clientY) < DRAG_DISTANCE) return;
      byId("floating").append(ghost);
      onDrag();
    }
    ghost.style.translate = `${x}px ${y}px`;
    markTarget(slotUnder(event));
  });
  on("pointerup", (event) => {
    const slot = ghost.isConnected && slotUnder(event);
    stop();
    if (slot) session.edit((draft) => place(draft, colour, Number(slot.dataset.peg)));
  });
  on("pointercancel", stop);
  addEventListener("blur", stop, { signal });
  addEventListener("keydown", ({ key }) => key === "Escape" && stop(), { signal });
}

/** @param {() => Session} session */
export function listenForDrags(session) {
  const colours = byId("colours");
  let dragged = false;
  colours.addEventListener("pointerdown", (event) => {
    const button = closest(event.target, "[data-pick]");
    dragged = false;
    if (!button || event.button !== 0) return;
    follow(event, Number(button.dataset.pick), session(), () => {
      dragged = true;
    });
  });
  // A drag that ends where it began also makes a click. A key's click has no detail.
  colours.addEventListener(
    "click",
    (event) => {
      if (dragged && event.detail > 0) event.stopImmediatePropagation();
      dragged = false;
    },
    { capture: true },
  );
}
