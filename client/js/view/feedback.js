// How the page answers each thing that happens in a session: in words, and with a little motion.

/** @import { SessionEvent } from "../types.js" */
/** @import * as Motion from "./motion.js" */
/** @import { Session } from "../state/session.js" */
import { sentences, t } from "../language.js";
import { isBlank } from "../state/draft.js";
import { announce, dismiss, showStatus } from "./announce.js";
import { byId } from "./dom.js";
import { showTurn } from "./scroll.js";
import * as words from "./words.js";

/** Undefined until comforts.js has loaded. @type {typeof Motion | undefined} */
let motion;

/** @param {typeof Motion} loaded */
export function useMotion(loaded) {
  motion = loaded;
}

/** What the status line says when nothing has just happened. @param {Session} session */
function standing({ game, outcome, draft, checking, thinking, marking, objection }) {
  if (checking) return t("Checking your guess…");
  if (marking) return t("Marking: pick a colour to cross it out, and again if you are sure of it.");
  if (thinking) return t("The solver is thinking…");
  return objection
    ? words.refusal(game.mode, objection, draft.pegs)
    : words.situation(game, outcome);
}

/** @param {Session} session @param {boolean} showRemaining */
function spokenSituation({ game, outcome }, showRemaining) {
  const parts = [words.situation(game, outcome)];
  if (outcome.status === "playing" && outcome.turns.length > 0) {
    if (showRemaining) parts.push(`${words.stillFit(outcome.remaining)}.`);
    parts.push(`${words.guessesLeft(outcome.guesses_left)}.`);
  }
  return parts.join(" ");
}

/** @param {Session} session */
function markMove({ game, outcome }) {
  if (outcome.status !== "gave_up") motion?.popClue();
  if (!outcome.code) return;
  motion?.uncoverCode();
  if (outcome.status === "won") motion?.celebrate(game);
  byId("result-title").focus({ preventScroll: true });
}

/** @param {Session} session @param {SessionEvent} event @param {boolean} showRemaining */
export function respond(session, event, showRemaining) {
  const { game, outcome, draft, marks, marking } = session;
  const status = standing(session);
  const clue = outcome.turns.at(-1);
  /** @param {string} shown */
  function say(shown, spoken = shown) {
    showStatus(shown, clue);
    announce(spoken);
  }
  switch (event.type) {
    case "changed":
    case "failed":
    case "repeated":
      return showStatus(status, clue);
    case "waiting":
      return say(status);
    case "synced":
    case "moved":
      dismiss("server");
      say(status, spokenSituation(session, showRemaining));
      return event.type === "moved" && markMove(session);
    case "edited":
      say(status, words.pegChange(game.mode, draft.pegs, event.peg));
      return motion?.popPeg(event.peg);
    case "copied": {
      const undo = draft.aside.length > 0 && t("Undo brings your row back.");
      say(status, sentences(words.rowChange(game.mode, draft.pegs), undo));
      return motion?.popRow();
    }
    case "marking":
      return say(status, marking ? status : t("Placing pegs."));
    case "marked":
      return say(status, `${words.markedName(game.mode, event.colour, marks, t("not marked"))}.`);
    case "unknown":
      return say(words.noSuchColour(event.colour, game.setup));
    case "incomplete":
      // The second half of a double tap on Guess comes here, and must leave the clue in view.
      if (isBlank(draft.pegs) && outcome.turns.length > 0) say(status, words.unfilled(draft.pegs));
      else say(words.unfilled(draft.pegs));
      return motion?.shakeRow();
    case "refused":
      if ("turn" in event.objection) showTurn(event.objection.turn);
      say(status);
      return motion?.shakeRow();
    case "hinted": {
      dismiss("server");
      const note = event.hint.note ?? t("Hint: this row fits every clue so far.");
      say(note, `${note} ${words.rowName(game.mode, draft.pegs)}.`);
      return motion?.popRow();
    }
  }
}
