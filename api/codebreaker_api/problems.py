"""Errors as RFC 9457 problem replies."""

from collections.abc import Mapping
from typing import NamedTuple

from pydantic_core import to_json
from starlette.responses import Response

from codebreaker_engine.errors import CodeBreakerError, ContradictionError, InputPath
from codebreaker_wire.fields import JsonObject

MEDIA_TYPE = "application/problem+json"
RETRY_AFTER_SECONDS = 2
_MAX_POINTER_STEP = 40


class Kind(NamedTuple):
    status: int
    title: str


KINDS = {
    "invalid_json": Kind(400, "The body is not JSON"),
    "not_found": Kind(404, "Not found"),
    "method_not_allowed": Kind(405, "Method not allowed"),
    "too_large": Kind(413, "The body is too large"),
    "invalid_request": Kind(422, "Invalid request"),
    "invalid_setup": Kind(422, "Invalid setup"),
    "invalid_guess": Kind(422, "Invalid guess or code"),
    "invalid_strategy": Kind(422, "Invalid strategy"),
    "game_over": Kind(422, "The game is over"),
    "contradiction": Kind(422, "No code fits the clues"),
    "too_hard": Kind(422, "Too much work for one request"),
    "internal": Kind(500, "Internal error"),
    "busy": Kind(503, "The server is busy"),
}


class NotFoundError(CodeBreakerError):
    error = "not_found"

    def __init__(self) -> None:
        super().__init__("There is nothing at this address. The routes are listed at /docs.")


class MethodNotAllowedError(CodeBreakerError):
    error = "method_not_allowed"

    def __init__(self, allowed: str) -> None:
        super().__init__(f"This address takes {allowed} only. The routes are listed at /docs.")
        self.allowed = allowed


class TooLargeError(CodeBreakerError):
    error = "too_large"


class InternalError(CodeBreakerError):
    error = "internal"

    def __init__(self) -> None:
        super().__init__("The server failed, through no fault in the request. Its log says where.")


class BusyError(CodeBreakerError):
    error = "busy"

    def __init__(self) -> None:
        super().__init__(
            f"The server is at work on other heavy requests. Try again in {RETRY_AFTER_SECONDS} "
            "seconds."
        )


def problem_to_json(fault: CodeBreakerError, within: InputPath = ()) -> JsonObject:
    """`within` leads from the top of the body to the part that the fault's path starts from."""
    status, title = KINDS[fault.error]
    problem: JsonObject = {
        "type": f"urn:code-breaker:error:{fault.error}",
        "title": title,
        "status": status,
        "detail": fault.detail,
        "error": fault.error,
    }
    if pointer := _pointer((*within, *fault.path)):
        problem["pointer"] = pointer
    if isinstance(fault, ContradictionError):
        problem["suspects"] = fault.suspects
    return problem


def problem_response(fault: CodeBreakerError) -> Response:
    problem = problem_to_json(fault)
    return Response(to_json(problem), problem["status"], _headers(fault), MEDIA_TYPE)


def _headers(fault: CodeBreakerError) -> Mapping[str, str]:
    if isinstance(fault, BusyError):
        return {"Retry-After": str(RETRY_AFTER_SECONDS)}
    if isinstance(fault, MethodNotAllowedError):
        return {"Allow": fault.allowed}
    return {}


def _pointer(path: InputPath) -> str:
    """An RFC 6901 pointer. It stops at the parent of a key that is too long to echo."""
    pointer = ""
    for step in map(str, path):
        if len(step) > _MAX_POINTER_STEP:
            break
        pointer += "/" + step.replace("~", "~0").replace("/", "~1")
    return pointer
