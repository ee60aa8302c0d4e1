"""All that is known of one bot's play, in eight bytes a game and a few examples."""

import math
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from codebreaker_arena.bots.entrant import Entrant
from codebreaker_arena.bots.faults import Fault, FaultKind
from codebreaker_arena.bots.protocol import Answer
from codebreaker_engine import Grade, Row, Setup, Turn

WORST_GAMES_KEPT = 3
FAULTS_KEPT = 5
SAMPLE_GAMES_KEPT = 30
# A longer game is kept as its opening and its ending.
WHOLE_TURNS = 30
OPENING_TURNS = 10
_ENDING_TURNS = 5


class PlayedGame(NamedTuple):
    """`skipped` turns are left out after the first `OPENING_TURNS`."""

    code: Row
    cost: int
    turns: tuple[Turn, ...]
    skipped: int = 0


class FaultAt(NamedTuple):
    turns: tuple[Turn, ...]
    fault: Fault
    skipped: int = 0


class GameResult(NamedTuple):
    """`guesses` are those that the bot made, which is its `cost` if it solved the code."""

    game: int
    code: Row
    guesses: int
    cost: int
    solved: bool
    seconds: float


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


@dataclass(slots=True)
class Scorecard:
    """One bot's round. `codes` and `game_costs` go by the number of the game.

    `problem` says why its entry could not play, and `caveats` why its score is in doubt.
    `own_key` drew its codes, if the round's key was known by the time that it played.
    """

    entrant: Entrant
    setup: Setup
    file_stem: str
    codes: Sequence[Row] = field(default=(), repr=False)
    own_key: str | None = field(default=None, repr=False)
    problem: str | None = None
    caveats: list[str] = field(default_factory=list)
    plays_at_random: bool = False
    games: int = 0
    fault_count: int = 0
    costs: Counter[int] = field(default_factory=Counter)
    faults: Counter[FaultKind] = field(default_factory=Counter)
    first_faults: Counter[FaultAt] = field(default_factory=Counter)
    missing_branches: list[tuple[Turn, ...]] = field(default_factory=list)
    worst_games: list[PlayedGame] = field(default_factory=list)
    timing: Timing = field(default_factory=Timing)
    game_costs: "array[int]" = field(init=False)
    _guesses: "array[int]" = field(init=False)
    _seconds: "array[float]" = field(init=False)
    _sample: dict[int, PlayedGame | None] = field(init=False)

    def __post_init__(self) -> None:
        games = len(self.codes)
        self.game_costs = array("H", [0]) * games
        self._guesses = array("H", [0]) * games
        self._seconds = array("f", [0]) * games
        self._sample = dict.fromkeys(() if self.setup.is_large else _spread(games))

    @property
    def name(self) -> str:
        return self.entrant.name

    def add_game(self, number: int, game: PlayedGame, seconds: float) -> None:
        self.game_costs[number] = game.cost
        self._guesses[number] = len(game.turns)
        self._seconds[number] = seconds
        if number in self._sample:
            self._sample[number] = game._replace(turns=game.turns[:WHOLE_TURNS])
        self.costs[game.cost] += 1
        self.games += 1
        if len(self.worst_games) < WORST_GAMES_KEPT or game.cost > self.worst_games[-1].cost:
            self._add_to_worst(PlayedGame(game.code, game.cost, *_abridged(game.turns)))

    def _add_to_worst(self, game: PlayedGame) -> None:
        """Of the games that went alike, or cost the same, the earlier ones are kept."""
        if all(game.turns != kept.turns for kept in self.worst_games):
            self.worst_games.append(game)
            self.worst_games.sort(key=lambda kept: -kept.cost)
            del self.worst_games[WORST_GAMES_KEPT:]

    def add_fault(self, turns: tuple[Turn, ...], fault: Fault) -> None:
        self.faults[fault.kind] += 1
        self.fault_count += 1
        # The first few, and the first of each kind.
        turns, skipped = _abridged(turns)
        kept, found = self.first_faults, FaultAt(turns, Fault(*fault[:3]), skipped)
        if found in kept or len(kept) < FAULTS_KEPT or self.faults[fault.kind] == 1:
            kept[found] += 1

    def add_missing_branch(self, turns: tuple[Turn, ...]) -> None:
        if len(self.missing_branches) < FAULTS_KEPT and turns not in self.missing_branches:
            self.missing_branches.append(turns)

    def results(self) -> Iterator[GameResult]:
        for number, code in enumerate(self.codes):
            cost = self.game_costs[number]
            solved = cost <= self.setup.max_guesses
            yield GameResult(
                number, code, self._guesses[number], cost, solved, self._seconds[number]
            )

    @property
    def sample_games(self) -> list[PlayedGame]:
        """Games to review, up to their 30th turn. The first few are spread evenly too."""
        return [game for game in self._sample.values() if game]

    @property
    def grade(self) -> Grade:
        return Grade(self.setup, dict(sorted(self.costs.items())), None)

    @property
    def standard_error(self) -> float | None:
        """Of the average cost, were these games a sample. One game says nothing of the spread."""
        games, total = self.games, self.grade.total
        if games < 2:
            return None
        squares = sum(cost * cost * count for cost, count in self.costs.items())
        return math.sqrt((games * squares - total * total) / (games * games * (games - 1)))


def _abridged(turns: tuple[Turn, ...]) -> tuple[tuple[Turn, ...], int]:
    if len(turns) <= WHOLE_TURNS:
        return turns, 0
    kept = turns[:OPENING_TURNS] + turns[-_ENDING_TURNS:]
    return kept, len(turns) - len(kept)


def _spread(games: int) -> list[int]:
    """Numbers of games. Steps of the golden ratio leave no large gap, wherever one stops."""
    if games <= SAMPLE_GAMES_KEPT:
        return list(range(games))
    golden = (math.sqrt(5) - 1) / 2
    return [int(step * golden % 1 * games) for step in range(1, SAMPLE_GAMES_KEPT + 1)]
