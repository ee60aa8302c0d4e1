"""The handlers that answer every error with a problem."""

import logging
import traceback
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from codebreaker_engine import CodeBreakerError
from codebreaker_wire.forms import first_fault
from codebreaker_wire.problems import KINDS, Problem, problem, problem_to_json

MEDIA_TYPE = "application/problem+json"
# By nginx's convention, the status recorded when the client hung up before the reply.
HUNG_UP = 499
_ERROR_BY_STATUS = {status: error for error, (status, _) in KINDS.items()}

log = logging.getLogger("codebreaker")


def busy(cause: str = "The server is at work on other heavy requests.") -> HTTPException:
    return HTTPException(503, f"{cause} Try again in 2 seconds.", {"Retry-After": "2"})


def log_failure(what: str, fault: BaseException) -> None:
    """Log where it happened, but not the exception's message, which may quote a request."""
    frames = "".join(traceback.format_tb(fault.__traceback__))
    log.error("%s failed with %s:\n%s", what, type(fault).__name__, frames.rstrip())


def _reply(body: Problem, headers: dict[str, str] | None = None) -> Response:
    return JSONResponse(body, body["status"], headers, MEDIA_TYPE)


async def _refused(_: Request, fault: CodeBreakerError) -> Response:
    return _reply(problem_to_json(fault))


async def _invalid(_: Request, invalid: RequestValidationError) -> Response:
    """Each `loc` starts with "query" or "body". Only a fault in the body gets a pointer."""
    faults: list[Any] = [{**each, "loc": each["loc"][1:]} for each in invalid.errors()]
    source, name = invalid.errors()[0]["loc"][:2]
    if source == "body":
        return _reply(problem_to_json(first_fault(faults)))
    error = "invalid_strategy" if name == "strategy" else "invalid_request"
    return _reply(problem(error, first_fault(faults[:1]).detail))


async def _http_error(request: Request, fault: HTTPException) -> Response:
    detail, headers = fault.detail, dict(fault.headers or {})
    advice = f"The routes are listed at {request.app.state.settings.root_path}/docs."
    if fault.status_code == 404:
        detail = f"There is nothing at this address. {advice}"
    elif fault.status_code == 405:
        headers["Allow"] = "POST" if headers.get("Allow") == "POST" else "GET, HEAD"
        detail = f"This address takes {headers['Allow']} only. {advice}"
    return _reply(problem(_ERROR_BY_STATUS.get(fault.status_code, "internal"), detail), headers)


async def _hung_up(*_: object) -> Response:
    return Response(status_code=HUNG_UP)


async def _failed(*_: object) -> Response:
    detail = "The server failed, through no fault in the request. Its log says where."
    return _reply(problem("internal", detail))


HANDLERS: dict[int | type[Exception], Any] = {
    CodeBreakerError: _refused,
    RequestValidationError: _invalid,
    HTTPException: _http_error,
    ClientDisconnect: _hung_up,
    Exception: _failed,
}
