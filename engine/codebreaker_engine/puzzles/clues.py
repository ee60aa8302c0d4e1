"""The sums that a board and each turn give. Only this part of the reasoning knows the scoring."""

from collections import Counter

from codebreaker_engine.puzzles.notes import Sheet
from codebreaker_engine.puzzles.sums import Ceiling, Misplaced, OfColour, Sum
from codebreaker_engine.rules.scoring import Scorer, Turn


def sums_of_board(sheet: Sheet) -> list[Sum]:
    colours = map(sheet.of_colour, sheet.colours)
    return [
        *(Sum(sheet, "peg", None, choices, 1) for choices in sheet.of_peg),
        *(
            OfColour(sheet, "colour", None, each & sheet.of_pegs, 0, (), each & sheet.of_counts)
            for each in colours
        ),
        Sum(sheet, "total", None, sheet.of_counts, sheet.pegs),
    ]


def sums_of_turn(sheet: Sheet, scorer: Scorer, index: int, turn: Turn) -> list[Sum]:
    places = sum(sheet.at(peg, colour) for peg, colour in enumerate(turn.guess))
    # Layer n has the colours that the guess holds more than n times.
    copies = Counter(turn.guess)
    layers = [
        sum(sheet.at_least(1, colour) for colour in copies if copies[colour] > layer)
        for layer in range(max(copies.values()))
    ]
    # Peg for peg, the second 3 of a guess matches only if the code has at least two.
    paired = sum(colours << layer for layer, colours in enumerate(layers))
    terms, again = (layers[0], tuple(layers[1:])) if scorer.reuses_pegs else (paired, ())
    matches, missed = turn.exact + turn.misplaced, sheet.of_counts ^ paired

    sums = [Sum(sheet, "exact", index, places, turn.exact)]
    if scorer.counts_misplaced:
        its = [sheet.of_colour(colour) for colour in copies]
        by_colour = tuple((colour, places & colour) for colour in its)
        sums.insert(0, Sum(sheet, "matches", index, terms, matches, again))
        sums.append(
            Misplaced(sheet, "misplaced", index, terms, turn.misplaced, again, sum(its), by_colour)
        )
    if scorer.counts_misplaced and not again:
        sums.append(Sum(sheet, "leftover", index, missed, sheet.pegs - matches))
    elif turn.exact:  # of the pairs, the clue tells only that there are as many as the exact pegs
        sums.append(Ceiling(sheet, "inexact", index, missed, sheet.pegs - turn.exact))
    return sums
