/** @import { AnalyticsEvent, Config, Settings } from "./types.js" */

export const browserOptsOut = () =>
  Reflect.get(navigator, "globalPrivacyControl") === true || navigator.doNotTrack === "1";

/** @param {Config} config @param {Settings} settings @param {AnalyticsEvent} event */
export function report({ api, analytics }, settings, event) {
  if (!api || !analytics || !settings.analytics || browserOptsOut()) return;
  // A lost event is not worth a retry, or a word to the player.
  fetch(new URL("v1/events", api), {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ event }),
    credentials: "omit",
    keepalive: true,
  }).catch(() => {});
}
