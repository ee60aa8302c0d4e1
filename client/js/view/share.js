/** @import { Outcome } from "../types.js" */
/** @import { Session } from "../state/session.js" */
import { linkHash } from "../state/link.js";
import { openDialog } from "./dialogs.js";
import { byId } from "./dom.js";
import { markerKinds } from "./pegs.js";
import { counted, gameName, setupName } from "./words.js";

const SIGNS = { exact: "●", misplaced: "○", none: "·" };

/** @type {HTMLTextAreaElement} */
const box = byId("share-text");

/**
 * Clues without their guesses give nothing away.
 * @param {Session} session
 * @param {Outcome} outcome
 */
function shareText({ game, practice }, { status, turns }) {
  const { setup, hints } = game;
  const notes = [
    `${status === "won" ? turns.length : "X"}/${setup.max_guesses}`,
    game.mode === "random" && setupName(setup),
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
    location.origin + location.pathname + linkHash(game),
  ].join("\n");
}

export async function copyResult() {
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

/** @param {Session} session @param {Outcome} outcome */
export async function share(session, outcome) {
  const text = shareText(session, outcome);
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    try {
      return await navigator.share({ text });
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return;
    }
  }
  box.value = text;
  box.rows = text.split("\n").length + 1;
  openDialog("share");
  await copyResult();
}
