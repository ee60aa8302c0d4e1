"""A limit on how fast large bodies are read, over all connections together."""

import time

# To read each piece of a body, the event loop must get the GIL back from busy threads several
# times. If bodies were read any faster, the loop would spend most of its time waiting for the GIL.
BYTES_PER_SECOND = 16 * 2**20


class Pace:
    def __init__(self) -> None:
        self._free_at = 0.0

    def pause_after(self, size: int) -> float:
        """The seconds that a connection must wait for its next turn, having read so many bytes."""
        now = time.monotonic()
        turn = max(now, self._free_at)
        self._free_at = turn + size / BYTES_PER_SECOND
        return turn - now
