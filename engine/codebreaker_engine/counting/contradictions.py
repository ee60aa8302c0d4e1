"""What to tell someone whose clues no code fits."""

from collections.abc import Iterator, Sequence

from codebreaker_engine import prices
from codebreaker_engine.budget import Budget
from codebreaker_engine.counting.bitsets import all_codes, row_sets_for
from codebreaker_engine.errors import ContradictionError
from codebreaker_engine.rules.possible_clues import is_impossible
from codebreaker_engine.rules.scoring import SCORINGS, ScoringName, Turn
from codebreaker_engine.rules.setup import Setup


def contradiction(
    setup: Setup, turns: Sequence[Turn], first: int, budget: Budget
) -> ContradictionError:
    """The error for a countable board, on which the turn `first` is the first to leave no code."""
    suspects = _suspects(setup, turns, first, budget)
    if not row_sets_for(setup).narrow(all_codes(setup), *turns[first]):
        cause = _no_code_gives_it(setup)
    elif suspects:
        cause = f"Check the clue for guess {' or '.join(str(index + 1) for index in suspects)}."
    else:
        cause = "More than one clue must be wrong."
    others = tuple(
        name
        for name in SCORINGS
        if name != setup.scoring and _fits_under(name, setup, turns, budget)
    )
    for name in others:
        cause += f" The clues do fit {name} scoring, in which {SCORINGS[name].meaning}."
    return ContradictionError(_no_code_fits(first, cause), ("turns", first), suspects, others)


def check_each_clue(setup: Setup, turns: Sequence[Turn]) -> None:
    """On a board that is too large to count, refuse at least a clue that is wrong by itself."""
    for index, turn in enumerate(turns):
        if is_impossible(setup, turn):
            # Only with no other turn is it known that leaving this one out is enough.
            suspects = (index,) if len(turns) == 1 else ()
            advice = f"Check it, and that the board has {setup.scoring} scoring."
            detail = _no_code_fits(index, f"{_no_code_gives_it(setup)} {advice}")
            raise ContradictionError(detail, ("turns", index), suspects)


def _no_code_fits(index: int, cause: str) -> str:
    return f"No code fits the clues up to guess {index + 1}. {cause}"


def _no_code_gives_it(setup: Setup) -> str:
    return f"No code{' on the list' if setup.among else ''} could give that clue to that guess."


def _suspects(setup: Setup, turns: Sequence[Turn], first: int, budget: Budget) -> tuple[int, ...]:
    """The turns for which some code breaks that turn's clue and no other."""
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
