// Loads a puzzle's or the own board's part of the page, when a link or More first leads to it.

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
  // If it did not load, the notice that says so is behind this dialog.
  if (!part) closeDialog();
  else if (dialog("more").open) part.openFromMore(app);
}

/**
 * If the link leads nowhere, the game comes back with a notice that says why.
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
