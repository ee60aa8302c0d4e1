"""An explanation: the steps from blank notes to all that the clues show."""

from typing import NamedTuple

from codebreaker_engine import prices
from codebreaker_engine.budget import Budget
from codebreaker_engine.counting.candidates import Candidates, candidates
from codebreaker_engine.puzzles.choosing import Chooser
from codebreaker_engine.puzzles.clues import sums_of_turn
from codebreaker_engine.puzzles.forcing import Codes
from codebreaker_engine.puzzles.notes import Fact
from codebreaker_engine.puzzles.proofs import Prover
from codebreaker_engine.puzzles.pruning import pruned
from codebreaker_engine.puzzles.reasons import Reason, reason_by_listing, reason_of
from codebreaker_engine.puzzles.wording import Narrator, Words
from codebreaker_engine.rules.position import Position, checked_turns
from codebreaker_engine.rules.setup import require_small


class Step(NamedTuple):
    """What some turns add to the notes, and why. `pegs` and `counts` are the notes after it."""

    turns: tuple[int, ...]
    pegs: tuple[tuple[int, ...], ...]
    counts: tuple[tuple[int, int], ...]
    found: tuple[Fact, ...]
    reason: Reason
    words: Words

    @property
    def detail(self) -> str:
        return "".join(map(str, self.words))


def explain(position: Position, *, budget: Budget | None = None) -> tuple[Step, ...]:
    """Small steps from blank notes to all that the clues show.

    >>> explain(Position().after((1, 1, 2, 2), exact=0, misplaced=0))[0].detail
    'Guess 1 got nothing, so 1 and 2 are not in the code.'
    """
    setup, budget = position.setup, budget or Budget.unlimited()
    require_small(setup, "An explanation")
    candidates(position, budget=budget)  # it raises if a turn is illegal, or if no code fits
    played = checked_turns(position)
    budget.spend(prices.narrowing_steps(setup, len(played)))
    codes = Codes(setup, budget)
    fitting = [codes.sets.narrow(codes.every, *turn) for turn in played]
    sheet, narrator = codes.sheet, Narrator(setup, played)
    prover = Prover(
        sheet, [sums_of_turn(sheet, setup.scorer, *t) for t in enumerate(played)], budget
    )

    steps, notes = [], sheet.blank
    for turns, facts, proof in pruned(codes, prover, Chooser(codes, prover, fitting).deductions()):
        budget.spend(prices.WORDING)
        shown = sheet.read_all(sheet.strongest(facts))
        if proof:
            reason = reason_of(sheet, notes, proof)
            if proof.suppose:
                reason = reason._replace(suppose=sheet.read_all(sheet.opposites(facts)))
        else:
            left = codes.in_all(codes.having(codes.every, notes), [fitting[turn] for turn in turns])
            reason = reason_by_listing(Candidates(codes.sets, left), shown)
        stated, notes = notes | facts, prover.after(notes, facts)
        settled = sheet.read_all(notes & ~stated & sheet.of_pegs)
        pegs, counts = sheet.colours_by_peg(notes), sheet.counts(notes)
        words = narrator.words(turns, reason, settled)
        steps.append(Step(turns, pegs, counts, shown + settled, reason, words))
    return tuple(steps)
