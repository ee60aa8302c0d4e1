// What each button that may open a dialog does.

/** @import { App } from "../app.js" */
/** @import { Session } from "../state/session.js" */
import { serverSolver } from "../solver.js";
import { byId } from "../view/dom.js";
import { useMotion } from "../view/feedback.js";
import * as motion from "../view/motion.js";
import { bestMoveNote } from "../view/odds.js";
import { listenToChallenge } from "./challenge.js";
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
  const { saves, config } = app;
  const setup = new SetupDialog(app);
  listenToDialogs(() => app.showAddress());
  listenToChallenge(saves);
  listenToGames(app);
  listenToRecord(app);
  listenToShare();
  useMotion(motion);

  /** Asks before the first turn ever leaves the device. */
  async function agreedSolver() {
    if (!config.api) return null;
    if (!saves.settings().solver_agreed) {
      if (!(await confirmed("solver"))) return null;
      saves.changeSettings({ solver_agreed: true });
    }
    return serverSolver(config.api);
  }

  /** @satisfies {Record<string, (open: Session) => unknown>} Each gets the game of its press. */
  const buttons = {
    help: ({ game }) => showHelp(game),
    statistics: () => showRecord(saves),
    setup: () => setup.show(),
    more: () => showGames(app),
    share: shareResult,
    async "give-up"(open) {
      if ((await confirmed("give-up")) && open === app.session) open.giveUp();
    },
    async repeat(open) {
      const row = String(open.draft.pegs);
      byId("repeat-turn").textContent = String(open.game.guesses.map(String).indexOf(row) + 1);
      const isSure = await confirmed("repeat");
      if (isSure && open === app.session && row === String(open.draft.pegs)) open.guess(true);
    },
    async "best-move"(open) {
      const solver = await agreedSolver();
      if (!solver || open !== app.session) return;
      open.hint(async (position, cancelled) => {
        const hint = await solver.bestMove(position, cancelled);
        return { ...hint, note: bestMoveNote(hint, open.game.mode, open.outcome.guesses_left) };
      });
    },
    async review({ game, outcome }) {
      const solver = await agreedSolver();
      if (solver) showReview(solver, game.mode, outcome);
    },
  };
  return buttons;
}
