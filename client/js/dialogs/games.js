// The More dialog: games to go back to, and the other ways to play.

/** @import { App } from "../app.js" */
/** @import { Entry, Game } from "../types.js" */
import { labels, plural, t } from "../language.js";
import { openPart } from "../parts.js";
import { isOver, statusOf } from "../rules/play.js";
import { openFromMore } from "../screens/open.js";
import { gameId } from "../state/game.js";
import { gameWithRules, withRules } from "../state/lobby.js";
import { focusGame } from "../view/board.js";
import { actionButton, byId, element } from "../view/dom.js";
import { ENDINGS } from "../view/ending.js";
import { gameName, setupName } from "../view/words.js";
import { showChallenge } from "./challenge.js";
import { closeDialog, dialog, openDialog } from "./modal.js";

const FINISHED_SHOWN = 7;

/** @param {Game} game */
function progress(game) {
  const status = statusOf(game);
  const made = game.guesses.length;
  if (status === "won") return plural("won in {count} guess", "won in {count} guesses", made);
  if (status !== "playing") return ENDINGS[status][1];
  return made > 0 ? plural("{count} guess made", "{count} guesses made", made) : t("no guess yet");
}

/** @param {App} app @param {string} id @param {string} label @param {Entry[]} entries */
function showList(app, id, label, entries) {
  const { hard } = app.saves.settings();
  const items = entries.map((entry) => {
    const game = withRules(entry.game, hard);
    function run() {
      closeDialog();
      app.open(game);
      focusGame();
    }
    const button = actionButton({ label, run });
    button.setAttribute("aria-label", `${label} ${gameName(game)}`);
    const notes = [
      setupName(game.setup),
      game.setup.hard && t("hard mode"),
      game.practice && t("practice"),
    ];
    const details = `${labels(...notes)}; ${progress(game)}`;
    const text = element(
      "span",
      {},
      element("b", {}, gameName(game)),
      element("small", {}, details),
    );
    return element("li", {}, text, button);
  });
  byId(id).hidden = items.length === 0;
  byId(`${id}-games`).replaceChildren(...items);
}

/** @param {App} app */
export function showGames(app) {
  /** @param {Entry} entry */
  const isOther = ({ game }) => gameId(game) !== gameId(app.session.game);
  const finished = app.saves.entries().filter((entry) => isOther(entry) && isOver(entry.game));
  showList(app, "unfinished", t("Continue"), app.saves.unfinished().filter(isOther));
  showList(app, "finished", t("Open"), finished.slice(0, FINISHED_SHOWN));
  openDialog("more");
}

/** @param {App} app */
export function listenToGames(app) {
  byId("adversary").addEventListener("click", () => {
    closeDialog();
    const { adversary_setup: own, setup } = app.saves.settings();
    app.start(gameWithRules(app.saves, "adversary", own ?? setup));
  });
  byId("challenge").addEventListener("click", () => {
    const { mode, setup } = app.session.game;
    showChallenge(mode === "classic" ? mode : "random", setup, app.saves.settings().hard);
  });
  byId("puzzles").addEventListener("click", () => openFromMore(app, "puzzle"));
  byId("own-board").addEventListener("click", () => openFromMore(app, "solver"));
  byId("earlier-dailies").addEventListener("click", async () => {
    const calendar = await openPart(app, "calendar-files", () => import("./calendar.js"));
    // The notice of a failed load would be hidden behind this dialog.
    if (!calendar) closeDialog();
    else if (dialog("more").open) calendar.showCalendar(app);
  });
}
