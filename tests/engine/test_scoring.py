"""Every fast form of scoring against the plain one."""

import random
from collections import Counter

import numpy as np
import pytest

from codebreaker_engine import STANDARD, Position, candidates, play, score
from codebreaker_engine.counting import packed
from codebreaker_engine.counting.bitsets import row_sets_for
from codebreaker_engine.rules.seeds import code_at, index_of
from codebreaker_engine.solver.kernels.clues import rule_of
from codebreaker_engine.solver.kernels.parts import parts_of
from tests.engine import reference

SETUPS = [*reference.every_setup(), *reference.WIDEST_SETUPS]


def test_every_standard_pair():
    codes = reference.codes_of(STANDARD)
    packing, packed_codes = packed.packing_for(STANDARD), packed.pack_codes(STANDARD)
    index_of = {packing.pack(code)[0]: index for index, code in enumerate(codes)}
    board = row_sets_for(STANDARD)

    def indices(part):
        return [index_of[places] for places, _ in np.asarray(part).tolist()]

    for guess in codes:
        expected = {}
        for index, code in enumerate(codes):
            expected.setdefault(score(code, guess), []).append(index)
        in_order = sorted(expected.items())
        for clue, part in in_order:
            assert board.narrow(board.every_row, guess, *clue) == sum(1 << bit for bit in part)
        for form in (packed_codes, packed_codes.tolist()):
            assert [(clue, indices(part)) for clue, part in packing.split(form, guess)] == in_order
        compiled = parts_of(rule_of(STANDARD), packed_codes, packing.pack(guess))
        assert list(map(indices, compiled)) == [part for _, part in in_order[:-1]]


@pytest.mark.parametrize("setup", SETUPS, ids=reference.name_of)
def test_samples_of_every_setup(setup):
    rng = random.Random(1)
    packing, every = packed.packing_for(setup), packed.pack_codes(setup)

    def unpacked(codes):
        return [packing.unpack(int(places)) for places, _ in codes]

    assert len(every) == len(candidates(Position(setup))) == setup.size
    picked = sorted(rng.sample(range(setup.size), min(setup.size, 70)))
    codes = [code_at(setup, index) for index in picked]
    assert unpacked(every[picked]) == codes == sorted(codes)
    assert [index_of(setup, code) for code in codes] == picked

    guesses = [reference.random_row(rng, setup, setup.guess_repeats) for _ in range(2)]
    for guess in [*guesses, codes[-1]]:
        split = packing.split(every[picked], guess)
        for clue, part in split:
            expected = [code for code in codes if score(code, guess) == clue]
            assert unpacked(part) == expected
            fitting = candidates(Position(setup).after(guess, *clue))
            assert [code for code in codes if code in fitting] == expected
        assert unpacked(packed.pack_candidates(setup, fitting)[:50]) == fitting.page(0, 50)
        compiled = parts_of(rule_of(setup), every[picked], packing.pack(guess))
        uncracked = [unpacked(part) for clue, part in split if clue.exact < setup.pegs]
        assert list(map(unpacked, compiled)) == uncracked


@pytest.mark.parametrize(
    "setup", [setup for setup in SETUPS if setup.colours**setup.pegs < 5000], ids=reference.name_of
)
def test_remaining_is_counted_exactly(setup):
    rng = random.Random(2)
    codes = reference.codes_of(setup)
    code, guess = rng.choice(codes), reference.random_row(rng, setup, setup.guess_repeats)
    sizes = Counter(score(other, guess) for other in codes)
    assert play(setup, code, [guess]).remaining == sizes[score(code, guess)]
