"""Runs the application on uvicorn, in a process that is tuned for it."""

import asyncio
import logging
import os
import signal
import socket
from typing import NoReturn

import uvicorn
from starlette.types import ASGIApp

from codebreaker_api.app import create_app
from codebreaker_api.limits.connections import GuardedProtocol
from codebreaker_api.limits.interpreter import tune_interpreter
from codebreaker_api.limits.warm_up import WarmUp
from codebreaker_api.settings import Settings, warnings_about_variables

# Docker kills a container 10 seconds after it asks it to stop.
DRAIN_SECONDS = 8

log = logging.getLogger("codebreaker")


def run(settings: Settings) -> NoReturn:
    """Serve until SIGTERM or Ctrl-C, finish the requests in flight, and end the process."""
    _configure_logging(settings.log_level)
    for warning in warnings_about_variables():
        log.warning(warning)
    warm_up = WarmUp()
    config = uvicorn_config(create_app(settings, warm_up), settings)
    tune_interpreter()
    # uvicorn raises the signal again once it has shut down, and this is a clean stop.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: _exit_now())
    warm_up.start()
    _DrainingServer(config).run()
    _exit_now()


class _DrainingServer(uvicorn.Server):
    """A request that outlasts the drain loses its connection, so a proxy tries another replica.

    With uvicorn's own timeout it would get a 500, which no proxy tries again.
    """

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().call_later(DRAIN_SECONDS, _exit_now)
        await super().shutdown(sockets)


def uvicorn_config(app: ASGIApp, settings: Settings) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        # To asyncio, "::" is IPv6 alone, and "" is every address of both families.
        host="" if settings.host == "::" else settings.host,
        port=settings.port,
        forwarded_allow_ips=list(settings.trusted_proxies),
        http=GuardedProtocol,
        ws="none",
        lifespan="on",
        workers=1,
        log_config=None,
        log_level=settings.log_level,
        access_log=False,  # it would hold the path and the query, which are the client's own text
        server_header=False,
    )


def _configure_logging(level: str) -> None:
    # Only our own logger follows the setting: numba and httpx say far too much at debug.
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    log.setLevel(level.upper())


def _exit_now() -> NoReturn:
    """Skip Python's own shutdown, which is unsafe while a thread is compiling the solver."""
    logging.shutdown()
    os._exit(0)
