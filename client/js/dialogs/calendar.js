// The calendar of earlier dailies, which shows what became of each.

/** @import { App } from "../app.js" */
/** @import { Ledger, Status } from "../types.js" */
/** @import { Saves } from "../storage/saves.js" */
import { statusOf } from "../rules/play.js";
import { addDays, today } from "../state/daily.js";
import { dailyGame, isTouched } from "../state/game.js";
import { dailyOf } from "../state/lobby.js";
import { focusGame } from "../view/board.js";
import { byId, closest, element, setBusy, setText, times } from "../view/dom.js";
import { dateName } from "../view/words.js";
import { closeDialog, openDialog } from "./modal.js";

const MONTHS = new Intl.DateTimeFormat("en-GB", {
  month: "long",
  year: "numeric",
  timeZone: "UTC",
});
/** Six weeks hold any month, and keep the buttons above them from moving. */
const WEEKS = 6;
/** @type {Record<Status, [string, string]>} */
const SIGNS = {
  won: ["✓", "won"],
  lost: ["✕", "lost"],
  gave_up: ["–", "gave up"],
  playing: ["…", "unfinished"],
};

const days = byId("calendar-days");
/** The day that the keyboard is on. Its month is the one shown. */
let chosen = today();

/** From 0 for Monday. @param {string} date */
const weekday = (date) => (new Date(date).getUTCDay() + 6) % 7;

/** The same day of the month before or after, or its last. @param {string} date @param {number} step */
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
 * A game played on its own day comes before practice at it.
 * @param {Saves} saves @param {Ledger} ledger @param {string} date
 */
function playOn(saves, ledger, date) {
  const result = ledger.results[date];
  if (result) return { status: result.status, practice: false };
  const { game } =
    [false, true]
      .map((practice) => saves.entry({ ...dailyGame(date), practice }))
      .find(isTouched) ?? {};
  return game && { status: statusOf(game), practice: game.practice };
}

/** @param {Saves} saves @param {Ledger} ledger @param {string} date */
function dayButton(saves, ledger, date) {
  const play = playOn(saves, ledger, date);
  const [sign, words] = play ? SIGNS[play.status] : ["", "not played"];
  const attributes = {
    type: "button",
    class: play ? (play.practice ? "practised" : "own") : "",
    tabindex: date === chosen ? "0" : "-1",
    "data-date": date,
    "aria-label": `${dateName(date)}: ${words}${play?.practice ? ", as practice" : ""}`,
    ...(date === today() && { "aria-current": "date" }),
  };
  return element("button", attributes, String(Number(date.slice(8))), element("span", {}, sign));
}

/** @param {Saves} saves @param {string} wanted A day to come gives way to today. */
function showMonth(saves, wanted) {
  chosen = Date.parse(wanted) < Date.parse(today()) ? wanted : today();
  const month = chosen.slice(0, 8);
  const start = addDays(`${month}01`, -weekday(`${month}01`));
  const ledger = saves.ledger();
  /** @param {string} date */
  function cell(date) {
    if (!date.startsWith(month)) return element("td");
    const number = String(Number(date.slice(8)));
    return element("td", {}, date > today() ? number : dayButton(saves, ledger, date));
  }
  setText(byId("month-name"), MONTHS.format(new Date(chosen)));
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
    if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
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
