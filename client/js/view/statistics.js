/** @import { Stats } from "../types.js" */
import { addDays, today } from "../state/daily.js";
import { buildsStreak, dailyStreak, longestDailyStreak } from "../state/stats.js";
import { openDialog } from "./dialogs.js";
import { bar, byId, element, times } from "./dom.js";
import { counted, dateName, guesses, number } from "./words.js";

const SHORTEST_CHART = 6;

/** Fills a description list. @param {string} id @param {[string, string][]} facts */
export function showFacts(id, facts) {
  const items = facts.map(([name, value]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, value)),
  );
  byId(id).replaceChildren(...items);
}

/**
 * A list item that is drawn for the eye and worded for the ear.
 * @param {string} words
 * @param {(Node | string)[]} drawing
 */
const pictured = (words, ...drawing) =>
  element(
    "li",
    {},
    element("span", { class: "unseen" }, words),
    element("div", { "aria-hidden": "true" }, ...drawing),
  );

/** @param {Stats} stats */
function chart({ guesses_per_win: wins }) {
  const most = Math.max(1, ...Object.values(wins));
  return times(Math.max(SHORTEST_CHART, ...Object.keys(wins).map(Number)), (index) => {
    const count = wins[index + 1] ?? 0;
    const words = `${guesses(index + 1)}: ${counted(count, "win")}`;
    return pictured(words, element("b", {}, String(index + 1)), bar(count / most), number(count));
  });
}

/** @param {Stats} stats */
const lastWeek = (stats) =>
  times(7, (index) => {
    const date = addDays(today(), index - 6);
    const status = stats.dailies[date];
    const words = `${dateName(date)}: ${status?.replace("_", " ") ?? "not played"}`;
    const weekday = new Date(date).toLocaleDateString("en", { weekday: "short", timeZone: "UTC" });
    const kind = buildsStreak(stats, date) ? "day kept" : "day";
    const sign = status ? { won: "✓", lost: "✕", gave_up: "–", playing: "" }[status] : "";
    return pictured(words, element("span", { class: kind }, sign), weekday);
  });

/** @param {Stats} stats */
export function showStatistics(stats) {
  const wins = Object.entries(stats.guesses_per_win);
  const winCount = wins.reduce((sum, [, count]) => sum + count, 0);
  const guessCount = wins.reduce((sum, [each, count]) => sum + Number(each) * count, 0);
  showFacts("totals", [
    ["Played", number(stats.played)],
    ["Wins", number(stats.wins)],
    ["Win streak", number(stats.win_streak)],
    ["Longest win streak", number(stats.longest_win_streak)],
    ["Guesses per win", winCount ? number(guessCount / winCount) : "–"],
    ["Fewest guesses", String(stats.fewest_guesses ?? "–")],
  ]);
  showFacts("daily-totals", [
    ["Daily streak", number(dailyStreak(stats, today()))],
    ["Longest daily streak", number(longestDailyStreak(stats))],
  ]);
  byId("week").replaceChildren(...lastWeek(stats));
  byId("chart").replaceChildren(...chart(stats));
  openDialog("statistics");
}
