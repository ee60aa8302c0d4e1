/** @import { PuzzleName, Setup } from "../types.js" */
import { dateName, t } from "../language.js";
import { seriesField } from "../rules/seeds.js";
import { STANDARD } from "../rules/setup.js";
import { today } from "../state/daily.js";
import { seriesInLink } from "../state/link.js";
import { randomNumber } from "../state/lobby.js";
import { site } from "../state/site.js";
import { puzzleId } from "../storage/puzzles.js";

/** @param {number} level @returns {PuzzleName} */
export const dailyPuzzle = (level) => ({
  setup: STANDARD,
  level,
  seed: null,
  date: today(),
  ...seriesField(site.series),
});

/** @param {Setup} setup @param {number} level @returns {PuzzleName} */
export const newPuzzle = (setup, level) => ({
  ...dailyPuzzle(level),
  setup,
  seed: randomNumber(),
  date: null,
});

/** @param {PuzzleName} name */
export const puzzleLink = ({ series, ...name }) =>
  ["#mode=puzzle", seriesInLink(series), puzzleId(name)].filter(Boolean).join("&");

/** @param {PuzzleName} name */
export const puzzleTitle = ({ seed, date }) =>
  date
    ? t("Puzzle, {date}", { date: dateName(date) })
    : t("Puzzle #{seed}", { seed: String(seed) });

/** @param {PuzzleName} name */
export const levelName = ({ level }) => t("Level {level}", { level });
