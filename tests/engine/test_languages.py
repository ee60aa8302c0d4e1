import re

import pytest

from codebreaker_engine import (
    CLASSIC,
    CodeBreakerError,
    Position,
    Setup,
    check,
    explain,
    hint,
    play,
    puzzle,
    review,
)
from codebreaker_engine.languages.catalogues import LANGUAGES

SETUPS = [Setup(), Setup(4, 5, scoring="generous"), Setup(4, 4, scoring="exact_only")]


@pytest.mark.parametrize("language", [each for each in LANGUAGES if each != "en"])
def test_each_language_has_the_same_lines_with_the_same_colours(language):
    for position in (puzzle(setup, level=3, seed=seed) for setup in SETUPS for seed in range(4)):
        both = explain(position), explain(position, language=language)
        lines = ([line for step in steps for line in step.lines] for steps in both)
        for english, line in zip(*lines, strict=True):
            assert line._replace(words=(), detail="") == english._replace(words=(), detail="")
            assert set(line.words[1::2]) == set(english.words[1::2])
            assert line.detail != english.detail
            assert not re.search(r"[{}_]|\w\.[a-z]|  ", line.detail)


@pytest.mark.parametrize(
    "call",
    [
        lambda **voice: play(CLASSIC, (1, 2, 3, 4), [(1, 2, 3, 9)], **voice),
        lambda **voice: check(position=Position(), guess=(1, 2, 3, 9), **voice),
        *(
            lambda function=function, **voice: function(
                Position().after((1, 2, 3, 9), 0, 0), **voice
            )
            for function in (explain, hint, review)
        ),
    ],
)
def test_an_error_comes_in_the_callers_language_and_symbols(call):
    with pytest.raises(
        CodeBreakerError, match=r"^Chaque pion doit être A, B, C, D, E ou F\.$"
    ) as caught:
        call(language="fr", symbols="ABCDEFGH")
    assert caught.value.detail == str(caught.value)
    assert (caught.value.reason, caught.value.values["given"]) == ("no_such_colour", 9)
    with pytest.raises(CodeBreakerError, match="no language 'xx'") as caught:
        call(language="xx")
    assert (caught.value.path, caught.value.reason) == (("language",), None)
