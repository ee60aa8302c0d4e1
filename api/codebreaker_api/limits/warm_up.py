"""Compiling or loading the solver, in the background while games are already being played."""

import asyncio
import threading
from concurrent.futures import Future

from codebreaker_api.errors import log, log_failure
from codebreaker_api.limits.interpreter import settle
from codebreaker_engine import solver


class WarmUp:
    def __init__(self) -> None:
        self.is_ready = False
        self._ended: Future[None] = Future()
        self._thread = threading.Thread(target=self._run, name="warm-up", daemon=True)

    def start(self) -> None:
        if self._thread.ident is None:
            # A running future cannot be cancelled when a request that waits for it is.
            self._ended.set_running_or_notify_cancel()
            self._thread.start()

    async def wait(self) -> None:
        """Also returns after a failure. The search then meets the failure itself, as a 500."""
        self.start()
        if not self._ended.done():
            await asyncio.wrap_future(self._ended)

    def _run(self) -> None:
        try:
            solver.warm_up()
        except Exception as fault:
            log_failure("Warming up the solver", fault)
        else:
            settle()
            self.is_ready = True
            log.info("The solver is ready.")
        self._ended.set_result(None)
