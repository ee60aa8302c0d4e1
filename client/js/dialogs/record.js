// Keeping the player's record safe: as a file, and in lasting storage.

/** @import { App } from "../app.js" */
/** @import { Saves } from "../storage/saves.js" */
import { plural, sentences, t } from "../language.js";
import { today } from "../state/daily.js";
import { InputError } from "../state/link.js";
import { readRecord, recordText } from "../storage/backup.js";
import { absorb } from "../storage/record.js";
import { askToKeep, isKept } from "../storage/store.js";
import { byId, element } from "../view/dom.js";
import { gamesDropped } from "../view/troubles.js";
import { openDialog } from "./modal.js";
import { drawStatistics } from "./statistics.js";

/** The file's URL must stay valid while the browser asks where to save it. */
const DOWNLOAD_MS = 60_000;

const status = byId("record-status");

/** @param {boolean} kept */
function showKeeping(kept) {
  byId("kept").hidden = !kept;
  byId("not-kept").hidden = kept;
  byId("keep").hidden = kept || !navigator.storage?.persist;
}

/** @param {Saves} saves */
export async function showRecord(saves) {
  status.textContent = "";
  drawStatistics(saves.ledger());
  openDialog("statistics");
  showKeeping(await isKept());
}

/** @param {Saves} saves */
function exportRecord(saves) {
  const href = URL.createObjectURL(new Blob([recordText(saves)], { type: "application/json" }));
  const download = `code-breaker-${today()}.json`;
  element("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  status.textContent = t("Exported as {file}.", { file: download });
}

/** @param {App} app @param {File} file @returns {Promise<string>} What happened. */
async function importRecord(app, file) {
  const { saves } = app;
  const { record, settings } = await readRecord(file);
  const news = await absorb(saves, record, settings);
  app.refresh();
  drawStatistics(saves.ledger());
  saves.changeSettings({ asked_to_keep: true });
  askToKeep().then(showKeeping);
  const { results, games, furthered, replaced, puzzles, dropped, isSaved } = news;
  return sentences(
    t("Imported. New results: {results}. New games: {games}.", { results, games }),
    furthered > 0 &&
      plural(
        "{count} unfinished game gained guesses.",
        "{count} unfinished games gained guesses.",
        furthered,
      ),
    replaced > 0 &&
      plural(
        "{count} game here gave way to the file’s, which ended first.",
        "{count} games here gave way to the file’s, which ended first.",
        replaced,
      ),
    puzzles > 0 &&
      plural(
        "{count} puzzle came in or moved on.",
        "{count} puzzles came in or moved on.",
        puzzles,
      ),
    dropped > 0 && gamesDropped(dropped),
    !isSaved && t("Storage is full, so keep the file."),
  );
}

/** @param {App} app */
export function listenToRecord(app) {
  /** @type {HTMLInputElement} */
  const picker = byId("record-file");
  byId("export").addEventListener("click", () => exportRecord(app.saves));
  byId("import").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const [file] = picker.files ?? [];
    // Without this, choosing the same file again would send no change event.
    picker.value = "";
    if (!file) return;
    status.textContent = await importRecord(app, file).catch((error) => {
      if (error instanceof InputError) return sentences(error.message, t("Nothing was changed."));
      throw error;
    });
    status.scrollIntoView({ block: "nearest" });
  });
  byId("keep").addEventListener("click", async () => {
    const kept = await askToKeep();
    if (kept) byId("export").focus();
    showKeeping(kept);
    status.textContent = kept
      ? t("The browser agreed.")
      : t("The browser said no. It may agree once the page is on your home screen.");
  });
}
