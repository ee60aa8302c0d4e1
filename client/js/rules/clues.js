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

/**
 * All the setup's codes that fit the turn, packed, in order. It scores as `packedClue` does, but
 * peg by peg, and drops a beginning as soon as it cannot give the clue.
 * @param {Setup} setup
 * @param {Turn} turn
 */
export function codesFitting({ pegs, colours, repeats }, { guess, exact, misplaced }) {
  const places = placesOf(guess);
  /** @type {number[]} */
  const codes = [];
  /**
   * @param {number} start @param {number} after The pegs that follow the one to choose.
   * @param {number} exactDue @param {number} matchesDue
   * @param {number} used A bit for each peg of the guess that is matched.
   * @param {number} held A bit for each colour in `start`.
   */
  function extend(start, after, exactDue, matchesDue, used, held) {
    for (let colour = 1; colour <= colours; colour++) {
      if (!repeats && held & (1 << colour)) continue;
      const sameColour = places[colour] ?? 0;
      const unused = sameColour & ~used;
      const exactLeft = exactDue - ((sameColour >> after) & 1);
      const matchesLeft = unused ? matchesDue - 1 : matchesDue;
      if (exactLeft < 0 || matchesLeft < 0 || exactLeft > after || matchesLeft > after) continue;
      const longer = (start << 4) | colour;
      const nowUsed = used | (unused & -unused);
      if (after === 0) codes.push(longer);
      else extend(longer, after - 1, exactLeft, matchesLeft, nowUsed, held | (1 << colour));
    }
  }
  extend(0, pegs - 1, exact, exact + misplaced, 0, 0);
  return codes;
}

/** The packed codes that fit the turn. @param {readonly number[]} codes @param {Turn} turn */
export function narrow(codes, { guess, exact, misplaced }) {
  const places = placesOf(guess);
  return codes.filter((code) => packedClue(code, places) === 16 * exact + misplaced);
}

/** @param {Setup} setup @param {Turn} first @param {Turn[]} later */
export const firstFitting = (setup, first, later) =>
  unpack(later.reduce(narrow, codesFitting(setup, first))[0] ?? 0, setup.pegs);

/** All the setup's codes, packed, in order. @param {Setup} setup */
export function allCodes({ pegs, colours, repeats }) {
  /** @type {number[]} */
  const codes = [];
  /** @param {number} start @param {number} after @param {number} held As in `codesFitting`. */
  function extend(start, after, held) {
    for (let colour = 1; colour <= colours; colour++) {
      if (!repeats && held & (1 << colour)) continue;
      if (after === 0) codes.push((start << 4) | colour);
      else extend((start << 4) | colour, after - 1, held | (1 << colour));
    }
  }
  extend(0, pegs - 1, 0);
  return codes;
}

/**
 * The packed codes that give the guess its commonest clue. A tie goes to the lowest exact, then
 * the lowest misplaced, which is the order of packed clues.
 * @param {readonly number[]} codes @param {Row} guess
 */
export function largestPart(codes, guess) {
  const places = placesOf(guess);
  const clues = codes.map((code) => packedClue(code, places));
  const sizes = new Uint32Array(16 * guess.length + 1);
  for (const clue of clues) sizes[clue] = (sizes[clue] ?? 0) + 1;
  const commonest = sizes.indexOf(Math.max(...sizes));
  return codes.filter((_, at) => clues[at] === commonest);
}
