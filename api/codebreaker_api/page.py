"""Serves the files of `client/` at every address that no route has."""

import functools
import gzip
import hashlib
import re
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from codebreaker_api.problems import MethodNotAllowedError, NotFoundError, problem_response

CONTENT_SECURITY_POLICY = "; ".join(
    [
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self'",
        "connect-src 'self'",
        "manifest-src 'self'",
        "worker-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
        "frame-ancestors 'self'",
    ]
)
# The standard library asks the operating system, which may call JavaScript plain text.
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".ico": "image/x-icon",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".webmanifest": "application/manifest+json",
}
_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": CONTENT_SECURITY_POLICY,
    "Referrer-Policy": "no-referrer",
    "Vary": "Accept-Encoding",
    "X-Content-Type-Options": "nosniff",
}
# No step starts with a dot, so no path leaves the folder or names a hidden file.
_PLAIN_PATH = re.compile(r"(/[A-Za-z0-9_-][A-Za-z0-9._-]{0,80}){1,8}")
_ACCEPTS_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.IGNORECASE)


class _Content(NamedTuple):
    plain: bytes
    gzipped: bytes
    digest: str


def page_folder() -> Path:
    """A wheel carries the page inside this package, and a checkout has it at the top."""
    package = Path(__file__).resolve().parent
    installed = package / "client"
    return installed if installed.is_dir() else package.parent.parent / "client"


class Page:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._respond(scope)(scope, receive, send)

    def _respond(self, scope: Scope) -> Response:
        path = scope["path"].removeprefix(scope.get("root_path", ""))
        file = self._find("/index.html" if path == "/" else path)
        if file is None:
            return problem_response(NotFoundError())
        if scope["method"] != "GET":
            return problem_response(MethodNotAllowedError("GET, HEAD"))
        stat = file.stat()
        content = _load(file, (stat.st_mtime_ns, stat.st_size))
        return _file_response(content, MEDIA_TYPES[file.suffix], Headers(scope=scope))

    def _find(self, path: str) -> Path | None:
        if not _PLAIN_PATH.fullmatch(path) or PurePosixPath(path).suffix not in MEDIA_TYPES:
            return None
        file = self._folder / path[1:]
        return file if file.is_file() else None


@functools.lru_cache(maxsize=256)
def _load(file: Path, version: tuple[int, int]) -> _Content:
    """`version` is only part of the cache's key, so that an edited file is read again."""
    plain = file.read_bytes()
    return _Content(plain, gzip.compress(plain, mtime=0), hashlib.sha256(plain).hexdigest()[:20])


def _file_response(content: _Content, media_type: str, request_headers: Headers) -> Response:
    # The tag comes from the content, so every replica gives the same one.
    headers = {**_HEADERS, "ETag": f'W/"{content.digest}"'}
    if f'"{content.digest}"' in request_headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    accepts_gzip = _ACCEPTS_GZIP.search(request_headers.get("accept-encoding", ""))
    if accepts_gzip and len(content.gzipped) < len(content.plain):
        return Response(content.gzipped, 200, {**headers, "Content-Encoding": "gzip"}, media_type)
    return Response(content.plain, 200, headers, media_type)
