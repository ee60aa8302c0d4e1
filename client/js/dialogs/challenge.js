// Challenge a friend: the player picks a code, and gets the link of a game that has it.

/** @import { Editor, Mode, Setup } from "../types.js" */
/** @import { Saves } from "../storage/saves.js" */
import { listenToColours } from "../input/drag.js";
import { rowActionFor } from "../input/keys.js";
import { seedFor } from "../rules/challenge.js";
import { STANDARD, withHard } from "../rules/setup.js";
import { draftOf, EMPTY, erase, place, tap } from "../state/draft.js";
import { numberedGame } from "../state/game.js";
import { isKnown, randomNumber } from "../state/lobby.js";
import { announce } from "../view/announce.js";
import { byId, closest, times } from "../view/dom.js";
import { drawColours, drawSlots } from "../view/pegs.js";
import { noSuchColour, pegChange, rowName, rulesName, unfilled } from "../view/words.js";
import { dialog, openDialog } from "./modal.js";
import { shareChallenge } from "./share.js";

const slots = byId("challenge-slots");
const colours = byId("challenge-colours");
const fault = byId("challenge-fault");
const announcements = byId("challenge-announcements");

/** @type {{mode: Mode, setup: Setup}} */
let rules = { mode: "random", setup: STANDARD };

/** @type {Editor} */
const editor = {
  draft: draftOf([]),
  edit(change) {
    const before = this.draft.pegs;
    this.draft = change(this.draft);
    const { pegs } = this.draft;
    fault.textContent = "";
    drawSlots(slots, rules.mode, this.draft);
    const [peg, ...others] = pegs.flatMap((colour, at) => (colour === before[at] ? [] : [at]));
    if (peg === undefined) return;
    const row = `Row: ${rowName(rules.mode, pegs)}.`;
    announce(others.length ? row : pegChange(rules.mode, pegs, peg), announcements);
  },
  pick(colour) {
    if (colour >= 1 && colour <= rules.setup.colours) this.edit((old) => place(old, colour));
    else fault.textContent = noSuchColour(colour, rules.setup);
  },
};

/** @param {Saves} saves */
function makeLink(saves) {
  const { draft } = editor;
  const seed = draft.pegs.includes(EMPTY) ? null : seedFor(rules.setup, draft.pegs, randomNumber());
  if (seed === null) {
    fault.textContent = draft.pegs.includes(EMPTY)
      ? unfilled(draft.pegs)
      : "With these rules the code has each colour once.";
    return;
  }
  const game = { ...numberedGame(rules.mode, rules.setup, seed), setup: rules.setup };
  // Its author may try the link, and knows the code.
  if (!isKnown(saves, game)) saves.saveGame({ ...game, practice: true });
  shareChallenge(game);
}

/** @param {Mode} mode @param {Setup} setup @param {boolean} hard */
export function showChallenge(mode, setup, hard) {
  rules = { mode, setup: withHard(setup, hard) };
  byId("challenge-rules").textContent = rulesName(rules.setup);
  drawColours(colours, mode, setup.colours, {});
  editor.draft = draftOf(times(setup.pegs, () => EMPTY));
  editor.edit((draft) => draft);
  announcements.replaceChildren();
  openDialog("challenge");
}

/** @param {Saves} saves */
export function listenToChallenge(saves) {
  const node = dialog("challenge");
  listenToColours(colours, slots, byId("challenge-floating"), () => editor);
  slots.addEventListener("click", ({ target }) => {
    const slot = closest(target, "[data-peg]");
    if (slot) editor.edit((old) => tap(old, Number(slot.dataset.peg)));
  });
  node.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const act = rowActionFor(event, editor, rules.setup.colours);
    if (act) act();
    else if (event.key === "Enter" && closest(event.target, "h2, .slot")) makeLink(saves);
    else return;
    event.preventDefault();
    if (node.open) /** @type {HTMLElement} */ (slots.children[editor.draft.selected]).focus();
  });
  byId("challenge-erase").addEventListener("click", () => editor.edit(erase));
  byId("make-link").addEventListener("click", () => makeLink(saves));
}
