"""The codes that a bot meets in a round, by the number of the game."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from codebreaker_arena.config.key import draw_code
from codebreaker_arena.config.terms import Round
from codebreaker_engine import Row
from codebreaker_engine.rules.seeds import code_at


@lru_cache(4)
def codes_of(round_: Round) -> Sequence[Row]:
    """The result is cached, since in most events every bot meets the same codes."""
    if round_.codes is not None:
        return round_.codes
    if round_.key is None:
        return _LazyCodes(round_, partial(code_at, round_.setup))
    return _LazyCodes(round_, partial(draw_code, round_.setup, round_.key, round_.drawn_for))


class _LazyCodes(Sequence[Row]):
    """Each code is worked out when it is first wanted, and is then kept in a byte for each peg."""

    def __init__(self, round_: Round, code_of_game: Callable[[int], Row]) -> None:
        self._games = range(round_.games_each)
        self._pegs = round_.setup.pegs
        self._known = bytearray(round_.games_each * self._pegs)
        self._code_of_game = code_of_game

    def __len__(self) -> int:
        return len(self._games)

    def __getitem__(self, game: int) -> Row:  # type: ignore[override]
        start = self._games[game] * self._pegs
        place = slice(start, start + self._pegs)
        if not self._known[start]:
            self._known[place] = self._code_of_game(self._games[game])
        return tuple(self._known[place])

    def __reduce__(self) -> tuple[type, tuple[list[Row]]]:
        """Pickle the codes themselves, so that the key that draws them never reaches a cluster."""
        return tuple, (list(self),)
