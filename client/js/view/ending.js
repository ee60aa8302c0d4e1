// What a finished game shows on its empty rows: the score beside best play, the streak, and the
// time to the next daily.

/** @import { App } from "../app.js" */
/** @import { Game, Ledger, Status } from "../types.js" */
import { dateName, number, plural, t } from "../language.js";
import { isOver } from "../rules/play.js";
import { addDays, today } from "../state/daily.js";
import { boardId } from "../state/game.js";
import { dailyOf } from "../state/lobby.js";
import { bestAverage } from "../state/par.js";
import {
  adversaryTotalsByBoard,
  buildsStreak,
  dailyEndings,
  dailyStreak,
  totals,
} from "../state/stats.js";
import { isEmbedded } from "../visit.js";
import { actionButton, bar, byId, element, pictured, setText, times } from "./dom.js";

/** @type {Record<Status, [string, string]>} */
export const ENDINGS = {
  won: ["✓", t("won")],
  lost: ["✕", t("lost")],
  gave_up: ["–", t("gave up")],
  playing: ["…", t("unfinished")],
};

let ticking = 0;

/** @param {Ledger} ledger */
export function lastWeek(ledger) {
  const endings = dailyEndings(ledger);
  const days = times(7, (index) => {
    const date = addDays(today(), index - 6);
    const status = endings.get(date);
    const [sign, words] = status ? ENDINGS[status] : ["", t("not played")];
    const day = element("span", { class: buildsStreak(status) ? "day kept" : "day" }, sign);
    return pictured(`${dateName(date)}: ${words}`, day, dateName(date, { weekday: "narrow" }));
  });
  return element("ol", { class: "week", "aria-label": t("The last seven days") }, ...days);
}

/** @param {string} figure @param {string} name */
const tile = (figure, name) => element("p", { class: "tile" }, element("b", {}, figure), " ", name);

/** @param {Game} game A win. */
function comparison({ mode, setup, guesses: { length: made } }) {
  const best = bestAverage(setup);
  if (mode === "adversary" || !best) return [];
  /** @param {string} name @param {number} score */
  const line = (name, score) => [
    element("span", {}, name),
    bar(score / Math.max(made, best)),
    element("b", {}, number(score)),
  ];
  const behind =
    made - best < 1 ? t("Within one guess of best play.") : t("Best play would be quicker.");
  return [
    element("h3", {}, made < best ? t("Quicker than best play!") : behind),
    element(
      "p",
      { class: "scores" },
      ...line(t("You"), made),
      ...line(t("Best play, on average"), best),
    ),
  ];
}

/**
 * The streak's tile. Games against the adversary have no streak, so they show the fewest guesses.
 * @param {Game} game @param {Ledger} ledger
 */
function streak({ mode, setup, date }, ledger) {
  if (mode === "adversary") {
    return tile(
      String(adversaryTotalsByBoard(ledger).get(boardId(setup))?.record ?? "–"),
      t("Your fewest"),
    );
  }
  const count = date ? dailyStreak(ledger, today()) : totals(ledger).streak;
  const name = date
    ? plural("day in a row", "days in a row", count)
    : plural("win in a row", "wins in a row", count);
  return tile(number(count), name);
}

/** The time to the next daily, or the way to today's if that is still to play. @param {App} app */
function nextDaily(app) {
  const daily = dailyOf(app.saves, today());
  if (!daily.practice && !isOver(app.saves.game(daily))) {
    const run = () => app.openMode("daily");
    return isEmbedded ? "" : actionButton({ label: t("Play today’s daily"), run });
  }
  const node = tile("", t("to the next daily"));
  const midnight = new Date().setHours(24, 0, 0, 0);
  function tick() {
    const minutes = Math.ceil((midnight - Date.now()) / 60_000);
    if (minutes <= 0) return drawEnding(app);
    const values = { hours: Math.floor(minutes / 60), minutes: minutes % 60 };
    setText(/** @type {Node} */ (node.firstChild), t("{hours} h {minutes} min", values));
    ticking = setTimeout(tick, 1000);
  }
  tick();
  return node;
}

/** @param {App} app */
export function drawEnding(app) {
  const { game, outcome, playing, practice } = app.session;
  const card = byId("ending");
  clearTimeout(ticking);
  card.hidden = playing;
  if (playing) return;
  const ledger = app.saves.ledger();
  card.replaceChildren(
    ...(outcome.status === "won" ? comparison(game) : []),
    element("div", { class: "tiles" }, practice ? "" : streak(game, ledger), nextDaily(app)),
    !practice && game.date ? lastWeek(ledger) : "",
  );
}
