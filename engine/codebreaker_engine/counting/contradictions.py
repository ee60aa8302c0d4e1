"""What to tell someone whose clues no code fits."""

from collections.abc import Iterator, Sequence

from codebreaker_engine import prices
from codebreaker_engine.budget import Budget
from codebreaker_engine.counting.bitsets import all_codes, row_sets_for
from codebreaker_engine.errors import ContradictionError
from codebreaker_engine.languages.messages import Message, message
from codebreaker_engine.rules.possible_clues import is_impossible
from codebreaker_engine.rules.scoring import SCORINGS, ScoringName, Turn
from codebreaker_engine.rules.setup import Setup


def contradiction(
    setup: Setup, turns: Sequence[Turn], first: int, budget: Budget
) -> ContradictionError:
    """The error for clues that no code fits. `first` is the index of the turn that left none.

    The board must be small enough to count.
    """
    suspects = _suspects(setup, turns, first, budget)
    if not row_sets_for(setup).narrow(all_codes(setup), *turns[first]):
        cause = _no_code_gives_it(setup)
    elif suspects:
        cause = message("advice.suspects", guesses=tuple(index + 1 for index in suspects))
    else:
        cause = message("advice.several")
    others = tuple(
        name
        for name in SCORINGS
        if name != setup.scoring and _fits_under(name, setup, turns, budget)
    )
    detail = _no_code_fits(first, cause, *(message(f"advice.fits_{name}") for name in others))
    return ContradictionError(detail, ("turns", first), suspects, others)


def check_each_clue(setup: Setup, turns: Sequence[Turn]) -> None:
    """On a board that is too large to count, refuse at least a clue that is wrong by itself."""
    for index, turn in enumerate(turns):
        if is_impossible(setup, turn):
            # A suspect is a turn whose removal leaves some code. Without counting, that is certain
            # only if there is no other turn.
            suspects = (index,) if len(turns) == 1 else ()
            advice = message("advice.check_scoring", scoring=setup.scoring)
            detail = _no_code_fits(index, _no_code_gives_it(setup), advice)
            raise ContradictionError(detail, ("turns", index), suspects)


def _no_code_fits(index: int, *advice: Message) -> Message:
    return message("error.no_code_fits", guess=index + 1, advice=advice)


def _no_code_gives_it(setup: Setup) -> Message:
    return message("advice.impossible_on_the_list" if setup.among else "advice.impossible")


def _suspects(setup: Setup, turns: Sequence[Turn], first: int, budget: Budget) -> tuple[int, ...]:
    """The turns that may hold the mistake: without any one of them, some code fits the rest."""
    sets, codes = row_sets_for(setup), all_codes(setup)

    def fitting_each(some: Sequence[Turn]) -> Iterator[int]:
        for index, turn in enumerate(some):
            if index >= prices.PREPAID_TURNS:
                budget.spend(prices.one_narrowing_steps(setup))
            yield sets.narrow(codes, *turn)

    breaking_none, breaking_one = codes, 0
    for fitting in fitting_each(turns):
        breaking_one = breaking_one & fitting | breaking_none & ~fitting
        breaking_none &= fitting
        if not (breaking_none or breaking_one):
            break
    before = enumerate(fitting_each(turns[: first + 1]))
    return tuple(index for index, fitting in before if breaking_one & ~fitting)


def _fits_under(scoring: ScoringName, setup: Setup, turns: Sequence[Turn], budget: Budget) -> bool:
    sets, codes = row_sets_for(setup).under(scoring), all_codes(setup)
    for turn in dict.fromkeys(turns):
        budget.spend(prices.one_narrowing_steps(setup))
        if not (codes := sets.narrow(codes, *turn)):
            return False
    return True
