// Draws a puzzle: its turns, the notes under them, and what the page has to say.

/** @import { Fact, PegNotes, Puzzle, PuzzleName, Words } from "../types.js" */
import { fitScreen } from "../screens/screen.js";
import { EMPTY } from "../state/draft.js";
import { drawNotes } from "../steps/table.js";
import { drawn, turnParts } from "../steps/view.js";
import { byId, draw, element, setBusy, setText, showFacts } from "../view/dom.js";
import { pegRow } from "../view/pegs.js";
import { counted, setupName } from "../view/words.js";
import { puzzleLink, puzzleTitle } from "./link.js";
import { codeOf, MISTAKE, notesOf } from "./moves.js";

/**
 * What is being said, and the turns and notes that it lights up.
 * @typedef {object} Remark
 * @property {"plain" | "fault" | "nudge" | "walk"} kind
 * @property {Words} words
 * @property {readonly number[]} [turns]
 * @property {readonly Fact[]} [found]
 * @property {number} [step]
 * @property {number} [steps] How many a walk has.
 * @property {PegNotes} [notes] The notes after the step.
 */

/** Puzzles have the colours of a random game. */
export const MODE = "random";

const screen = byId("puzzle-screen");

/** @param {Puzzle} puzzle */
export const task = ({ setup }) =>
  `Only one code fits these clues. ${setup.repeats ? "Colours may repeat." : "It has each colour once."}`;

/** @param {Puzzle} puzzle */
export const endingOf = ({ status }) => (status === "won" ? "Solved!" : "You gave up");

/** @param {Puzzle} puzzle */
export function outcomeOf({ status, wrong, nudged }) {
  if (status !== "won") return status === "gave_up" ? "Gave up" : "Unfinished";
  const helps = [
    nudged.length > 0 && counted(nudged.length, "nudge"),
    wrong.length > 0 && counted(wrong.length, "wrong answer"),
  ].filter(Boolean);
  return helps.length > 0 ? `Solved, with ${helps.join(" and ")}` : "Solved unaided";
}

/** It holds no colour, and its link holds no more than the puzzle's name. @param {Puzzle} puzzle */
export const shareText = (puzzle) =>
  [
    `Code Breaker: ${puzzleTitle(puzzle)}, level ${puzzle.level}`,
    puzzle.status === "playing" ? "Only one code fits. Can you find it?" : outcomeOf(puzzle),
    location.origin + location.pathname + puzzleLink(puzzle),
  ].join("\n");

/** Shows the parts that belong to a stage. @param {PuzzleName} name @param {string} stage */
export function drawFrame(name, stage) {
  for (const part of screen.querySelectorAll("[data-stages]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-stages")?.split(" ").includes(stage));
  }
  fitScreen(screen, name.setup);
  setText(byId("puzzle-title"), puzzleTitle(name));
  setText(byId("puzzle-level"), `Level ${name.level}`);
  byId("puzzle-level").title = setupName(name.setup);
}

/** @param {Puzzle} puzzle @param {Remark | null} remark */
function stageOf({ status }, remark) {
  if (remark?.kind === "nudge" || remark?.kind === "walk") return remark.kind;
  return status === "playing" ? "play" : "over";
}

/** @param {Puzzle} puzzle @param {Remark | null} remark */
function drawRemark(puzzle, remark) {
  const box = byId("puzzle-remark");
  const standing = `${task(puzzle)} Tap the notes to cross colours out.`;
  const words = remark?.words ?? (puzzle.status === "playing" ? [standing] : []);
  const isWalk = remark?.kind === "walk";
  const count = isWalk ? `Step ${Number(remark.step) + 1} of ${remark.steps}. ` : "";
  box.className = `remark ${remark?.kind ?? "plain"}`;
  box.hidden = words.length === 0;
  draw(box, [count, words], () => [element("b", {}, count), drawn(MODE, words)]);
  // A long reason scrolls, and the keyboard must be able to do that too.
  box.tabIndex = remark?.step === undefined ? -1 : 0;
  setBusy(byId("puzzle-previous"), remark?.step === 0);
  setBusy(byId("puzzle-further"), isWalk && remark.step === Number(remark.steps) - 1);
  const take = remark?.step === MISTAKE ? "Reset that note" : "Note it";
  setText(byId("puzzle-nudge"), remark?.kind === "nudge" ? take : "Nudge");
  byId("puzzle-nudge").classList.toggle("primary", remark?.kind === "nudge");
}

/** @param {Puzzle} puzzle @param {Remark | null} remark */
export function drawPuzzle(puzzle, remark) {
  const { setup, turns, status, row } = puzzle;
  const stage = stageOf(puzzle, remark);
  drawFrame(puzzle, stage);
  screen.style.setProperty("--turns", String(turns.length));
  const list = byId("puzzle-turns");
  draw(list, turns, () =>
    turns.map((turn, at) => element("li", { class: "row" }, ...turnParts(MODE, turn, at))),
  );
  [...list.children].forEach((item, at) => {
    const isLit = remark?.turns?.includes(at) ?? false;
    item.classList.toggle("lit", isLit && remark?.kind !== "fault");
    item.classList.toggle("broken", isLit && remark?.kind === "fault");
  });
  const notes = (stage === "walk" && remark?.notes) || notesOf(puzzle);
  const isEditable = status === "playing";
  drawNotes(byId("puzzle-notes"), MODE, setup, notes, { isEditable, lit: remark?.found });
  // With no note left to focus, the keyboard needs another way to scroll the board.
  byId("puzzle-rows").tabIndex = isEditable ? -1 : 0;
  drawRemark(puzzle, remark);
  byId("puzzle-check").classList.toggle("primary", !row.includes(EMPTY));
  if (isEditable) return;
  draw(byId("puzzle-code"), turns, () => [
    element("span", { class: "unseen" }, "The code: "),
    pegRow(MODE, codeOf(puzzle)),
  ]);
  setText(byId("puzzle-ending"), endingOf(puzzle));
  showFacts("puzzle-facts", [
    ["Level", String(puzzle.level)],
    ["Nudges", String(puzzle.nudged.length)],
    ["Wrong answers", String(puzzle.wrong.length)],
  ]);
}

/** Brings what is lit into view. If not all of it fits, the turns come first. */
export function showLit() {
  for (const node of [...screen.querySelectorAll(".lit, .broken")].reverse()) {
    node.scrollIntoView({ block: "nearest" });
  }
  byId("puzzle-remark").scrollTop = 0;
}
