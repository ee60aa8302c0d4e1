// Scores on this device. It answers as server.js does, and sends nothing.

/** @import { Scorer } from "../types.js" */
import { allCodes, narrow, score, unpack } from "../rules/clues.js";
import { codeOf } from "../rules/seeds.js";
import { statusOf } from "../state/game.js";

/** @type {Scorer} */
export const deviceScorer = {
  async play(game) {
    const { setup, seed, date } = game;
    const code = codeOf(game);
    const status = statusOf(game);
    let candidates = allCodes(setup);
    const turns = game.guesses.map((guess) => {
      const turn = { guess, ...score(code, guess) };
      candidates = narrow(candidates, turn);
      return { ...turn, remaining: candidates.length };
    });
    return {
      setup,
      seed,
      date,
      status,
      turns,
      remaining: candidates.length,
      guesses_left: setup.max_guesses - turns.length,
      code: status === "playing" ? null : code,
    };
  },

  async hint({ setup, turns }) {
    if (setup.repeats && turns.length === 0) {
      return { guess: [1, 1, 2, 2, 3, 3].slice(0, setup.pegs) };
    }
    const [lowest = 0] = turns.reduce(narrow, allCodes(setup));
    return { guess: unpack(lowest, setup.pegs) };
  },
};
