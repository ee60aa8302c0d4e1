"""The work budget: a count and not a clock, so that no answer depends on the machine."""

import contextlib
import numbers
from collections.abc import Iterator

from codebreaker_engine.errors import InvalidRequestError, TooHardError, echo

# Each kind of work is priced so that a step takes about a nanosecond with nothing cached.
REQUEST_STEPS = 1_800_000_000
UNLIMITED_STEPS = 2**62


class Budget:
    """The steps that a piece of work may still take. Pass one to several calls to cover them all.

    Work is charged as if nothing were cached, so a cache never changes an answer.
    """

    __slots__ = ("left",)

    def __init__(self, steps: int = REQUEST_STEPS) -> None:
        if not isinstance(steps, (int, numbers.Real)):
            raise InvalidRequestError(f"A budget is a number of steps, not {echo(steps)}.")
        self.left = steps

    @classmethod
    def unlimited(cls) -> "Budget":
        return cls(UNLIMITED_STEPS)

    def spend(self, steps: int) -> None:
        """Pay for work that is about to be done, or raise `TooHardError` and pay nothing."""
        if not self.try_spend(steps):
            raise TooHardError(
                "This is more work than one request may take. Send less at once, choose a "
                "smaller setup, or use the library or the command, which have no such limit."
            )

    def try_spend(self, steps: int) -> bool:
        """Pay for work that is about to be done, if enough is left."""
        if steps > self.left:
            return False
        self.left -= steps
        return True

    def spend_up_to(self, steps: int) -> None:
        """Pay for work that is already done. If too little is left, the budget drops to zero."""
        self.left = max(0, self.left - steps)

    @contextlib.contextmanager
    def share(self, steps: int) -> Iterator["Budget"]:
        """Lend up to `steps` as a separate budget. Whatever it does not use is given back."""
        part = Budget(max(0, min(steps, self.left)))
        self.left -= part.left
        try:
            yield part
        finally:
            self.left += part.left
