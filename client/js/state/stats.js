/** @import { Game, Stats } from "../types.js" */
import { isStandard } from "../rules/setup.js";
import { addDays } from "./daily.js";
import { gameId, statusOf } from "./game.js";

const COUNTED_IDS_KEPT = 2000;

/** @param {Stats} stats @param {Game} game */
export const isCounted = (stats, game) =>
  game.date ? game.date in stats.dailies : stats.counted.includes(gameId(game));

/** @param {Stats} stats @param {Game} game A finished one, not yet counted. @returns {Stats} */
export function withResult(stats, game) {
  const status = statusOf(game);
  const next = { ...stats, played: stats.played + 1, win_streak: 0 };
  if (game.date) next.dailies = { ...stats.dailies, [game.date]: status };
  else next.counted = [...stats.counted, gameId(game)].slice(-COUNTED_IDS_KEPT);
  if (status !== "won") return next;

  const guesses = game.guesses.length;
  next.wins += 1;
  next.win_streak = stats.win_streak + 1;
  next.longest_win_streak = Math.max(stats.longest_win_streak, next.win_streak);
  next.guesses_per_win = {
    ...stats.guesses_per_win,
    [guesses]: (stats.guesses_per_win[guesses] ?? 0) + 1,
  };
  if (isStandard(game.setup) && game.hints === 0) {
    next.fewest_guesses = Math.min(stats.fewest_guesses ?? guesses, guesses);
  }
  return next;
}

/** @param {Stats} stats @param {string} date */
export const buildsStreak = ({ dailies }, date) =>
  dailies[date] === "won" || dailies[date] === "lost";

/** @param {Stats} stats @param {string} first @param {number} step */
function daysInARow(stats, first, step) {
  let days = 0;
  while (buildsStreak(stats, addDays(first, days * step))) days++;
  return days;
}

/**
 * Worked out from the days played, so a clock that jumps cannot damage it. Later days count too:
 * someone who flew west may have played tomorrow's daily already.
 * @param {Stats} stats @param {string} today
 */
export function dailyStreak(stats, today) {
  if (stats.dailies[today] === "gave_up") return 0;
  return daysInARow(stats, addDays(today, -1), -1) + daysInARow(stats, today, 1);
}

/** @param {Stats} stats */
export function longestDailyStreak(stats) {
  const starts = Object.keys(stats.dailies).filter((day) => !buildsStreak(stats, addDays(day, -1)));
  return Math.max(0, ...starts.map((day) => daysInARow(stats, day, 1)));
}
