/** @import { Position } from "./types.js" */
import { language, t } from "./language.js";

/** A failed request, with a message that can be shown to the player. */
export class ApiError extends Error {
  /** Seconds to wait, if the server is only busy. @type {number | null} */
  retryAfter = null;
  /** The API's reply, if it refused the request. @type {any} */
  problem = null;
}

/**
 * Copies only the setup and the turns, so that a game's seed is never sent by accident.
 * @param {Position} position
 */
export const positionBody = ({ setup, turns }) => ({
  setup,
  turns: turns.map(({ guess, exact, misplaced }) => ({ guess, exact, misplaced })),
});

/**
 * Stands in for `AbortSignal.timeout` and `AbortSignal.any`, which Safari 15 lacks.
 * @param {number} ms @param {AbortSignal} [cancelled]
 */
export function deadline(ms, cancelled) {
  const request = new AbortController();
  setTimeout(() => request.abort(), ms);
  cancelled?.addEventListener("abort", () => request.abort());
  if (cancelled?.aborted) request.abort();
  return request.signal;
}

/**
 * @param {URL} url
 * @param {unknown} body
 * @param {(reply: any) => boolean} isExpected Catches a Wi-Fi login page that answers instead.
 * @returns {Promise<any>}
 */
export async function post(url, body, isExpected, signal = deadline(15_000)) {
  if (language !== "en") url.searchParams.set("language", language);
  const headers = { "Content-Type": "application/json" };
  const request = { method: "POST", headers, body: JSON.stringify(body), signal };
  const response = await fetch(url, request).catch(() => {
    throw new ApiError(t("The server did not answer."));
  });
  const reply = await response.json().catch(() => null);
  if (response.ok && reply && isExpected(reply)) return reply;
  if (response.ok) throw new ApiError(t("The server’s reply could not be read."));
  if (reply?.error === "busy" || response.status === 429) {
    const retryAfter = Number(response.headers.get("Retry-After") ?? 1) || 0;
    throw Object.assign(new ApiError(t("The server is busy just now.")), { retryAfter });
  }
  const message =
    reply?.detail ?? t("The server answered with error {status}.", { status: response.status });
  throw Object.assign(new ApiError(message), { problem: reply });
}
