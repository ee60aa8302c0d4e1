// What each button that may open a dialog does.

/** @import { App } from "../app.js" */
/** @import { Session } from "../state/session.js" */
import { t } from "../language.js";
import { openPart } from "../parts.js";
import { openScreenLink } from "../screens/open.js";
import { byId } from "../view/dom.js";
import { bestMoveNote } from "../view/odds.js";
import { listenToChallenge } from "./challenge.js";
import { agreedSolver } from "./consent.js";
import { listenToGames, showGames } from "./games.js";
import { showHelp } from "./help.js";
import { confirmed, listenToDialogs } from "./modal.js";
import { listenToRecord, showRecord } from "./record.js";
import { showReview } from "./review.js";
import { SetupDialog } from "./setup.js";
import { listenToShare, shareResult } from "./share.js";

/** @typedef {ReturnType<typeof dialogButtons>} Buttons */

/** @param {App} app */
export function dialogButtons(app) {
  const { saves } = app;
  const setup = new SetupDialog(app);
  listenToDialogs(() => app.showAddress());
  listenToChallenge(saves);
  listenToGames(app);
  listenToRecord(app);
  listenToShare();

  /** @satisfies {Record<string, (open: Session) => unknown>} Each gets the open session. */
  const buttons = {
    help: ({ game }) => showHelp(game),
    statistics: () => showRecord(saves),
    setup: () => setup.show(),
    more: () => showGames(app),
    share: shareResult,
    screen: () => openScreenLink(app),
    async "give-up"(open) {
      if ((await confirmed("give-up")) && open === app.session) open.giveUp();
    },
    async repeat(open) {
      const row = String(open.draft.pegs);
      const number = open.game.guesses.map(String).indexOf(row) + 1;
      byId("repeat-text").textContent = t(
        "This row was guess {number}. It would get the same clue, and use up a guess.",
        { number },
      );
      const isSure = await confirmed("repeat");
      if (isSure && open === app.session && row === String(open.draft.pegs)) open.guess(true);
    },
    async "best-move"(open) {
      const solver = await agreedSolver(app);
      if (!solver || open !== app.session) return;
      open.hint(async (position, cancelled) => {
        const hint = await solver.bestMove(position, cancelled);
        return { ...hint, note: bestMoveNote(hint, open.game.mode, open.outcome.guesses_left) };
      });
    },
    async know(open) {
      const solver = await agreedSolver(app);
      const part = solver && (await openPart(app, "steps-files", () => import("../steps/know.js")));
      if (!part || open !== app.session) return;
      part.showKnowledge(solver, open.game.mode, open.outcome, () => open.countHint());
    },
    async review({ game, outcome }) {
      const solver = await agreedSolver(app);
      if (solver) showReview(app, solver, game.mode, outcome);
    },
  };
  return buttons;
}
