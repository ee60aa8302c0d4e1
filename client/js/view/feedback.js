// How the page answers each thing that happens in a session: in words, and with a little motion.

/** @import { SessionEvent } from "../types.js" */
/** @import { Session } from "../state/session.js" */
import { EMPTY } from "../state/draft.js";
import { announce, dismiss, showStatus } from "./announce.js";
import { showLatest } from "./board.js";
import { byId } from "./dom.js";
import * as motion from "./motion.js";
import * as words from "./words.js";

/** @param {Session} session @param {boolean} showRemaining */
function announceSituation({ game, outcome }, showRemaining) {
  const parts = [words.situation(game, outcome)];
  if (outcome?.status === "playing" && outcome.turns.length > 0) {
    if (showRemaining) parts.push(`${words.stillFit(outcome.remaining)}.`);
    parts.push(`${words.guesses(outcome.guesses_left)} left.`);
  }
  announce(parts.join(" "));
}

/** @param {Session} session */
function markMove({ game, outcome }) {
  if (outcome?.status !== "gave_up") motion.popClue();
  if (!outcome?.code) return;
  motion.uncoverCode();
  if (outcome.status === "won") motion.celebrate(game);
  byId("result-title").focus({ preventScroll: true });
}

/** @param {Session} session @param {SessionEvent} event @param {boolean} showRemaining */
export function respond(session, event, showRemaining) {
  const { game, outcome, draft } = session;
  if (event.type === "changed") return;
  showStatus(words.situation(game, outcome));
  switch (event.type) {
    case "scored":
    case "moved":
      dismiss("server");
      announceSituation(session, showRemaining);
      if (event.type === "moved") markMove(session);
      break;
    case "edited": {
      const name = words.pegName(game.mode, draft.pegs[event.peg] ?? EMPTY);
      announce(`Peg ${event.peg + 1}: ${name}.${draft.pegs.includes(EMPTY) ? "" : " Row full."}`);
      motion.popPeg(event.peg);
      break;
    }
    case "refused":
      showStatus(words.refusal(draft.pegs));
      announce(words.refusal(draft.pegs));
      motion.shakeRow();
      break;
    case "hinted":
      dismiss("server");
      showStatus(words.hintNote(event.hint));
      announce(`${words.hintNote(event.hint)} ${words.rowName(game.mode, draft.pegs)}.`);
      motion.popRow();
      break;
  }
  showLatest();
}
