"""Errors as RFC 9457 problems."""

import itertools
from typing import Annotated, NotRequired, cast

from pydantic import Field

from codebreaker_engine.errors import (
    CodeBreakerError,
    ContradictionError,
    InputPath,
    InvalidGuessError,
)
from codebreaker_engine.rules.scoring import ScoringName
from codebreaker_wire.fields import Described
from codebreaker_wire.messages import Values, values_to_json
from codebreaker_wire.replies import Conflict, conflicts_to_json

# The status and the title of each `error`.
KINDS = {
    "invalid_json": (400, "The body is not JSON"),
    "not_found": (404, "Not found"),
    "method_not_allowed": (405, "Method not allowed"),
    "too_large": (413, "The body is too large"),
    "invalid_request": (422, "Invalid request"),
    "invalid_setup": (422, "Invalid setup"),
    "invalid_guess": (422, "Invalid guess or code"),
    "invalid_strategy": (422, "Invalid strategy"),
    "game_over": (422, "The game is over"),
    "contradiction": (422, "No code fits the clues"),
    "too_hard": (422, "Too much work for one request"),
    "internal": (500, "Internal error"),
    "busy": (503, "The server is busy"),
}
_MAX_POINTER_STEP = 40


class Problem(Described):
    """An error, as RFC 9457 has it. Only the first fault is reported."""

    type: str
    title: str
    status: int
    detail: str
    """For people. Its wording may change."""
    error: Annotated[str, Field(json_schema_extra={"enum": [*KINDS]})]
    """For programs. These names are stable."""
    pointer: NotRequired[str]
    """A JSON pointer to the field at fault, if there is one."""
    reason: NotRequired[str]
    """For a fault that a player can cause, such as `wrong_length`. These names are stable."""
    values: NotRequired[Values]
    """With a `reason`: what fills its sentence."""
    conflicts: NotRequired[list[Conflict]]
    """For `breaks_clue`: as a check gives them."""
    suspects: NotRequired[list[int]]
    """For a `contradiction`: the turns, from 0, whose removal alone would leave a candidate."""
    other_scorings: NotRequired[list[ScoringName]]
    """For a `contradiction`: the scorings under which some code would fit, if there are any."""


def problem(error: str, detail: str, kinds: dict[str, tuple[int, str]] = KINDS) -> Problem:
    status, title = kinds[error]
    kind = f"urn:code-breaker:error:{error}"
    return {"type": kind, "title": title, "status": status, "detail": detail, "error": error}


def problem_to_json(fault: CodeBreakerError) -> Problem:
    written = problem(fault.error, fault.detail)
    if pointer := _pointer(fault.path):
        written["pointer"] = pointer
    if fault.reason:
        written["reason"], written["values"] = fault.reason, values_to_json(fault.values)
    if isinstance(fault, InvalidGuessError) and fault.conflicts:
        written["conflicts"] = conflicts_to_json(fault.conflicts)
    if isinstance(fault, ContradictionError):
        written["suspects"] = list(fault.suspects)
        if fault.other_scorings:
            written["other_scorings"] = cast(list[ScoringName], list(fault.other_scorings))
    return written


def _pointer(path: InputPath) -> str:
    """An RFC 6901 pointer. It stops at the parent of a key that is too long to echo."""
    steps = itertools.takewhile(lambda step: len(step) <= _MAX_POINTER_STEP, map(str, path))
    return "".join("/" + step.replace("~", "~0").replace("/", "~1") for step in steps)
