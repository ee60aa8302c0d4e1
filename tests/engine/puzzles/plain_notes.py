"""Notes by brute force, over plain lists of codes."""

import itertools

from tests.engine.reference import cached_score, codes_of, rows


def notes_of(setup, codes):
    """The narrowest notes that all these codes fit."""
    pegs = tuple(tuple(sorted(set(column))) for column in zip(*codes, strict=True))
    counts = [{code.count(colour) for code in codes} for colour in range(1, setup.colours + 1)]
    return pegs, tuple((min(each), max(each)) for each in counts)


def blank(setup):
    return notes_of(setup, rows(setup, setup.repeats))


def within(notes, codes):
    pegs, counts = notes
    return [
        code
        for code in codes
        if all(colour in allowed for colour, allowed in zip(code, pegs, strict=True))
        and all(low <= code.count(colour) <= high for colour, (low, high) in enumerate(counts, 1))
    ]


def fitting(position, turns, codes):
    for turn in turns:
        guess, *clue = position.turns[turn]
        clue, scoring = tuple(clue), position.setup.scoring
        codes = [code for code in codes if cached_score(code, guess, scoring) == clue]
    return codes


def narrowed_by_any(position, size, notes, codes):
    """Narrower notes from the first group of so many turns that gives any, or None."""
    for turns in itertools.combinations(range(len(position.turns)), size):
        if (narrower := notes_of(position.setup, fitting(position, turns, codes))) != notes:
            return narrower
    return None


def level_of(position):
    notes, codes = blank(position.setup), codes_of(position.setup)
    for size in (1, 2):
        while narrower := narrowed_by_any(position, size, notes, codes):
            notes, codes = narrower, within(narrower, codes)
        if len(codes) == 1:
            return size
    return 3
