"""The desk's routes. A browser gets each refusal as a page, and any other client as a problem."""

import asyncio
import contextlib
import mimetypes
from collections.abc import AsyncIterator, Sequence
from pathlib import Path
from typing import Annotated

from fastapi import Depends, FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse
from starlette.datastructures import MutableHeaders, UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from codebreaker_arena.bots.builds import require_sandbox
from codebreaker_arena.desk.hand_ins import MAX_UPLOAD_MB, Door, Tray
from codebreaker_arena.desk.league import League
from codebreaker_arena.desk.pages import Pages
from codebreaker_arena.desk.refusal import RefusedError
from codebreaker_arena.desk.status import status_of
from codebreaker_arena.desk.updates import keep_up_to_date
from codebreaker_engine import CodeBreakerError

# An entrant's address is its password, so no cache, index or other site may get it.
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Robots-Tag": "noindex",
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": "form-action 'self'",
}
_MAX_FORM_BYTES = 4096
_CHUNK_BYTES = 2**16


def create_app(file: Path, update_command: Sequence[str]) -> ASGIApp:
    league = League(file)
    assert league.terms.event.sandbox
    require_sandbox(league.terms.event.sandbox)
    league.look()
    door, tray, pages = Door(league), Tray(league), Pages(league)

    @contextlib.asynccontextmanager
    async def updating(_: FastAPI) -> AsyncIterator[None]:
        task = asyncio.create_task(keep_up_to_date(league, tray, update_command))
        yield
        task.cancel()
        await asyncio.wait([task])

    app = FastAPI(lifespan=updating, openapi_url=None)
    for kind in (RefusedError, HTTPException, OSError, CodeBreakerError, ClientDisconnect):
        app.add_exception_handler(kind, pages.refusal)

    async def entrant(token: str) -> str:
        if token not in league.names_by_token:
            raise HTTPException(404)
        return league.names_by_token[token]

    Name = Annotated[str, Depends(entrant)]  # noqa: N806 (it is a type)

    @app.get("/healthz")
    async def health() -> Response:
        return JSONResponse({"status": "ok"})

    @app.get("/")
    def standings() -> Response:
        return HTMLResponse(pages.standings())

    @app.get("/kit.zip")
    def kit() -> Response:
        return Response(league.terms.kit, media_type="application/zip")

    @app.get("/join")
    def invitation() -> Response:
        return HTMLResponse(pages.join())

    @app.post("/join")
    async def join(request: Request) -> Response:
        async with _limited(request, _MAX_FORM_BYTES).form(max_files=0) as form:
            word, request.state.name = str(form.get("word", "")), str(form.get("name", ""))
        address = request.client.host if request.client else ""
        token = await run_in_threadpool(door.join, address, word, request.state.name)
        return RedirectResponse(f"/e/{token}/", 303)

    @app.get("/e/{token}/")
    def own_page(name: Name) -> Response:
        return HTMLResponse(pages.own(name))

    @app.get("/e/{token}/status.json")
    def status(name: Name) -> Response:
        found = status_of(league, name)._asdict()
        return JSONResponse(
            {one: found[one] for one in ("state", "detail", "tries", "rank", "points")}
        )

    @app.get("/e/{token}/games.csv")
    def games(name: Name) -> Response:
        return _file_in(status_of(league, name).feedback, "games.csv")

    @app.put("/e/{token}/entry/{file_name}")
    async def hand_in(request: Request, name: Name, file_name: str) -> Response:
        await run_in_threadpool(tray.check_open, name)
        await tray.take(name, file_name, _limited(request, MAX_UPLOAD_MB * 2**20).stream())
        return JSONResponse({"state": "waiting", "detail": "Your hand-in is here."}, 202)

    @app.post("/e/{token}/")
    async def hand_in_by_form(request: Request, name: Name) -> Response:
        await run_in_threadpool(tray.check_open, name)
        limited = _limited(request, MAX_UPLOAD_MB * 2**20 + _MAX_FORM_BYTES)
        async with limited.form(max_files=1, max_fields=0) as form:
            upload = next(iter(form.values()), None)
            if not (isinstance(upload, UploadFile) and upload.filename):
                raise RefusedError("invalid_request", "Choose a file to hand in.")
            await tray.take(name, upload.filename, _chunks_of(upload))
        return RedirectResponse(request.url.path, 303)

    @app.get("/{name}")
    def public_file(name: str) -> Response:
        return _file_in(league.terms.folder.public, name)

    return _with_headers(app)


def _file_in(folder: Path | None, name: str) -> Response:
    """The file is read in one piece, since an update may replace it at any moment."""
    for path in folder.glob("[!.]*") if folder else ():
        if path.name == name and path.is_file():
            return Response(path.read_bytes(), media_type=mimetypes.guess_type(name)[0])
    raise HTTPException(404)


def _limited(request: Request, most_bytes: int) -> Request:
    """The request with a body that is refused as soon as it is known to be too long."""
    too_large = RefusedError(
        "too_large", f"It is too large. A hand-in has at most {MAX_UPLOAD_MB} MB."
    )
    received = 0

    async def receive() -> Message:
        nonlocal received
        message = await request.receive()
        received += len(message.get("body", b""))
        if received > most_bytes:
            raise too_large
        return message

    if int(request.headers.get("content-length", 0)) > most_bytes:
        raise too_large
    return Request(request.scope, receive)


async def _chunks_of(upload: UploadFile) -> AsyncIterator[bytes]:
    while chunk := await upload.read(_CHUNK_BYTES):
        yield chunk


def _with_headers(app: ASGIApp) -> ASGIApp:
    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        # uvicorn leaves out the body of the reply to a HEAD.
        if scope.get("method") == "HEAD":
            scope = {**scope, "method": "GET"}
        # An entrant's link ends in a slash, and scripts that append a path often add another.
        if "//" in scope.get("path", ""):
            scope = {**scope, "path": scope["path"].replace("//", "/")}
        await app(scope, receive, send_with_headers)

    return wrapped
