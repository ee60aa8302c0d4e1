// Days are YYYY-MM-DD text. They are added in UTC, where every day has 24 hours.

const DAY_MS = 86_400_000;
const LONGEST_WAIT_MS = 30_000;

/** @param {number} time */
const utcDate = (time) => new Date(time).toISOString().slice(0, 10);

export function today() {
  const now = new Date();
  return utcDate(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()));
}

/** @param {string} date @param {number} days */
export const addDays = (date, days) => utcDate(Date.parse(date) + days * DAY_MS);

/** @param {unknown} value @returns {value is string} */
export const isDate = (value) =>
  typeof value === "string" && Number.isFinite(Date.parse(value)) && addDays(value, 0) === value;

/** Calls back when the device's date changes, in either direction. @param {() => void} onChange */
export function watchDate(onChange) {
  let known = today();
  let timer = 0;
  function check() {
    // Timers stop while a device sleeps and ignore a change of clock, so never wait long.
    const untilMidnight = new Date().setHours(24, 0, 0, 0) - Date.now();
    clearTimeout(timer);
    timer = setTimeout(check, Math.min(untilMidnight, LONGEST_WAIT_MS));
    if (known === today()) return;
    known = today();
    onChange();
  }
  document.addEventListener("visibilitychange", check);
  addEventListener("focus", check);
  addEventListener("pageshow", check);
  check();
}
