// The Puzzles dialog: today's three, a new one, those left unfinished, and the player's record.

import { openDialog } from "../dialogs/modal.js";
/** @import { App } from "../app.js" */
/** @import { Puzzle, PuzzleName } from "../types.js" */
import { labels, number, t } from "../language.js";
import { STANDARD } from "../rules/setup.js";
import { leaveDialogFor } from "../screens/screen.js";
import { today } from "../state/daily.js";
import { isTried, LEVELS } from "../storage/puzzles.js";
import { actionButton, byId, element, showFacts } from "../view/dom.js";
import { setupName } from "../view/words.js";
import { isUnfinished, Library } from "./library.js";
import { dailyPuzzle, levelName, newPuzzle, puzzleLink, puzzleTitle } from "./link.js";
import { outcomeOf } from "./view.js";

/** @type {HTMLFormElement} */
const form = byId("puzzles-form");

/** @param {PuzzleName} name */
const open = (name) => leaveDialogFor(puzzleLink(name));

for (const level of LEVELS) {
  byId(`puzzles-daily-${level}`).addEventListener("click", () => open(dailyPuzzle(level)));
}
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const chosen = new FormData(form);
  const setup = chosen.get("size") === "large" ? { ...STANDARD, pegs: 5, colours: 8 } : STANDARD;
  open(newPuzzle(setup, Number(chosen.get("level"))));
});

/**
 * After one of today's puzzles, gives today's next unfinished level. Otherwise it gives a new
 * puzzle of the same size and level.
 * @param {Library} library @param {PuzzleName} done
 */
export function nextPuzzle(library, { setup, level, date }) {
  const higher = date === today() ? LEVELS.filter((each) => each > level).map(dailyPuzzle) : [];
  const unplayed = higher.find((name) => (library.saved(name)?.status ?? "playing") === "playing");
  return unplayed ?? newPuzzle(setup, level);
}

/** @param {Puzzle} puzzle */
function unfinishedItem(puzzle) {
  const title = puzzleTitle(puzzle);
  const button = actionButton({ label: t("Continue"), run: () => open(puzzle) });
  button.setAttribute("aria-label", `${t("Continue")} ${labels(title, levelName(puzzle))}`);
  const details = element("small", {}, `${levelName(puzzle)}; ${setupName(puzzle.setup)}`);
  return element("li", {}, element("span", {}, element("b", {}, title), details), button);
}

/** @param {App} app */
export function showMenu(app) {
  const library = new Library(app);
  const { solved, unaided, streak } = library.record();
  for (const level of LEVELS) {
    const puzzle = library.saved(dailyPuzzle(level));
    const button = byId(`puzzles-daily-${level}`);
    button.dataset.status = puzzle?.status ?? "playing";
    button.querySelector("em")?.replaceChildren(puzzle && isTried(puzzle) ? outcomeOf(puzzle) : "");
  }
  const dailies = LEVELS.map(dailyPuzzle).map(puzzleLink);
  const left = library
    .all()
    .filter((each) => isUnfinished(each) && !dailies.includes(puzzleLink(each)));
  byId("puzzles-unfinished").hidden = left.length === 0;
  byId("puzzles-left").replaceChildren(...left.map(unfinishedItem));
  /** @param {number} level @returns {[string, string]} */
  const solvedAt = (level) => [
    t("At level {level}", { level }),
    number(solved.filter((each) => each.level === level).length),
  ];
  showFacts("puzzles-record", [
    [t("Solved"), number(solved.length)],
    [t("Unaided"), number(unaided.length)],
    [t("Days in a row"), number(streak)],
    ...LEVELS.map(solvedAt),
  ]);
  openDialog("puzzles");
}
