// What sits beside the board: the modes, the controls while a game is on, and the result after it.

/** @import { Config, Ledger, Mode } from "../types.js" */
/** @import { Session } from "../state/session.js" */
import { today } from "../state/daily.js";
import { EMPTY } from "../state/draft.js";
import { boardId } from "../state/game.js";
import { adversaryTotalsByBoard, dailyStreak, totals } from "../state/stats.js";
import { byId, setBusy, setText, showFacts } from "./dom.js";
import { counted, dateName, ending, stillFit } from "./words.js";

/** @param {Session} session @param {Ledger} ledger */
function remark({ game, practice, outcome: { status, turns } }, ledger) {
  if (practice) return "That was practice, and counts for nothing.";
  if (game.date === today()) {
    const streak = dailyStreak(ledger, today());
    return `${streak ? `Daily streak: ${counted(streak, "day")}. ` : ""}Next one at midnight.`;
  }
  if (game.mode === "adversary") {
    return status === "won"
      ? "You left it nowhere to hide."
      : "The code shown is one that it had left.";
  }
  if (status !== "won") return "The code is at the top of the board.";
  return turns.length === game.setup.max_guesses
    ? "On the very last guess."
    : `Win streak: ${counted(totals(ledger).streak, "game")}.`;
}

/** @param {Session} session @param {Ledger} ledger @returns {[string, string]} */
function lastFact({ game: { date, seed, setup } }, ledger) {
  if (date) return ["Daily", dateName(date)];
  if (seed !== null) return ["Code number", String(seed)];
  return ["Your fewest", String(adversaryTotalsByBoard(ledger).get(boardId(setup))?.record ?? "–")];
}

/** @param {Session} session @param {Ledger} ledger */
function drawResult(session, ledger) {
  const { game, outcome } = session;
  setText(byId("result-title"), ending(outcome));
  setText(byId("result-remark"), (game.setup.hard ? "Hard mode. " : "") + remark(session, ledger));
  showFacts("result-facts", [
    ["Guesses", `${outcome.turns.length} of ${game.setup.max_guesses}`],
    ["Hints", String(game.hints)],
    lastFact(session, ledger),
  ]);
  byId("play-again").hidden = game.mode === "adversary";
  byId("rematch").hidden = game.mode !== "adversary";
  setBusy(byId("review"), outcome.turns.length === 0);
}

/** @param {Session} session @param {boolean} showRemaining @param {() => Ledger} ledger */
export function drawControls(session, showRemaining, ledger) {
  const { draft, outcome, playing, checking, thinking, marking, objection } = session;
  byId("controls").hidden = !playing;
  byId("result").hidden = playing;
  if (!playing) return drawResult(session, ledger());

  // The longer messages need the counter's room.
  const hasUndo = Boolean(draft.aside) && !marking;
  const hasCounter = showRemaining && !marking && !objection && !hasUndo;
  byId("undo").hidden = !hasUndo;
  byId("know").classList.toggle(
    "idle",
    outcome.turns.length === 0 || marking || objection !== null,
  );
  byId("status").classList.toggle("refusal", objection !== null && !marking);
  setText(byId("counter"), hasCounter ? stillFit(outcome.remaining) : "");
  byId("guess").classList.toggle("ready", !draft.pegs.includes(EMPTY));
  byId("mark").setAttribute("aria-pressed", String(marking));
  byId("colours").classList.toggle("marking", marking);
  for (const id of ["guess", "erase", "give-up", "hint", "mark"]) setBusy(byId(id), checking);
  setBusy(byId("best-move"), checking || thinking);
}

/** @param {Mode} mode @param {number} unfinished The games that wait under More. */
export function drawModes(mode, unfinished) {
  document.body.dataset.mode = mode;
  for (const id of ["daily", "random", "classic"]) {
    byId(id).setAttribute("aria-pressed", String(id === mode));
  }
  const more = byId("more");
  more.setAttribute("aria-current", String(mode === "adversary"));
  more.classList.toggle("waiting", unfinished > 0);
  more.title = unfinished > 0 ? counted(unfinished, "unfinished game") : "More ways to play";
}

/** @param {Config} config */
export function showWhatHostOffers({ api, analytics, analytics_forwarded: forwarded }) {
  const offered = {
    api,
    analytics,
    forwarding: analytics && forwarded,
    "no-analytics": !analytics,
  };
  for (const [need, isMet] of Object.entries(offered)) {
    for (const node of document.querySelectorAll(`[data-needs="${need}"]`)) {
      node.toggleAttribute("hidden", !isMet);
    }
  }
}
