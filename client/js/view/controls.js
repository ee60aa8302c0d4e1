// What sits beside the board: the modes, the controls while a game is on, and the result after it.

/** @import { Mode } from "../types.js" */
/** @import { Session } from "../state/session.js" */
import { dateName, plural, sentences, t } from "../language.js";
import { EMPTY } from "../state/draft.js";
import { byId, setBusy, setText, showFacts } from "./dom.js";
import { ending, stillFit } from "./words.js";

/** @param {Session} session */
function remark({ game, practice, outcome: { status, turns } }) {
  if (practice) return t("That was practice, and counts for nothing.");
  if (game.mode === "adversary") {
    return status === "won"
      ? t("You left it nowhere to hide.")
      : t("The code shown is one that it had left.");
  }
  if (status !== "won") return t("The code is at the top of the board.");
  return turns.length === game.setup.max_guesses && t("On the very last guess.");
}

/** @param {Session} session */
function drawResult(session) {
  const { game, outcome } = session;
  setText(byId("result-title"), ending(outcome));
  setText(
    byId("result-remark"),
    sentences(game.setup.hard && t("Played in hard mode."), remark(session)),
  );
  /** @type {[string, string][]} */
  const facts = [
    [
      t("Guesses"),
      t("{made} of {limit}", { made: outcome.turns.length, limit: game.setup.max_guesses }),
    ],
    [t("Hints"), String(game.hints)],
  ];
  if (game.date) facts.push([t("Daily"), dateName(game.date)]);
  if (game.seed !== null) facts.push([t("Code number"), String(game.seed)]);
  showFacts("result-facts", facts);
  byId("play-again").hidden = game.mode === "adversary";
  byId("rematch").hidden = game.mode !== "adversary";
  setBusy(byId("review"), outcome.turns.length === 0);
}

/** @param {Session} session @param {boolean} showRemaining */
export function drawControls(session, showRemaining) {
  const { draft, outcome, playing, checking, thinking, marking, objection } = session;
  byId("controls").hidden = !playing;
  byId("result").hidden = playing;
  if (!playing) return drawResult(session);

  // The longer messages need the counter's room.
  const hasUndo = draft.aside.length > 0 && !marking;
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
  more.title =
    unfinished > 0
      ? plural("{count} unfinished game", "{count} unfinished games", unfinished)
      : t("More ways to play");
}
