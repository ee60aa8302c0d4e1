// Loads the dialogs once the board is drawn. A press that comes sooner waits for them.

/** @import { App } from "./app.js" */
/** @import { Buttons } from "./dialogs/buttons.js" */
import { loadMessages } from "./language.js";
import { addPart, reportFailure } from "./parts.js";

/** @type {Promise<Buttons | null> | undefined} */
let dialogs;

/** The dialogs are fetched at once, since the network may be gone later. @param {App} app */
export function loadDialogs(app) {
  dialogs ??= addPart(app, "later", loadMessages(".later"))
    .then(() => import("./comforts.js"))
    .then(({ addComforts }) => addComforts(app))
    .then(() => import("./dialogs/buttons.js"))
    .then(({ dialogButtons }) => dialogButtons(app))
    .catch(() => null);
}

/** @param {App} app @param {keyof Buttons} id */
export async function openDialogFor(app, id) {
  const { session } = app;
  loadDialogs(app);
  const buttons = (await dialogs) ?? reportFailure();
  if (session === app.session) buttons?.[id](session);
}
