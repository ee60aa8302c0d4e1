"""A failed attempt, and the one table of the reasons for which an attempt can fail."""

from enum import Enum, unique
from typing import Literal, NamedTuple, get_args

from codebreaker_arena.bots.completions import Completion
from codebreaker_arena.text import excerpt, printable

FaultKind = Literal["timeout", "crash", "bad_reply", "illegal_guess"]
FAULT_KINDS: tuple[FaultKind, ...] = get_args(FaultKind)

_KEPT_BYTES = 1000
_QUOTED_BYTES = 200
_LATE = "No whole reply within {seconds:g} s."
_ONE_LINE_EACH = "Print one line for each question, after reading it, and all else to stderr."


@unique
class Reason(Enum):
    """Each member is a kind of fault, a template that says what happened, and any advice."""

    LATE = "timeout", _LATE
    UNREAD = "timeout", f"{_LATE} It had not read the question."
    UNFINISHED_LINE = "timeout", _LATE, "A reply must end with a newline."
    SILENT = "timeout", f"{_LATE} It read the question.", "If it printed a reply, it did not flush."
    UNFLUSHED = (
        "timeout",
        "It replies only once its input ends, so it does not flush, or reads all its input first.",
        "Read one line at a time, and flush after each reply: print(..., flush=True) in Python, "
        "fflush(stdout) in C, std::endl in C++, flush() in Java, Go and Rust.",
    )
    OUT_OF_TIME = "timeout", "It used up the {period}'s {seconds:g} s."
    TOO_HARD = "timeout", "{detail}"

    UNPLAYABLE = "crash", "{detail}"
    ENDED = "crash", "{ending}"
    PASSED_LIMIT = "crash", "{ending}", "Stay within the sandbox's limits."
    QUIT = (
        "crash",
        "{ending}",
        "After one game the next begins, so it must go on until its input ends.",
    )
    HUNG_UP = "crash", "The server hung up before the reply was whole."
    UNREACHABLE = "crash", "The connection failed: {detail}"

    TOO_LONG = "bad_reply", "The reply is over 64 KiB."
    TOO_EARLY = "bad_reply", "It printed {line} without having read the question.", _ONE_LINE_EACH
    STRAY = "bad_reply", "It printed {line} when no question was waiting.", _ONE_LINE_EACH
    NOT_JSON = "bad_reply", "{detail} The reply was {line}.", "Print all but replies to stderr."
    NO_GUESS = "bad_reply", "A reply is an object with a guess, like {example}."
    BARE_ROW = (
        "bad_reply",
        "It was sent JSON, and replied with the bare row {line}.",
        'To be sent plain lines, it needs protocol = "lines".',
    )
    NOT_A_ROW = (
        "bad_reply",
        "It printed {line}, but a reply is a guess alone, like {example}.",
        "Print all else to stderr, and give `symbols` if it has its own names for the colours.",
    )
    CUT_OFF = "bad_reply", "The reply was cut off before its end, so no guess in it counts."
    NO_GUESS_IN_TEXT = (
        "bad_reply",
        'The reply has no guess. Its last "Guess:" must be followed by {pegs} colours alone.',
    )
    NOT_HTTP = "bad_reply", "The reply is not valid HTTP: {detail}"
    STATUS = "bad_reply", "The status is {status}, not 2xx."
    REDIRECT = "bad_reply", "The arena follows no redirect; this one is to {location}"
    ENCODED = "bad_reply", "The reply is encoded as {encoding}, though only identity is accepted."

    ILLEGAL = "illegal_guess", "{detail}"
    COLOUR_ZERO = (
        "illegal_guess",
        "Colours count from 1.",
        'A bot that counts from 0 needs symbols = "0123456789".',
    )

    def __init__(self, kind: FaultKind, wording: str, advice: str = "") -> None:
        self.kind, self.wording, self.advice = kind, wording, advice

    def fault(self, reply: bytes = b"", **figures: object) -> "Fault":
        """Fill in the template from `figures`. Its `{line}` is the first line of the reply."""
        line = excerpt(reply.strip().partition(b"\n")[0], _QUOTED_BYTES)
        said = self.wording.format(line=f"`{line}`", **figures)[:_KEPT_BYTES]
        cause = printable(f"{said} {self.advice}".strip())
        return Fault(self.kind, cause, excerpt(reply, _KEPT_BYTES), reason=self)


class Fault(NamedTuple):
    """A failed attempt. `cause` and `reply` are short, printable text for people.

    Programs read `reason`, which is None if a stored log names no reason that this release knows.
    `seconds`, `completion` and `is_ahead` mean the same as in an `Answer`.
    """

    kind: FaultKind
    cause: str
    reply: str = ""
    seconds: float = 0
    reason: Reason | None = None
    completion: Completion | None = None
    is_ahead: bool = False
