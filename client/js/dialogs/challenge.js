// Challenge a friend: the player picks a code, and gets the link of a game that has it.

import { RowEditor } from "../input/editor.js";
/** @import { Mode, Setup } from "../types.js" */
/** @import { Saves } from "../storage/saves.js" */
import { t } from "../language.js";
import { seedFor } from "../rules/challenge.js";
import { STANDARD, withHard } from "../rules/setup.js";
import { EMPTY } from "../state/draft.js";
import { numberedGame } from "../state/game.js";
import { isKnown, randomNumber } from "../state/lobby.js";
import { site } from "../state/site.js";
import { announce } from "../view/announce.js";
import { byId, closest, isShortcut, times } from "../view/dom.js";
import { rulesName, unfilled } from "../view/words.js";
import { dialog, openDialog } from "./modal.js";
import { shareChallenge } from "./share.js";

const fault = byId("challenge-fault");
const announcements = byId("challenge-announcements");

/** @type {{mode: Mode, setup: Setup}} */
let rules = { mode: "random", setup: STANDARD };

const editor = new RowEditor(
  "challenge",
  {
    onChange(_, change) {
      fault.textContent = "";
      announce(change, announcements);
    },
    onFault: (text) => fault.replaceChildren(text),
  },
  byId("challenge-floating"),
);

/** @param {Saves} saves */
function makeLink(saves) {
  const { draft } = editor;
  const seed = draft.pegs.includes(EMPTY)
    ? null
    : seedFor(rules.setup, draft.pegs, randomNumber(), site.series);
  if (seed === null) {
    fault.textContent = draft.pegs.includes(EMPTY)
      ? unfilled(draft.pegs)
      : t("With these rules the code has each colour once.");
    return;
  }
  const game = {
    ...numberedGame(rules.mode, rules.setup, seed),
    setup: rules.setup,
    challenge: true,
  };
  // The author knows the code, so if they open their own link, the game is only practice.
  if (!isKnown(saves, game)) saves.saveGame({ ...game, practice: true });
  shareChallenge(game);
}

/** @param {Mode} mode @param {Setup} setup @param {boolean} hard */
export function showChallenge(mode, setup, hard) {
  rules = { mode, setup: withHard(setup, hard) };
  byId("challenge-rules").textContent = rulesName(rules.setup);
  editor.show(
    mode,
    setup,
    times(setup.pegs, () => EMPTY),
  );
  fault.textContent = "";
  announcements.replaceChildren();
  openDialog("challenge");
}

/** @param {Saves} saves */
export function listenToChallenge(saves) {
  const node = dialog("challenge");
  node.addEventListener("keydown", (event) => {
    if (isShortcut(event)) return;
    if (editor.takeKey(event) || event.key !== "Enter" || !closest(event.target, "h2, .slot"))
      return;
    event.preventDefault();
    makeLink(saves);
    if (node.open) editor.focus();
  });
  byId("make-link").addEventListener("click", () => makeLink(saves));
}
