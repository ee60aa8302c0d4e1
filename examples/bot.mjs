// A starter bot that needs only Node.js: it always guesses the lowest code that fits the clues.
// Check it with: codebreaker arena check "node examples/bot.mjs"

import { createInterface } from "node:readline";

/** Whether a code would give the clue of this turn. */
function fits(code, { guess, exact, misplaced }) {
  if (code.filter((colour, peg) => colour === guess[peg]).length !== exact) return false;
  const unmatched = [...code];
  for (const colour of guess) {
    if (unmatched.includes(colour)) unmatched.splice(unmatched.indexOf(colour), 1);
  }
  return code.length - unmatched.length === exact + misplaced;
}

/** Every code of a setup, in order. */
function allCodes({ pegs, colours, repeats }) {
  const palette = Array.from({ length: colours }, (_, index) => index + 1);
  let rows = [[]];
  for (let peg = 0; peg < pegs; peg++) {
    rows = rows.flatMap((row) =>
      palette.filter((colour) => repeats || !row.includes(colour)).map((next) => [...row, next]),
    );
  }
  return rows;
}

let codes; // the setup is the same in every question that one process gets

function choose({ setup, turns }) {
  codes ??= allCodes(setup);
  const candidates = codes.filter((code) => turns.every((turn) => fits(code, turn)));
  return candidates[0]; // your strategy goes here
}

for await (const line of createInterface({ input: process.stdin })) {
  // Only replies go to stdout. For anything else, use console.error.
  console.log(JSON.stringify({ guess: choose(JSON.parse(line)) }));
}
