/** @import { Game } from "../types.js" */
/** @import { Session } from "../state/session.js" */
import { labels, plural, t } from "../language.js";
import { STANDARD } from "../rules/setup.js";
import { dailyNumber } from "../state/daily.js";
import { hasOwnSetup, linkFields } from "../state/link.js";
import { site } from "../state/site.js";
import { byId } from "../view/dom.js";
import { markerKinds } from "../view/pegs.js";
import { gameName, setupName } from "../view/words.js";
import { openDialog } from "./modal.js";

/**
 * Emoji are all of one width, so the rows line up in any font. The white circle is drawn as an
 * emoji only if U+FE0F follows it.
 */
const SIGNS = { exact: "🟢", misplaced: "🟡", none: "⚪\ufe0f" };
/** These fields are the defaults, so a shared link can leave them out. */
const IMPLIED = [
  "mode=daily",
  "mode=random",
  ...Object.entries(STANDARD).map((it) => it.join("=")),
];

/** @type {HTMLTextAreaElement} */
const box = byId("share-text");

/**
 * The page's address for sharing, without the sharer's language, theme or embedding.
 * @param {string} hash
 */
export const pageLink = (hash) =>
  location.origin + location.pathname.replace(/index\.html$/, "") + hash;

/**
 * The daily's number, or 0 for another game and for a daily from before number 1.
 * @param {Game} game
 */
const numberOf = ({ date }) => (date ? Math.max(0, dailyNumber(date)) : 0);

/** @param {Game} game */
function shortLink(game) {
  const fields = linkFields(game).filter((field) => !IMPLIED.includes(field));
  if (numberOf(game)) fields.splice(-1, 1, `daily=${numberOf(game)}`);
  return pageLink(`#${fields.join("&")}`);
}

/**
 * The result to share. It has the clues but not the guesses, so it spoils nothing.
 * @param {Session} session
 */
function resultText({ game, practice, outcome: { status, turns } }) {
  const { setup, hints } = game;
  const notes = [
    `${status === "won" ? turns.length : "X"}/${setup.max_guesses}`,
    hasOwnSetup(game.mode) && setupName(setup),
    setup.hard && t("hard mode"),
    status === "gave_up" && t("gave up"),
    hints > 0 && plural("{count} hint", "{count} hints", hints),
    practice && t("practice"),
  ];
  return [
    `${site.title}: ${numberOf(game) ? t("Daily #{number}", { number: numberOf(game) }) : gameName(game)}`,
    labels(...notes),
    ...turns.map((turn) =>
      markerKinds(turn, setup.pegs)
        .map((kind) => SIGNS[kind])
        .join(""),
    ),
    shortLink(game),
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
    ? t("Copied. Paste it anywhere.")
    : t("This browser would not copy it. Select the text and copy it yourself.");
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
  box.style.height = "0";
  box.style.height = `${box.scrollHeight + 2}px`;
  await copy();
}

/** @param {Session} session */
export const shareResult = (session) => share(resultText(session));

/** @param {Game} game */
export const shareChallenge = (game) =>
  share(`${site.title}: ${t("I picked a code for you. Can you crack it?")}\n${shortLink(game)}`);

export const listenToShare = () => byId("copy").addEventListener("click", copy);
