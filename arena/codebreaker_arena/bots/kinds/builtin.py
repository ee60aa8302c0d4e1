"""One of the engine's own strategies."""

import functools
import time

from codebreaker_arena.bots.base import Bot
from codebreaker_arena.bots.entrant import Entrant, Maker
from codebreaker_arena.bots.faults import Fault, Reason
from codebreaker_arena.bots.protocol import Answer
from codebreaker_arena.limits import SandboxTerms
from codebreaker_engine import Position, Setup, TooHardError, hint
from codebreaker_engine.rules.setup import require_countable, require_solvable
from codebreaker_engine.solver.hints.strategies import check_strategy
from codebreaker_wire.symbols import Symbols

_REMEMBERED_POSITIONS = 20_000
_EARLY_TURNS = 6


class Builtin(Entrant):
    schemes = ("builtin:",)
    label = "built-in"
    is_organisers = True
    can_be_told_codes = False
    has_deadline = False

    @property
    def goes_to_cluster(self) -> bool:
        return True

    @property
    def needs_solver(self) -> bool:
        return self.after_scheme != "first_fit"

    def _maker(self, setup: Setup, symbols: Symbols | None, sandbox: SandboxTerms | None) -> Maker:
        strategy = check_strategy(self.after_scheme)
        if strategy == "first_fit":
            require_countable(setup, strategy)
        elif strategy != "best":
            require_solvable(setup, strategy)
        return lambda _: BuiltinBot(strategy)


class BuiltinBot(Bot):
    """It has no deadline: its work is bounded by a count, so a slow machine changes no result."""

    def __init__(self, strategy: str) -> None:
        self._hint = functools.partial(hint, strategy=strategy)
        # Sampled games meet the same early positions again and again, and those cost the most.
        self._early_hint = functools.lru_cache(_REMEMBERED_POSITIONS)(self._hint)

    def ask(self, position: Position, allowed: float) -> Answer | Fault:
        asked = time.monotonic()
        choose = self._early_hint if len(position.turns) <= _EARLY_TURNS else self._hint
        try:
            guess = choose(position).guess
        except TooHardError as error:  # in hard mode on a large board, it may find no candidate
            return Reason.TOO_HARD.fault(detail=error.detail)
        return Answer(guess, time.monotonic() - asked)
