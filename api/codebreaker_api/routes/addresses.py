"""Middleware that puts a request in the form that the routes expect."""

from collections.abc import Collection

from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send


class AddressMiddleware:
    """Takes the root path whether a proxy has kept or stripped it, and takes HEAD as GET."""

    def __init__(self, app: ASGIApp, root_path: str, own_paths: Collection[str]) -> None:
        self._app = app
        self._root = root_path
        # Under a root such as /v1, /v1/play could be read both ways. Then it counts as stripped.
        self._may_be_kept = not any(f"{path}/".startswith(f"{root_path}/") for path in own_paths)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] == "http":
            scope = {**scope, "root_path": self._root}
            if scope["method"] == "HEAD":  # FastAPI's routes refuse HEAD. uvicorn drops the body.
                scope["method"] = "GET"
            if not (self._may_be_kept and f"{scope['path']}/".startswith(f"{self._root}/")):
                scope["path"] = self._root + scope["path"]
            if scope["path"] == self._root:  # The page's relative links need the final slash.
                app = RedirectResponse(f"{self._root}/")
        await app(scope, receive, send)
