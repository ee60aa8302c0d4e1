// The board: the code under its cover, the turns, the row being filled and the rows to come.

/** @import { CountedTurn, Game, Row } from "../types.js" */
/** @import { Session } from "../state/session.js" */
import { EMPTY } from "../state/draft.js";
import { byId, element, setBusy, setText, times } from "./dom.js";
import { markers, paint, pegRow, unnamedPeg } from "./pegs.js";
import { gameName, guesses, number, pegName, stillFit } from "./words.js";

const board = byId("board");
const rows = byId("rows");
const slots = byId("slots");

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Redraws only when `content` differs, which keeps the focus and a screen reader's place.
 * @param {Element} parent @param {unknown} content @param {() => (Node | string)[]} make
 */
function draw(parent, content, make) {
  const key = JSON.stringify(content);
  if (drawn.get(parent) === key) return;
  drawn.set(parent, key);
  parent.replaceChildren(...make());
}

/** @param {Game} game @param {Row | null} code */
function drawCode({ mode, setup }, code) {
  draw(byId("code"), [mode, setup.pegs, code], () => {
    if (code) return [element("span", { class: "unseen" }, "The code: "), pegRow(mode, code)];
    const covers = times(setup.pegs, () => element("span", { class: "peg cover" }, "?"));
    const attributes = { class: "pegs", role: "img", "aria-label": "The code, hidden" };
    return [element("span", attributes, ...covers)];
  });
}

/** @param {number} index */
const rowNumber = (index) =>
  element(
    "span",
    { class: "row-number" },
    element("span", { class: "unseen" }, "Guess "),
    String(index + 1),
  );

/** @param {CountedTurn | undefined} turn @param {boolean} showRemaining */
function clueCell(turn, showRemaining) {
  const cell = element("span", { class: "clue" });
  if (!turn) return cell;
  cell.append(markers(turn, turn.guess.length));
  if (showRemaining && turn.exact < turn.guess.length) {
    const name = { class: "remaining", role: "img", "aria-label": stillFit(turn.remaining) };
    cell.append(element("span", name, `${number(turn.remaining)} left`));
  }
  return cell;
}

/** @param {Session} session @param {boolean} showRemaining */
function drawTurns({ game, outcome }, showRemaining) {
  const list = byId("turns");
  while (list.children.length > game.guesses.length) list.lastElementChild?.remove();
  game.guesses.forEach((guess, index) => {
    const item = list.children[index] ?? list.appendChild(element("li", { class: "row" }));
    const turn = outcome?.turns[index];
    item.classList.toggle("winning", turn?.exact === guess.length);
    draw(item, [game.mode, guess, turn, showRemaining], () => [
      rowNumber(index),
      pegRow(game.mode, guess),
      clueCell(turn, showRemaining),
    ]);
  });
}

/** @param {Session} session */
function drawDraft({ game, draft, playing, checking }) {
  const { mode, setup } = game;
  const guessNumber = game.guesses.length + 1;
  byId("current").hidden = !playing;
  setText(byId("current-number"), String(guessNumber));
  slots.setAttribute("aria-label", `Guess ${guessNumber} of ${setup.max_guesses}`);
  draw(slots, setup.pegs, () =>
    times(setup.pegs, (peg) =>
      element(
        "button",
        { type: "button", class: "slot", "data-peg": String(peg) },
        unnamedPeg(mode, EMPTY),
      ),
    ),
  );
  slots.querySelectorAll("button").forEach((slot, peg) => {
    const colour = draft.pegs[peg] ?? EMPTY;
    paint(/** @type {HTMLElement} */ (slot.firstChild), mode, colour);
    slot.setAttribute("aria-label", `Peg ${peg + 1}: ${pegName(mode, colour)}`);
    slot.setAttribute("aria-current", String(peg === draft.selected));
    slot.tabIndex = peg === draft.selected ? 0 : -1;
    setBusy(slot, checking);
  });
}

/** @param {Session} session */
function drawRowsToCome({ game, playing }) {
  const { pegs, max_guesses: limit } = game.setup;
  const first = game.guesses.length + Number(playing);
  /** @param {string} kind */
  const holes = (kind) => times(pegs, () => element("span", { class: kind }));
  const list = byId("to-come");
  draw(list, [pegs, limit], () =>
    times(limit, (index) =>
      element(
        "div",
        { class: "row" },
        rowNumber(index),
        element("span", { class: "pegs" }, ...holes("hole")),
        element("span", { class: "markers" }, ...holes("marker none")),
      ),
    ),
  );
  [...list.children].forEach((row, index) => {
    row.toggleAttribute("hidden", index < first);
  });
}

/** @param {Game} game */
function drawColours({ mode, setup }) {
  draw(byId("colours"), [mode, setup.colours], () =>
    times(setup.colours, (index) => {
      const colour = index + 1;
      const attributes = { "data-pick": String(colour), "aria-label": pegName(mode, colour) };
      return element("button", { type: "button", ...attributes }, unnamedPeg(mode, colour));
    }),
  );
}

/** @param {Session} session @param {boolean} showRemaining */
export function drawBoard(session, showRemaining) {
  const { game, outcome, playing } = session;
  const { pegs, max_guesses: limit } = game.setup;
  board.style.setProperty("--pegs", String(pegs));
  board.style.setProperty("--rows", String(limit));
  setText(byId("game-name"), `${gameName(game)}${session.practice ? " (practice)" : ""}`);
  setText(byId("guesses-left"), playing ? `${guesses(limit - game.guesses.length)} left` : "");
  byId("give-up").hidden = !playing;
  // With no pegs left to focus, the keyboard needs another way to scroll the rows.
  rows.tabIndex = playing ? -1 : 0;
  drawCode(game, outcome?.code ?? null);
  drawTurns(session, showRemaining);
  drawDraft(session);
  drawRowsToCome(session);
  drawColours(game);
}

/** Scrolls just far enough that the latest clue and the row being filled both show. */
export function showLatest() {
  const current = byId("current");
  rows.scrollTop = byId("turns").offsetHeight + current.offsetHeight + 8 - rows.clientHeight;
}

/** Container units would do this too, but they restyle every peg at each layout, which is slow. */
export function fitPegsToSpace() {
  new ResizeObserver(() => {
    board.style.setProperty("--width", `${board.clientWidth}px`);
    board.style.setProperty("--height", `${rows.clientHeight}px`);
    showLatest();
  }).observe(rows, { box: "border-box" });
}

export function focusSelectedPeg() {
  const slot = /** @type {HTMLElement | null} */ (slots.querySelector('[aria-current="true"]'));
  slot?.focus({ preventScroll: true });
}

/** For when the element with the focus goes away. */
export function focusGame() {
  if (!byId("current").hidden) focusSelectedPeg();
  else (byId("result").hidden ? rows : byId("result-title")).focus({ preventScroll: true });
}
