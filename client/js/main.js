// Starts the page, and connects each control to what it does.

/** @import { Session } from "./state/session.js" */
import { App } from "./app.js";
import { loadConfig } from "./config.js";
import { watchDate } from "./input/clock.js";
import { listenForKeys } from "./input/keys.js";
import { ignoreStrayTaps, listenForTaps } from "./input/taps.js";
import { loadDialogs, openDialogFor } from "./later.js";
import { bringBack } from "./state/draft.js";
import { nextGame } from "./state/lobby.js";
import { Saves } from "./storage/saves.js";
import { browserStore, watchOtherTabs } from "./storage/store.js";
import { notify } from "./view/announce.js";
import { focusSelectedPeg } from "./view/board.js";
import { showWhatHostOffers } from "./view/controls.js";
import { byId } from "./view/dom.js";
import { fitPegsToSpace } from "./view/scroll.js";
import { reportTrouble } from "./view/troubles.js";

const { config, fault } = await loadConfig();
showWhatHostOffers(config);
const saves = await new Saves(browserStore(2), browserStore(1), reportTrouble).open();
if (config.api) saves.reserveRoom();
const app = new App(config, saves);
const session = () => app.session;
if (fault) notify("config", `This site’s config.json was ignored: ${fault}.`);

loadDialogs(app);

/** @param {string} id @param {(open: Session) => unknown} press */
function onPress(id, press) {
  const button = byId(id);
  button.addEventListener("click", () => {
    if (button.getAttribute("aria-disabled") !== "true") press(session());
  });
}

for (const mode of /** @type {const} */ (["daily", "random", "classic"])) {
  onPress(mode, () => app.openMode(mode));
}
onPress("guess", (open) => open.guess());
onPress("undo", (open) => open.edit(bringBack));
onPress("mark", (open) => open.toggleMarking());
onPress("hint", (open) => open.hint(async (position) => (await app.scorer()).hint(position), true));
onPress("new-game", ({ game }) => app.start(nextGame(saves, game)));
onPress("rematch", ({ game }) => app.start(nextGame(saves, game)));
onPress("play-again", ({ game }) => {
  app.open(game, { again: true });
  focusSelectedPeg();
});
const LATER = /** @type {const} */ ([
  "help",
  "statistics",
  "setup",
  "more",
  "give-up",
  "best-move",
  "know",
  "review",
  "share",
]);
for (const id of LATER) onPress(id, () => openDialogFor(app, id));

ignoreStrayTaps();
listenForTaps(session);
listenForKeys(session, () => saves.settings().number_keys);
watchDate((hasComeBack) => app.followDate(hasComeBack));
watchOtherTabs(() => {
  saves.saveAgain();
  app.refresh();
});
addEventListener("pagehide", () => saves.saveAgain());
addEventListener("hashchange", () => location.hash !== app.address && app.openLink());
fitPegsToSpace();
byId("not-started").remove();
