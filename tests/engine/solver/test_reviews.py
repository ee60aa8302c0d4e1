import pytest

from codebreaker_engine import (
    CLASSIC,
    STANDARD,
    Budget,
    GameOverError,
    InvalidGuessError,
    Position,
    Setup,
    TooHardError,
    candidates,
    code_for_seed,
    hint,
    play,
    rate,
    review,
    score,
)
from codebreaker_engine.solver.hints.ratings import Rater
from tests.engine import reference


@pytest.mark.parametrize(
    ("opening", "total"),
    [
        ((1, 1, 2, 3), 5625),
        ((6, 4, 5, 4), 5625),
        ((1, 2, 3, 4), 5673),
        ((1, 1, 2, 2), 5702),
        ((1, 1, 1, 2), 5791),
        ((1, 1, 1, 1), 6318),
    ],
)
def test_the_loss_of_each_opening(opening, total):
    (turn,) = review(Position().after(opening, 1, 0))
    assert (turn.loss, turn.best_guess) == ((total - 5625) / 1296, (1, 1, 2, 3))


@pytest.mark.parametrize("setup", [STANDARD, CLASSIC, Setup(hard=True)], ids=reference.name_of)
def test_every_careless_turn_is_proven(setup):
    for seed in range(5):
        positions = [Position(setup), *reference.careless_positions(setup, seed)]
        for before, turn in zip(positions, review(positions[-1]), strict=False):
            advice = hint(before, "best")
            assert advice.optimal
            assert (turn.optimal, turn.best_guess) == (True, advice.guess)
            assert turn.loss >= 0


def test_thirty_turns_that_tell_almost_nothing_are_all_proven():
    position = Position(Setup(max_guesses=30))
    for guess in [(1, 1, 1, 1)] * 29 + [(1, 1, 1, 2)]:
        position = position.after(guess, 0, 0)
    losses = [turn.loss for turn in review(position)]
    assert losses[1:25] == [1] * 24  # after those, the limit is near
    assert None not in losses


def test_a_review_shows_luck():
    position = Position().after((1, 1, 2, 2), 0, 0).after((1, 3, 3, 4), 0, 0)
    first, second = review(position)
    sizes = map(len, reference.parts(reference.codes_of(STANDARD), (1, 1, 2, 2)))
    assert first.expected_remaining == sum(size * size for size in sizes) / 1296
    assert (first.remaining, first.fits, second.remaining, second.fits) == (256, True, 16, False)


# At turn 5 of the first game, the unproven hint has two colours, and is 0.08 guesses worse than one
# with three.
@pytest.mark.parametrize(("code", "weak"), [((5, 6, 7, 8, 4), {5}), ((5, 6, 7, 8, 9, 10), set())])
def test_hard_later_turns_leave_a_sensible_guess_for_the_first(code, weak):
    position = Position(Setup(len(code), max(code)))
    for colour in range(1, 10):
        guess = (min(colour, max(code)),) * len(code)
        position = position.after(guess, *score(code, guess))
    turns = review(position)
    assert all(len(set(turn.best_guess)) >= 3 for at, turn in enumerate(turns) if at not in weak)
    assert len(set(turns[1].best_guess) - {1}) >= 3


def test_a_wasted_guess_near_the_limit_is_a_risk():
    position = Position(Setup(max_guesses=3)).after((1, 1, 2, 2), 2, 1)
    position = position.after((1, 1, 2, 2), 2, 1)
    chance = hint(Position(position.setup, position.turns[:1]), "best").win_chance
    assert review(position)[1].risk == pytest.approx(chance - 1 / 32)


def test_every_guess_on_5x8_has_a_verdict():
    setup = Setup(5, 8)
    rows = ["11223", "11223", "44444", "44555", "66446", "77474", "78484", "87484"]
    game = play(setup, code_for_seed(setup, 23), [tuple(map(int, row)) for row in rows])
    turns = review(game.position)
    assert (turns[1].loss, turns[1].optimal, turns[1].risk) == (1, False, None)
    assert turns[2].loss is None
    estimates = [turn.estimated_loss for turn in turns]
    assert estimates == pytest.approx([0, 1, 0.5, 0.1, 0.2, 0.125, 0, 0], abs=0.05)
    before = Position(setup, game.turns[:3])
    assert rate(before, game.turns[3].guess).estimated_loss == estimates[3]


@pytest.mark.parametrize("steps", [0, 10**9], ids=["by sizes", "by a rough search"])
@pytest.mark.parametrize(
    ("opening", "total"),
    [((1, 2, 3, 4), 5673), ((1, 1, 2, 2), 5702), ((1, 1, 1, 2), 5791), ((1, 1, 1, 1), 6318)],
)
def test_estimates_are_close_to_proven_losses(opening, total, steps):
    rater = Rater(Position(), candidates(Position()))
    estimate = rater.estimate(opening, (1, 1, 2, 3), 10, Budget(steps))
    assert estimate == pytest.approx((total - 5625) / 1296, abs=0.06)


def test_the_longest_game_is_reviewed():
    turns = review(Position(Setup(max_guesses=3000), (((1, 2, 3, 4), 1, 1),) * 3000))
    assert {(turn.loss, turn.risk) for turn in turns[1:2990]} == {(1, 0)}
    assert turns[-1].risk == 1 / turns[-1].remaining


def test_the_longest_game_on_6x10_is_refused():
    with pytest.raises(TooHardError):
        review(Position(Setup(6, 10, max_guesses=3000), (((1, 2, 3, 4, 5, 6), 0, 6),) * 3000))


def test_a_large_board_is_refused():
    with pytest.raises(TooHardError, match="A review needs at most 8 pegs"):
        review(Position(Setup(9, 2)))


def test_a_hint_and_a_reviewed_turn_are_plain_tuples_of_all_their_fields():
    position = Position(Setup(max_guesses=2)).after((1, 1, 1, 1), 0, 0)
    advice, (turn,) = hint(position, "best"), review(position)
    assert advice == ((2, 2, 2, 2), "best", True, 625, True, 1249 / 625, 1 / 625)
    assert advice._asdict()["win_chance"] == 1 / 625
    assert turn._asdict().items() >= {"risk": 9 / 1296, "estimated_loss": turn.loss}.items()
    assert turn != turn._replace(risk=0)


def test_a_turn_has_a_verdict_and_luck():
    turns = review(play(STANDARD, "3456", ["1123", "1123", "1111", "3456"]).position)
    assert [turn.verdict for turn in turns[:3]] == ["best", "costly", "costly"]
    assert [turn.luck for turn in turns] == ["unlucky", None, "usual", "lucky"]


@pytest.mark.parametrize(
    "setup",
    [STANDARD, CLASSIC, Setup(hard=True), Setup(max_guesses=4), Setup(7, 2), Setup(3, 5, False)],
    ids=reference.name_of,
)
def test_a_rating_has_the_figures_of_a_review(setup):
    for seed in range(8):
        positions = [Position(setup), *reference.careless_positions(setup, seed)]
        for before, turn in zip(positions, review(positions[-1]), strict=False):
            assert rate(before, turn.guess)._asdict().items() <= turn._asdict().items()


def test_only_a_legal_guess_is_rated():
    with pytest.raises(InvalidGuessError, match="hard mode"):
        rate(Position(Setup(hard=True)).after("1122", 0, 0), "1333")
    with pytest.raises(GameOverError):
        rate(Position().after("1122", 4, 0), "1122")
    with pytest.raises(TooHardError, match="at most 8 pegs"):
        rate(Position(Setup(9, 2)), "1" * 9)
