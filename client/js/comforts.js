// Dragging, motion, the ending and the midnight clock. A game can be played without them, so they
// load with the dialogs, which keeps the first load small.

/** @import { App } from "./app.js" */
import { watchDate } from "./input/clock.js";
import { listenToColours } from "./input/drag.js";
import { ignoreStrayTaps } from "./input/strays.js";
import { byId } from "./view/dom.js";
import { drawEnding } from "./view/ending.js";
import { useMotion } from "./view/feedback.js";
import * as motion from "./view/motion.js";
import { showLatest } from "./view/scroll.js";

/** @param {App} app */
export function addComforts(app) {
  ignoreStrayTaps();
  listenToColours(byId("colours"), byId("slots"), byId("floating"), () => app.session);
  watchDate((hasComeBack) => app.followDate(hasComeBack));
  useMotion(motion);
  app.drawEnding = () => drawEnding(app);
  app.drawEnding();
  if (!app.session.playing) showLatest();
}
