"""About this server: its rules, its health, its counts, and what its page should do."""

from typing import Literal

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse
from prometheus_client import generate_latest

from codebreaker_api.errors import busy
from codebreaker_api.limits.bodies import MAX_BODY_BYTES, MAX_STRATEGY_FILE_BYTES
from codebreaker_api.limits.scheduler import scheduler
from codebreaker_api.routes.json_route import JsonRoute, language_of
from codebreaker_api.routes.openapi import problems
from codebreaker_api.routes.play import MAX_LIMIT
from codebreaker_engine.languages.catalogues import LANGUAGES, text_of
from codebreaker_engine.rules.seeds import MAX_SEED
from codebreaker_engine.rules.setup import LARGE_LIMITS, LIMITS, PRESETS
from codebreaker_engine.solver.hints.strategies import STRATEGIES, StrategyName
from codebreaker_wire.fields import Described
from codebreaker_wire.requests import MAX_BATCH_GAMES, EventRequest
from codebreaker_wire.setup import WholeSetup, setup_to_json

router = APIRouter(route_class=JsonRoute, tags=["Service"])


class Range(Described):
    min: int
    max: int


class SetupLimits(Described):
    pegs: Range
    colours: Range
    max_guesses: Range


class Limits(SetupLimits):
    seed: Range
    batch_games: int
    candidates_limit: int
    body_bytes: int
    strategy_file_bytes: int


class Preset(Described):
    setup: WholeSetup
    colour_names: list[str]
    """From colour 1 on."""


class Rules(Described):
    limits: Limits
    """Every route works within these."""
    large_limits: SetupLimits
    """What a setup may be. Past `limits`, some routes refuse and `remaining` may be null."""
    presets: dict[str, Preset]
    strategies: list[StrategyName]
    languages: list[str]
    """What `?language=` takes."""


class Health(Described):
    status: Literal["ok"]


@router.get("/v1/rules", summary="List the rules")
async def rules(request: Request) -> Rules:
    """The limits, the presets with the names of their colours, the strategies and the languages."""
    language = language_of(request)
    return {
        "limits": {
            **_setup_limits(LIMITS),
            "seed": {"min": 0, "max": MAX_SEED},
            "batch_games": MAX_BATCH_GAMES,
            "candidates_limit": MAX_LIMIT,
            "body_bytes": MAX_BODY_BYTES,
            "strategy_file_bytes": MAX_STRATEGY_FILE_BYTES,
        },
        "large_limits": _setup_limits(LARGE_LIMITS),
        "presets": {
            name: {
                "setup": setup_to_json(preset.setup),
                "colour_names": [
                    text_of(language, f"colour.{each}") for each in preset.colour_names
                ],
            }
            for name, preset in PRESETS.items()
        },
        "strategies": list(STRATEGIES),
        "languages": list(LANGUAGES),
    }


def _setup_limits(limits: dict[str, range]) -> SetupLimits:
    pegs, colours, max_guesses = (Range(min=span[0], max=span[-1]) for span in limits.values())
    return {"pegs": pegs, "colours": colours, "max_guesses": max_guesses}


@router.get("/healthz", summary="Check health")
async def health() -> Health:
    """Answers as soon as games can be played, even while the solver is still warming up."""
    return {"status": "ok"}


@router.get("/readyz", summary="Check readiness", responses={503: problems()[503]})
async def ready(request: Request) -> Health:
    """Answers `busy` until the solver is ready, so that no search would have to wait for it."""
    if not scheduler(request).warm_up.is_ready:
        raise busy("The solver is not ready yet.")
    return {"status": "ok"}


@router.get(
    "/metrics",
    summary="Read metrics",
    response_class=PlainTextResponse,
    responses={404: problems("not_found")[404]},
)
async def metrics(request: Request) -> Response:
    """The two events and the health of requests, in Prometheus's text format.

    It is a 404 unless the host sets `CODEBREAKER_METRICS=true`.
    """
    # Never with the root path: a proxy that hides /games/metrics passes /games/games/metrics.
    if not request.app.state.settings.metrics or request.scope["raw_path"] != b"/metrics":
        raise HTTPException(404)
    text = generate_latest(request.app.state.metrics.registry)
    return Response(text, media_type="text/plain; version=0.0.4")


@router.post(
    "/v1/events",
    summary="Count an event",
    status_code=204,
    response_class=Response,
    responses=problems(),
)
async def count_event(body: EventRequest, request: Request) -> None:
    """Counts that a game was started or won. Nothing else about it is taken."""
    request.app.state.analytics.record(body.event)


@router.get("/config.json", include_in_schema=False)
async def page_config(request: Request) -> Response:
    """Stands in for the page's own file, which says that there is no API."""
    settings = request.app.state.settings
    config = {
        "api": "./",
        "scorer": settings.default_scorer,
        "analytics": settings.wants_events,
        "analytics_forwarded": settings.forwards_analytics,
        "title": settings.title,
        "series": settings.series,
        "language": settings.language,
    }
    return JSONResponse(config, headers={"Cache-Control": "no-cache"})
