"""A bout is one bot's round. It is a task of plain data, played here or on a cluster's worker."""

import contextlib
import functools
import os
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from codebreaker_arena.bots.base import Bot, Conditions
from codebreaker_arena.bots.kinds.unplayable import UnplayableBot
from codebreaker_arena.config.terms import Round
from codebreaker_arena.errors import ArenaError
from codebreaker_arena.play.lookahead import Lookahead
from codebreaker_arena.play.modes import play_round
from codebreaker_arena.play.preparing import Entry, hidden_on, load_solver, maker_or_problem
from codebreaker_arena.play.referee import Referee
from codebreaker_arena.play.scorecard import Scorecard
from codebreaker_arena.store.answer_log import AnswerLog
from codebreaker_arena.store.bot_files import Dispatch
from codebreaker_arena.store.bot_log import BotLog
from codebreaker_arena.text import printable
from codebreaker_engine import Row
from codebreaker_engine.errors import echo
from codebreaker_engine.tasks import Machine

# A worker sends its news no more often than this, but a fault at once.
_BATCH_SECONDS = 0.1
_DOUBT_SECONDS = 0.5
_LOG_CUT_SHORT = (
    "This event is finished, but part of an answer log is missing. Nothing was overwritten."
)


@dataclass(frozen=True, slots=True)
class Bout:
    """`logged` are the lines of its answer log so far. With `recount`, they are all that it gets.

    `round` comes without its key and its list. `problem` says why the entry cannot play.
    """

    entry: Entry
    round: Round
    codes: Sequence[Row]
    file_stem: str
    logged: Iterable[bytes]
    answers_path: str
    log_bytes: int
    problem: str | None
    recount: bool
    is_remote: bool

    @property
    def bot_remembers(self) -> bool:
        """Whether the bot could know later what it was asked before the event was stopped."""
        entrant, sandbox, _ = self.entry
        return not self.problem and entrant.lasting_state(sandbox) is not None


def play_bout(
    machine: Machine, say: Callable[[Dispatch], None], bout: Bout, packed: bytes | None
) -> Scorecard:
    """The task. `packed` is the entrant's folder, where this machine does not have it."""
    entrant = bout.entry.entrant
    card = Scorecard(entrant, bout.round.setup, bout.file_stem, bout.codes)
    card.problem = bout.problem
    with contextlib.ExitStack() as stack:
        outbox = _Outbox(say, card, _BATCH_SECONDS if bout.is_remote else 0)
        stack.callback(outbox.send)
        answers = AnswerLog(
            card.name,
            bout.logged,
            outbox.add_answer,
            bout.answers_path,
            whole_games=entrant.plays_whole_games,
        )
        log = BotLog(outbox.add_log, bout.log_bytes, outbox.send)
        stack.callback(log.close)

        make = functools.partial(_make_bot, machine, bout, packed, log)

        def make_bot() -> Bot:
            return stack.enter_context(contextlib.closing(make(machine.stop)))

        limits, doubt = bout.round.limits_for(entrant), _DOUBT_SECONDS if bout.is_remote else 0
        referee = Referee(make_bot, limits, card, answers, log, machine.stop, doubt)
        if (threads := entrant.questions_at_once) > 1 and not bout.problem:
            referee.lookahead = Lookahead(make, threads, bout.codes, limits, answers, machine.stop)
            stack.callback(referee.lookahead.close)
        play_round(referee, all_codes=not bout.round.games, remembers=bout.bot_remembers)
    return card


def _make_bot(
    machine: Machine, bout: Bout, packed: bytes | None, log: BotLog, stop: threading.Event
) -> Bot:
    if bout.recount:
        raise ArenaError(_LOG_CUT_SHORT)
    if bout.problem:
        return UnplayableBot(bout.problem)
    make = maker_or_problem(machine, bout.entry, packed, bout.round.setup)
    if isinstance(make, str):
        # It was sound when it joined, so this may be the machine's doing: it is no fault.
        place = " on one of the workers" if bout.is_remote else ""
        who = echo(bout.entry.entrant.name)
        advice = "Put that right and resume, or let it forfeit with --again."
        raise ArenaError(printable(f"{who} can no longer play{place}. {make} {advice}"))
    if bout.entry.entrant.needs_solver:
        load_solver(machine)
    hidden = hidden_on(machine, bout.entry)
    limits, name = bout.round.limits_for(bout.entry.entrant), bout.round.name
    return make(Conditions(limits, os.environ, log.stderr, stop, name, hidden))


class _Outbox:
    """Sends what a bout has logged, at once or after so many seconds, with all that came since."""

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
            self._say(Dispatch(answers, log, card.games, card.fault_count, card.plays_at_random))

    def _send_in_time(self) -> None:
        # A timer, since the bot may next think for long, and its worker may be lost meanwhile.
        if not self._seconds:
            self.send()
        elif not self._timer:
            self._timer = threading.Timer(self._seconds, self.send)
            self._timer.start()
