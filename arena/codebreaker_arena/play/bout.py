"""Playing one bout. It is a task of plain data, done here or on a cluster's worker."""

import contextlib
import functools
import os
import threading
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from codebreaker_arena.bots.base import Bot, Conditions
from codebreaker_arena.config.terms import Round
from codebreaker_arena.errors import ArenaError
from codebreaker_arena.play.lookahead import Lookahead
from codebreaker_arena.play.modes import play_round
from codebreaker_arena.play.preparing import Entry, hidden_on, load_solver, maker_or_problem
from codebreaker_arena.play.referee import Referee
from codebreaker_arena.play.scorecard import Scorecard
from codebreaker_arena.store.answer_log import AnswerLog
from codebreaker_arena.store.bot_log import BotLog
from codebreaker_arena.store.bouts import Dispatch
from codebreaker_arena.text import printable
from codebreaker_engine import Row
from codebreaker_engine.errors import echo
from codebreaker_engine.tasks import Machine

# A worker sends its news no more often than this, but a fault at once.
_BATCH_SECONDS = 0.1
_DOUBT_SECONDS = 0.5


class Task(NamedTuple):
    """`round` lacks its key, which no worker may get. `logged` is the answer log so far."""

    entry: Entry
    round: Round
    codes: Sequence[Row]
    logged: Iterable[bytes]
    answers_path: str
    log_bytes: int
    is_remote: bool


def play_bout(
    machine: Machine, say: Callable[[Dispatch], None], task: Task, packed: bytes | None
) -> Scorecard:
    """Play a bout as a runner's task. `packed` carries the entrant's files to a remote worker."""
    entrant, sandbox, _ = task.entry
    card = Scorecard(entrant, task.round, task.codes)
    with contextlib.ExitStack() as stack:
        outbox = _Outbox(say, card, _BATCH_SECONDS if task.is_remote else 0)
        stack.callback(outbox.send)
        answers = AnswerLog(entrant, task.logged, outbox.add_answer, task.answers_path)
        log = BotLog(outbox.add_log, task.log_bytes, outbox.send)
        stack.callback(log.catch_up)
        make = functools.partial(_make_bot, machine, task, packed, log)

        def make_bot() -> Bot:
            return stack.enter_context(contextlib.closing(make(machine.stop)))

        doubt = _DOUBT_SECONDS if task.is_remote else 0
        referee = Referee(make_bot, card, answers, log, machine.stop, doubt)
        if (threads := entrant.questions_at_once) > 1:
            referee.lookahead = Lookahead(
                make, threads, task.codes, referee.limits, answers, machine.stop
            )
            stack.callback(referee.lookahead.close)
        play_round(referee, remembers=entrant.lasting_state(sandbox) is not None)
    return card


def _make_bot(
    machine: Machine, task: Task, packed: bytes | None, log: BotLog, stop: threading.Event
) -> Bot:
    entrant = task.entry.entrant
    make = maker_or_problem(machine, task.entry, packed, task.round.setup)
    if isinstance(make, str):
        # The entry passed inspection on another worker, so this worker is to blame and not the bot.
        raise ArenaError(printable(f"{echo(entrant.name)} cannot play on one worker. {make}"))
    if entrant.needs_solver:
        load_solver(machine)
    limits, hidden = task.round.limits_for(entrant), hidden_on(machine, task.entry)
    return make(Conditions(limits, os.environ, log.stderr, stop, task.round.name, hidden))


class _Outbox:
    """It sends a bout's new log lines, at once or in batches that are `seconds` apart."""

    def __init__(self, say: Callable[[Dispatch], None], card: Scorecard, seconds: float) -> None:
        self._say = say
        self._card = card
        self._seconds = seconds
        self._answers: list[bytes] = []
        self._log: list[bytes] = []
        self._lock = threading.RLock()
        self._timer: threading.Timer | None = None

    def add_answer(self, line: bytes) -> None:
        with self._lock:
            self._answers.append(line)
            self._send_in_time()

    def add_log(self, data: bytes) -> None:
        with self._lock:
            self._log.append(data)
            self._send_in_time()

    def send(self) -> None:
        with self._lock:
            if self._timer:
                self._timer.cancel()
            answers, log, card = b"".join(self._answers), b"".join(self._log), self._card
            self._answers, self._log, self._timer = [], [], None
            self._say(Dispatch(answers, log, card.games, card.fault_count))

    def _send_in_time(self) -> None:
        # A timer sends the batch, since the worker could be lost while the bot thinks for long.
        if not self._seconds:
            self.send()
        elif not self._timer:
            self._timer = threading.Timer(self._seconds, self.send)
            self._timer.start()
