/** @import { Game } from "../types.js" */
/** @import { Session } from "../state/session.js" */
import { hasOwnSetup, linkHash } from "../state/link.js";
import { byId } from "../view/dom.js";
import { markerKinds } from "../view/pegs.js";
import { counted, gameName, setupName } from "../view/words.js";
import { openDialog } from "./modal.js";

const SIGNS = { exact: "●", misplaced: "○", none: "·" };

/** @type {HTMLTextAreaElement} */
const box = byId("share-text");

/** @param {Game} game */
const linkTo = (game, isChallenge = false) =>
  location.origin + location.pathname + linkHash(game, isChallenge);

/** Clues without their guesses give nothing away. @param {Session} session */
function resultText({ game, practice, outcome: { status, turns } }) {
  const { setup, hints } = game;
  const notes = [
    `${status === "won" ? turns.length : "X"}/${setup.max_guesses}`,
    hasOwnSetup(game.mode) && setupName(setup),
    setup.hard && "hard mode",
    status === "gave_up" && "gave up",
    hints > 0 && counted(hints, "hint"),
    practice && "practice",
  ];
  return [
    `Code Breaker: ${gameName(game)}`,
    notes.filter(Boolean).join(", "),
    ...turns.map((turn) =>
      markerKinds(turn, setup.pegs)
        .map((kind) => SIGNS[kind])
        .join(" "),
    ),
    linkTo(game),
  ].join("\n");
}

async function copy() {
  byId("share-status").textContent = "";
  let copied = true;
  try {
    await navigator.clipboard.writeText(box.value);
  } catch {
    // Plain HTTP has no clipboard API.
    box.select();
    copied = document.execCommand("copy");
  }
  byId("share-status").textContent = copied
    ? "Copied. Paste it anywhere."
    : "This browser would not copy it. Select the text and copy it yourself.";
}

/** @param {string} text */
export async function share(text) {
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    try {
      return await navigator.share({ text });
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return;
    }
  }
  box.value = text;
  openDialog("share");
  box.rows = 1;
  while (box.scrollHeight > box.clientHeight) box.rows++;
  await copy();
}

/** @param {Session} session */
export const shareResult = (session) => share(resultText(session));

/** @param {Game} game */
export const shareChallenge = (game) =>
  share(`Code Breaker: I picked a code for you. Can you crack it?\n${linkTo(game, true)}`);

export const listenToShare = () => byId("copy").addEventListener("click", copy);
