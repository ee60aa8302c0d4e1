// Draws a puzzle: its turns, the notes under them, and what the page has to say.

/** @import { Puzzle, PuzzleName } from "../types.js" */
/** @import { Frame } from "../steps/frames.js" */
import { pageLink } from "../dialogs/share.js";
import { labels, listOf, plural, sentences, t } from "../language.js";
import { fitScreen } from "../screens/screen.js";
import { EMPTY } from "../state/draft.js";
import { site } from "../state/site.js";
import { drawNotes } from "../steps/table.js";
import { drawTurns } from "../steps/view.js";
import { byId, draw, element, setText, showFacts } from "../view/dom.js";
import { pegRow } from "../view/pegs.js";
import { repeatsRule, setupName } from "../view/words.js";
import { levelName, puzzleLink, puzzleTitle } from "./link.js";
import { codeOf, notesOf } from "./moves.js";

/** @typedef {{text: string, isFault?: boolean, broken?: number[]}} Remark */

/** Puzzles have the colours of a random game. */
export const MODE = "random";

const screen = byId("puzzle-screen");

/** @param {Puzzle} puzzle */
export const task = ({ setup }) =>
  sentences(t("Only one code fits these clues."), repeatsRule(setup));

/** @param {Puzzle} puzzle */
export const endingOf = ({ status }) => (status === "won" ? t("Solved!") : t("You gave up"));

/** @param {Puzzle} puzzle */
export function outcomeOf({ status, wrong, nudged }) {
  if (status !== "won") return status === "gave_up" ? t("Gave up") : t("Unfinished");
  const helps = [
    nudged.length > 0 && plural("{count} nudge", "{count} nudges", nudged.length),
    wrong.length > 0 && plural("{count} wrong answer", "{count} wrong answers", wrong.length),
  ].filter(Boolean);
  return helps.length > 0 ? t("Solved, with {help}", { help: listOf(helps) }) : t("Solved unaided");
}

/**
 * The text to share. Neither it nor its link gives away anything about the code.
 * @param {Puzzle} puzzle
 */
export const shareText = (puzzle) =>
  [
    `${site.title}: ${labels(puzzleTitle(puzzle), levelName(puzzle))}`,
    puzzle.status === "playing" ? t("Only one code fits. Can you find it?") : outcomeOf(puzzle),
    pageLink(puzzleLink(puzzle)),
  ].join("\n");

/**
 * Shows the elements whose `data-stages` include the stage, and hides the others.
 * @param {PuzzleName} name @param {string} stage
 */
export function drawStage(name, stage) {
  screen.dataset.stage = stage;
  for (const part of screen.querySelectorAll("[data-stages]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-stages")?.split(" ").includes(stage));
  }
  fitScreen(screen, name.setup);
  setText(byId("puzzle-title"), puzzleTitle(name));
  setText(byId("puzzle-level"), levelName(name));
  byId("puzzle-level").title = setupName(name.setup);
}

/** @param {Puzzle} puzzle @param {Remark | null} remark @param {Frame | null} frame The line being shown. */
export function drawPuzzle(puzzle, remark, frame) {
  const { setup, turns, status, row } = puzzle;
  const isPlaying = status === "playing";
  drawStage(puzzle, frame ? "lines" : isPlaying ? "play" : "over");
  screen.style.setProperty("--turns", String(turns.length));
  drawTurns(byId("puzzle-turns"), MODE, turns, frame?.turns ?? [], remark?.broken);
  const how = frame ?? (isPlaying ? "editable" : null);
  drawNotes(byId("puzzle-notes"), MODE, setup, frame?.notes ?? notesOf(puzzle), how);
  // With no note to focus, the keyboard needs another way to scroll the board.
  byId("puzzle-rows").tabIndex = how === "editable" ? -1 : 0;

  const box = byId("puzzle-remark");
  const standing = sentences(
    task(puzzle),
    !puzzle.notes && t("Tap the notes to cross colours out."),
  );
  setText(box, remark?.text ?? standing);
  box.className = remark?.isFault ? "remark fault" : "remark";
  box.hidden = frame !== null || !(remark || isPlaying);
  byId("puzzle-check").classList.toggle("primary", !row.includes(EMPTY));
  if (isPlaying) return;
  draw(byId("puzzle-code"), turns, () => [
    element("span", { class: "unseen" }, t("The code:")),
    pegRow(MODE, codeOf(puzzle)),
  ]);
  setText(byId("puzzle-ending"), endingOf(puzzle));
  showFacts("puzzle-facts", [
    [t("Level"), String(puzzle.level)],
    [t("Nudges"), String(puzzle.nudged.length)],
    [t("Wrong answers"), String(puzzle.wrong.length)],
  ]);
}
