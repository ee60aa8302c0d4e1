"""The desk's pages. Standings and feedback come from `update`, with the desk's forms put in."""

import contextlib
from pathlib import Path

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from codebreaker_arena.desk.hand_ins import MAX_UPLOAD_MB
from codebreaker_arena.desk.league import League, log
from codebreaker_arena.desk.refusal import RefusedError
from codebreaker_arena.desk.status import status_of
from codebreaker_arena.report.pages import render

_MARK = "<!--desk-->"
_BY_STATUS = {
    404: ("not_found", "There is nothing here. If this was your link, ask the organiser for it."),
    405: ("method_not_allowed", "This address does not take that method."),
}


class Pages:
    def __init__(self, league: League) -> None:
        self._league = league

    def standings(self) -> str:
        public = self._league.terms.folder.public
        return self._page("Standings", "welcome", written=public)

    def join(self, refusal: str = "", name: str = "") -> str:
        return self._page("Join", "join", refusal=refusal, name=name)

    def own(self, name: str, refusal: str = "") -> str:
        status = status_of(self._league, name)
        values = {"status": status, "refusal": refusal, "most_mb": MAX_UPLOAD_MB}
        return self._page(f"Hello, {name}", "hand_in", written=status.feedback, **values)

    def refusal(self, request: Request, error: Exception) -> Response:
        """Answer a failed request. Its URL is never logged, since it may hold a token."""
        if isinstance(error, HTTPException):
            error = RefusedError(
                *_BY_STATUS.get(error.status_code, ("invalid_request", error.detail))
            )
        elif isinstance(error, ClientDisconnect):
            error = RefusedError("invalid_request", "The upload broke off.")
        elif not isinstance(error, RefusedError):
            log.error("A request failed: %s", error)
            error = RefusedError("busy", "The desk could not do that. Try again in a while.", 60)
        problem, detail = error.problem, error.problem["detail"]
        if "text/html" not in request.headers.get("accept", ""):
            return JSONResponse(
                problem, problem["status"], error.headers, "application/problem+json"
            )
        if name := self._league.names_by_token.get(request.path_params.get("token", "")):
            page = self.own(name, detail)
        elif request.url.path == "/join":
            page = self.join(detail, getattr(request.state, "name", ""))
        else:
            page = self._page(problem["title"], "refused", refusal=detail)
        return HTMLResponse(page, problem["status"], error.headers)

    def _page(self, heading: str, part: str, written: Path | None = None, **values: object) -> str:
        league, page = self._league, None
        with contextlib.suppress(FileNotFoundError):
            page = written and (written / "index.html").read_text("utf-8")
        values |= {
            "options": league.terms.options,
            "is_closed": league.is_closed,
            "is_bare": not page,
        }
        page = page or "".join(
            render("desk/frame", title=league.terms.options.title, heading=heading)
        )
        return page.replace(_MARK, "".join(render(f"desk/{part}", **values)), 1)
