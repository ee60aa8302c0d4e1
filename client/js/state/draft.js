// Editing the unfinished row. Each edit takes a draft and gives a new one.

/** @import { Draft, Row } from "../types.js" */

export const EMPTY = 0;

/** @param {Row} pegs @returns {Draft} */
export function draftOf(pegs) {
  const empty = pegs.indexOf(EMPTY);
  return { pegs, selected: empty < 0 ? pegs.length - 1 : empty };
}

/** @param {Draft} draft @param {number} colour @param {number} peg @returns {Draft} */
export function place(draft, colour, peg = draft.selected) {
  const pegs = draft.pegs.map((old, at) => (at === peg ? colour : old));
  const next = [pegs.indexOf(EMPTY, peg), pegs.indexOf(EMPTY)].find((at) => at >= 0);
  return { pegs, selected: next ?? peg };
}

/** @param {Draft} draft */
export const clear = (draft) => place(draft, EMPTY);

/**
 * Like Backspace in text: from an empty peg it reaches back to a filled one.
 * @param {Draft} draft
 */
export function erase(draft) {
  const filled = draft.pegs.flatMap((colour, at) => (colour === EMPTY ? [] : [at]));
  const peg = filled.filter((at) => at <= draft.selected).at(-1) ?? filled.at(-1);
  return peg === undefined ? draft : place(draft, EMPTY, peg);
}

/** @param {Draft} draft @param {number} peg @returns {Draft} */
export const select = ({ pegs }, peg) => ({
  pegs,
  selected: Math.max(0, Math.min(peg, pegs.length - 1)),
});

/** @param {Draft} draft @param {number} peg */
export const tap = (draft, peg) => (peg === draft.selected ? clear(draft) : select(draft, peg));
