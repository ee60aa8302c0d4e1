// Scores through the API. The server remembers nothing, so each request carries the whole game.

/** @import { Scorer } from "../types.js" */
import { positionBody, post } from "../api.js";
import { isRow } from "../rules/setup.js";

/** @param {URL} api @returns {Scorer} */
export const serverScorer = (api) => ({
  play({ mode, setup, seed, date, series, guesses, give_up }) {
    const maker = mode === "adversary" ? { maker: mode } : { seed, date, series };
    const game = { setup, ...maker, guesses, give_up };
    return post(new URL("v1/play", api), game, (reply) => reply.turns?.length === guesses.length);
  },

  async hint(position) {
    const { guess } = await post(new URL("v1/hint", api), positionBody(position), (reply) =>
      isRow(position.setup, reply.guess),
    );
    return { guess };
  },
});
