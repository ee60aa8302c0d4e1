"""An explanation: the steps from some notes to all that the clues show."""

import itertools
import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from codebreaker_engine import prices
from codebreaker_engine.budget import Budget
from codebreaker_engine.counting.candidates import candidates
from codebreaker_engine.errors import InvalidRequestError, echo
from codebreaker_engine.languages.messages import Voice, Words, message
from codebreaker_engine.puzzles.choosing import Chooser
from codebreaker_engine.puzzles.clues import sums_of_turn
from codebreaker_engine.puzzles.forcing import Codes
from codebreaker_engine.puzzles.lines import Line, Narrator
from codebreaker_engine.puzzles.notes import Fact, Facts
from codebreaker_engine.puzzles.own_notes import HasNotes, facts_of
from codebreaker_engine.puzzles.proofs import Link, Prover
from codebreaker_engine.puzzles.sums import Turns
from codebreaker_engine.rules.integers import number_in
from codebreaker_engine.rules.position import Position, checked_turns
from codebreaker_engine.rules.setup import require_small
from codebreaker_engine.voices import Symbols, in_callers_voice, voice_for


class Step(NamedTuple):
    """What some turns add to the notes, and why. `pegs` and `counts` are the notes after it."""

    turns: tuple[int, ...]
    pegs: tuple[tuple[int, ...], ...]
    counts: tuple[tuple[int, int], ...]
    found: tuple[Fact, ...]
    lines: tuple[Line, ...]

    @property
    def words(self) -> Words:
        words = list(self.lines[0].words)
        for first, *rest in (line.words for line in self.lines[1:]):
            words[-1:] = f"{words[-1]}\n{first}", *rest
        return tuple(words)

    @property
    def detail(self) -> str:
        return "\n".join([line.detail for line in self.lines])


@in_callers_voice
def explain(
    position: Position,
    *,
    notes: HasNotes | None = None,
    limit: int | None = None,
    language: str = "en",
    symbols: Symbols = None,
    budget: Budget | None = None,
) -> tuple[Step, ...]:
    """Small steps from the notes, or blank ones, to all that the clues show. `limit=1` is a nudge.

    >>> explain(Position().after((1, 1, 2, 2), exact=0, misplaced=0))[0].detail
    'Guess 1 got no markers. So 1 and 2 are not in the code.'
    """
    setup, budget = position.setup, budget or Budget.unlimited()
    require_small(setup, "An explanation")
    if limit is not None and not number_in(range(1, sys.maxsize), limit):
        raise InvalidRequestError(f"A limit is 1 or more, not {echo(limit)}.", ("limit",))
    candidates(position, budget=budget)  # This raises if a turn is illegal or no code fits.
    voice = voice_for(language, symbols, setup.colours)
    return tuple(itertools.islice(_steps(position, notes, voice, budget), limit))


def _steps(
    position: Position, own: HasNotes | None, voice: Voice, budget: Budget
) -> Iterator[Step]:
    setup, played = position.setup, checked_turns(position)
    budget.spend(prices.narrowing_steps(setup, len(played)))
    codes = Codes(setup, budget)
    # A turn that says just what an earlier one said is never needed.
    firsts: dict[int, int] = {}
    for index, turn in enumerate(played):
        firsts.setdefault(codes.sets.narrow(codes.every, *turn), index)
    sheet, fitting = codes.sheet, {index: its for its, index in firsts.items()}
    sums = [sums_of_turn(sheet, setup.scorer, index, played[index]) for index in fitting]
    prover = Prover(sheet, sums, budget)
    chooser = Chooser(codes, prover, fitting)

    given = 0 if own is None else facts_of(sheet, own, chooser.goal)
    narrator = Narrator(prover, prover.after(sheet.blank, given), voice, budget)

    def step(turns: Turns, found: Facts, lines: Iterable[Line]) -> Step:
        before, lines = narrator.notes, tuple(lines)
        settled = narrator.notes & ~before & ~found & sheet.of_pegs
        facts = sheet.read_all(sheet.strongest(found)) + sheet.read_all(settled)
        return Step(tuple(sorted(turns)), lines[-1].pegs, lines[-1].counts, facts, lines)

    if overlooked := narrator.notes & ~given & sheet.crosses:
        yield step((), overlooked, narrator.conclude(overlooked, (), message("notes.untidy")))
    limits = sheet.opposites(sheet.of_counts ^ sheet.present)
    for reason, used, settled in chooser.links(narrator.notes):
        if reason and used & ~narrator.notes:
            # A reader would write down everything that a reason shows, so the step does too. Only
            # "at most n of a colour" is left out, unless a later step uses it.
            found = (used | reason.so & ~limits) & ~narrator.notes
            yield step(
                reason.turns, found, narrator.tell(Link(reason, found, settled | sheet.of_pegs))
            )
