// Loads a puzzle's or the own board's part of the page, when a link or More first leads to it.

/** @import { App } from "../app.js" */
import { closeDialog, dialog } from "../dialogs/modal.js";
import { openPart } from "../later.js";
import { InputError, LinkFields } from "../state/link.js";
import { notify } from "../view/announce.js";
import { closeScreen } from "./screen.js";

/** @param {App} app @param {string} name */
async function load(app, name) {
  const hasShared = await openPart(app, "steps-files", () => import("../state/notes.js"));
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
    const ignored = fields.left();
    if (ignored.length > 0) notify("link", `This link has no use for ${ignored.join(" or ")}.`);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    closeScreen(app);
    notify(
      "link",
      `That link names no ${name === "puzzle" ? "puzzle" : "board"}. ${error.message}`,
    );
  }
}
