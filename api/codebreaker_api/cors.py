"""CORS. Starlette's middleware refuses in plain text, and costs a tenth of a whole game."""

from collections.abc import Sequence

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import Scope

RawHeaders = Sequence[tuple[bytes, bytes]]

_EXPOSE = (b"access-control-expose-headers", b"Retry-After")
_FOR_ANY_ORIGIN = ((b"access-control-allow-origin", b"*"), _EXPOSE)
_VARY = (b"vary", b"Origin")


class Cors:
    def __init__(self, allowed_origins: Sequence[str]) -> None:
        self._any_origin = "*" in allowed_origins
        self._origins = {origin.encode() for origin in allowed_origins}

    def headers(self, scope: Scope) -> RawHeaders:
        """What every reply to this request carries. A browser refuses those that lack them."""
        if self._any_origin:
            return _FOR_ANY_ORIGIN
        for name, value in scope["headers"]:
            if name == b"origin" and value in self._origins:
                return ((b"access-control-allow-origin", value), _EXPOSE, _VARY)
        return (_VARY,)


def is_preflight(scope: Scope) -> bool:
    return scope["method"] == "OPTIONS" and "access-control-request-method" in Headers(scope=scope)


def preflight_response() -> Response:
    # The wildcard does not cover Authorization, which a proxy in front may need.
    headers = {
        "Access-Control-Allow-Methods": "GET, HEAD, POST",
        "Access-Control-Allow-Headers": "*, Authorization, Content-Type",
        "Access-Control-Max-Age": "86400",
    }
    return Response(status_code=204, headers=headers)
