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
        """Like `ask`, but given the earlier faults at this question, which only a model is told."""
        return self.ask(position, allowed)

    def end_game(self, position: Position) -> None:
        """Learn how a game ended. Only a bot that plays whole games needs to know."""
        return

    def close(self) -> None:
        """End the bot's process or close its connection, if it has one."""
        return


@dataclass(frozen=True, slots=True)
class Conditions:
    """What a bot is made with. The event's key is left out, so that no bot can leak it.

    `hidden` are the files and folders that its sandbox must not show.
    """

    limits: Limits
    environment: Mapping[str, str]
    on_stderr: Callable[[bytes], None]
    stop: threading.Event = field(default_factory=threading.Event)
    round_name: str | None = None
    hidden: tuple[Path, ...] = ()
