"""The sums that a board and its turns give. Only this part of the reasoning knows the scoring."""

from collections import Counter
from collections.abc import Iterator

from codebreaker_engine.puzzles.notes import Sheet
from codebreaker_engine.puzzles.sums import Misplaced, Sum
from codebreaker_engine.rules.scoring import Scorer, Turn


def sums_of_board(sheet: Sheet) -> list[Sum]:
    return [
        *(Sum(sheet, "peg", (), choices, 1) for choices in sheet.of_peg),
        *(
            Sum(sheet, "colour", (), each & sheet.of_pegs, 0, each & sheet.of_counts)
            for each in map(sheet.of_colour, sheet.colours)
        ),
        Sum(sheet, "room", (), sheet.of_counts, sheet.pegs),
    ]


def sums_of_turn(sheet: Sheet, scorer: Scorer, index: int, turn: Turn) -> list[Sum]:
    """The sums that one clue gives. `sums_of_pair` relies on exact and markers coming first."""
    places = sum(sheet.at(peg, colour) for peg, colour in enumerate(turn.guess))
    # Layer n has the colours that the guess holds more than n times.
    copies = Counter(turn.guess)
    layers = [
        sum(sheet.at_least(1, colour) for colour in copies if copies[colour] > layer)
        for layer in range(max(copies.values()))
    ]
    # Under standard scoring, the second 3 of a guess earns a marker only if the code has at least
    # two 3s. So layer n's facts "at least 1" become "at least n + 1".
    paired = sum(colours << layer for layer, colours in enumerate(layers))
    terms, again = (layers[0], tuple(layers[1:])) if scorer.reuses_pegs else (paired, ())
    markers, unpaired, turns = turn.exact + turn.misplaced, sheet.of_counts ^ paired, (index,)

    sums = [Sum(sheet, "exact", turns, places, turn.exact)]
    if scorer.counts_misplaced:
        its = [sheet.of_colour(colour) for colour in copies]
        by_colour = tuple((colour, places & colour) for colour in its)
        sums.append(Sum(sheet, "markers", turns, terms, markers, again=again))
        sums.append(
            Misplaced(
                sheet,
                "misplaced",
                turns,
                terms,
                turn.misplaced,
                sum(its),
                again,
                by_colour=by_colour,
                exact=turn.exact,
            )
        )
    if scorer.counts_misplaced and not again:
        if 0 < markers < sheet.pegs:
            sums.append(Sum(sheet, "room", turns, unpaired, sheet.pegs - markers))
    # This clue does not say how many pegs of the code the guess matches, only that the exact ones
    # are among them. So the room for other colours is an upper limit.
    elif turn.exact:
        sums.append(Sum(sheet, "room", turns, unpaired, sheet.pegs - turn.exact, is_ceiling=True))
    return sums


def sums_of_pair(first: list[Sum], second: list[Sum]) -> Iterator[Sum]:
    """The sums that come from comparing two turns, given `sums_of_turn` for each."""
    for one, other in zip(first[:2], second[:2], strict=False):
        if one.about != other.about or one.about == "room" or one.again or other.again:
            continue
        sheet, shared = one.sheet, one.terms & other.terms
        # If the guesses share only one peg or colour, comparing them is harder to follow than
        # taking each alone.
        if (shared & (sheet.of_pegs | sheet.present)).bit_count() > 1:
            for a, b in (one, other), (other, one):
                turns, more = a.turns + b.turns, a.number - b.number
                yield Sum(
                    sheet, a.about, turns, a.terms ^ shared, more, b.terms ^ shared, made_of=(a, b)
                )
        # The pegs of the code that earn no marker in either turn are the room for other colours. A
        # colour that both guesses have may be counted twice, and then the room is only an upper
        # limit.
        overlap = shared.bit_count()
        if one.about == "markers" and overlap <= 1 and min(one.number, other.number) > overlap:
            neither = sheet.of_counts & ~(one.terms | other.terms)
            room, turns = sheet.pegs - one.number - other.number + overlap, one.turns + other.turns
            yield Sum(
                sheet, "room", turns, neither, room, is_ceiling=bool(shared), made_of=(one, other)
            )
