// Notes on a code, as a person writes them down: what each peg may be, and how many of each colour.

/** @import { Fact, PegNotes, Row, Setup } from "../types.js" */

/** @param {Setup} setup @returns {[number, number]} */
export const anyCount = ({ pegs, repeats }) => [0, repeats ? pegs : 1];

/** @param {Setup} setup */
export const coloursOf = ({ colours }) => Array.from({ length: colours }, (_, at) => at + 1);

/** @param {Setup} setup @returns {PegNotes} */
export const blankNotes = (setup) => ({
  pegs: Array.from({ length: setup.pegs }, () => coloursOf(setup)),
  counts: coloursOf(setup).map(() => anyCount(setup)),
});

/** @param {PegNotes} notes @param {number} colour @returns {[number, number]} */
export const countOf = ({ counts }, colour) => counts[colour - 1] ?? [0, 0];

/**
 * The colours left for each peg, without those whose count says that they are not in the code.
 * @param {PegNotes} notes
 */
export const coloursLeft = (notes) =>
  notes.pegs.map((colours) => colours.filter((colour) => countOf(notes, colour)[1] > 0));

/** @param {PegNotes} notes @param {number} peg @param {readonly number[]} colours */
export const withPeg = (notes, peg, colours) => ({
  ...notes,
  pegs: notes.pegs.map((old, at) => (at === peg ? colours : old)),
});

/** @param {PegNotes} notes @param {number} colour @param {[number, number]} count */
export const withCount = (notes, colour, count) => ({
  ...notes,
  counts: notes.counts.map((old, at) => (at === colour - 1 ? count : old)),
});

/**
 * Crosses a colour out for one peg, or brings it back for that peg alone.
 * @param {Setup} setup @param {PegNotes} notes @param {number} peg @param {number} colour
 */
export function toggle(setup, notes, peg, colour) {
  if (countOf(notes, colour)[1] === 0) {
    const pegs = notes.pegs.map((colours) => colours.filter((each) => each !== colour));
    return toggle(setup, withCount({ ...notes, pegs }, colour, anyCount(setup)), peg, colour);
  }
  /** @param {number} each */
  const isLeft = (each) => Boolean(notes.pegs[peg]?.includes(each)) !== (each === colour);
  return withPeg(notes, peg, coloursOf(setup).filter(isLeft));
}

/**
 * Whether the fact can be read straight off the notes, with no reasoning.
 * @param {PegNotes} notes @param {Fact} fact
 */
export function shows(notes, fact) {
  const left = coloursLeft(notes);
  const { colour } = fact;
  if ("peg" in fact) {
    const colours = left[fact.peg] ?? [];
    return fact.kind === "is" ? String(colours) === String(colour) : !colours.includes(colour);
  }
  const [least, most] = countOf(notes, colour);
  const places = left.filter((colours) => colours.includes(colour));
  return fact.kind === "at_most"
    ? Math.min(most, places.length) <= fact.count
    : Math.max(least, places.filter((colours) => colours.length === 1).length) >= fact.count;
}

/**
 * Combines two sets of notes: whatever either rules out is ruled out.
 * @param {PegNotes} a @param {PegNotes} b @returns {PegNotes}
 */
export const together = (a, b) => ({
  pegs: a.pegs.map((colours, peg) => colours.filter((colour) => b.pegs[peg]?.includes(colour))),
  counts: a.counts.map(([least, most], at) => {
    const [otherLeast, otherMost] = countOf(b, at + 1);
    // Notes from two devices may contradict each other, and must still give a count.
    const lowerMost = Math.min(most, otherMost);
    return [Math.min(Math.max(least, otherLeast), lowerMost), lowerMost];
  }),
});

/**
 * The first note that rules the row out, or null if the row fits them all.
 * @param {PegNotes} notes @param {Row} row @returns {{peg: number} | {colour: number} | null}
 */
export function noteAgainst({ pegs, counts }, row) {
  const peg = row.findIndex((colour, at) => !pegs[at]?.includes(colour));
  if (peg >= 0) return { peg };
  const at = counts.findIndex(([least, most], index) => {
    const count = row.filter((colour) => colour === index + 1).length;
    return count < least || count > most;
  });
  return at < 0 ? null : { colour: at + 1 };
}
