// The board: the code under its cover, the turns, the row being filled and the rows to come.

/** @import { CountedTurn, Game, Row } from "../types.js" */
/** @import { Session } from "../state/session.js" */
import { plural, t } from "../language.js";
import { byId, draw, element, setBusy, setText, times } from "./dom.js";
import { coveredRow, drawColours, drawSlots, markers, pegRow, rowNumber } from "./pegs.js";
import { gameName, guessesLeft, stillFit } from "./words.js";

const board = byId("board");
const rows = byId("rows");
const slots = byId("slots");

/** @param {Game} game @param {Row | null} code */
function drawCode({ mode, setup }, code) {
  draw(byId("code"), [mode, setup.pegs, code], () => {
    if (code) return [element("span", { class: "unseen" }, t("The code:")), pegRow(mode, code)];
    return [coveredRow(setup.pegs, { role: "img", "aria-label": t("The code, hidden") })];
  });
}

/**
 * During play the number is a button, so that a screen reader can copy the guess into the row.
 * @param {number} index @param {boolean} playing
 */
function turnNumber(index, playing) {
  if (!playing) return rowNumber(index);
  const number = String(index + 1);
  // It is no stop for Tab, since the arrow keys do the same.
  const attributes = { type: "button", class: "row-number", tabindex: "-1" };
  return element(
    "button",
    { ...attributes, "aria-label": t("Guess {number}: start from it", { number }) },
    number,
  );
}

/** @param {CountedTurn} turn @param {boolean} showRemaining */
function clueCell(turn, showRemaining) {
  const cell = element("span", { class: "clue" }, markers(turn, turn.guess.length));
  if (showRemaining && turn.exact < turn.guess.length) {
    const name = { class: "remaining", role: "img", "aria-label": stillFit(turn.remaining) };
    cell.append(element("span", name, plural("{count} left", "{count} left", turn.remaining)));
  }
  return cell;
}

/** @param {Session} session @param {boolean} showRemaining */
function drawTurns({ game, outcome, playing, marks, objection }, showRemaining) {
  const list = byId("turns");
  list.classList.toggle("reusable", playing);
  const shownMarks = playing ? marks : {};
  while (list.children.length > outcome.turns.length) list.lastElementChild?.remove();
  outcome.turns.forEach((turn, index) => {
    const item =
      list.children[index] ??
      list.appendChild(element("li", { class: "row", "data-turn": `${index}` }));
    item.classList.toggle("winning", turn.exact === turn.guess.length);
    item.classList.toggle(
      "broken",
      objection !== null && "turn" in objection && objection.turn === index,
    );
    draw(item, [game.mode, turn, showRemaining, playing, shownMarks], () => [
      turnNumber(index, playing),
      pegRow(game.mode, turn.guess, shownMarks),
      clueCell(turn, showRemaining),
    ]);
  });
}

/** @param {Session} session */
function drawDraft({ game, draft, playing, checking }) {
  const guessNumber = game.guesses.length + 1;
  byId("current").hidden = !playing;
  setText(byId("current-number"), String(guessNumber));
  slots.setAttribute(
    "aria-label",
    t("Guess {number} of {limit}", { number: guessNumber, limit: game.setup.max_guesses }),
  );
  drawSlots(slots, game.mode, draft);
  for (const slot of slots.children) setBusy(slot, checking);
}

/** @param {Session} session */
function drawRowsToCome({ game, playing }) {
  const limit = game.setup.max_guesses;
  const first = game.guesses.length + Number(playing);
  const list = byId("to-come");
  draw(list, limit, () =>
    times(limit, (index) =>
      element(
        "div",
        { class: "row" },
        element("span", { class: "row-number" }, String(index + 1)),
        element("span", { class: "holes" }),
        element("span", { class: "holes for-markers" }),
      ),
    ),
  );
  [...list.children].forEach((row, index) => {
    row.toggleAttribute("hidden", index < first);
  });
}

/** @param {Session} session @param {boolean} showRemaining */
export function drawBoard(session, showRemaining) {
  const { game, outcome, playing } = session;
  const { pegs, max_guesses: limit } = game.setup;
  board.style.setProperty("--pegs", String(pegs));
  board.style.setProperty("--rows", String(limit));
  const name = gameName(game);
  setText(byId("game-name"), session.practice ? t("{name} (practice)", { name }) : name);
  setText(byId("guesses-left"), playing ? guessesLeft(limit - game.guesses.length) : "");
  byId("hard-tag").hidden = !game.setup.hard;
  byId("give-up").hidden = !playing;
  // With no pegs left to focus, the keyboard needs another way to scroll the rows.
  rows.tabIndex = playing ? -1 : 0;
  drawCode(game, outcome.code);
  drawTurns(session, showRemaining);
  drawDraft(session);
  drawRowsToCome(session);
  drawColours(byId("colours"), game.mode, game.setup.colours, session.marks);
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

/**
 * Redraws, and then moves the focus if its element has gone or another peg is selected.
 * @param {() => void} redraw
 */
export function keepingFocus(redraw) {
  const focused = document.activeElement;
  redraw();
  if (!focused) return;
  const isGone = !focused.isConnected || focused.closest("[hidden]");
  if (isGone || (slots.contains(focused) && focused.getAttribute("aria-current") !== "true")) {
    focusGame();
  }
}
