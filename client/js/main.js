// Starts the page, and connects each control to what it does.

import { App } from "./app.js";
import { fetchConfig, parseConfig } from "./config.js";
import { listenForKeys } from "./input/keys.js";
import { listenForTaps } from "./input/taps.js";
import { sentences, t } from "./language.js";
import { loadDialogs, openDialogFor } from "./later.js";
import { bringBack } from "./state/draft.js";
import { visitFields } from "./state/link.js";
import { nextGame } from "./state/lobby.js";
import { readSettings } from "./storage/format.js";
import { Saves } from "./storage/saves.js";
import { browserStore, watchOtherTabs } from "./storage/store.js";
import { notify } from "./view/announce.js";
import { focusSelectedPeg } from "./view/board.js";
import { byId, onPresses } from "./view/dom.js";
import { fitPegsToSpace } from "./view/scroll.js";
import { reportTrouble } from "./view/troubles.js";
import { dressPage, loadLanguage, showTheme, visit } from "./visit.js";

// `saves` would report damaged settings at once, before the player's language has loaded.
const { value: settings } = readSettings(browserStore(1).read("settings"));
showTheme(settings);
const fetching = fetchConfig();
await loadLanguage(settings, fetching);
const { config, faults } = parseConfig(await fetching);
dressPage(config);
const saves = await new Saves(browserStore(2), browserStore(1), reportTrouble).open();
if (config.api) saves.reserveRoom();
const app = new App(config, saves);
const session = () => app.session;
if (faults.length > 0)
  notify("config", sentences(t("This site’s config.json has a fault."), ...faults));

loadDialogs(app);

onPresses({
  daily: () => app.openMode("daily"),
  random: () => app.openMode("random"),
  classic: () => app.openMode("classic"),
  guess: () => session().guess(),
  undo: () => session().edit(bringBack),
  mark: () => session().toggleMarking(),
  hint: () => session().hint(async (position) => (await app.scorer()).hint(position), true),
  "new-game": () => app.start(nextGame(saves, session().game)),
  rematch: () => app.start(nextGame(saves, session().game)),
  "play-again"() {
    app.open(session().game, { again: true });
    focusSelectedPeg();
  },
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
for (const id of LATER) onPresses({ [id]: () => openDialogFor(app, id) });

listenForTaps(session);
listenForKeys(session, () => saves.settings().number_keys);
watchOtherTabs(() => {
  saves.saveAgain();
  app.refresh();
});
addEventListener("pagehide", () => saves.saveAgain());
addEventListener("hashchange", () => {
  if (String(visitFields(location.hash)) !== String(visit)) location.reload();
  else if (location.hash !== app.address) app.openLink();
});
fitPegsToSpace();
byId("not-started").remove();
document.body.classList.remove("starting");
dispatchEvent(new Event("started"));
