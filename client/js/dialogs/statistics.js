/** @import { Ledger } from "../types.js" */
import { number, plural, t } from "../language.js";
import { today } from "../state/daily.js";
import { gameOfId } from "../state/game.js";
import * as stats from "../state/stats.js";
import { bar, byId, element, pictured, showFacts, times } from "../view/dom.js";
import { lastWeek } from "../view/ending.js";
import { guesses, setupName } from "../view/words.js";

const SHORTEST_CHART = 6;

/** @param {number[]} wins How many guesses each win took. */
function chart(wins) {
  const length = wins.reduce((most, each) => Math.max(most, each), SHORTEST_CHART);
  const counts = times(length, (index) => wins.filter((each) => each === index + 1).length);
  const most = Math.max(1, ...counts);
  return counts.map((count, index) => {
    const words = `${guesses(index + 1)}: ${plural("{count} win", "{count} wins", count)}`;
    return pictured(words, element("b", {}, String(index + 1)), bar(count / most), number(count));
  });
}

/** @param {Ledger} ledger */
const adversaryLines = (ledger) =>
  [...stats.adversaryTotalsByBoard(ledger)].map(([board, { played, wins, record }]) => {
    const game = gameOfId(`${board}-0`);
    const name = element("b", {}, game ? setupName(game.setup) : board);
    const games = element(
      "small",
      {},
      plural("Won {won} of {count} game", "Won {won} of {count} games", played, {
        won: number(wins.length),
      }),
    );
    return element(
      "li",
      {},
      element("span", {}, name, games),
      t("Fewest: {record}", { record: record ?? "–" }),
    );
  });

/** @param {Ledger} ledger */
export function drawStatistics(ledger) {
  const { played, wins, streak, longestStreak, record } = stats.totals(ledger);
  const lengths = wins.flatMap((win) => win.guesses ?? []);
  const sum = lengths.reduce((total, each) => total + each, 0);
  showFacts("totals", [
    [t("Played"), number(played)],
    [t("Wins"), number(wins.length)],
    [t("Win streak"), number(streak)],
    [t("Longest win streak"), number(longestStreak)],
    [t("Guesses per win"), lengths.length ? number(sum / lengths.length) : "–"],
    [t("Fewest guesses"), String(record ?? "–")],
  ]);
  showFacts("daily-totals", [
    [t("Daily streak"), number(stats.dailyStreak(ledger, today()))],
    [t("Longest daily streak"), number(stats.longestDailyStreak(ledger))],
  ]);
  byId("week").replaceChildren(lastWeek(ledger));
  byId("chart").replaceChildren(...chart(lengths));
  const lines = adversaryLines(ledger);
  byId("adversary-record").hidden = lines.length === 0;
  byId("adversary-boards").replaceChildren(...lines);
}
