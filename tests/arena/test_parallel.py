"""`parallel` changes no result. The bot is scripted, and its replies come in a shuffled order."""

import contextlib
import json
import random
import threading
import time

import pytest

from codebreaker_arena.bots.base import Bot
from codebreaker_arena.bots.faults import Reason
from codebreaker_arena.bots.protocol import Answer
from codebreaker_arena.config.terms import Round
from codebreaker_arena.errors import ArenaError
from codebreaker_arena.limits import Limits
from codebreaker_arena.play.lookahead import Lookahead
from codebreaker_arena.play.modes import play_round
from codebreaker_arena.play.referee import Referee
from codebreaker_arena.play.scorecard import Scorecard
from codebreaker_arena.store.answer_log import AnswerLog
from codebreaker_engine import Position, Setup, candidates
from tests.arena.support import SMALL, bots_in, entrant_of, hold, http_actors

ALL_CODES = list(candidates(Position(SMALL)))


class Erratic(Bot):
    """Its guess, its faults and its seconds follow from the question and the attempt alone."""

    def __init__(self, seed, asked):
        self.seed, self.asked = seed, asked

    def ask_after(self, faults, position, allowed):
        self.asked.append(position)
        time.sleep(random.random() / 2000)
        luck = random.Random(repr((self.seed, position.turns, [one.reason for one in faults])))
        seconds = luck.choice([1, 1, 1, 2, 2, 3, 6] if position.turns else [1])
        if seconds > allowed:
            return Reason.LATE.fault(seconds=round(allowed, 3))._replace(seconds=allowed)
        if position.turns and luck.random() < 0.2:
            return Reason.CUT_OFF.fault()._replace(seconds=seconds)
        return Answer(luck.choice(list(candidates(position))), seconds)


def played(make, threads, codes, limits, log, setup=SMALL):
    """Return all that the reports use. `log` is replayed first, and gets the new lines."""
    entrant = entrant_of("bot", "", model="tiny", url="unused")
    round_ = Round(setup=setup, model_limits=limits, games=len(codes) if codes else None)
    card = Scorecard(entrant, round_, codes or ALL_CODES)
    answers, stop = AnswerLog(entrant, list(log), log.append), threading.Event()
    referee = Referee(make, card, answers)
    with contextlib.ExitStack() as stack:
        if threads > 1:
            referee.lookahead = Lookahead(
                lambda _: make(), threads, card.codes, limits, answers, stop
            )
            stack.callback(referee.lookahead.close)
        play_round(referee)
    faults = [(*at[:2], *at.fault[:5]) for at in card.first_faults]
    return list(card.results()), faults, card.out_after, card.timing


@pytest.mark.parametrize("is_sample", [True, False])
@pytest.mark.parametrize(
    "limits",
    [
        Limits(),
        Limits(max_faults=3),
        Limits(retries=0, game_time=4),
        Limits(retries=2, game_time=7, round_time=30),
        Limits(round_time=11),
    ],
)
def test_the_results_are_those_of_one_game_at_a_time_even_when_resumed(is_sample, limits):
    for seed in range(4):
        luck, asked, log = random.Random(seed), [], []
        codes = luck.choices(ALL_CODES, k=12) if is_sample else None
        setup = Setup(3, 3, max_guesses=luck.choice([3, 10, 100]))

        def play(threads, log, seed=seed, asked=asked, codes=codes, setup=setup):
            return played(lambda: Erratic(seed, asked), threads, codes, limits, log, setup)

        expected = play(1, [])
        assert play(5, log) == expected
        for threads in (3, 1, 4):
            del log[luck.randint(1, len(log)) :]
            assert play(threads, log) == expected
        asked.clear()
        assert play(1, log) == play(5, log) == expected
        assert not asked


@pytest.mark.parametrize("codes", [ALL_CODES[::3], None])
def test_no_question_is_put_twice_or_in_vain(codes):
    alone, together, log = [], [], []
    played(lambda: Erratic(1, alone), 1, codes, Limits(), [])
    played(lambda: Erratic(1, []), 4, codes, Limits(), log)
    del log[len(log) // 2 :]
    kept = len(log) - 1
    played(lambda: Erratic(1, together), 4, codes, Limits(), log)
    assert kept + len(together) == len(alone) == len(log) - 1


def test_as_many_questions_are_open_at_once_as_there_are_threads():
    all_there = threading.Barrier(4, timeout=100)

    class Waiting(Bot):
        def ask(self, position, allowed):
            all_there.wait()
            return Answer((1, 1, 1), 0)

    results, *_ = played(Waiting, 4, [(1, 1, 1)] * 8, Limits(), [])
    assert [(one.solved, one.guesses) for one in results] == [(True, 1)] * 8


def test_an_error_in_a_game_that_is_never_reached_stops_nothing():
    has_failed = threading.Event()

    class Failing(Bot):
        def ask(self, position, allowed):
            if not position.turns:
                return Answer((1, 1, 1), 0)
            if position.turns[0].exact:
                has_failed.set()
                raise ArenaError("Down.")
            has_failed.wait(100)
            return Reason.CUT_OFF.fault()

    codes = [(2, 2, 2), (1, 2, 2)]
    assert played(Failing, 2, codes, Limits(max_faults=1), [])[2] == 1
    with pytest.raises(ArenaError, match="Down"):
        played(Failing, 2, codes, Limits(), [])


def test_an_http_bot_takes_it_too(tmp_path):
    with http_actors() as server:
        (file := tmp_path / "event.toml").write_text(
            f'[bots]\nOne = "{server.url}/"\nFour = {{run = "{server.url}/", parallel = 4}}'
        )
        hold(tmp_path / "out", file, pegs=3, colours=3, move_time=100)
    one, four = (bots_in(tmp_path / "out")[name] for name in ("One", "Four"))
    assert one | {"name": "Four"} == four
    lines = (tmp_path / "out/answers/02-four.jsonl").read_text().splitlines()
    assert all(json.loads(line)["ahead"] for line in lines[1:])
