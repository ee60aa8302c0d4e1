"""The `best` strategy on a board beyond the exact solver: which method plays a position."""

from contextlib import suppress

import numpy as np

from codebreaker_engine.budget import Budget
from codebreaker_engine.counting.candidates import Candidates
from codebreaker_engine.errors import TooHardError
from codebreaker_engine.rules.position import Position
from codebreaker_engine.rules.scoring import Row
from codebreaker_engine.rules.setup import Setup
from codebreaker_engine.solver.sampling.beam import search_by_peg
from codebreaker_engine.solver.sampling.climbing import MAX_CODES, best_split
from codebreaker_engine.solver.sampling.history import Bytes, History
from codebreaker_engine.solver.sampling.listed import listed_guess
from codebreaker_engine.solver.sampling.opening import best_opening
from codebreaker_engine.solver.sampling.plan import Step, next_step
from codebreaker_engine.solver.sampling.tables import NothingFitsError
from codebreaker_engine.solver.sampling.walking import Sample, sample_rows

# A stray guess is one that the plan cannot use, and tells about 3 bits. If there is a stray for
# every 8 bits of the code, a walk may find the candidates sooner than the plan.
_BITS_PER_STRAY = 8
_NEAREST_ROWS = 256
# A walk that returns fewer candidates than this has met nearly half of them all, which is enough to
# treat them as all and look ahead.
_MOSTLY_ALL = MAX_CODES * 7 // 8


def sampled_guess(position: Position, budget: Budget, fitting: Candidates | None = None) -> Row:
    """A guess for a position that is checked and not over, with its candidates if countable.

    In hard mode it is a candidate, and if none is found `TooHardError` is raised.
    """
    setup, history = position.setup, History.of(position)
    if not (position.turns or setup.among or _has_plan(setup)) and setup.repeats:
        guess = best_opening(history, budget)
    elif fitting is None:
        guess = _guess(history, budget)
    else:
        guess = _counted_guess(history, budget, fitting)
    return tuple((guess + 1).tolist())


def warm_up() -> None:
    """Use every kernel once."""
    sampled_guess(Position(Setup(pegs=7, colours=2)).after((1,) * 7, 2, 0), Budget())
    sampled_guess(Position(Setup(pegs=40, colours=26)).after((1,) * 40, 2, 0), Budget())
    opened = History.of(Position(Setup(pegs=7, colours=2)).after((1,) * 7, 0, 0))
    search_by_peg(opened, np.ones((1, 7), np.uint8), Budget())


def _counted_guess(history: History, budget: Budget, fitting: Candidates) -> Bytes:
    if history.setup.among:
        return listed_guess(history, history.setup.among, fitting, budget)
    if len(fitting) > MAX_CODES:
        codes = sample_rows(history, budget).candidates
        if len(codes):
            return best_split(history, codes, budget, are_all=False)
    codes = np.array(fitting.page(0, MAX_CODES), np.uint8) - 1
    return best_split(history, codes, budget, are_all=True)


def _guess(history: History, budget: Budget) -> Bytes:
    step = _usable_step(history, budget)
    if step is None:
        return _guess_from(sample_rows(history, budget), history, budget)
    if step.strays * _BITS_PER_STRAY > history.bits:
        sample = sample_rows(history, budget)
        if sample.has_all_candidates:
            return _guess_from(sample, history, budget)
    return step.guess


def _has_plan(setup: Setup) -> bool:
    # On boards with up to this many pegs, which include all boards without repeats, a walk needs
    # fewer guesses than the plan.
    return setup.pegs > 26 + setup.colours // 4 and not setup.hard and setup.is_ordinary


def _usable_step(history: History, budget: Budget) -> Step | None:
    """The plan's step, unless the board is not for it, it fails, or its guess cannot serve."""
    if not _has_plan(history.setup):
        return None
    # Half of the budget is kept for the walk, in case the plan fails.
    step = None
    with budget.share(budget.left // 2) as share, suppress(NothingFitsError, TooHardError):
        step = next_step(history, share)
    if step is None or history.has_played(step.guess):
        return None
    return step if history.fits(step.guess) or not history.is_last_guess else None


def _guess_from(sample: Sample, history: History, budget: Budget) -> Bytes:
    codes = sample.candidates
    if len(codes):
        # Clues of exact pegs alone usually come from a number puzzle, whose solver wants a row that
        # fits. Such a row tells nearly as much as the best guess.
        stays = not history.setup.scorer.counts_misplaced and len(codes) < MAX_CODES
        return best_split(history, codes, budget, are_all=len(codes) < _MOSTLY_ALL, stays=stays)
    if history.setup.hard:
        return _hard_guess(sample, history, budget)
    rows = [*sample.rows]
    if not history.is_last_guess:
        rows.insert(0, best_split(history, sample.rows[:_NEAREST_ROWS], budget, are_all=False))
    guess: Bytes = next((row for row in rows if not history.has_played(row)), rows[0])
    return guess


def _hard_guess(sample: Sample, history: History, budget: Budget) -> Bytes:
    """A candidate, where the walk has found none."""
    codes = search_by_peg(history, sample.rows, budget)[:MAX_CODES]
    if not len(codes):
        raise TooHardError(
            f"Hard mode needs a row that fits every clue. With {history.setup.pegs} pegs and "
            f"{history.setup.colours} colours, finding one can take more than one request's work, "
            "even if every clue is right. Choose a smaller board, or ask without hard mode for a "
            "row that nearly fits."
        )
    return best_split(history, codes, budget, are_all=False)
