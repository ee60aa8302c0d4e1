"""Bots that are programs on this machine, in either protocol."""

from collections.abc import Mapping

from codebreaker_arena.bots.base import Bot, Conditions
from codebreaker_arena.bots.faults import Fault, Reason
from codebreaker_arena.bots.pipes import Pipes
from codebreaker_arena.bots.protocol import Answer, next_line, question, read_json, read_line
from codebreaker_arena.sandbox.countdown import Countdown
from codebreaker_arena.sandbox.launch import Launch
from codebreaker_arena.sandbox.process import BotProcess
from codebreaker_engine import Position
from codebreaker_wire.symbols import Symbols

_LONGEST_PAUSE_SECONDS = 0.25


class CommandBot(Bot):
    """Each process has pipes of its own, so a late reply dies with the process that was late."""

    def __init__(
        self,
        launch: Launch,
        environment: Mapping[str, str],
        symbols: Symbols | None,
        conditions: Conditions,
    ) -> None:
        self._launch = launch
        self._environment = environment
        self._symbols = symbols
        self._conditions = conditions
        self.pipes: Pipes | None = None
        self._replies = 0

    def message(self, position: Position) -> bytes:
        """What the bot is sent when it is asked about this position."""
        raise NotImplementedError

    def read(self, position: Position, reply: bytes) -> Answer | Fault:
        return read_line(position, reply, self._symbols)

    def start(self) -> Pipes:
        self.kill()
        process = BotProcess(self._launch, self._environment)
        self.pipes = Pipes(process, self._conditions.on_stderr, self._conditions.stop)
        self._replies = 0
        return self.pipes

    def await_exit(self, patience: float = 1) -> bool:
        """End the bot's input, and say whether it then exits in time."""
        return not self.pipes or self.pipes.await_exit(patience)

    def kill(self) -> None:
        pipes, self.pipes = self.pipes, None
        if pipes:
            pipes.close()

    def close(self) -> None:
        try:
            self.await_exit()
        finally:
            self.kill()

    def _exchange(self, position: Position, message: bytes, allowed: float) -> Answer | Fault:
        """Ask one question. A process that must first be started gets the start time as well."""
        starting = self.pipes is None
        start_time = self._conditions.limits.start_time if starting else 0
        pipes = self.pipes or self.start()
        countdown = Countdown(allowed + start_time, self._conditions.stop)
        reply = pipes.exchange(message, countdown)
        seconds = countdown.spent()

        attempt = reply if isinstance(reply, Fault) else self.read(position, reply)
        if isinstance(attempt, Answer) or attempt.kind == "illegal_guess":
            self._look_for_stray_line(pipes, seconds)
        else:
            self.kill()
        if isinstance(attempt, Fault):
            return attempt._replace(seconds=max(0, seconds - start_time))
        return Answer(attempt.guess, seconds, starting, attempt.extra)

    def _look_for_stray_line(self, pipes: Pipes, seconds: float) -> None:
        """Wait briefly for a surplus line, which would pass for the reply to the next question.

        Waiting slows the bot down, so it is done only after replies 1, 2, 4, 8 and so on.
        """
        self._replies += 1
        if self._replies.bit_count() == 1:
            pipes.await_line(min(0.002 + 2 * seconds, _LONGEST_PAUSE_SECONDS))


class JsonBot(CommandBot):
    """Each question holds the whole position, so a new process can take over in mid-game."""

    _has_been_asked = False

    def message(self, position: Position) -> bytes:
        return question(position, self._symbols)

    def ask(self, position: Position, allowed: float) -> Answer | Fault:
        is_very_first = not (self._has_been_asked or position.turns)
        self._has_been_asked = True
        if not self.pipes and not is_very_first:
            # A new process spends its start time on a dummy question. Otherwise a slow bot could
            # miss a deadline, be restarted, and have the start time for thinking too.
            opening = Position(position.setup)
            move_time = self._conditions.limits.move_time
            rehearsal = self._exchange(opening, self.message(opening), move_time)
            if not self.pipes:
                return rehearsal
        return self._exchange(position, self.message(position), allowed)

    def read(self, position: Position, reply: bytes) -> Answer | Fault:
        attempt = read_json(position, reply, self._symbols)
        if isinstance(attempt, Answer) or isinstance(
            read_line(position, reply, self._symbols), Fault
        ):
            return attempt
        return Reason.BARE_ROW.fault(reply)


class LinesBot(CommandBot):
    """A bot that keeps state, and so must be asked the moves of one game in order.

    A clue is held back until the bot's clock starts, so that it cannot think off the clock.
    """

    _in_game = False
    _last_clue = b""

    def message(self, position: Position) -> bytes:
        return self._last_clue + next_line(position)

    def ask(self, position: Position, allowed: float) -> Answer | Fault:
        if position.turns and not self._in_game:
            raise ValueError("A bot of the lines protocol cannot join a game in the middle.")
        if self._in_game and not position.turns:
            self.kill()  # the protocol has no way to say that a game is given up
        if self.pipes:
            self.pipes.is_between_games = bool(self._last_clue)
        message, self._last_clue = self.message(position), b""
        attempt = self._exchange(position, message, allowed)
        self._in_game = True
        if isinstance(attempt, Fault):
            self.kill()
        return attempt

    def end_game(self, position: Position) -> None:
        if self._in_game:
            self._in_game, self._last_clue = False, next_line(position) + b"\n"

    def await_exit(self, patience: float = 1) -> bool:
        if self.pipes and self._last_clue:
            self.pipes.send(self._last_clue.strip())
            self._last_clue = b""
        return super().await_exit(patience)

    def kill(self) -> None:
        self._in_game, self._last_clue = False, b""
        super().kill()
