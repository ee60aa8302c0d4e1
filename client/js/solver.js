// What only the API can work out: best moves, reviews and the steps that clues lead to.

/** @import { Position, Solver, Step } from "./types.js" */
import { ApiError, deadline, positionBody, post } from "./api.js";
import { isRow } from "./rules/setup.js";

// A server that has just started compiles its solver before the first answer.
const TIMEOUT_MS = 90_000;
const TRIES_WHEN_BUSY = 3;
const LONGEST_PAUSE_SECONDS = 5;

/**
 * @param {URL} url @param {unknown} body @param {(reply: any) => boolean} isExpected
 * @param {AbortSignal} [cancelled]
 */
export async function askPatiently(url, body, isExpected, cancelled) {
  for (let tries = 1; ; tries++) {
    try {
      return await post(url, body, isExpected, deadline(TIMEOUT_MS, cancelled));
    } catch (error) {
      const pause = error instanceof ApiError ? error.retryAfter : null;
      if (pause === null || pause > LONGEST_PAUSE_SECONDS || tries === TRIES_WHEN_BUSY) throw error;
      await new Promise((resume) => setTimeout(resume, pause * 1000));
    }
  }
}

/**
 * @param {URL} url @param {Position} position @param {(reply: any) => boolean} isExpected
 * @param {AbortSignal} [cancelled]
 */
const ask = (url, position, isExpected, cancelled) =>
  askPatiently(url, positionBody(position), isExpected, cancelled);

/** @param {URL} api @returns {Solver} */
export const serverSolver = (api) => ({
  bestMove(position, cancelled) {
    /** @param {any} reply */
    const isHint = (reply) => isRow(position.setup, reply.guess);
    return ask(new URL("v1/hint?strategy=best", api), position, isHint, cancelled);
  },

  async review(position, cancelled) {
    /** @param {{turns?: any[]}} reply */
    const isReview = ({ turns }) =>
      turns?.length === position.turns.length && turns.every((turn) => turn.verdict);
    return (await ask(new URL("v1/review", api), position, isReview, cancelled)).turns;
  },

  candidates(position, cancelled) {
    /** @param {any} reply */
    const isCount = (reply) => isRow(position.setup, reply.codes?.[0]);
    return ask(new URL("v1/candidates?limit=1", api), position, isCount, cancelled);
  },

  async explain(position, cancelled) {
    /** @param {any} reply */
    const hasSteps = (reply) => reply.steps?.every((/** @type {Step} */ step) => step.lines);
    /** @type {{steps: Step[]}} */
    const { steps } = await ask(new URL("v1/explain", api), position, hasSteps, cancelled);
    // Steps may be saved, so what the page has no use for is left out.
    return steps.map(({ pegs, counts, found, lines }) => ({
      pegs,
      counts,
      found,
      lines: lines.map(({ words, turns, depth, pegs, counts }) => ({
        words,
        turns,
        depth,
        pegs,
        counts,
      })),
    }));
  },
});
