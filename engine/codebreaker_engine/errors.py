"""Every error that the engine raises on purpose."""

import numbers
from collections.abc import Mapping
from typing import ClassVar

from codebreaker_engine.languages.messages import ENGLISH, Message, Value, Voice

InputPath = tuple[str | int, ...]


def in_numbers(row: tuple[int, ...]) -> str:
    return " ".join(map(str, row))


class CodeBreakerError(Exception):
    """A fault in the caller's input.

    `detail` is for people, `error` is a stable name for programs, and `path` leads to the value at
    fault, as in `("guesses", 2)`. The path is empty when no single value is at fault.

    An error that a player can cause is made from a `Message`, so that it can be translated. It also
    has that message's `values`, and a `reason`: "wrong_length" for the message
    `error.wrong_length.guess`.
    """

    error: ClassVar[str] = "invalid_request"

    def __init__(self, detail: str | Message, path: InputPath = ()) -> None:
        self.message = detail
        self.detail = ENGLISH.say(detail) if isinstance(detail, Message) else detail
        super().__init__(self.detail)
        self.path = path

    @property
    def reason(self) -> str | None:
        return self._cause.name.split(".")[1] if self._cause else None

    @property
    def values(self) -> Mapping[str, Value]:
        return self._cause.values if self._cause else {}

    @property
    def _cause(self) -> Message | None:
        """The message that gives the cause. Hard mode's error wraps it, as its value `why`."""
        cause = (
            self.message.values.get("why", self.message)
            if isinstance(self.message, Message)
            else None
        )
        return cause if isinstance(cause, Message) else None

    def said_in(self, voice: Voice) -> str:
        return voice.say(self.message) if isinstance(self.message, Message) else self.message

    def put_in(self, voice: Voice) -> None:
        self.detail = self.said_in(voice)
        self.args = (self.detail,)


class InvalidRequestError(CodeBreakerError):
    """A seed, a clue or some other argument is out of range or of the wrong kind."""


class InvalidSetupError(CodeBreakerError):
    """A setup is out of range, or its rules contradict each other."""

    error = "invalid_setup"


class InvalidGuessError(CodeBreakerError):
    """A row, be it a guess or a code, is not legal in its setup."""

    error = "invalid_guess"
    # In hard mode, this has a `Conflict` for each earlier clue that the guess breaks.
    conflicts: tuple[tuple[int, int, int], ...] = ()


class InvalidStrategyError(CodeBreakerError):
    """A strategy's name is unknown, or its tree is broken."""

    error = "invalid_strategy"


class GameOverError(CodeBreakerError):
    """A guess follows the end of the game, or a hint is asked for a finished one."""

    error = "game_over"


class ContradictionError(CodeBreakerError):
    """No code fits. `suspects` are the turns, counted from 0, whose removal alone leaves one.

    `other_scorings` names the scorings under which some code would fit all the turns.
    """

    error = "contradiction"

    def __init__(
        self,
        detail: str | Message,
        path: InputPath = (),
        suspects: tuple[int, ...] = (),
        other_scorings: tuple[str, ...] = (),
    ) -> None:
        super().__init__(detail, path)
        self.suspects = suspects
        self.other_scorings = other_scorings


class TooHardError(CodeBreakerError):
    """The work asked for is more than the budget allows."""

    error = "too_hard"


def echo(value: object, limit: int = 40) -> str:
    """Quote input for an error message, shortened and with control characters escaped."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"  # repr() raises an error for very long integers.
    if isinstance(value, numbers.Integral) and not isinstance(value, bool):
        value = int(value)  # repr() of a numpy integer would show its type.
    text = repr(value[:limit] if isinstance(value, str) else value)
    return text if len(text) <= limit else text[: limit - 3] + "..."


def as_given(value: object) -> int | str:
    """Make input safe as a message's value: a small integer as it is, anything else quoted."""
    return value if type(value) is int and abs(value) < 2**31 else echo(value)
