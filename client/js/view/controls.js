// What sits beside the board: the controls while a game is on, and the result after it.

/** @import { Outcome, Stats } from "../types.js" */
/** @import { Session } from "../state/session.js" */
import { today } from "../state/daily.js";
import { EMPTY } from "../state/draft.js";
import { dailyStreak } from "../state/stats.js";
import { byId, setBusy, setText } from "./dom.js";
import { showFacts } from "./statistics.js";
import { counted, dateName, ending, stillFit } from "./words.js";

/** @param {Session} session @param {Outcome} outcome @param {Stats} stats */
function remark({ game, practice }, { status, turns }, stats) {
  if (practice) return "That was practice, and counts for nothing.";
  const streak = dailyStreak(stats, today());
  if (game.date === today()) {
    return `${streak ? `Daily streak: ${counted(streak, "day")}. ` : ""}Next one at midnight.`;
  }
  if (status !== "won") return "The code is at the top of the board.";
  return turns.length === game.setup.max_guesses
    ? "On the very last guess."
    : `Win streak: ${counted(stats.win_streak, "game")}.`;
}

/** @param {Session} session @param {Outcome} outcome @param {Stats} stats */
function drawResult(session, outcome, stats) {
  const { date, seed, hints, setup } = session.game;
  setText(byId("result-title"), ending(outcome));
  setText(byId("result-remark"), remark(session, outcome, stats));
  showFacts("result-facts", [
    ["Guesses", `${outcome.turns.length} of ${setup.max_guesses}`],
    ["Hints", String(hints)],
    date ? ["Daily", dateName(date)] : ["Code number", String(seed)],
  ]);
  setBusy(byId("review"), outcome.turns.length === 0);
}

/** @param {Session} session @param {boolean} showRemaining @param {() => Stats} stats */
export function drawControls(session, showRemaining, stats) {
  const { game, draft, outcome, checking, thinking } = session;
  document.body.dataset.mode = game.mode;
  document.body.dataset.status = outcome?.status ?? "unknown";
  for (const button of byId("modes").querySelectorAll("button")) {
    button.setAttribute("aria-pressed", String(button.value === game.mode));
  }
  byId("controls").hidden = Boolean(outcome?.code);
  byId("result").hidden = !outcome?.code;
  if (outcome?.code) return drawResult(session, outcome, stats());

  setText(byId("counter"), showRemaining && outcome ? stillFit(outcome.remaining) : "");
  byId("guess").classList.toggle("ready", !draft.pegs.includes(EMPTY));
  for (const id of ["guess", "erase", "give-up"]) setBusy(byId(id), checking);
  for (const id of ["hint", "best-move"]) setBusy(byId(id), checking || thinking);
}
