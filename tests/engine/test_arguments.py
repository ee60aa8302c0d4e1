"""Whatever is passed to the library, a fault in it is a `CodeBreakerError`."""

import contextlib
import datetime
import inspect
import pickle

import pytest

import codebreaker_engine as engine
from codebreaker_engine import STANDARD, CodeBreakerError, Position, Setup, Tree

SMALL = Setup(3, 3)
POSITION = Position(SMALL).after((1, 1, 2), 2, 0).after((1, 1, 1), 2, 0)
GOOD = {
    "setup": SMALL,
    "position": POSITION,
    "code": (1, 2, 3),
    "guess": (1, 2, 3),
    "among": [(1, 2, 3)],
    "seed": 7,
    "date": datetime.date(2027, 1, 2),
    "tree": Tree((1, 2, 3)),
    "exact": 1,
    "misplaced": 1,
}
WRONG = [
    *(None, 7, 1.5, "2027-01-02", b"123", {"pegs": 3}, {1, 2, 3}, object()),
    *([7], [None] * 3, [[1]] * 3, [("112", 1)]),
    *(Position(7), Position(SMALL, 7), Position(SMALL, ((1, 1, 2),)), Position(SMALL, (7,))),
]
FUNCTIONS = [
    *filter(inspect.isfunction, (getattr(engine, name) for name in engine.__all__)),
    *(Setup, engine.Budget, POSITION.after),
]


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.__name__)
def test_no_argument_raises_an_error_of_another_kind(function):
    parameters = inspect.signature(function).parameters
    good = {name: GOOD[name] for name, each in parameters.items() if each.default is each.empty}
    good |= {"puzzle": {"seed": 7}, "solve": {"strategy": "first_fit"}}.get(function.__name__, {})
    function(**good)
    for name in parameters:
        for wrong in WRONG:
            with contextlib.suppress(CodeBreakerError):
                function(**good | {name: wrong})


@pytest.mark.parametrize(
    ("call", "path", "advice"),
    [
        (lambda: engine.code_for_date("2027-01-02"), ("date",), r"datetime.date\(2027"),
        (lambda: engine.play(STANDARD, 7), ("code",), "code_for_seed"),
        (lambda: engine.play(STANDARD, (1, 2, 3, 4), (1, 1, 2, 2)), ("guesses", 0), "row"),
        (lambda: engine.play(STANDARD, {4, 3, 2, 1}), ("code",), "row"),
        (lambda: engine.play(STANDARD, (1, 2, 3, 4), give_up="no"), ("give_up",), "True or"),
        (lambda: engine.hint(engine.play(STANDARD, (1, 2, 3, 4))), ("position",), "game.position"),
    ],
)
def test_the_error_says_what_to_pass(call, path, advice):
    with pytest.raises(CodeBreakerError, match=advice) as caught:
        call()
    assert caught.value.path == path


def test_a_function_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(engine.play)) is engine.play
