// Starts the page, and connects each control to what it does.

/** @import { Game, Mode, Solver } from "./types.js" */
import { App } from "./app.js";
import { loadConfig } from "./config.js";
import { serverSolver } from "./solver.js";
import { watchDate } from "./state/daily.js";
import { freshGame, latestGame } from "./state/lobby.js";
import { watchOtherTabs } from "./state/store.js";
import { announce, notify, showStatus } from "./view/announce.js";
import { fitPegsToSpace, focusSelectedPeg } from "./view/board.js";
import { confirmed, listenToDialogs, openDialog } from "./view/dialogs.js";
import { byId } from "./view/dom.js";
import { listenForDrags } from "./view/drag.js";
import { prepareHelp } from "./view/help.js";
import { listenForKeys, listenForTaps } from "./view/input.js";
import { showReview } from "./view/review.js";
import { SetupDialog } from "./view/setup.js";
import { copyResult, share } from "./view/share.js";
import { showStatistics } from "./view/statistics.js";

const { config, fault } = await loadConfig();
prepareHelp(config);
const app = new App(config);
const { saves } = app;
const session = () => app.session;
if (fault) notify("config", `This site’s config.json was ignored: ${fault}.`);

/** @param {Game} game */
function start(game, again = false) {
  app.open(game, again);
  focusSelectedPeg();
}

/** Asks before the first turn ever leaves the device. @returns {Promise<Solver | null>} */
async function agreedSolver() {
  if (!config.api) return null;
  if (!saves.settings().solver_agreed) {
    if (!(await confirmed("solver"))) return null;
    saves.changeSettings({ solver_agreed: true });
  }
  return serverSolver(config.api);
}

const setup = new SetupDialog(saves, config, start, () => session().refresh());

/**
 * What each button does, by id. Each gets the session that was open when it was pressed.
 * @type {Record<string, (open: App["session"]) => unknown>}
 */
const BUTTONS = {
  help: () => openDialog("help"),
  statistics: () => showStatistics(saves.stats()),
  setup: ({ game }) => setup.show(game),
  "new-game": ({ game }) => start(freshGame(saves, game.mode === "classic" ? "classic" : "random")),
  "play-again": ({ game }) => start(game, true),
  hint: (open) => open.hint((position) => app.scorer.hint(position)),
  share: (open) => open.outcome && share(open, open.outcome),
  copy: copyResult,
  async "give-up"(open) {
    if ((await confirmed("give-up")) && open === session()) open.giveUp();
  },
  async "best-move"(open) {
    const solver = await agreedSolver();
    if (!solver || open !== session()) return;
    open.hint((position) => {
      showStatus("The solver is thinking…");
      announce("The solver is thinking.");
      return solver.bestMove(position);
    });
  },
  async review({ game, outcome }) {
    const solver = await agreedSolver();
    if (solver && outcome) showReview(solver, game.mode, outcome);
  },
};

for (const [id, press] of Object.entries(BUTTONS)) {
  const button = byId(id);
  button.addEventListener("click", () => {
    if (button.getAttribute("aria-disabled") !== "true") press(session());
  });
}
for (const button of byId("modes").querySelectorAll("button")) {
  const mode = /** @type {Mode} */ (button.value);
  button.addEventListener("click", () => app.open(latestGame(saves, mode)));
}
listenForTaps(session);
listenForDrags(session);
listenForKeys(session, () => saves.settings().number_keys);
listenToDialogs();
watchDate(() => app.onNewDate());
watchOtherTabs(() => session().refresh());
addEventListener("hashchange", () => app.openLink());
fitPegsToSpace();
