"""The record of one bot's play in a round. Guesses are packed at a byte a peg to save memory."""

import functools
import heapq
import math
import struct
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from codebreaker_arena.bots.completions import Tokens, total_tokens
from codebreaker_arena.bots.entrant import Entrant
from codebreaker_arena.bots.faults import Fault, FaultKind
from codebreaker_arena.bots.protocol import Answer
from codebreaker_arena.config.terms import Round
from codebreaker_engine import Grade, Row, Turn
from codebreaker_wire.symbols import Symbols

_FAULTS_KEPT = 200
_BRANCHES_KEPT = 5
_WORST_GAMES = 3
_NUMERALS = [str(number) for number in range(256)]


class PlayedGame(NamedTuple):
    code: Row
    cost: int
    turns: tuple[Turn, ...]


class FaultAt(NamedTuple):
    """A fault after `turns` turns of `game`. On all codes, that is the first game to get there."""

    game: int
    turns: int
    fault: Fault


class GameResult(NamedTuple):
    game: int
    code: Row
    guesses: int
    solved: bool
    seconds: float
    had_fault: bool


@dataclass(slots=True)
class Timing:
    """Seconds per move. A new process's first answer is counted apart, as a start."""

    moves: int = 0
    total: float = 0
    slowest: float = 0
    slowest_start: float | None = None

    def add(self, answer: Answer) -> None:
        if answer.starting:
            self.slowest_start = max(self.slowest_start or 0, answer.seconds)
        else:
            self.moves += 1
            self.total += answer.seconds
            self.slowest = max(self.slowest, answer.seconds)

    @property
    def mean(self) -> float | None:
        return self.total / self.moves if self.moves else None


@dataclass
class Scorecard:
    """One bot's round. `codes` and `game_costs` are indexed by the number of the game.

    `problem` says why its entry could not play, and `caveats` why its score is in doubt.
    `file_stem` begins the names of its logs, and `bout` names their folder.
    `number` is the entrant's number in the course system.
    `out_after` is the game, counted from 1, in which it ran out of faults or of time.
    `tokens` is the total that a model used, if its provider counts them.
    """

    entrant: Entrant
    round: Round
    codes: Sequence[Row] = field(default=(), repr=False)
    file_stem: str = ""
    bout: str = ""
    number: str | None = None
    problem: str | None = None
    caveats: list[str] = field(default_factory=list)
    plays_at_random: bool = False
    games: int = 0
    fault_count: int = 0
    costs: Counter[int] = field(default_factory=Counter)
    faults: Counter[FaultKind] = field(default_factory=Counter)
    first_faults: list[FaultAt] = field(default_factory=list)
    missing_branches: list[tuple[Turn, ...]] = field(default_factory=list)
    timing: Timing = field(default_factory=Timing)
    out_after: int | None = None
    tokens: Tokens | None = None

    def __post_init__(self) -> None:
        self.setup = self.round.setup
        self.game_costs, self._guesses, self._had_fault, self._starts = (
            array(kind, [0]) * len(self.codes) for kind in "HHBQ"
        )
        self._seconds = array("f", [0]) * len(self.codes)
        self._turns = bytearray()

    @property
    def name(self) -> str:
        return self.entrant.name

    @functools.cached_property
    def symbols(self) -> Symbols | None:
        """An entry that cannot play may have symbols that do not suit the board."""
        return None if self.problem else self.entrant.symbols_on(self.setup)

    def add_game(
        self, number: int, game: PlayedGame, seconds: float, had_fault: bool = False
    ) -> None:
        self.game_costs[number] = game.cost
        self._guesses[number] = len(game.turns)
        self._seconds[number] = seconds
        self._had_fault[number] = had_fault
        self._starts[number] = len(self._turns)
        for guess, exact, misplaced in game.turns:
            self._turns += bytes((*guess, exact, misplaced))
        self.costs[game.cost] += 1
        self.games += 1

    def add_fault(self, found: FaultAt) -> None:
        self.faults[found.fault.kind] += 1
        self.fault_count += 1
        if len(self.first_faults) < _FAULTS_KEPT:
            self.first_faults.append(found)

    def add_tokens(self, attempt: Answer | Fault) -> None:
        if attempt.completion and attempt.completion.tokens:
            self.tokens = total_tokens([self.tokens, attempt.completion.tokens])

    def add_missing_branch(self, turns: tuple[Turn, ...]) -> None:
        if len(self.missing_branches) < _BRANCHES_KEPT and turns not in self.missing_branches:
            self.missing_branches.append(turns)

    def results(self) -> Iterator[GameResult]:
        rows = zip(self.codes, self.endings(), self._seconds, strict=True)
        for game, (code, (solved, guesses, had_fault), seconds) in enumerate(rows):
            yield GameResult(game, code, guesses, solved, seconds, had_fault)

    def endings(self) -> Iterator[tuple[bool, int, bool]]:
        """For each game: whether it was solved, the guesses made, and whether it had a fault."""
        solved = (cost <= self.setup.max_guesses for cost in self.game_costs)
        return zip(solved, self._guesses, map(bool, self._had_fault), strict=True)

    def game(self, number: int) -> PlayedGame:
        turns = (Turn(tuple(guess), a, b) for guess, a, b in self._packed_turns(number))
        return PlayedGame(self.codes[number], self.game_costs[number], tuple(turns))

    def written_turns(self, number: int) -> list[tuple[str, int, int]]:
        """A game's turns with each guess as text, which is much quicker than making the game."""
        symbols, turns = self.symbols, self._packed_turns(number)
        names, gap = (f" {symbols.text}", "") if symbols else (_NUMERALS, " ")
        return [(gap.join([names[peg] for peg in guess]), a, b) for guess, a, b in turns]

    def _packed_turns(self, number: int) -> Iterator[tuple[bytes, int, int]]:
        layout, start = struct.Struct(f"{self.setup.pegs}sBB"), self._starts[number]
        return layout.iter_unpack(self._turns[start : start + layout.size * self._guesses[number]])

    def guesses_in(self, number: int) -> int:
        return self._guesses[number]

    @property
    def has_guessed(self) -> bool:
        return self.timing.moves > 0 or self.timing.slowest_start is not None

    @property
    def worst_numbers(self) -> list[int]:
        return heapq.nlargest(3 * _WORST_GAMES, range(self.games), self.game_costs.__getitem__)

    @property
    def worst_games(self) -> list[PlayedGame]:
        """The costliest games, without repeats of the same turns. Earlier games win ties."""
        games = [self.game(number) for number in self.worst_numbers]
        first = {game.turns: game for game in reversed(games)}
        return [game for game in games if first[game.turns] is game][:_WORST_GAMES]

    @property
    def out_of_guesses(self) -> int:
        """The number of games in which it used all its guesses and did not win."""
        games, limit = zip(self._guesses, self.game_costs, strict=True), self.setup.max_guesses
        return sum(guesses == limit < cost for guesses, cost in games)

    @property
    def grade(self) -> Grade:
        return Grade(self.setup, dict(sorted(self.costs.items())), None)

    @property
    def standard_error(self) -> float | None:
        """The standard error of the average cost, or None with fewer than two games."""
        games, total = self.games, self.grade.total
        if games < 2:
            return None
        squares = sum(cost * cost * count for cost, count in self.costs.items())
        return math.sqrt((games * squares - total * total) / (games * games * (games - 1)))
