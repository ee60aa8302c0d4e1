"""Clues that no code could give to a guess, found without listing any codes."""

from collections import Counter

from codebreaker_engine.rules.scoring import Turn
from codebreaker_engine.rules.setup import Setup


def is_impossible(setup: Setup, turn: Turn) -> bool:
    """Whether the clue is plainly one that no code gives. Subtler ones are not noticed."""
    scorer, pegs = setup.scorer, setup.pegs
    guess, exact, misplaced = turn
    counts = Counter(guess).values()
    if not setup.repeats and exact > len(counts):
        return True
    if not scorer.counts_misplaced:
        return misplaced > 0
    if scorer.reuses_pegs:
        # A colour earns a mark for all its pegs or for none. Bit n says that n marks can be made.
        totals = 1
        for count in counts:
            totals |= totals << count
        return not totals >> exact + misplaced & 1
    if (exact, misplaced) == (pegs - 1, 1):
        return True
    if not setup.repeats:
        # The code has a colour of the guess for each mark, and other colours for its other pegs.
        return not pegs - (setup.colours - len(counts)) <= exact + misplaced <= len(counts)
    # Each misplaced peg moves a colour to a place that had another, so at least one of the two is
    # not the guess's commonest colour. That gives `most`. If the guess has every colour, no code
    # can avoid its colours altogether, and the code that comes nearest is all of the rarest colour
    # but for the places where the guess has it. That gives `least`.
    most = 2 * (pegs - max(counts))
    least = 2 * (min(counts) - exact) if len(counts) == setup.colours else 0
    return not least <= misplaced <= most or (setup.colours == 2 and misplaced % 2 == 1)
