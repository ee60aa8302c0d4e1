// From a game's guesses to its code, status and clues.

/** @import { Game, Outcome, Row, Setup, Status, Turn } from "../types.js" */
import { allCodes, codesFitting, largestPart, narrow, score, unpack } from "./clues.js";
import { codeFor } from "./seeds.js";
import { countCodes } from "./setup.js";

/**
 * A saved game is replayed guess by guess, so each result is cached.
 * @type {Map<string, number[]>}
 */
const keptCandidates = new Map();

/** @param {Setup} setup @param {readonly Row[]} guesses @returns {number[]} */
function adversaryCandidates(setup, guesses) {
  const key = `${setup.pegs} ${setup.colours} ${setup.repeats} ${guesses}`;
  const last = guesses.at(-1);
  const candidates =
    keptCandidates.get(key) ??
    (last ? largestPart(adversaryCandidates(setup, guesses.slice(0, -1)), last) : allCodes(setup));
  keptCandidates.set(key, candidates);
  return candidates;
}

/**
 * The adversary keeps the most candidates at each guess. Any that it has left gives all the clues
 * that it gave, so the lowest stands for its code: after 1122, 3345 and 3456, that is 3664.
 * @param {Game} game
 */
const codeOf = ({ mode, setup, seed, date, series, guesses }) =>
  mode === "adversary"
    ? unpack(adversaryCandidates(setup, guesses)[0] ?? 0, setup.pegs)
    : codeFor(setup, date ?? seed, series);

/** @param {Game} game @returns {Status} */
export function statusOf(game) {
  if (String(game.guesses.at(-1)) === String(codeOf(game))) return "won";
  if (game.guesses.length >= game.setup.max_guesses) return "lost";
  return game.give_up ? "gave_up" : "playing";
}

/** @param {Game} game */
export const isOver = (game) => statusOf(game) !== "playing";

/** @param {Game} game */
export function turnsOf(game) {
  const code = codeOf(game);
  return game.guesses.map((guess) => ({ guess, ...score(code, guess) }));
}

/** Each guess replays the game, and its first turn costs most, so that result is cached. */
let opening = { key: "", codes: /** @type {number[]} */ ([]) };

/** @param {Setup} setup @param {Turn} turn */
function codesAfterOpening(setup, turn) {
  const key = JSON.stringify([setup, turn]);
  if (opening.key !== key) opening = { key, codes: codesFitting(setup, turn) };
  return opening.codes;
}

/** @param {Game} game @returns {Outcome} */
export function outcomeOf(game) {
  const { setup } = game;
  const status = statusOf(game);
  /** @type {number[] | undefined} */
  let candidates;
  const turns = turnsOf(game).map((turn) => {
    candidates = candidates ? narrow(candidates, turn) : codesAfterOpening(setup, turn);
    return { ...turn, remaining: candidates.length };
  });
  return {
    setup,
    status,
    turns,
    remaining: candidates?.length ?? countCodes(setup),
    guesses_left: setup.max_guesses - turns.length,
    code: status === "playing" ? null : codeOf(game),
  };
}
