// Version 1's statistics as a ledger. Its games and rows need no converting.

/** @import { Game, Ledger, Reading, Status } from "../types.js" */
import { isOver, statusOf } from "../rules/play.js";
import { hashLabel } from "../rules/seeds.js";
import { isDate } from "../state/daily.js";
import { isCount, isEnding, isGuessCount, isObject, orNull, readFields } from "./format.js";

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
 * Version 1 has totals, the ids that it counted, and its latest games. Each of those games takes
 * its own win out of the totals, and the wins left over are dealt to the other ids. So every
 * total stays as it was, and yet a game that two devices played has one id.
 * @param {unknown} saved @param {(id: string) => Game | null} savedGame @returns {Reading<Ledger>}
 */
export function readVersion1Ledger(saved, savedGame) {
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
    // With no match the index is -1, which takes the last.
    const at = known === "won" ? wins.indexOf(game?.guesses.length ?? null) : -1;
    const [guesses = null] = status === "won" ? wins.splice(at, 1) : [];
    results[id] = { status, guesses, ranked: false, at: 0 };
  }
  const { win_streak: opening_streak, longest_win_streak, fewest_guesses } = stats;
  return { value: { results, opening_streak, longest_win_streak, fewest_guesses }, damaged };
}
