// Scores on this device. It answers as server.js does, and sends nothing.

/** @import { Scorer } from "../types.js" */
import { codesFitting, narrow, score, unpack } from "../rules/clues.js";
import { codeOf } from "../rules/seeds.js";
import { countCodes } from "../rules/setup.js";
import { statusOf } from "../state/game.js";

/** @type {Scorer} */
export const deviceScorer = {
  async play(game) {
    const { setup, seed, date } = game;
    const code = codeOf(game);
    const status = statusOf(game);
    /** @type {number[] | undefined} */
    let candidates;
    const turns = game.guesses.map((guess) => {
      const turn = { guess, ...score(code, guess) };
      candidates = candidates ? narrow(candidates, turn) : codesFitting(setup, turn);
      return { ...turn, remaining: candidates.length };
    });
    return {
      setup,
      seed,
      date,
      status,
      turns,
      remaining: candidates?.length ?? countCodes(setup),
      guesses_left: setup.max_guesses - turns.length,
      code: status === "playing" ? null : code,
    };
  },

  async hint({ setup, turns: [first, ...later] }) {
    if (!first) {
      const opening = setup.repeats ? [1, 1, 2, 2, 3, 3] : [1, 2, 3, 4, 5, 6];
      return { guess: opening.slice(0, setup.pegs) };
    }
    const [lowest = 0] = later.reduce(narrow, codesFitting(setup, first));
    return { guess: unpack(lowest, setup.pegs) };
  },
};
