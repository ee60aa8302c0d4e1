import itertools

from codebreaker_engine import Position, Setup
from codebreaker_engine.rules.scoring import SCORINGS
from codebreaker_wire.prompts import puzzle_prompt, rules_in_words
from codebreaker_wire.symbols import Symbols


def test_boards_with_other_rules_get_other_words():
    repeat_rules = [(True, True), (False, True), (False, False)]
    setups = [
        Setup(pegs, colours, *repeats, hard=hard, scoring=scoring)
        for pegs, colours, repeats, hard, scoring in itertools.product(
            (3, 4), (6, 7), repeat_rules, (False, True), SCORINGS
        )
    ]
    assert len({rules_in_words(setup) for setup in setups}) == len(setups)


def test_a_prompt_has_the_turns_in_the_symbols_and_no_line_that_looks_like_an_answer():
    prompt = puzzle_prompt(Position().after((1, 1, 2, 6), 1, 2), Symbols("RGBYOP", 6))
    assert "colours: R G B Y O P.\n" in prompt
    assert "\nGuess 1 was R R G P: 1 exact and 2 misplaced.\n" in prompt
    assert '"Guess: ..."' in prompt.splitlines()[-1]
    assert "\nGuess:" not in prompt


def test_exact_only_never_speaks_of_misplaced_pegs():
    position = Position(Setup(scoring="exact_only")).after((1, 1, 2, 6), 1, 0)
    assert "misplaced" not in puzzle_prompt(position)
