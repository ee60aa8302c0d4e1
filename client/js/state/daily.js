// Days are YYYY-MM-DD text. They are added in UTC, where every day has 24 hours.

const DAY_MS = 86_400_000;

/** @param {number} time */
const utcDate = (time) => new Date(time).toISOString().slice(0, 10);

export function today() {
  const now = new Date();
  return utcDate(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()));
}

/** @param {string} date @param {number} days */
export const addDays = (date, days) => utcDate(Date.parse(date) + days * DAY_MS);

/** The daily of this day is number 1. */
const FIRST_DAILY = "2026-01-01";

/** @param {string} date */
export const dailyNumber = (date) => (Date.parse(date) - Date.parse(FIRST_DAILY)) / DAY_MS + 1;

/** @param {number} number */
export const dateOfDaily = (number) => addDays(FIRST_DAILY, number - 1);

/** @param {unknown} value @returns {value is string} */
export const isDate = (value) =>
  typeof value === "string" && Number.isFinite(Date.parse(value)) && addDays(value, 0) === value;
