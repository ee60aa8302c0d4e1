"""Taking out the deductions that turn out to lead nowhere, such as "at most three 5s".

A step of two turns may come only when single turns can do no more. So each run of easier steps
must still end in the same notes.
"""

import itertools
from collections.abc import Iterable, Iterator

from codebreaker_engine.puzzles.choosing import Deduction
from codebreaker_engine.puzzles.forcing import Codes
from codebreaker_engine.puzzles.notes import Facts, each
from codebreaker_engine.puzzles.proofs import Proof, Prover


def pruned(codes: Codes, prover: Prover, deductions: Iterable[Deduction]) -> Iterator[Deduction]:
    notes = codes.sheet.blank
    for is_easy, group in itertools.groupby(deductions, lambda each: len(each.turns) < 2):
        run = list(group)
        history = list(
            itertools.accumulate((each.facts for each in run), prover.after, initial=notes)
        )
        notes = history[-1]
        for index in reversed(range(len(run) - 1 if is_easy else 0)):
            run[index:] = _with_less_of_first(codes, prover, history[index], run[index:], notes)
        yield from run


def _with_less_of_first(
    codes: Codes, prover: Prover, notes: Facts, run: list[Deduction], goal: Facts
) -> list[Deduction]:
    """The run without its first deduction, or with fewer of its facts, if it still gets there."""
    (turns, facts, proof), *rest = run
    # A plain move that crosses something out stays, since a reader would make it too.
    if not proof or (not proof.suppose and codes.sheet.worth(prover.after(notes, facts) & ~notes)):
        return run
    if shorter := _replayed(prover, notes, rest, goal):
        return shorter
    if proof.suppose:
        return run
    kept = codes.sheet.strongest(facts)
    for fact in each(kept):
        if kept != fact and (
            shorter := _replayed(prover, prover.after(notes, kept ^ fact), rest, goal)
        ):
            kept, rest = kept ^ fact, shorter
    if kept == codes.sheet.strongest(facts):
        return run
    before = codes.having(codes.every, notes)
    if turns and codes.having(before, kept) == before:  # its turn would now be needless
        return run
    return [Deduction(turns, kept, Proof(0, (proof.moves[0]._replace(so=kept),))), *rest]


def _replayed(
    prover: Prover, notes: Facts, run: list[Deduction], goal: Facts
) -> list[Deduction] | None:
    made = []
    for turns, facts, proof in run:
        if proof and proof.suppose:
            # A proof that serves for several facts has to stay word for word, so it is left alone.
            proof = prover.checked(notes, proof) if facts.bit_count() == 1 else None
        elif proof:
            move = prover.remade(notes, proof.moves[0])
            proof = Proof(0, (move,)) if move and move.so == facts else None
        if not proof:
            return None
        made.append(Deduction(turns, facts, proof))
        notes = prover.after(notes, facts)
    return made if notes == goal else None
