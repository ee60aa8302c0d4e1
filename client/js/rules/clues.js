// Scoring, on rows packed into one integer (four bits a peg) so that counting candidates is quick.

/** @import { Clue, Row, Setup, Turn } from "../types.js" */

/** @param {Row} row */
const pack = (row) => row.reduce((packed, colour) => (packed << 4) | colour, 0);

/** @param {number} packed @param {number} pegs @returns {Row} */
export const unpack = (packed, pegs) =>
  Array.from({ length: pegs }, (_, peg) => (packed >> (4 * (pegs - 1 - peg))) & 15);

/** For each colour, a bit for each peg of the guess that has it. @param {Row} guess */
function placesOf(guess) {
  const places = new Uint8Array(16);
  guess.forEach((colour, peg) => {
    places[colour] = (places[colour] ?? 0) | (1 << (guess.length - 1 - peg));
  });
  return places;
}

/** @param {number} code @param {Uint8Array} places @returns {number} 16 * exact + misplaced */
function packedClue(code, places) {
  let exact = 0;
  let matches = 0;
  let used = 0;
  for (let rest = code, place = 1; rest; rest >>= 4, place <<= 1) {
    const sameColour = places[rest & 15] ?? 0;
    const unused = sameColour & ~used;
    if (sameColour & place) exact++;
    if (unused) matches++;
    used |= unused & -unused;
  }
  return 16 * exact + matches - exact;
}

/** @param {Row} code @param {Row} guess @returns {Clue} */
export function score(code, guess) {
  const clue = packedClue(pack(code), placesOf(guess));
  return { exact: clue >> 4, misplaced: clue & 15 };
}

/** @type {Map<string, readonly number[]>} */
const codesBySetup = new Map();

/** Every code, packed, in order. @param {Setup} setup */
export function allCodes(setup) {
  const key = String([setup.pegs, setup.colours, setup.repeats]);
  const codes = codesBySetup.get(key) ?? listCodes(setup);
  codesBySetup.set(key, codes);
  return codes;
}

/** @param {Setup} setup */
function listCodes({ pegs, colours, repeats }) {
  /** @type {number[]} */
  const codes = [];
  /** @param {number} start @param {number} pegsLeft @param {number} used */
  function extend(start, pegsLeft, used) {
    for (let colour = 1; colour <= colours; colour++) {
      if (!repeats && used & (1 << colour)) continue;
      const longer = (start << 4) | colour;
      if (pegsLeft === 1) codes.push(longer);
      else extend(longer, pegsLeft - 1, used | (1 << colour));
    }
  }
  extend(0, pegs, 0);
  return codes;
}

/** The packed codes that fit the turn. @param {readonly number[]} codes @param {Turn} turn */
export function narrow(codes, { guess, exact, misplaced }) {
  const places = placesOf(guess);
  return codes.filter((code) => packedClue(code, places) === 16 * exact + misplaced);
}
