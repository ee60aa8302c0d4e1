// Loads the files of puzzles or of Solve my board, when a link or More first leads there.

import { closeDialog, dialog } from "../dialogs/modal.js";
/** @import { App } from "../app.js" */
import { t } from "../language.js";
import { openPart } from "../parts.js";
import { InputError, LinkFields } from "../state/link.js";
import { notify } from "../view/announce.js";
import { LANGUAGES } from "../visit.js";
import { closeScreen } from "./screen.js";

/** @param {App} app @param {string} name */
async function load(app, name) {
  const hasShared = await openPart(app, "steps-files", () => import("../steps/view.js"));
  if (!hasShared) return null;
  return name === "puzzle"
    ? openPart(app, "puzzle-files", () => import("../puzzle/screen.js"))
    : openPart(app, "own-board-files", () => import("../own-board/screen.js"));
}

/** @param {App} app @param {string} name */
export async function openFromMore(app, name) {
  const part = await load(app, name);
  // The notice of a failed load would be hidden behind this dialog.
  if (!part) closeDialog();
  else if (dialog("more").open) part.openFromMore(app);
}

/**
 * Opens the screen that the address names. If it is a bad link, the game returns with a notice.
 * @param {App} app
 */
export async function openScreenLink(app) {
  const waiting = app.screen;
  const fields = new LinkFields(app.address);
  const name = fields.take("mode") ?? "";
  const part = await load(app, name);
  if (app.screen !== waiting) return;
  try {
    if (!part) return closeScreen(app);
    part.openLink(app, fields);
    const remark = fields.remark(LANGUAGES);
    if (remark) notify("link", remark);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    closeScreen(app);
    const cause = error.message;
    notify(
      "link",
      name === "puzzle"
        ? t("That link names no puzzle. {cause}", { cause })
        : t("That link names no board. {cause}", { cause }),
    );
  }
}
