"""Every error that the engine raises on purpose."""

import numbers
from collections.abc import Callable
from typing import ClassVar

from codebreaker_engine.languages.messages import ENGLISH, Message, Voice

InputPath = tuple[str | int, ...]
# A message in pieces: words, and between them the rows that it names. A colour is a row of one.
Wording = tuple[str | tuple[int, ...], ...]


def in_numbers(row: tuple[int, ...]) -> str:
    return " ".join(map(str, row))


def spell(wording: Wording, write: Callable[[tuple[int, ...]], str] = in_numbers) -> str:
    return "".join(piece if isinstance(piece, str) else write(piece) for piece in wording)


class CodeBreakerError(Exception):
    """A fault in the caller's input.

    `detail` is for people, `error` is a stable name for programs, and `path` leads to the value
    at fault, as in `("guesses", 2)`. It is empty when no single value is. `wording` is the
    detail in pieces, for those who write colours in another way.
    """

    error: ClassVar[str] = "invalid_request"

    def __init__(self, detail: str | Wording | Message, path: InputPath = ()) -> None:
        self.message = detail if isinstance(detail, Message) else None
        if isinstance(detail, Message):
            detail = ENGLISH.say(detail)
        self.wording = (detail,) if isinstance(detail, str) else detail
        self.detail = spell(self.wording)
        super().__init__(self.detail)
        self.path = path

    def put_in(self, voice: Voice) -> None:
        """Word it in a player's language and symbols, if it is one that a player can cause."""
        if self.message:
            self.detail = voice.say(self.message)
            self.args = (self.detail,)


class InvalidRequestError(CodeBreakerError):
    """A seed, a clue or some other argument is out of range or of the wrong kind."""


class InvalidSetupError(CodeBreakerError):
    """A setup is out of range, or its rules contradict each other."""

    error = "invalid_setup"


class InvalidGuessError(CodeBreakerError):
    """A row, be it a guess or a code, is not legal in its setup."""

    error = "invalid_guess"


class InvalidStrategyError(CodeBreakerError):
    """A strategy's name is unknown, or its tree is broken."""

    error = "invalid_strategy"


class GameOverError(CodeBreakerError):
    """A guess follows the end of the game, or a hint is asked for a finished one."""

    error = "game_over"


class ContradictionError(CodeBreakerError):
    """No code fits. `suspects` are the turns, counted from 0, whose removal alone leaves one.

    `other_scorings` are those under which some code would fit all the turns.
    """

    error = "contradiction"

    def __init__(
        self,
        detail: str,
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
    """Input as a message may quote it: short, and with control characters escaped."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"  # repr() refuses the longest ones
    if isinstance(value, numbers.Integral) and not isinstance(value, bool):
        value = int(value)  # numpy's would show their type
    text = repr(value[:limit] if isinstance(value, str) else value)
    return text if len(text) <= limit else text[: limit - 3] + "..."
