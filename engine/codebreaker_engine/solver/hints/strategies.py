"""The strategies: a hint for one position.

Each part of the solver is imported where it is first needed, because numpy and numba take a while
and a game does not need them.
"""

from typing import Literal, NamedTuple, get_args

from codebreaker_engine.budget import Budget
from codebreaker_engine.counting.candidates import Candidates, candidates
from codebreaker_engine.counting.contradictions import check_each_clue
from codebreaker_engine.errors import InvalidStrategyError, echo
from codebreaker_engine.prices import checking_steps
from codebreaker_engine.rules.conflicts import conflicts
from codebreaker_engine.rules.legality import check_not_over, why_no_code
from codebreaker_engine.rules.position import Position, checked_turns
from codebreaker_engine.rules.scoring import Row, Turn, as_row
from codebreaker_engine.rules.setup import Setup, require_countable, require_solvable
from codebreaker_engine.solver.books import opening_books
from codebreaker_engine.solver.books.openings import opening_for
from codebreaker_engine.solver.exact.costs import NO_GUESS_LIMIT, ideal_cost, split_cost
from codebreaker_engine.solver.hints.choice import Choice
from codebreaker_engine.solver.hints.estimates import ample_guesses
from codebreaker_engine.voices import Symbols, in_callers_voice

StrategyName = Literal["first_fit", "knuth", "expected_size", "most_parts", "entropy", "best"]
STRATEGIES: tuple[StrategyName, ...] = get_args(StrategyName)


class Hint(NamedTuple):
    """A suggested guess. `fits` says that it is a candidate, and `optimal` that it is proven best.

    `expected_guesses` counts from here, this guess included. `win_chance` is the chance of cracking
    the code within the limit. Both suppose best play, and are None unless proven. `remaining` is
    None on a board with too many rows to count.
    """

    guess: Row
    strategy: StrategyName
    fits: bool
    remaining: int | None
    optimal: bool
    expected_guesses: float | None
    win_chance: float | None


def check_strategy(name: str) -> StrategyName:
    for known in STRATEGIES:
        if name == known:
            return known
    raise InvalidStrategyError(
        f"There is no strategy {echo(name)}. Choose from {', '.join(STRATEGIES)}."
    )


def default_strategy(setup: Setup) -> StrategyName:
    return "best" if setup.is_large else "first_fit"


@in_callers_voice
def hint(
    position: Position,
    strategy: str | None = None,
    *,
    language: str = "en",
    symbols: Symbols = None,
    budget: Budget | None = None,
) -> Hint:
    """The guess that a strategy picks. It depends on the position alone, never on the code.

    With no strategy it is `first_fit`, or `best` on a large board. With no budget, `best`
    searches as long as it does for a request, and the others to the end.

    >>> hint(Position(), "best")
    Hint(guess=(1, 1, 2, 3), strategy='best', fits=True, remaining=1296, optimal=True, ...)
    """
    setup = position.setup
    name = default_strategy(setup) if strategy is None else check_strategy(strategy)
    if not setup.is_solvable:
        return _sampled_hint(position, name, budget)
    fitting = candidates(position, budget=budget)
    # `candidates` has checked these turns already.
    turns = tuple(Turn(as_row(row, ()), *clue) for row, *clue in position.turns)
    check_not_over(setup, turns)
    guesses_left = setup.max_guesses - len(turns)
    guess, proven_cost, _ = choose(Position(setup, turns), fitting, name, guesses_left, budget)
    count = len(fitting)
    if proven_cost is None:
        return Hint(guess, name, guess in fitting, count, False, None, None)
    lost, total = split_cost(proven_cost)
    return Hint(guess, name, guess in fitting, count, True, total / count, (count - lost) / count)


def _sampled_hint(position: Position, strategy: StrategyName, budget: Budget | None) -> Hint:
    setup = position.setup
    if strategy == "first_fit":
        require_countable(setup, "The strategy first_fit")
    elif strategy != "best":
        require_solvable(setup, f"The strategy {strategy}")
    fitting = candidates(position, budget=budget) if setup.is_countable else None
    if budget:
        budget.spend(checking_steps(setup, len(position.turns)))
    checked = Position(setup, tuple(checked_turns(position)))
    if not fitting:
        check_each_clue(setup, checked.turns)
    check_not_over(setup, checked.turns)

    if fitting and strategy == "first_fit":
        guess = _first_fit(checked, fitting)
    elif fitting and len(checked.turns) + 1 == setup.max_guesses:
        guess = fitting.first()
    else:
        from codebreaker_engine.solver.sampling.player import sampled_guess

        guess = sampled_guess(checked, budget or Budget(), fitting)
    fits = not why_no_code(setup, guess) and not any(conflicts(setup, checked.turns, guess))
    return Hint(guess, strategy, fits, len(fitting) if fitting else None, False, None, None)


def choose(
    position: Position,
    fitting: Candidates,
    strategy: StrategyName,
    guesses_left: int,
    budget: Budget | None,
) -> Choice:
    """A strategy's choice among these candidates, on a solvable board."""
    setup, count = position.setup, len(fitting)
    if count <= 2 or (strategy == "best" and guesses_left == 1):
        enough = count if count <= guesses_left else NO_GUESS_LIMIT
        return Choice(fitting.first(), ideal_cost(count, 1, guesses_left), enough)
    if strategy == "first_fit":
        return Choice(_first_fit(position, fitting))

    if strategy == "best":
        choice = _best(position, fitting, guesses_left, budget or Budget())
        return choice or Choice(_first_fit(position, fitting))
    from codebreaker_engine.solver.hints.greedy_hints import greedy_hint

    return Choice(greedy_hint(setup, fitting, strategy, budget or Budget.unlimited()))


def _best(
    position: Position, fitting: Candidates, guesses_left: int, budget: Budget
) -> Choice | None:
    setup, favourite = position.setup, None
    if entry := opening_books.look_up(position):
        from codebreaker_engine.solver.hints.book_hints import book_choice

        if choice := book_choice(position, entry, fitting, guesses_left, budget):
            return choice
        favourite = entry[1].guess
    elif not position.turns and (favourite := opening_for(setup)):
        enough = ample_guesses(setup, setup.size)
        if enough <= guesses_left:
            return Choice(favourite, None, enough)
    from codebreaker_engine.solver.hints.best import best_choice

    return best_choice(setup, fitting, guesses_left, budget, favourite)


def _first_fit(position: Position, fitting: Candidates) -> Row:
    setup = position.setup
    # The opening 1122 is a candidate only where every row is a code.
    if position.turns or not setup.repeats or setup.among:
        return fitting.first()
    return tuple(min(peg // 2 + 1, setup.colours) for peg in range(setup.pegs))
