// The calendar of earlier dailies, which shows what became of each.

/** @import { App } from "../app.js" */
/** @import { Status } from "../types.js" */
/** @import { Saves } from "../storage/saves.js" */
import { dateName, labels, t } from "../language.js";
import { statusOf } from "../rules/play.js";
import { addDays, today } from "../state/daily.js";
import { dailyGame, isLapsed, isTouched } from "../state/game.js";
import { dailyOf } from "../state/lobby.js";
import { dailyEndings } from "../state/stats.js";
import { focusGame } from "../view/board.js";
import { byId, closest, element, isShortcut, setBusy, setText, times } from "../view/dom.js";
import { ENDINGS } from "../view/ending.js";
import { closeDialog, openDialog } from "./modal.js";

/** Every month is drawn as six weeks, so that the dialog keeps its height from month to month. */
const WEEKS = 6;
/** @type {Intl.DateTimeFormatOptions} */
const DAY = { day: "numeric", month: "short", year: "numeric" };
/** Any Monday, to name the weekdays by. */
const MONDAY = "2024-01-01";

const days = byId("calendar-days");
/** The day that the keyboard is on. Its month is the one shown. */
let chosen = today();

byId("weekdays").append(
  ...times(7, (day) => {
    const date = addDays(MONDAY, day);
    const name = { abbr: dateName(date, { weekday: "long" }) };
    return element("th", name, dateName(date, { weekday: "short" }));
  }),
);

/** From 0 for Monday. @param {string} date */
const weekday = (date) => (new Date(date).getUTCDay() + 6) % 7;

/**
 * Gives the same day of the next or previous month, or that month's last day if it is shorter.
 * @param {string} date @param {number} step
 */
function addMonth(date, step) {
  const month = addDays(`${date.slice(0, 8)}15`, 30 * step).slice(0, 8);
  const day = addDays(`${month}01`, Number(date.slice(8)) - 1);
  return day.startsWith(month) ? day : addDays(day, -Number(day.slice(8)));
}

/** @type {Record<string, (date: string) => string>} */
const MOVES = {
  ArrowLeft: (date) => addDays(date, -1),
  ArrowRight: (date) => addDays(date, 1),
  ArrowUp: (date) => addDays(date, -7),
  ArrowDown: (date) => addDays(date, 7),
  Home: (date) => addDays(date, -weekday(date)),
  End: (date) => addDays(date, 6 - weekday(date)),
  PageUp: (date) => addMonth(date, -1),
  PageDown: (date) => addMonth(date, 1),
};

/**
 * What the calendar shows for a day: the daily that counted, or else any practice at it.
 * @param {Saves} saves @param {Map<string, Status>} endings @param {string} date
 */
function playOn(saves, endings, date) {
  const status = endings.get(date);
  if (status) return { status, practice: false };
  const { game } =
    [false, true]
      .map((practice) => saves.entry({ ...dailyGame(date), practice }))
      .find((entry) => isTouched(entry) && !isLapsed(entry.game)) ?? {};
  return game && { status: statusOf(game), practice: game.practice };
}

/** @param {Saves} saves @param {Map<string, Status>} endings @param {string} date */
function dayButton(saves, endings, date) {
  const play = playOn(saves, endings, date);
  const [sign, words] = play ? ENDINGS[play.status] : ["", t("not played")];
  const attributes = {
    type: "button",
    class: play ? (play.practice ? "practised" : "own") : "",
    tabindex: date === chosen ? "0" : "-1",
    "data-date": date,
    "aria-label": labels(`${dateName(date, DAY)}: ${words}`, play?.practice && t("as practice")),
    ...(date === today() && { "aria-current": "date" }),
  };
  return element("button", attributes, String(Number(date.slice(8))), element("span", {}, sign));
}

/** @param {Saves} saves @param {string} wanted A future day is taken as today. */
function showMonth(saves, wanted) {
  chosen = Date.parse(wanted) < Date.parse(today()) ? wanted : today();
  const month = chosen.slice(0, 8);
  const start = addDays(`${month}01`, -weekday(`${month}01`));
  const endings = dailyEndings(saves.ledger());
  /** @param {string} date */
  function cell(date) {
    if (!date.startsWith(month)) return element("td");
    const number = String(Number(date.slice(8)));
    return element("td", {}, date > today() ? number : dayButton(saves, endings, date));
  }
  setText(byId("month-name"), dateName(chosen, { month: "long", year: "numeric" }));
  setBusy(byId("month-after"), today().startsWith(month));
  days.replaceChildren(
    ...times(WEEKS, (week) =>
      element("tr", {}, ...times(7, (day) => cell(addDays(start, 7 * week + day)))),
    ),
  );
}

/** @param {App} app */
export function showCalendar(app) {
  const { saves } = app;
  byId("month-before").onclick = () => showMonth(saves, addMonth(chosen, -1));
  byId("month-after").onclick = () => showMonth(saves, addMonth(chosen, 1));
  days.onkeydown = (event) => {
    const move = MOVES[event.key];
    if (!move || isShortcut(event)) return;
    event.preventDefault();
    showMonth(saves, move(closest(event.target, "button")?.dataset.date ?? chosen));
    /** @type {HTMLElement} */ (days.querySelector('[tabindex="0"]')).focus();
  };
  days.onclick = ({ target }) => {
    const date = closest(target, "button")?.dataset.date;
    if (!date) return;
    closeDialog();
    app.open(dailyOf(saves, date));
    focusGame();
  };
  showMonth(saves, app.session.game.date ?? today());
  openDialog("calendar");
}
