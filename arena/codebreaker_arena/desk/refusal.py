"""A request that the desk turns down, as a problem like those of the API."""

import math

from codebreaker_wire.problems import KINDS, problem

_KINDS = KINDS | {"forbidden": (403, "Not allowed"), "too_many": (429, "Too many tries")}


class RefusedError(Exception):
    def __init__(self, error: str, detail: str, wait_seconds: float | None = None) -> None:
        self.problem = problem(error, detail, _KINDS)
        self.headers = {"Retry-After": str(math.ceil(wait_seconds))} if wait_seconds else {}
