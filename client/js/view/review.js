/** @import { Mode, Outcome, ReviewedTurn, Solver } from "../types.js" */
/** @import { Verdict } from "./verdicts.js" */
import { countCodes } from "../rules/setup.js";
import { openDialog } from "./dialogs.js";
import { actionButton, bar, byId, element } from "./dom.js";
import { markers, pegRow } from "./pegs.js";
import { hasBetter, luck, skill, summary } from "./verdicts.js";
import { counted, faultMessage, number } from "./words.js";

let latestRequest = 0;

/** @param {Verdict} verdict */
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
 * @param {ReviewedTurn} turn
 * @param {number} index
 * @param {number} before
 * @param {number} codes
 */
function card(mode, turn, index, before, codes) {
  const pegs = turn.guess.length;
  const left =
    turn.exact === pegs
      ? "Cracked it"
      : `Left ${number(turn.remaining)} of ${counted(before, "code")}`;
  // Each guess divides the candidates, so steady progress looks steady on a log scale.
  const share = turn.exact === pegs ? 0 : Math.log(turn.remaining + 1) / Math.log(codes + 1);
  const item = element(
    "li",
    {},
    element(
      "div",
      { class: "line" },
      element("h3", {}, `Guess ${index + 1}`),
      pegRow(mode, turn.guess),
      markers(turn, pegs),
    ),
    element("p", { class: "left" }, element("span", {}, left), bar(share)),
    ...[skill(turn, before), luck(turn, before)].flatMap((verdict) =>
      verdict ? [verdictLine(verdict)] : [],
    ),
  );
  if (hasBetter(turn)) {
    const label = turn.optimal ? "Best was" : "Solver’s pick, not proven";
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

/** @param {Solver} solver @param {Mode} mode @param {Outcome} outcome */
export async function showReview(solver, mode, outcome) {
  const request = ++latestRequest;
  const status = byId("review-status");
  status.textContent = "The solver is going through your game…";
  byId("review-turns").replaceChildren();
  openDialog("review");
  try {
    const turns = await solver.review(outcome);
    if (request !== latestRequest) return;
    const codes = countCodes(outcome.setup);
    status.textContent = summary(turns);
    byId("review-turns").replaceChildren(
      ...turns.map((turn, index) =>
        card(mode, turn, index, turns[index - 1]?.remaining ?? codes, codes),
      ),
    );
  } catch (error) {
    if (request !== latestRequest) return;
    const retry = () => {
      byId("review-title").focus();
      showReview(solver, mode, outcome);
    };
    status.replaceChildren(
      `${faultMessage(error)} `,
      actionButton({ label: "Try again", run: retry }),
    );
  }
}
