"""The rules of a round, against bots whose answers and seconds are scripted."""

import itertools
import json
import threading

import pytest

from codebreaker_arena.bots.base import Bot
from codebreaker_arena.bots.faults import Fault
from codebreaker_arena.bots.kinds.strategy_file import FileBot
from codebreaker_arena.bots.protocol import Answer
from codebreaker_arena.config.codes import codes_of
from codebreaker_arena.config.terms import Round
from codebreaker_arena.errors import EventStoppedError
from codebreaker_arena.limits import Limits
from codebreaker_arena.play.modes import play_round
from codebreaker_arena.play.referee import Referee
from codebreaker_arena.play.scorecard import Scorecard
from codebreaker_arena.store.answer_log import (
    MAX_BYTES_WITH_EXTRAS,
    MAX_EXTRA_CHARACTERS,
    AnswerLog,
)
from codebreaker_engine import Position, Setup, Tree, Turn, candidates, play
from tests.arena.support import SMALL, entrant_of


class Scripted(Bot):
    def __init__(self, script):
        self.script = script
        self.allowed = []
        self.ended = []

    def ask(self, position, allowed):
        self.allowed.append(allowed)
        return self.script(position, allowed)

    def end_game(self, position):
        self.ended.append(position)


def lowest(position):
    return candidates(position).first()


def taking(seconds):
    def script(position, allowed):
        return (
            Answer(lowest(position), seconds) if seconds <= allowed else Fault("timeout", "Late.")
        )

    return Scripted(script)


def played(bot, codes=None, setup=SMALL, whole_games=False, **limits):
    """Return the card and the log's lines, and check that replaying them gives that card."""
    round_ = Round(setup=setup, limits=Limits(**limits), codes=codes, games=codes and len(codes))
    entrant, lines, cards = entrant_of("bot", "lines:cat" if whole_games else "cat"), [], []
    for player, logged, write in ((bot, [], lines.append), (None, lines, None)):
        card, answers = (
            Scorecard(entrant, round_, codes_of(round_)),
            AnswerLog(entrant, logged, write),
        )
        play_round(Referee(lambda player=player: player, card, answers, is_recount=not player))
        cards.append(card)
    assert list(cards[0].results()) == list(cards[1].results())
    assert cards[0].faults == cards[1].faults
    return cards[0], lines


@pytest.mark.parametrize("whole_games", [False, True])
@pytest.mark.parametrize("limit", [2, 10])
def test_each_code_has_the_result_of_its_own_game(whole_games, limit):
    setup = Setup(3, 4, repeats=False, max_guesses=limit)
    card, _ = played(taking(1), setup=setup, whole_games=whole_games)
    results = list(card.results())
    assert [one.code for one in results] == list(itertools.permutations(range(1, 5), 3))
    for one in results:
        turns = ()
        while len(turns) < limit and (not turns or turns[-1].exact < 3):
            guesses = [*(turn.guess for turn in turns), lowest(Position(setup, turns))]
            turns = tuple(Turn(*turn[:3]) for turn in play(setup, one.code, guesses).turns)
        solved = turns[-1].exact == 3
        assert (one.guesses, one.seconds, one.solved) == (len(turns), len(turns), solved)
        assert card.game_costs[one.game] == (len(turns) if solved else limit + 1)


def test_a_game_has_its_own_time_and_no_retry_once_that_is_gone():
    bot = taking(2)
    card, _ = played(bot, [(3, 3, 3), (2, 2, 2)], game_time=5, move_time=4)
    assert bot.allowed == [4, 3, 1, 4, 3]
    assert [(one.solved, one.seconds) for one in card.results()] == [(False, 5), (True, 4)]
    assert [at.fault.cause for at in card.first_faults] == ["It used up the game's 5 s."]


def test_a_round_has_its_own_time_and_the_games_that_remain_are_uncracked():
    bot = taking(2)
    card, _ = played(bot, [(2, 2, 2)] * 4, round_time=7)
    assert bot.allowed == [5, 5, 3, 1]
    assert [(one.solved, one.had_fault) for one in card.results()] == [(True, False)] + [
        (False, True)
    ] * 3
    assert [at.fault.cause for at in card.first_faults] == ["It used up the round's 7 s."]
    assert card.out_after == 2


def test_on_all_codes_a_fault_is_in_every_game_that_reaches_it():
    failing = {(Turn((1, 1, 1), 0, 0),)}

    def once(position, _):
        if position.turns in failing:
            failing.clear()
            return Fault("crash", "")
        return Answer(lowest(position), 0)

    card, _ = played(Scripted(once))
    assert [one.had_fault for one in card.results()] == [1 not in code for code in card.codes]
    assert [(card.codes[at.game], at.turns) for at in card.first_faults] == [((2, 2, 2), 1)]


def test_on_all_codes_each_line_of_play_has_the_games_time():
    unhurried, _ = played(taking(2))
    hurried, _ = played(taking(2), game_time=7)
    assert [one.solved for one in hurried.results()] == [cost <= 3 for cost in unhurried.game_costs]


def test_a_fault_uses_the_games_time_and_a_start_does_not():
    attempts = [
        Answer((1, 1, 1), 31, True),
        Fault("illegal_guess", "", "", 3),
        Answer((2, 2, 2), 0),
    ]
    bot = Scripted(lambda *_: attempts.pop(0))
    played(bot, [(2, 2, 2)], game_time=5, start_time=30)
    assert bot.allowed == [5, 4, 1]


def test_a_fault_costs_a_bot_that_keeps_state_the_game_in_hand():
    attempts = [Answer((1, 1, 1), 0), Fault("crash", ""), Answer((2, 2, 2), 0)]
    bot = Scripted(lambda *_: attempts.pop(0))
    card, _ = played(bot, [(2, 2, 2)] * 2, whole_games=True, retries=5)
    assert list(card.game_costs) == [11, 1]
    assert [position.turns for position in bot.ended] == [(Turn((2, 2, 2), 3, 0),)]


def test_a_bot_that_counts_its_games_gains_nothing_on_all_codes():
    codes = itertools.product((1, 2, 3), repeat=3)
    card, _ = played(Scripted(lambda *_: Answer(next(codes), 0)), whole_games=True)
    assert (card.plays_at_random, card.games, card.fault_count) == (True, 1, 0)


def test_a_bot_that_plays_at_random_on_all_codes_is_noticed():
    asked = itertools.count()

    def fickle(position, _):
        fitting = list(candidates(position))
        return Answer(fitting[next(asked) % len(fitting)], 0)

    assert played(Scripted(fickle))[0].plays_at_random
    assert not played(taking(0))[0].plays_at_random


def test_a_crash_just_before_its_machine_stops_is_not_counted():
    stop, lines = threading.Event(), []

    def crash(*_):
        threading.Timer(0.05, stop.set).start()
        return Fault("crash", "It was ended by signal 15.")

    card = Scorecard(entrant_of("bot"), Round(setup=SMALL))
    answers = AnswerLog(card.entrant, (), lines.append)
    referee = Referee(lambda: Scripted(crash), card, answers, stop=stop, doubt_seconds=100)
    with pytest.raises(EventStoppedError):
        referee.guess(Position(SMALL))
    assert (card.fault_count, len(lines)) == (0, 1)


def test_a_missing_branch_is_named():
    card, _ = played(FileBot(Tree((1, 1, 1))), [(2, 2, 2), (3, 3, 3), (1, 1, 1)])
    assert card.missing_branches == [(Turn((1, 1, 1), 0, 0),)]


@pytest.mark.parametrize(
    ("setup", "codes", "whole_games"),
    [
        (Setup(100, 26, max_guesses=3000), [(2,) * 100], True),
        (Setup(2, 2, max_guesses=3000), [(2, 2)], False),
    ],
)
def test_a_long_game_has_short_lines_and_is_kept_whole(setup, codes, whole_games):
    stubborn = Scripted(lambda *_: Answer((1,) * setup.pegs, 0))
    card, lines = played(stubborn, codes, setup, whole_games)
    assert len(lines) == 3001
    assert len(lines[-1]) < len(lines[1]) + 10
    assert json.loads(lines[-1]).items() >= {"game": 0, "turn": 2999, "last_clue": [0, 0]}.items()
    [worst] = card.worst_games
    assert (len(worst.turns), worst.cost) == (3000, 3001)


def test_other_fields_are_logged_up_to_a_size():
    extra = {"tokens": {"in": 5}, "reasoning": "é" * 60_000, "more": 1}
    _, lines = played(Scripted(lambda *_: Answer((1, 1, 1), 0, extra=extra)), [(1, 1, 1)])
    logged = json.loads(lines[1])["extra"]
    assert list(logged) == ["tokens", "reasoning"]
    assert logged["tokens"] == {"in": 5}
    assert logged["reasoning"].endswith("éé...")
    assert MAX_EXTRA_CHARACTERS - 40 < len(logged["reasoning"]) < MAX_EXTRA_CHARACTERS


def test_other_fields_cannot_fill_the_disk():
    wordy = Scripted(lambda *_: Answer((1, 1, 1), 0, extra={"reasoning": "🤔" * 8000}))
    _, lines = played(wordy, [(1, 1, 1)] * 400)
    assert MAX_BYTES_WITH_EXTRAS < sum(map(len, lines)) < MAX_BYTES_WITH_EXTRAS + 200_000
    assert "extra" not in json.loads(lines[-1])
