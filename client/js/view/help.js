/** @import { Config } from "../types.js" */
import { score } from "../rules/clues.js";
import { byId } from "./dom.js";
import { markers, pegRow } from "./pegs.js";

const CODE = [1, 1, 2, 3];
const GUESS = [1, 2, 1, 4];

/** Draws the worked example, and hides what this host does not offer. @param {Config} config */
export function prepareHelp({ api, analytics, analytics_forwarded: forwarded }) {
  byId("example-code").append(pegRow("daily", CODE));
  byId("example-guess").append(pegRow("daily", GUESS), markers(score(CODE, GUESS), CODE.length));
  const offered = {
    api,
    analytics,
    forwarding: analytics && forwarded,
    "no-analytics": !analytics,
  };
  for (const [need, isMet] of Object.entries(offered)) {
    for (const node of document.querySelectorAll(`[data-needs="${need}"]`)) {
      node.toggleAttribute("hidden", !isMet);
    }
  }
}
