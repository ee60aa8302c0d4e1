"""The two mistakes that a fault alone does not explain: no flush, and keeping state."""

import contextlib
import threading
import time
from collections.abc import Callable

from codebreaker_arena.bots.base import Bot
from codebreaker_arena.bots.command import CommandBot
from codebreaker_arena.bots.faults import Fault, Reason
from codebreaker_arena.bots.protocol import Answer
from codebreaker_arena.limits import Limits
from codebreaker_arena.play.modes import play_game
from codebreaker_arena.play.scorecard import Scorecard
from codebreaker_arena.sandbox.countdown import Countdown
from codebreaker_engine import Position, Row, Setup

_SPARE_SECONDS = 2
_SECOND_CHANCES = 5


def find_missing_flush(
    bot: CommandBot, setup: Setup, limits: Limits, restarted: Callable[[], None]
) -> Fault | None:
    """Tell a bot that does not flush from one that is slow to start.

    Ending its input forces the reply out. Time that, then allow a few times as long with it open.
    """
    opening = bot.message(Position(setup))
    allowed = limits.start_time + limits.move_time
    pipes = bot.start()
    asked = time.monotonic()
    pipes.send(opening)
    pipes.end_input()
    output = pipes.await_line(allowed)
    seconds = time.monotonic() - asked
    if not output and seconds >= allowed:
        return pipes.timeout(allowed)

    # If it printed nothing, `seconds` covers only its start, so add the time for a move.
    patience = min(3 * seconds + (_SPARE_SECONDS if output else limits.move_time), allowed)
    try:
        pipes = bot.start()
        restarted()
        reply = pipes.exchange(opening, Countdown(patience, threading.Event()))
        if not isinstance(reply, Fault) or reply.kind != "timeout":
            return None
        if reply.reply or not output:
            return reply
        pipes.end_input()
        output = pipes.await_line(patience)
        return Reason.UNFLUSHED.fault(output.strip()) if output else None
    finally:
        bot.kill()


def answers_when_led_there(make: Callable[[], Bot], position: Position, limits: Limits) -> bool:
    """Whether a new process reaches the position with no fault if it is asked only that game."""
    with contextlib.closing(make()) as bot:
        return all(
            isinstance(
                bot.ask(Position(position.setup, position.turns[:turns]), limits.move_time), Answer
            )
            for turns in range(len(position.turns) + 1)
        )


def cracks_them_alone(make: Callable[[], Bot], card: Scorecard, limits: Limits) -> bool:
    """Whether it missed most codes, but cracks them when each game gets a new process.

    That shows it keeps state, since a weak or random bot would seldom crack five in a row.
    """
    setup = card.setup
    missed = [game for game, cost in enumerate(card.game_costs) if cost > setup.max_guesses]
    if len(missed) < 3 or 2 * len(missed) <= card.games:
        return False

    def cracks(code: Row) -> bool:
        def choose(position: Position) -> Row | None:
            attempt = bot.ask(position, limits.move_time)
            return attempt.guess if isinstance(attempt, Answer) else None

        with contextlib.closing(make()) as bot:
            return play_game(setup, code, choose).cost <= setup.max_guesses

    spread = missed[:: max(1, len(missed) // _SECOND_CHANCES)][:_SECOND_CHANCES]
    return all(cracks(card.codes[game]) for game in spread)
