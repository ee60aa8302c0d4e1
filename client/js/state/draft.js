// Editing the unfinished row. Each edit takes a draft and gives a new one.

/** @import { Draft, Row } from "../types.js" */

export const EMPTY = 0;
const ROWS_SET_ASIDE = 20;

/** @param {Row} pegs */
export const isBlank = (pegs) => pegs.every((colour) => colour === EMPTY);

/** @param {Row} before @param {Row} after */
export const changedPegs = (before, after) =>
  after.flatMap((colour, peg) => (colour === before[peg] ? [] : [peg]));

/** @param {Row} pegs @param {readonly Row[]} aside @returns {Draft} */
export function draftOf(pegs, aside = []) {
  const empty = pegs.indexOf(EMPTY);
  return { pegs, selected: empty < 0 ? pegs.length - 1 : empty, aside };
}

/**
 * Places a colour, and selects the next empty peg, or in a full row the next peg.
 * @param {Draft} draft @param {number} colour @param {number} peg @returns {Draft}
 */
export function place(draft, colour, peg = draft.selected) {
  const pegs = draft.pegs.map((old, at) => (at === peg ? colour : old));
  const next = [pegs.indexOf(EMPTY, peg), pegs.indexOf(EMPTY)].find((at) => at >= 0);
  return select({ ...draft, pegs }, next ?? peg + 1);
}

/** @param {Draft} draft */
const withRowAside = ({ pegs, aside }) => [...aside, pegs].slice(-ROWS_SET_ASIDE);

/** Puts the colour in every empty peg. @param {Draft} draft @param {number} colour */
export const fill = (draft, colour) =>
  draft.pegs.includes(EMPTY)
    ? draftOf(
        draft.pegs.map((old) => old || colour),
        withRowAside(draft),
      )
    : draft;

/** @param {Draft} draft */
export const clear = (draft) => place(draft, EMPTY);

/**
 * Like Backspace in text, this erases the nearest filled peg at or before the selected one. If
 * there is none, it erases the first filled peg and selects the start of the row.
 * @param {Draft} draft
 */
export function erase(draft) {
  const filled = draft.pegs.flatMap((colour, at) => (colour === EMPTY ? [] : [at]));
  const behind = filled.filter((at) => at <= draft.selected).at(-1);
  const erased = place(draft, EMPTY, behind ?? filled[0]);
  return behind === undefined || isBlank(erased.pegs) ? select(erased, 0) : erased;
}

/** @param {Draft} draft @param {number} peg @returns {Draft} */
export const select = (draft, peg) => ({
  ...draft,
  selected: Math.max(0, Math.min(peg, draft.pegs.length - 1)),
});

/** @param {Draft} draft @param {number} peg */
export const tap = (draft, peg) => (peg === draft.selected ? clear(draft) : select(draft, peg));

/**
 * Replaces the row. If the player had made the old one, it is set aside for Undo.
 * @param {Draft} draft @param {Row} row @param {readonly Row[]} guesses @returns {Draft}
 */
export function startFrom(draft, row, guesses) {
  const { pegs, aside } = draft;
  const isOwn = !isBlank(pegs) && ![row, ...guesses].map(String).includes(String(pegs));
  return { pegs: row, selected: 0, aside: isOwn ? withRowAside(draft) : aside };
}

/** @param {Draft} draft */
export const bringBack = ({ pegs, aside }) =>
  draftOf(aside.at(-1) ?? pegs.map(() => EMPTY), aside.slice(0, -1));

/**
 * Steps through the guesses made, as a shell does through its history. Past the last is the row
 * that the player had begun.
 * @param {Draft} draft @param {readonly Row[]} guesses @param {-1 | 1} step
 */
export function recall(draft, guesses, step) {
  const rows = [...new Map(guesses.map((guess) => [String(guess), guess])).values()];
  const shown = rows.map(String).indexOf(String(draft.pegs));
  if (step > 0 && shown < 0) return draft.aside.length > 0 ? bringBack(draft) : draft;
  const row = rows[Math.max(0, (shown < 0 ? rows.length : shown) + step)];
  if (row) return startFrom(draft, row, guesses);
  return step > 0 ? bringBack(draft) : draft;
}
