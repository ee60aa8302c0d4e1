/** @import { Game } from "../types.js" */
import { sentences, t } from "../language.js";
import { score } from "../rules/clues.js";
import { isStandard } from "../rules/setup.js";
import { byId, element } from "../view/dom.js";
import { markers, pegRow } from "../view/pegs.js";
import { openDialog } from "./modal.js";

/** On a board of four pegs, the examples lose their fifth. */
const WITH_REPEATS = {
  code: [1, 1, 2, 3, 6],
  guess: [1, 2, 1, 4, 6],
  text: t(
    "The first 1 is exact. The 2 and the other 1 are misplaced. The 4 is not in the code. No peg counts twice.",
  ),
};
const EACH_ONCE = {
  code: [1, 2, 3, 4, 6],
  guess: [1, 4, 2, 5, 6],
  text: t("The 1 is exact. The 4 and the 2 are misplaced. The 5 is not in the code."),
};
const SMALL = {
  code: [1, 2, 3],
  guess: [1, 4, 2],
  text: t("The 1 is exact. The 2 is misplaced. The 4 is not in the code."),
};

/**
 * Opens Help, with a worked example that suits the open game's size and rules.
 * @param {Game} game
 */
export function showHelp({ mode, setup }) {
  const usual = setup.repeats ? WITH_REPEATS : EACH_ONCE;
  const example = setup.pegs < 4 || setup.colours < 6 ? SMALL : usual;
  const code = example.code.slice(0, setup.pegs);
  const guess = example.guess.slice(0, setup.pegs);
  const clue = markers(score(code, guess), code.length);
  byId("example-code").replaceChildren(element("span", {}, t("Code")), pegRow(mode, code));
  byId("example-guess").replaceChildren(
    element("span", {}, t("Your guess")),
    pegRow(mode, guess),
    clue,
  );
  byId("example-text").textContent = sentences(
    example.text,
    code.length > 4 && t("The 6 is exact too."),
  );
  byId("tip").hidden = !isStandard(setup);
  byId("markers-of-classic").hidden = mode !== "classic";
  byId("usual-markers").hidden = mode === "classic";
  openDialog("help");
}
