// Motion marks what has just happened. The page never waits for it.

/** @import { Game } from "../types.js" */
import { byId, element, times } from "./dom.js";
import { paint } from "./pegs.js";

const CONFETTI = 48;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {string} selector @param {PropertyIndexedKeyframes} frames @param {number} duration */
function animate(selector, frames, duration, stagger = 0) {
  if (reducedMotion.matches) return;
  document.querySelectorAll(selector).forEach((node, index) => {
    node.animate(frames, {
      duration,
      delay: index * stagger,
      easing: "ease-out",
      fill: "backwards",
    });
  });
}

/** @param {number} peg */
export const popPeg = (peg) =>
  animate(`#slots [data-peg="${peg}"] .peg`, { scale: [0.7, 1.08, 1] }, 160);

export const popRow = () => animate("#slots .peg", { scale: [0.7, 1.08, 1] }, 200, 40);

export const shakeRow = () =>
  animate("#slots", { translate: ["0", "-6px", "6px", "-3px", "0"] }, 280);

/** The markers move as one element, since each animated element costs a layer before the paint. */
export const popClue = () =>
  animate("#turns > :last-child .markers", { scale: [0.5, 1.2, 1] }, 240);

export const uncoverCode = () => animate("#code .peg", { rotate: ["y 90deg", "y 0deg"] }, 320, 90);

/** @param {Pick<Game, "mode" | "setup">} game @param {Element} code Where the confetti starts. */
export function celebrate({ mode, setup }, code = byId("code")) {
  if (reducedMotion.matches) return;
  animate(".winning .peg", { translate: ["0 0", "0 -12px", "0 2px", "0 0"] }, 480, 80);
  const { left, top, width } = code.getBoundingClientRect();
  const pieces = times(CONFETTI, (index) => {
    const piece = paint(element("span", { class: "peg" }), mode, (index % setup.colours) + 1);
    const x = left + width / 2;
    const drift = (Math.random() - 0.5) * Math.min(innerWidth, 640);
    const rise = 10 + Math.random() * 90;
    const fall = piece.animate(
      [
        { translate: `${x}px ${top}px`, easing: "ease-out" },
        { translate: `${x + drift * 0.6}px ${top - rise}px`, easing: "ease-in", offset: 0.22 },
        { opacity: 1, offset: 0.8 },
        { translate: `${x + drift}px ${top + innerHeight * 0.7}px`, opacity: 0 },
      ],
      { duration: 1200 + Math.random() * 900 },
    );
    fall.onfinish = () => piece.remove();
    return piece;
  });
  byId("floating").append(...pieces);
}
