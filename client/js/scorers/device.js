// Scores on this device. It answers as server.js does, and sends nothing.

/** @import { Scorer } from "../types.js" */
import { firstFitting } from "../rules/clues.js";
import { outcomeOf } from "../rules/play.js";

/** @type {Scorer} */
export const deviceScorer = {
  play: async (game) => outcomeOf(game),

  async hint({ setup, turns: [first, ...later] }) {
    if (!first) {
      const opening = setup.repeats ? [1, 1, 2, 2, 3, 3] : [1, 2, 3, 4, 5, 6];
      return { guess: opening.slice(0, setup.pegs) };
    }
    return { guess: firstFitting(setup, first, later) };
  },
};
