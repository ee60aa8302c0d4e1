"""Puts the API and the page together as one ASGI application."""

import importlib.metadata

from fastapi_offline import FastAPIOffline
from starlette.middleware.cors import CORSMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Mount
from starlette.types import ASGIApp

from codebreaker_api import errors
from codebreaker_api.limits.scheduler import Scheduler
from codebreaker_api.limits.warm_up import WarmUp
from codebreaker_api.observability.analytics import Analytics
from codebreaker_api.observability.metrics import Metrics
from codebreaker_api.observability.recording import FailureMiddleware, RecordingMiddleware
from codebreaker_api.page import Page, page_folder
from codebreaker_api.routes import batch, grade, openapi, play, puzzles, search, service
from codebreaker_api.routes.addresses import AddressMiddleware
from codebreaker_api.settings import Settings


def create_app(settings: Settings, warm_up: WarmUp) -> ASGIApp:
    scheduler = Scheduler(settings.solver_slots, warm_up)
    metrics = Metrics(scheduler)
    analytics = Analytics(settings, metrics)
    app = FastAPIOffline(
        title="Code Breaker",
        version=importlib.metadata.version("code-breaker"),
        description=openapi.DESCRIPTION,
        openapi_tags=openapi.TAGS,
        separate_input_output_schemas=False,
        redoc_url=None,
        static_url="/docs/assets",
        swagger_ui_parameters={"validatorUrl": None, "tryItOutEnabled": True},
        redirect_slashes=False,
        exception_handlers=errors.HANDLERS,
        # FastAPI's own telemetry would export the messages of exceptions, which may quote a game.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        lifespan=lambda _: analytics.forwarding(),
    )
    app.state.settings, app.state.scheduler = settings, scheduler
    app.state.metrics, app.state.analytics = metrics, analytics
    # Routes are tried in order, so games come first. `include_router` would match each one twice.
    modules = (play, batch, search, puzzles, grade, service)
    app.router.routes[:0] = [route for module in modules for route in module.router.routes]
    # The page is the router's default, since a mount at / would turn each 405 into a 404.
    app.router.default = _gzipped(Page(settings))
    [docs_assets] = [route for route in app.routes if isinstance(route, Mount)]
    docs_assets.app = _gzipped(docs_assets.app)
    openapi.add_examples(app)
    own_paths = [*app.openapi()["paths"], "/docs/assets"]
    own_paths += [f"/{file.name}" for file in page_folder().iterdir()]
    # The middleware wraps FastAPI's own, so that it also covers the reply to a crash.
    served: ASGIApp = FailureMiddleware(app)
    if settings.metrics or settings.log_level == "debug":
        served = RecordingMiddleware(served, metrics)
    return CORSMiddleware(
        AddressMiddleware(served, settings.root_path, own_paths),
        allow_origins=settings.allowed_origins,
        allow_methods=("GET", "HEAD", "POST"),
        allow_headers=("*",),
        expose_headers=("Retry-After",),
        max_age=86400,
    )


def _gzipped(files: ASGIApp) -> ASGIApp:
    """Only files are compressed. Around the routes too, this would slow each game by 5%."""
    return GZipMiddleware(files, minimum_size=200, compresslevel=6, thread_minimum_size=2**15)
