// Keeps the order in which games were played, since win streaks depend on it. A result's `order` is
// its time, unless that time disagrees with the games around it. So games played under a wrong
// clock cannot put the others out of order.

/** @import { Ledger, Result } from "../types.js" */
import { latestFirst, totals } from "../state/stats.js";

/** Release 1 kept no time for some results. @param {Result} result */
const timeOf = ({ at, ended_at: endedAt, order }) => (endedAt ?? at) || Number(order);

/**
 * Finds the longest run of results, not necessarily adjacent, whose times agree with their order.
 * Of games at 1, 2, 9, 3 and 4 o'clock, that is all but the third. In a tie the earlier games are
 * believed.
 * @param {Result[]} results Latest first.
 */
function inStep(results) {
  /** @typedef {{result: Result, rest?: Chain}} Chain */
  /** For each length, the chain that leaves most room for earlier games. @type {Chain[]} */
  const chains = [];
  for (const result of results) {
    let length = chains.length;
    const isTooEarly = (chain = chains[length - 1]) =>
      chain && timeOf(chain.result) < timeOf(result);
    while (isTooEarly()) length--;
    chains[length] = { result, rest: chains[length - 1] };
  }
  const found = new Set();
  for (let chain = chains.at(-1); chain; chain = chain.rest) found.add(chain.result);
  return found;
}

/** Stores the longest streak, since a loss imported later may fall in the middle of it. */
export const withLongest = (/** @type {Ledger} */ ledger) => ({
  ...ledger,
  longest_win_streak: totals(ledger).longestStreak,
});

/** Puts a game that has just ended after all others. @param {Ledger} before @param {string} id */
export function withLatest(before, id) {
  const ledger = structuredClone(before);
  const latest = ledger.results[id];
  if (!latest) return before;
  const results = [...new Set([latest, ...latestFirst(Object.entries(ledger.results))])];
  const believed = inStep(results);
  const first = results.reverse().findIndex((result) => believed.has(result));
  let order = timeOf(results[first] ?? latest) - first - 1;
  for (const result of results) {
    order = Math.max(order + 1, believed.has(result) ? timeOf(result) : -Infinity);
    if (order !== result.order) Object.assign(result, { order, moved: (result.moved ?? 0) + 1 });
  }
  return withLongest(ledger);
}
