"""The first seconds of a round, played by the event's own referee up to the first fault."""

import contextlib
import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from codebreaker_arena.bots.base import Bot, Conditions
from codebreaker_arena.bots.command import CommandBot, JsonBot
from codebreaker_arena.bots.entrant import Entrant, Maker
from codebreaker_arena.bots.faults import Fault, Reason
from codebreaker_arena.bots.protocol import Answer
from codebreaker_arena.check.diagnoses import (
    answers_when_led_there,
    cracks_them_alone,
    find_missing_flush,
)
from codebreaker_arena.config.codes import codes_of
from codebreaker_arena.config.terms import Round
from codebreaker_arena.play.modes import play_round
from codebreaker_arena.play.referee import Referee
from codebreaker_arena.play.scorecard import Scorecard
from codebreaker_arena.store.answer_log import AnswerLog
from codebreaker_arena.store.bot_log import BotLog
from codebreaker_engine import Position

# The trial ends after this long, once at least one game is finished.
_ENOUGH_SECONDS = 5
# A model is asked only a few questions, since each may cost money.
_QUESTIONS_FOR_A_MODEL = 3
_STRAY_LINE_SECONDS = 0.02
_ANSWERS_WATCHED_FOR_STRAYS = 20
_STDERR_BYTES = 2000


@dataclass(slots=True)
class Trial:
    """`fault` is the first one, and `position` is where it happened."""

    entrant: Entrant
    round: Round
    card: Scorecard
    position: Position
    fault: Fault | None = None
    keeps_state: bool = False
    exits: bool = True
    stderr: bytes = b""

    @property
    def is_ready(self) -> bool:
        return not (self.fault or self.keeps_state)

    def hear(self, data: bytes) -> None:
        self.stderr = (self.stderr + data)[-_STDERR_BYTES:]

    def forget_stderr(self) -> None:
        self.stderr = b""


def try_round(entrant: Entrant, maker: Maker, round_: Round, hidden: tuple[Path, ...]) -> Trial:
    setup, limits = round_.setup, round_.limits_for(entrant)
    card = Scorecard(entrant, round_, codes_of(round_))
    trial = Trial(entrant, round_, card, Position(setup))
    # This variable would hide a missing flush that then shows on the organiser's machine.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}

    def make(hear: Callable[[bytes], None] = lambda _: None) -> Bot:
        return maker(Conditions(limits, environment, hear, round_name=round_.name, hidden=hidden))

    with contextlib.closing(make(trial.hear)) as bot:
        if isinstance(bot, CommandBot):
            trial.fault = find_missing_flush(bot, setup, limits, trial.forget_stderr)
        if trial.fault:
            return trial
        trial.forget_stderr()
        _play(bot, trial)
    if isinstance(bot, JsonBot) and not trial.fault:
        trial.keeps_state = cracks_them_alone(make, card, limits)
    elif isinstance(bot, JsonBot) and card.games and trial.fault and _may_be_lost(trial.fault):
        trial.keeps_state = answers_when_led_there(make, trial.position, limits)
    return trial


def _may_be_lost(fault: Fault) -> bool:
    """Whether a bot that has run out of candidates could fail in this way."""
    return fault.reason is Reason.ENDED or fault.kind == "illegal_guess"


def _play(bot: Bot, trial: Trial) -> None:
    limits = trial.round.limits_for(trial.entrant)
    watched = _WatchedBot(bot, trial.card)
    answers = AnswerLog(trial.entrant)
    referee = Referee(lambda: watched, trial.card, answers, _StopAtFault(trial))
    with contextlib.suppress(_EnoughError):
        play_round(referee)
    if isinstance(bot, CommandBot):
        trial.exits = bool(trial.fault) or bot.await_exit(limits.move_time)
        bot.kill()


class _EnoughError(Exception):
    pass


class _StopAtFault(BotLog):
    def __init__(self, trial: Trial) -> None:
        super().__init__()
        self._trial = trial

    def fault(self, number: int, game: int | None, position: Position, fault: Fault) -> None:
        self._trial.position, self._trial.fault = position, fault
        raise _EnoughError


class _WatchedBot(Bot):
    """A wrapper that ends the trial early, and waits for stray lines more than an event does."""

    def __init__(self, bot: Bot, card: Scorecard) -> None:
        self._bot = bot
        self._card = card
        self._enough_at = time.monotonic() + _ENOUGH_SECONDS

    def ask(self, position: Position, allowed: float) -> Answer | Fault:
        if self._has_seen_enough():
            raise _EnoughError
        attempt = self._bot.ask(position, allowed)
        pipes = self._bot.pipes if isinstance(self._bot, CommandBot) else None
        is_early = self._card.timing.moves < _ANSWERS_WATCHED_FOR_STRAYS
        if pipes and is_early and isinstance(attempt, Answer):
            pipes.await_line(_STRAY_LINE_SECONDS)
            return pipes.stray_output() or attempt
        return attempt

    def end_game(self, position: Position) -> None:
        self._bot.end_game(position)

    def _has_seen_enough(self) -> bool:
        if self._card.entrant.is_model:
            return self._card.timing.moves >= _QUESTIONS_FOR_A_MODEL
        return bool(self._card.games) and time.monotonic() > self._enough_at
