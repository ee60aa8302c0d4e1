"""The files of `client/`, served at every address that no route has."""

import html
import json
import mimetypes
import os
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.responses import FileResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from codebreaker_api.settings import DEFAULT_TITLE, Settings

_OWN_SOURCES = ("script", "style", "connect", "manifest", "worker")
_POLICY = (
    "default-src 'none'",
    *(f"{kind}-src 'self'" for kind in _OWN_SOURCES),
    # A host's style sheet may carry a logo or a font within it.
    *(f"{kind}-src 'self' data:" for kind in ("img", "font")),
    "base-uri 'none'",
    "form-action 'none'",
)
# The standard library asks the operating system, which may call JavaScript plain text.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("application/manifest+json", ".webmanifest")


def page_folder() -> Path:
    """A wheel carries the page inside this package, and a checkout has it at the top."""
    package = Path(__file__).resolve().parent
    installed = package / "client"
    return installed if installed.is_dir() else package.parent.parent / "client"


def _retitled(title: str) -> dict[str, str]:
    """Put the title in the files that link previews and home screens read without a script."""
    spellings = {"index.html": html.escape(title), "manifest.webmanifest": json.dumps(title)[1:-1]}
    return {
        name: (page_folder() / name).read_text("utf-8").replace(DEFAULT_TITLE, spelling)
        for name, spelling in spellings.items()
    }


class Page(StaticFiles):
    def __init__(self, settings: Settings) -> None:
        super().__init__(directory=page_folder(), html=True)
        ancestors = " ".join(["frame-ancestors 'self'", *settings.embedding_origins])
        self._custom_css = settings.custom_css
        self._retitled = {} if settings.title == DEFAULT_TITLE else _retitled(settings.title)
        self._headers = {
            "Cache-Control": "no-cache",
            "Content-Security-Policy": "; ".join([*_POLICY, ancestors]),
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
        }

    def lookup_path(self, path: str) -> tuple[str, os.stat_result | None]:
        """The host's style sheet is looked up afresh each time, so an edit needs no restart."""
        if path == "custom.css" and self._custom_css:
            file = self._custom_css
            return str(file), file.stat() if file.is_file() else None
        return super().lookup_path(path)

    def file_response(
        self,
        full_path: str | os.PathLike[str],
        stat_result: os.stat_result,
        scope: Scope,
        status_code: int = 200,
    ) -> Response:
        file = Path(full_path)
        if file == self._custom_css:
            return FileResponse(file, media_type="text/css", stat_result=stat_result)
        if file.name in self._retitled:
            return Response(self._retitled[file.name], media_type=mimetypes.guess_type(file)[0])
        return super().file_response(full_path, stat_result, scope, status_code)

    async def get_response(self, path: str, scope: Scope) -> Response:
        if "/." in scope["path"]:  # a hidden file
            raise HTTPException(404)
        # A POST to a misspelt route is a 404, so look for the file before checking the method.
        response = await super().get_response(path, {**scope, "method": "GET"})
        if scope["method"] != "GET":
            raise HTTPException(405)
        response.headers.update(self._headers)
        return response
