"""A bot's time to reply, which does not run while the arena itself is suspended."""

import threading
import time
from collections.abc import Iterator

from codebreaker_arena.errors import EventStoppedError

_SLICE_SECONDS = 0.1
_ABSENCE_SECONDS = 0.5


class Countdown:
    """Yields how long to wait next, until the time is up, and then 0 for one last look."""

    def __init__(self, allowed: float, stop: threading.Event) -> None:
        self.allowed = allowed
        self._stop = stop
        self._spent = 0.0
        self._last_look = time.monotonic()

    def __iter__(self) -> Iterator[float]:
        while (left := self.allowed - self.spent()) > 0:
            if self._stop.is_set():
                raise EventStoppedError
            yield min(left, _SLICE_SECONDS)
        yield 0

    def spent(self) -> float:
        """Return the seconds used. A long gap means that the arena was suspended, as by Ctrl-Z.

        A little of such a gap is charged, so that time still runs out on an overloaded machine.
        """
        earlier, self._last_look = self._last_look, time.monotonic()
        gap = self._last_look - earlier
        self._spent += gap if gap < _ABSENCE_SECONDS else min(self.allowed / 2, _SLICE_SECONDS)
        return min(self._spent, self.allowed)
