// Best move and Review, which only the API can work out.

/** @import { Position, Solver } from "./types.js" */
import { ApiError, positionBody, post } from "./api.js";
import { isRow } from "./rules/setup.js";

// A server that has just started compiles its solver before the first answer.
const TIMEOUT_MS = 90_000;
const TRIES_WHEN_BUSY = 3;
const LONGEST_PAUSE_SECONDS = 5;

/** @param {URL} url @param {Position} position @param {(reply: any) => boolean} isExpected */
async function ask(url, position, isExpected) {
  for (let tries = 1; ; tries++) {
    try {
      return await post(url, positionBody(position), isExpected, TIMEOUT_MS);
    } catch (error) {
      const pause = error instanceof ApiError ? error.retryAfter : null;
      if (pause === null || pause > LONGEST_PAUSE_SECONDS || tries === TRIES_WHEN_BUSY) throw error;
      await new Promise((resume) => setTimeout(resume, pause * 1000));
    }
  }
}

/** @param {URL} api @returns {Solver} */
export const serverSolver = (api) => ({
  bestMove: (position) =>
    ask(new URL("v1/hint?strategy=best", api), position, (reply) =>
      isRow(position.setup, reply.guess),
    ),

  async review(position) {
    const { turns } = await ask(
      new URL("v1/review", api),
      position,
      (reply) => reply.turns?.length === position.turns.length,
    );
    return turns;
  },
});
