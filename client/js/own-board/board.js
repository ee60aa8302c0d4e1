// The player's own board: turns made elsewhere, and the rules that they were scored by.

/** @import { Kind, Position, Reading, Setup, Turn } from "../types.js" */
import { STANDARD } from "../rules/setup.js";
import { boardFields, isBoard, isTurn } from "../state/boards.js";
import { isCount, isFlag, readFields } from "../storage/format.js";
import { ranked } from "../storage/merge.js";
import { isListOf } from "../storage/puzzles.js";

/** @typedef {{setup: Setup, turns: readonly Turn[], classic: boolean, saved_at: number}} Board */

const CLASSIC_COLOURS = 6;

/** One board is kept for each size, so that trying another size loses nothing. @param {Setup} setup */
export const sizeOf = ({ pegs, colours }) => `${pegs}x${colours}`;

/** @returns {Board} */
export const emptyBoard = (setup = STANDARD) => ({ setup, turns: [], classic: false, saved_at: 0 });

/** @type {Kind<Board>} */
export const BOARDS = {
  name: "board",
  read(saved, id) {
    const [pegs, colours] = id.split("x").map(Number);
    const plain = { ...STANDARD, pegs, colours };
    if (!isBoard(plain)) return null;
    /** @type {Reading<any>} */
    const reading = readFields(saved, {
      setup: [plain, (setup) => isBoard(setup) && sizeOf(setup) === id],
      turns: [[], (turns) => isListOf(turns, (turn) => isTurn(plain, turn))],
      classic: [false, isFlag],
      saved_at: [0, isCount],
    });
    return reading;
  },
  join: (a, b) => ranked(a, b, (board) => [-board.saved_at])[0],
};

/** @param {Setup} setup */
export const boardLink = (setup) => ["#mode=solver", ...boardFields(setup)].join("&");

/** @param {Setup} setup */
export const canBeClassic = ({ colours }) => colours <= CLASSIC_COLOURS;

/** The game mode whose palette the board is drawn in. @param {Board} board */
export const modeOf = ({ setup, classic }) =>
  classic && canBeClassic(setup) ? "classic" : "random";

/** @param {Setup} setup */
export const countsMisplaced = ({ scoring }) => scoring !== "exact_only";

/**
 * The board as the solver gets it. Under the exact-only scoring, misplaced counts are sent as 0.
 * They stay in the saved board, in case the player changes the scoring back.
 * @param {Board} board @returns {Position}
 */
export const positionOf = ({ setup, turns }) => ({
  setup,
  turns: countsMisplaced(setup) ? turns : turns.map((turn) => ({ ...turn, misplaced: 0 })),
});

/** @param {Board} board */
export const isCracked = ({ setup, turns }) => turns.at(-1)?.exact === setup.pegs;

/** Whether another guess can be made. @param {Board} board */
export const isOpen = (board) => !isCracked(board) && board.turns.length < board.setup.max_guesses;
