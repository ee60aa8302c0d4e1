// One worked guess, which teaches a new player the two markers. It lies on the empty rows.

/** @import { Session } from "../state/session.js" */
import { byId, element, hasChanged } from "./dom.js";
import { markers, pegRow, unnamedPeg } from "./pegs.js";

/** The lesson stays for the first clue, which is when it is needed most. */
const GUESSES_TAUGHT = 2;

/**
 * On any board, the example's 1 is exact and its 2 misplaced.
 * @param {Session} session @param {boolean} isNew
 */
export function drawLesson({ game: { mode, setup, guesses }, playing }, isNew) {
  const lesson = byId("lesson");
  lesson.hidden = !(isNew && playing && guesses.length < GUESSES_TAUGHT);
  if (lesson.hidden || !hasChanged(lesson, [mode, setup])) return;
  const code = [1, 2, 3, 5, 6].slice(0, setup.pegs).map((it) => (it > setup.colours ? 3 : it));
  const guess = [1, 4, 2, 4, 4].slice(0, setup.pegs);
  const parts = [
    [pegRow(mode, code), element("span")],
    [pegRow(mode, guess), markers({ exact: 1, misplaced: 1 }, setup.pegs)],
    [unnamedPeg(mode, 1)],
    [unnamedPeg(mode, 2)],
  ];
  lesson.querySelectorAll(".drawn").forEach((place, at) => {
    place.replaceChildren(...(parts[at] ?? []));
  });
}
