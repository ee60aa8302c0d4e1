/** @import { Session } from "../state/session.js" */
import { erase, startFrom, tap } from "../state/draft.js";
import { byId, closest } from "../view/dom.js";

/** @param {() => Session} session */
export function listenForTaps(session) {
  // drag.js replaces this handler once it has loaded.
  byId("colours").onclick = ({ target }) => {
    const button = closest(target, "[data-pick]");
    if (button) session().pick(Number(button.dataset.pick));
  };
  byId("slots").addEventListener("click", ({ target }) => {
    const slot = closest(target, "[data-peg]");
    if (!slot) return;
    const open = session();
    const peg = Number(slot.dataset.peg);
    const colour = open.marking && open.draft.pegs[peg];
    if (colour) open.pick(colour);
    else open.edit((draft) => tap(draft, peg));
  });
  byId("turns").addEventListener("click", ({ target, clientX }) => {
    const open = session();
    const { guesses } = open.game;
    const guess = guesses[Number(closest(target, "[data-turn]")?.dataset.turn)];
    if (!guess) return;
    const pegs = open.marking && closest(target, ".pegs")?.getBoundingClientRect();
    // The peg is found by position, so that a tap between two pegs counts too.
    const colour = pegs && guess[Math.floor(((clientX - pegs.x) / pegs.width) * guess.length)];
    if (colour) open.pick(colour);
    else if (!open.marking) open.edit((draft) => startFrom(draft, guess, guesses));
  });
  byId("erase").addEventListener("click", () => session().edit(erase));
}
