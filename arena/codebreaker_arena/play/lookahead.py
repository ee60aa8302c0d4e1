"""The `parallel` option: threads ask a bot the referee's coming questions, and log each attempt.

The referee still takes the attempts in its own order and applies the limits itself, so the order of
the replies changes no result. The threads ask every question that the referee could want, and allow
each at least as much time as the referee will.
"""

import contextlib
import functools
import heapq
import math
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from codebreaker_arena.bots.base import Bot
from codebreaker_arena.bots.faults import Fault
from codebreaker_arena.bots.protocol import Answer
from codebreaker_arena.errors import EventStoppedError
from codebreaker_arena.limits import Limits
from codebreaker_arena.store.answer_log import LOGGED_DECIMALS, AnswerLog
from codebreaker_engine import Position, Row, Turn

# Each thread runs about this many games ahead at most, which bounds the replies paid for in vain.
_GAMES_AHEAD = 2
# This margin is larger than any error from the referee's rounding of seconds.
_SPARE_SECONDS = 0.001
_LOOK_SECONDS = 0.1

# A place is the game, its clues so far and the attempt's number. The referee asks in this order.
_Place = tuple[float, tuple[tuple[int, int], ...], int]


class _Question(NamedTuple):
    """`codes` lead to this position. `seconds` is the game's time so far, and `faults` are here."""

    game: int | None
    position: Position
    codes: Sequence[Row] = ()
    seconds: float = 0
    faults: tuple[Fault, ...] = ()

    @property
    def place(self) -> _Place:
        return self.game or 0, tuple(turn[1:] for turn in self.position.turns), len(self.faults)

    def after(self, guess: Row) -> Iterator["_Question"]:
        setup, turns = self.position.setup, self.position.turns
        by_clue = defaultdict(list)
        for code in self.codes if len(turns) + 1 < setup.max_guesses else ():
            if code != guess:
                by_clue[setup.scorer.count(code, guess)].append(code)
        for clue, codes in by_clue.items():
            position = Position(setup, (*turns, Turn(guess, *clue)))
            yield _Question(self.game, position, codes, self.seconds)


class Lookahead:
    """`make_bot` makes one bot for each thread, and is given the event that is to stop it."""

    def __init__(
        self,
        make_bot: Callable[[threading.Event], Bot],
        threads: int,
        codes: Sequence[Row],
        limits: Limits,
        answers: AnswerLog,
        stop: threading.Event,
    ) -> None:
        self._make_bot = make_bot
        self._codes = codes
        self._limits = limits
        self._answers = answers
        self._stop = stop
        self._closing = threading.Event()
        self._threads = [threading.Thread(target=self._work) for _ in range(threads)]
        self._changed = threading.Condition()
        self._waiting: list[tuple[_Place, _Question]] = []
        self._new_games: Iterator[_Question] = iter(())
        self._outcomes: dict[_Place, Answer | Fault | Exception] = {}
        self._in_flight = 0
        self._wanted: _Place | None = None
        # Nothing is asked beyond a question that has raised an error.
        self._horizon: _Place = (math.inf, (), 0)

    def take(
        self, game: int | None, position: Position, faults: tuple[Fault, ...]
    ) -> Answer | Fault:
        """Wait for the attempt that follows these faults. The first call starts the threads."""
        question = _Question(game, position, faults=faults)
        place = question.place
        with self._changed:
            if self._wanted is None:
                self._begin(question)
            self._wanted = place
            self._outcomes = {at: one for at, one in self._outcomes.items() if at >= place}
            self._changed.notify_all()
            self._wait_until(lambda: place in self._outcomes)
            outcome = self._outcomes.pop(place)
            if isinstance(outcome, Exception):
                # The replies that are on their way will be paid for, so let them reach the log.
                self._wait_until(lambda: not self._in_flight)
                raise outcome
            return outcome

    def close(self) -> None:
        with self._changed:
            self._closing.set()
            self._changed.notify_all()
        for thread in self._threads:
            if thread.ident:
                thread.join()

    def _wait_until(self, is_met: Callable[[], bool]) -> None:
        while not self._changed.wait_for(is_met, _LOOK_SECONDS):
            if self._stop.is_set():
                raise EventStoppedError

    def _begin(self, first: _Question) -> None:
        """Queue the first question, and the later branches of the positions that lead to it."""
        game, opening = first.game, Position(first.position.setup)
        here = _Question(game, opening, self._codes if game is None else [self._codes[game]])
        for depth, turn in enumerate(first.position.turns):
            for branch in here.after(turn.guess):
                if branch.position.turns[depth] == turn:
                    here = branch
                elif branch.place > first.place:
                    self._queue(branch)
        self._queue(first._replace(codes=here.codes))
        later = () if game is None else range(game + 1, len(self._codes))
        self._new_games = (_Question(number, opening, [self._codes[number]]) for number in later)
        for thread in self._threads:
            thread.start()

    def _queue(self, question: _Question) -> None:
        heapq.heappush(self._waiting, (question.place, question))

    def _work(self) -> None:
        with contextlib.ExitStack() as stack:
            bot = functools.cache(
                lambda: stack.enter_context(contextlib.closing(self._make_bot(self._closing)))
            )
            while question := self._next_question():
                outcome: Answer | Fault | Exception
                try:
                    with self._changed:
                        logged = self._answers.replay(question.game, question.position)
                    outcome = logged or self._ask(bot(), question)
                    sequels = list(self._sequels(question, outcome))
                except Exception as error:  # the referee raises it, if it gets that far
                    outcome, sequels = error, []
                with self._changed:
                    if isinstance(outcome, Exception):
                        self._horizon = min(self._horizon, question.place)
                    self._outcomes[question.place] = outcome
                    self._in_flight -= 1
                    for sequel in sequels:
                        self._queue(sequel)
                    self._changed.notify_all()

    def _next_question(self) -> _Question | None:
        """Wait for a question that is worth asking now, or return None once the round is over."""
        with self._changed:
            while not (self._closing.is_set() or self._stop.is_set()):
                if not self._waiting and (opening := next(self._new_games, None)):
                    self._queue(opening)
                if self._waiting and self._wanted and self._waiting[0][0] < self._wanted:
                    heapq.heappop(self._waiting)  # its game ran out of time
                elif self._waiting and self._is_near(*self._waiting[0]):
                    self._in_flight += 1
                    return heapq.heappop(self._waiting)[1]
                else:
                    self._changed.wait()
        return None

    def _is_near(self, place: _Place, question: _Question) -> bool:
        room = _GAMES_AHEAD * len(self._threads) * question.position.setup.max_guesses
        return place == self._wanted or (place < self._horizon and len(self._outcomes) < room)

    def _ask(self, bot: Bot, question: _Question) -> Answer | Fault:
        limits, position = self._limits, question.position
        game_left = (limits.game_time or math.inf) - question.seconds + 2 * _SPARE_SECONDS
        allowed = min(limits.move_time, limits.round_time or math.inf, game_left)
        attempt = bot.ask_after(question.faults, position, allowed)
        if self._stop.is_set() and isinstance(attempt, Fault):
            raise EventStoppedError  # A shutdown may have caused this fault, so it is not logged.
        attempt = attempt._replace(seconds=round(attempt.seconds, LOGGED_DECIMALS), is_ahead=True)
        with self._changed:
            self._answers.append(question.game, position, attempt)
        return attempt

    def _sequels(self, question: _Question, attempt: Answer | Fault) -> Iterator[_Question]:
        question = question._replace(seconds=question.seconds + attempt.seconds)
        if question.seconds > (self._limits.game_time or math.inf) + _SPARE_SECONDS:
            return
        if isinstance(attempt, Answer):
            yield from question.after(attempt.guess) if attempt.guess else ()
        elif len(question.faults) < self._limits.retries:
            yield question._replace(faults=(*question.faults, attempt))
