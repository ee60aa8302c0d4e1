// Turns what earlier releases stored into today's forms. No other module knows of those releases,
// and this one is loaded only by a browser that has such data, or to import a file.

/** @import { Game, Ledger, Reading, Result, Status, Store } from "../types.js" */
/** @import { Saves } from "./saves.js" */
import { isOver, statusOf } from "../rules/play.js";
import { hashLabel } from "../rules/seeds.js";
import { isDate } from "../state/daily.js";
import { gameOfId } from "../state/game.js";
import { latestFirst } from "../state/stats.js";
import {
  isCount,
  isEnding,
  isGuessCount,
  isObject,
  orNull,
  readFields,
  readLedger,
} from "./format.js";
import { joinLedgers } from "./join.js";
import { withLongest } from "./order.js";

/** More than anyone has played. A larger figure is damage, and would hang the page. */
const MOST_GAMES = 100_000;

/** @param {unknown} value */
const isTally = (value) => isCount(value) && Number(value) <= MOST_GAMES;

/** @param {unknown} saved */
const readStats = (saved) =>
  readFields(
    saved,
    {
      played: [0, isTally],
      wins: [0, isTally],
      win_streak: [0, isTally],
      longest_win_streak: [0, isTally],
      fewest_guesses: [/** @type {number | null} */ (null), orNull(isGuessCount)],
      guesses_per_win: [/** @type {Record<string, number>} */ ({}), isObject],
      dailies: [/** @type {Record<string, Status>} */ ({}), isObject],
      counted: [/** @type {unknown[]} */ ([]), Array.isArray],
    },
    {
      guesses_per_win: (guesses, wins) => isGuessCount(Number(guesses)) && isTally(wins),
      dailies: (date, status) => isDate(date) && isEnding(status),
    },
  );

/**
 * Builds a result for each game from release 1's statistics, which have only totals and the ids
 * that they counted. A game that is still saved takes its own win out of the totals, and the
 * remaining wins are dealt to the other ids. So every total stays as it was, and a game that two
 * devices both played still counts once after an import.
 * @param {unknown} saved @param {(id: string) => Game | null} savedGame @returns {Reading<Ledger>}
 */
function readVersion1Ledger(saved, savedGame) {
  const { value: stats, damaged } = readStats(saved);
  const ids = [...new Set([...Object.keys(stats.dailies), ...stats.counted.map(String)])];
  const device = hashLabel(String(ids));
  while (ids.length < Math.max(stats.played, stats.wins))
    ids.push(`earlier-${device}-${ids.length}`);

  /** The guesses of each win. @type {(number | null)[]} */
  const wins = Object.entries(stats.guesses_per_win).flatMap(([guesses, count]) =>
    Array(count).fill(Number(guesses)),
  );
  while (wins.length < stats.wins) wins.push(null);

  const games = ids.map((id) => ({ id, game: savedGame(id) }));
  /** @param {{game: Game | null}} each */
  const isFinished = ({ game }) => Number(game !== null && isOver(game));
  /** @type {Ledger["results"]} */
  const results = {};
  for (const { id, game } of games.sort((a, b) => isFinished(b) - isFinished(a))) {
    const known = game && isOver(game) ? statusOf(game) : null;
    const status = stats.dailies[id] ?? known ?? (wins.length ? "won" : "lost");
    // A game whose own win is not found gets the index -1, and so takes the last win in the list.
    const at = known === "won" ? wins.indexOf(game?.guesses.length ?? null) : -1;
    const [guesses = null] = status === "won" ? wins.splice(at, 1) : [];
    results[id] = { status, guesses, ranked: false, at: 0 };
  }
  const { win_streak: opening_streak, longest_win_streak, fewest_guesses } = stats;
  return { value: { results, opening_streak, longest_win_streak, fewest_guesses }, damaged };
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

  // Release 1's final streak is made of its latest wins. An earlier result gets no place in the
  // order if it has no time, or if it would make a streak longer than release 1's longest.
  const streak = new Set(untimed.filter((r) => r.status === "won").slice(0, ledger.opening_streak));
  let room = 0;
  const earlier = untimed.filter((result) => {
    if (!result.ended_at || streak.has(result)) return false;
    room = result.status === "won" ? room - 1 : ledger.longest_win_streak;
    return room >= 0;
  });
  let next = latestFirst(Object.entries(ledger.results)).at(-1)?.order ?? Infinity;
  for (const result of [...streak, ...earlier]) {
    next = Math.min(result.ended_at ?? 0, next - 1);
    result.order = next;
  }
  return withLongest(ledger);
}

/**
 * Moves release 1's games, rows and statistics to version 2, and puts the results in order. An old
 * key goes only once its value is saved anew. Until then this tab holds the value, and the next
 * visit tries again.
 * @param {Saves} saves @param {Store} current @param {Store} version1
 * @returns {boolean} Whether the statistics were damaged.
 */
export function upgrade(saves, current, version1) {
  for (const name of version1.names()) {
    const [, kind, id = ""] = /^(game|row):(.*)/.exec(name) ?? [];
    const blank = gameOfId(id);
    if (!blank) continue;
    // Release 1 saved a row without its game.
    const hasGame = kind === "game" || saves.games.has(id) || saves.games.offer(id, blank);
    const shelf = kind === "game" ? saves.games : saves.rows;
    if (shelf.adopt(id, version1.read(name)) && hasGame) version1.remove(name);
  }

  /** @param {string} id */
  const savedGame = (id) => saves.games.get(id);
  const saved = current.read("ledger");
  const { value, damaged } = readLedger(saved);
  // An undamaged ledger already includes release 1's statistics, so they must not be added again.
  const stats = saved === undefined || damaged ? version1.read("stats") : undefined;
  const older = readVersion1Ledger(stats, savedGame);
  const ledger = joinLedgers(inOrder(value, savedGame), inOrder(older.value, savedGame));
  if (saves.offerLedger(ledger)) version1.remove("stats");
  return damaged || older.damaged;
}
