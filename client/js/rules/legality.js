/** @import { Clue, Game, Objection, Position, Row } from "../types.js" */
import { score } from "./clues.js";
import { turnsOf } from "./play.js";

/** How many pegs of a guess are in the code. @param {Clue} clue */
export const matches = ({ exact, misplaced }) => exact + misplaced;

/**
 * The first reason why the row is not a candidate, or null if it is one.
 * @param {Position} position @param {Row} row @returns {Objection | null}
 */
export function objectionTo({ setup, turns }, row) {
  const repeated = row.find((colour, peg) => row.indexOf(colour) < peg);
  if (repeated && !setup.repeats) return { repeated };
  for (const [turn, got] of turns.entries()) {
    const wouldGet = score(row, got.guess);
    if (wouldGet.exact !== got.exact || wouldGet.misplaced !== got.misplaced) {
      return { turn, got, wouldGet };
    }
  }
  return null;
}

/**
 * Updates an objection after the row was edited. Null if the row no longer breaks that clue.
 * @param {Objection} objection @param {Row} row It may have empty pegs, which are 0.
 * @returns {Objection | null}
 */
export function stillAgainst(objection, row) {
  if ("repeated" in objection) {
    return row.filter((colour) => colour === objection.repeated).length > 1 ? objection : null;
  }
  const { got } = objection;
  const wouldGet = score(row, got.guess);
  const empty = row.filter((colour) => !colour).length;
  const isOut = [matches(got) - matches(wouldGet), got.exact - wouldGet.exact].some(
    (lacking) => lacking < 0 || lacking > empty,
  );
  return isOut ? { ...objection, wouldGet } : null;
}

/**
 * Why hard mode refuses a full row, or null if it may be played.
 * @param {Game} game @param {Row} row
 */
export const refusalOf = (game, row) =>
  game.setup.hard ? objectionTo({ setup: game.setup, turns: turnsOf(game) }, row) : null;
