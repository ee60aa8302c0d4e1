// The order of play. A result's `order` starts as its time, and is lowered when a game that ends
// later shows that time to be wrong. So streaks follow the play, whatever the clock did.

/** @import { Game, Ledger, Result } from "../types.js" */
import { statusOf } from "../rules/play.js";
import { latestFirst, totals } from "../state/stats.js";

/**
 * Moves the results back, as little as will put them before `limit` in their present order.
 * @param {Result[]} results Latest first. @param {number} limit
 */
function moveBefore(results, limit) {
  for (const result of results) {
    limit = Math.min(result.order ?? 0, limit - 1);
    result.order = limit;
  }
}

/** The longest streak is noted, since a loss from another device may later fall within it. */
const withLongest = (/** @type {Ledger} */ ledger) => ({
  ...ledger,
  longest_win_streak: totals(ledger).longestStreak,
});

/** Puts a game that has just ended after all others. @param {Ledger} before @param {string} id */
export function withLatest(before, id) {
  const ledger = structuredClone(before);
  const latest = ledger.results[id];
  if (!latest) return before;
  const others = latestFirst(Object.entries(ledger.results)).filter((each) => each !== latest);
  moveBefore(others, latest.order ?? latest.at);
  return withLongest(ledger);
}

/**
 * Gives an order to the results that an earlier release stored, and keeps the streaks that it
 * showed. Release 2's have their times. Release 1's have none, but its latest games do.
 * @param {Ledger} before @param {(id: string) => Game | null} savedGame @returns {Ledger}
 */
export function inOrder(before, savedGame) {
  if (Object.values(before.results).every(({ order }) => order !== undefined)) return before;
  const ledger = structuredClone(before);
  /** @type {Result[]} */
  const untimed = [];
  for (const [id, result] of Object.entries(ledger.results)) {
    if (result.order !== undefined) continue;
    result.order = result.at || null;
    if (result.at) continue;
    const game = savedGame(id);
    if (game && statusOf(game) === result.status) result.ended_at = game.saved_at;
    untimed.push(result);
  }
  untimed.sort((a, b) => (b.ended_at ?? 0) - (a.ended_at ?? 0));

  // The streak that release 1 ended on is its latest wins. Before them, a result stays out of the
  // order if it has no time, or if it would make a streak that release 1 did not count.
  const streak = new Set(untimed.filter((r) => r.status === "won").slice(0, ledger.opening_streak));
  let room = 0;
  const earlier = untimed.filter((result) => {
    if (!result.ended_at || streak.has(result)) return false;
    room = result.status === "won" ? room - 1 : ledger.longest_win_streak;
    return room >= 0;
  });
  const limit = latestFirst(Object.entries(ledger.results)).at(-1)?.order ?? Infinity;
  const placed = [...streak, ...earlier];
  for (const result of placed) result.order = result.ended_at ?? 0;
  moveBefore(placed, limit);
  return withLongest(ledger);
}
