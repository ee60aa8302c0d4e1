"""How a program ended, as plain data that a keeper sends to the arena."""

import errno
import os
import signal
from typing import NamedTuple

_ADVICE: dict[int | None, str] = {
    errno.ENOEXEC: " A script needs a #! line, or its interpreter named before it.",
    errno.ENOENT: " If it is a script, check its #! line, and that it has Unix line endings.",
}


class Ending(NamedTuple):
    """`status` is negative for a signal. `limit` describes a sandbox limit that it passed.

    `error` is the errno if it could not be run. If all three are None, the arena stopped it.
    """

    status: int | None = None
    limit: str | None = None
    error: int | None = None

    def __str__(self) -> str:
        if self.limit:
            return f"It passed the sandbox's limit of {self.limit}."
        if self.error:
            return f"It could not be run: {os.strerror(self.error)}.{_ADVICE.get(self.error, '')}"
        if self.status is None:
            return "It was stopped."
        if self.status < 0:
            return f"It was ended by signal {-self.status} ({signal.strsignal(-self.status)})."
        # With this status, a shell says that it found no such program.
        advice = _ADVICE[errno.ENOENT] if self.status == 127 else ""
        return f"It exited with status {self.status}.{advice}"
