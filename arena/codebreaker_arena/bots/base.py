"""What the referee needs from a bot, and what a bot is given to work with."""

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from codebreaker_arena.bots.faults import Fault
from codebreaker_arena.bots.protocol import Answer
from codebreaker_arena.limits import Limits
from codebreaker_engine import Position


class Bot(Protocol):
    def ask(self, position: Position, allowed: float) -> Answer | Fault:
        """Make one attempt within so many seconds. After a fault, the bot is ready for the next."""

    def ask_after(
        self, faults: Sequence[Fault], position: Position, allowed: float
    ) -> Answer | Fault:
        """As `ask`, with the faults so far at this question. Only a model is told of them."""
        return self.ask(position, allowed)

    def end_game(self, position: Position) -> None:
        """Hear of a game that a win or the last guess has ended. Most kinds of bot need not."""
        return

    def close(self) -> None:
        """Release whatever the bot holds."""
        return


@dataclass(frozen=True, slots=True)
class Conditions:
    """The key is not among these, so no kind of bot has it to give away.

    `hidden` are the files and folders that a sandbox masks wherever they would be in sight.
    """

    limits: Limits
    environment: Mapping[str, str]
    on_stderr: Callable[[bytes], None]
    stop: threading.Event = field(default_factory=threading.Event)
    round_name: str | None = None
    hidden: tuple[Path, ...] = ()
