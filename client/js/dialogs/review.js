/** @import { App } from "../app.js" */
/** @import { Mode, Outcome, Setup, Solver } from "../types.js" */
/** @import { Move, Verdict } from "./verdicts.js" */
import { number, plural, t } from "../language.js";
import { openPart } from "../parts.js";
import { objectionTo } from "../rules/legality.js";
import { countCodes } from "../rules/setup.js";
import { actionButton, bar, byId, element } from "../view/dom.js";
import { markers, pegRow } from "../view/pegs.js";
import { faultMessage, guessName } from "../view/words.js";
import { closed, openDialog } from "./modal.js";
import {
  asMoves,
  hasBetter,
  isStrong,
  luck,
  ruledOut,
  skill,
  summary,
  worstGuess,
} from "./verdicts.js";

/** @param {Omit<Verdict, "text"> & {text: Node | string}} verdict */
const verdictLine = ({ label, tone, text }) =>
  element(
    "p",
    { class: "verdict" },
    element("b", { class: tone }, label),
    " ",
    element("span", {}, text),
  );

/**
 * @param {Mode} mode
 * @param {Setup} setup
 * @param {Move} turn
 * @param {Move[]} earlier
 */
function card(mode, setup, turn, earlier) {
  const codes = countCodes(setup);
  const objection = objectionTo({ setup, turns: earlier }, turn.guess);
  const verdicts = [
    skill(turn),
    objection && ruledOut(mode, objection),
    mode === "adversary" ? null : luck(turn),
  ];
  const pegs = turn.guess.length;
  const left =
    turn.exact === pegs
      ? t("Cracked it")
      : plural("Left {left} of {count} code", "Left {left} of {count} codes", turn.before, {
          left: number(turn.remaining),
        });
  // Each guess divides the candidates, so steady progress looks steady on a log scale.
  const share = turn.exact === pegs ? 0 : Math.log(turn.remaining + 1) / Math.log(codes + 1);
  const item = element(
    "li",
    {},
    element(
      "div",
      { class: "line" },
      element("h3", {}, guessName(earlier.length)),
      pegRow(mode, turn.guess),
      markers(turn, pegs),
    ),
    element("p", { class: "left" }, element("span", {}, left), bar(share)),
    ...verdicts.flatMap((verdict) => (verdict ? [verdictLine(verdict)] : [])),
  );
  if (hasBetter(turn)) {
    const label = turn.optimal ? t("Best was") : t("Solver’s pick, not proven");
    item.append(
      element(
        "p",
        { class: "line better" },
        element("span", {}, label),
        pegRow(mode, turn.best_guess),
      ),
    );
  }
  return item;
}

/**
 * Adds to each weak guess that could not be the code the reasoning that had ruled it out. The
 * review is useful without this, so it is fetched afterwards, and a failure shows no message.
 * @param {App} app @param {Solver} solver @param {Mode} mode
 * @param {{setup: Setup, turns: Move[]}} game @param {Element[]} cards
 */
async function addOversights(app, solver, mode, { setup, turns }, cards) {
  for (const [at, turn] of turns.entries()) {
    if (at === 0 || turn.fits || isStrong(turn)) continue;
    const part = await openPart(app, "steps-files", () => import("../steps/know.js"));
    const before = { setup, turns: turns.slice(0, at) };
    const text = await part?.overlooked(solver, mode, before, turn.guess).catch(() => null);
    if (!part || !cards[at]?.isConnected) return;
    // "Overlooked" goes after the card's second verdict, which is "Ruled out".
    const ruling = cards[at]?.querySelectorAll(".verdict")[1];
    if (text) ruling?.after(verdictLine({ label: t("Overlooked"), tone: "plain", text }));
  }
}

/** @param {App} app @param {Solver} solver @param {Mode} mode @param {Outcome} outcome */
export async function showReview(app, solver, mode, outcome) {
  const request = new AbortController();
  const status = byId("review-status");
  status.textContent = t("The solver is going through your game…");
  byId("review-turns").replaceChildren();
  byId("review-luck").hidden = mode === "adversary";
  byId("review-adversary").hidden = mode !== "adversary";
  openDialog("review");
  closed("review").then(() => request.abort());
  try {
    const turns = asMoves(outcome.setup, await solver.review(outcome, request.signal));
    const cards = turns.map((turn, at) => card(mode, outcome.setup, turn, turns.slice(0, at)));
    cards[worstGuess(turns)]?.classList.add("worst");
    status.textContent = summary(turns, outcome.status === "gave_up");
    byId("review-turns").replaceChildren(...cards);
    addOversights(app, solver, mode, { setup: outcome.setup, turns }, cards);
  } catch (error) {
    if (request.signal.aborted) return;
    const retry = () => {
      byId("review-title").focus();
      showReview(app, solver, mode, outcome);
    };
    status.replaceChildren(
      `${faultMessage(error)} `,
      actionButton({ label: t("Try again"), run: retry }),
    );
  }
}
