// Which rows of the board are in view.

import { byId } from "./dom.js";

const board = byId("board");
const rows = byId("rows");

/** False while the player has scrolled up to an earlier guess. */
let isAtLatest = true;

function latestTop() {
  const turns = byId("turns");
  if (!byId("current").hidden) {
    return turns.offsetHeight + byId("current").offsetHeight + 8 - rows.clientHeight;
  }
  const { offsetTop = 0 } = /** @type {HTMLElement | null} */ (turns.lastElementChild) ?? {};
  return Math.min(offsetTop, rows.scrollHeight - rows.clientHeight);
}

/** Scrolls just far enough that the latest clue shows, with the row being filled or the ending. */
export function showLatest() {
  isAtLatest = true;
  rows.scrollTop = latestTop();
}

/** @param {number} turn */
export function showTurn(turn) {
  const { offsetTop = 0 } = /** @type {HTMLElement} */ (byId("turns").children[turn]) ?? {};
  isAtLatest = false;
  rows.scrollTop = Math.min(offsetTop, latestTop());
}

/** Sizes the pegs by script, since container units restyle every peg at each layout. */
export function fitPegsToSpace() {
  rows.addEventListener("scroll", () => {
    isAtLatest = rows.scrollTop >= latestTop() - 8;
  });
  new ResizeObserver(() => {
    board.style.setProperty("--width", `${board.clientWidth}px`);
    board.style.setProperty("--height", `${rows.clientHeight}px`);
    if (isAtLatest) showLatest();
  }).observe(rows, { box: "border-box" });
}
