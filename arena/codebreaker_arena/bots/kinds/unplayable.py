"""An entry that is missing or broken. It is entered all the same, and each question is a crash."""

from collections.abc import Mapping
from typing import Any

from codebreaker_arena.bots.base import Bot
from codebreaker_arena.bots.entrant import Entrant, Maker
from codebreaker_arena.bots.faults import Fault, Reason
from codebreaker_arena.errors import EntryError
from codebreaker_arena.limits import SandboxTerms
from codebreaker_engine import Position, Setup


class Unplayable(Entrant):
    @classmethod
    def claims(cls, fields: Mapping[str, Any]) -> bool:
        return "problem" in fields

    @classmethod
    def in_place_of(cls, entrant: Entrant, problem: str) -> "Unplayable":
        return cls(
            **{name: getattr(entrant, name) for name in Entrant.model_fields} | {"problem": problem}
        )

    def maker(self, setup: Setup, sandbox: SandboxTerms | None = None) -> Maker:
        raise EntryError(str(self.problem))


class UnplayableBot(Bot):
    def __init__(self, problem: str) -> None:
        self._problem = problem

    def ask(self, position: Position, allowed: float) -> Fault:
        return Reason.UNPLAYABLE.fault(detail=self._problem)
