"""Puts the API and the page together as one ASGI application."""

import contextlib
import importlib.metadata
from collections.abc import AsyncIterator
from pathlib import Path

import fastapi_offline
from fastapi import FastAPI, Request, Response
from starlette.routing import Mount
from starlette.types import ASGIApp

from codebreaker_api import openapi
from codebreaker_api.gateway import Gateway
from codebreaker_api.page import Page, page_folder
from codebreaker_api.problems import (
    InternalError,
    MethodNotAllowedError,
    NotFoundError,
    problem_response,
)
from codebreaker_api.routes import events, meta, play, solve
from codebreaker_api.services import Services
from codebreaker_api.settings import Settings

DOCS_ASSETS = "/docs/assets"


def create_app(settings: Settings) -> ASGIApp:
    services = Services(settings)

    @contextlib.asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with contextlib.closing(services.workers):
            async with services.analytics.forwarding():
                yield

    app = fastapi_offline.FastAPIOffline(
        title="Code Breaker",
        version=importlib.metadata.version("code-breaker"),
        description=openapi.DESCRIPTION,
        openapi_tags=openapi.TAGS,
        redirect_slashes=False,
        redoc_url=None,
        static_url=DOCS_ASSETS,
        swagger_ui_parameters={"validatorUrl": None, "tryItOutEnabled": True},
        exception_handlers={404: _not_found, 405: _method_not_allowed, 500: _internal},
        # FastAPI's own telemetry would export the messages of exceptions, which may quote a game.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        lifespan=lifespan,
    )
    # Not `include_router`, which would rebuild each route with the usual machinery.
    app.routes[:0] = [
        route for group in (play, solve, meta, events) for route in group.router.routes
    ]
    # Served as the page's files are, the docs' script shrinks to a quarter and is read only once.
    assets = Page(Path(fastapi_offline.__file__).with_name("static"))
    app.routes.insert(0, Mount(DOCS_ASSETS, assets))
    app.router.default = Page(page_folder())
    openapi.add_schemas(app)
    return Gateway(app, services)


async def _not_found(request: Request, fault: Exception) -> Response:
    return problem_response(NotFoundError())


async def _method_not_allowed(request: Request, fault: Exception) -> Response:
    takes_post = "POST" in getattr(request.scope.get("route"), "methods", ())
    return problem_response(MethodNotAllowedError("POST" if takes_post else "GET, HEAD"))


async def _internal(request: Request, fault: Exception) -> Response:
    return problem_response(InternalError())
