"""A setup: the board, the rules for rows and the guess limit. Also what a board's size allows."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from codebreaker_engine.errors import InvalidSetupError, TooHardError, echo
from codebreaker_engine.rules.code_list import CodeList
from codebreaker_engine.rules.integers import number_in
from codebreaker_engine.rules.scoring import SCORINGS, Scorer, ScoringName, scorer_for

# These are the widest limits that a setup may have.
LARGE_LIMITS = {"pegs": range(2, 101), "colours": range(2, 27), "max_guesses": range(1, 3001)}
# Candidates are counted only on boards with at most this many rows, because every row, repeats
# included, takes a bit in each set.
MAX_COUNTED_ROWS = 1_000_000
# The exact solver also needs a 64-bit word to have a bit for each colour at each peg, and a bit for
# each clue.
SOLVABLE_PEGS = 8
WORD_BITS = 64
SOLVABLE_BOARDS = (
    f"at most {SOLVABLE_PEGS} pegs and {MAX_COUNTED_ROWS:,} rows, "
    f"with pegs times colours at most {WORD_BITS}"
)
# Puzzles and explanations need a board of at most this size. On a larger one, a seed's code is
# drawn peg by peg.
SMALL_PEGS = 6
SMALL_COLOURS = 10
# Every feature works within these limits, so front ends build their menus from them.
LIMITS = {
    "pegs": range(2, SMALL_PEGS + 1),
    "colours": range(2, SMALL_COLOURS + 1),
    "max_guesses": range(1, 31),
}


@dataclass(frozen=True, slots=True)
class Setup:
    """The rules of one game. Making an illegal one raises `InvalidSetupError`.

    `repeats` says whether the code may hold a colour twice, `guess_repeats` whether a guess may.
    With `hard`, every guess must be a candidate. `scoring` says what counts as misplaced.
    """

    pegs: int = 4
    colours: int = 6
    repeats: bool = True
    guess_repeats: bool = True
    max_guesses: int = 10
    hard: bool = False
    scoring: ScoringName = "standard"

    def __post_init__(self) -> None:
        for name, allowed in LARGE_LIMITS.items():
            value = getattr(self, name)
            if (number := number_in(allowed, value)) is None:
                span = f"a whole number from {allowed[0]} to {allowed[-1]}"
                raise _fault(name, f"{name} must be {span}, not {echo(value)}.")
            object.__setattr__(self, name, number)
        for name in ("repeats", "guess_repeats", "hard"):
            value = getattr(self, name)
            if type(value) is not bool:
                raise _fault(name, f"{name} must be true or false, not {echo(value)}.")
        scorer_for(self.scoring)
        if not self.repeats and self.colours < self.pegs:
            raise _fault(
                "colours",
                f"Without repeats, {self.pegs} pegs need at least {self.pegs} colours, "
                f"not {self.colours}.",
            )
        if self.repeats and not self.guess_repeats:
            raise _fault(
                "guess_repeats",
                "Guesses that never repeat a colour could not match a code that does: "
                "turn repeats off too.",
            )

    @property
    def scorer(self) -> Scorer:
        return SCORINGS[self.scoring]

    @property
    def among(self) -> CodeList | None:
        """The only rows that can be the code, in a setup that `with_list` made."""
        return None

    @property
    def guess_among(self) -> bool:
        """Whether a guess must be on the list too."""
        return False

    @property
    def is_ordinary(self) -> bool:
        """Standard scoring over all of the board's codes, which books and known optima assume."""
        return self.scoring == "standard" and self.among is None

    @property
    def size(self) -> int:
        """The number of codes."""
        if self.repeats:
            return int(self.colours**self.pegs)
        return math.perm(self.colours, self.pegs)

    @property
    def is_large(self) -> bool:
        return self.pegs > SMALL_PEGS or self.colours > SMALL_COLOURS

    @property
    def is_countable(self) -> bool:
        return bool(self.colours**self.pegs <= MAX_COUNTED_ROWS)

    @property
    def is_solvable(self) -> bool:
        """Whether the exact solver and the walk over all codes reach this board."""
        fits_a_word = self.pegs <= SOLVABLE_PEGS and self.pegs * self.colours <= WORD_BITS
        return fits_a_word and self.is_countable


def require_small(setup: Setup, work: str) -> None:
    """Refuse work such as "A puzzle" on a large board."""
    if setup.is_large:
        raise _beyond(setup, f"{work} needs at most {SMALL_PEGS} pegs and {SMALL_COLOURS} colours")


def require_solvable(setup: Setup, work: str) -> None:
    """Refuse work that the exact solver does, such as "A review", on a board beyond its reach."""
    if not setup.is_solvable:
        raise _beyond(setup, f"{work} needs {SOLVABLE_BOARDS}")


def require_countable(setup: Setup, work: str) -> None:
    """Refuse work that needs every candidate, on a board with too many rows to count."""
    if not setup.is_countable:
        need = f"{work} needs colours to the power of pegs to be at most {MAX_COUNTED_ROWS:,}"
        raise _beyond(setup, need)


def _beyond(setup: Setup, need: str) -> TooHardError:
    counting = "list candidates, face the adversary, " if setup.is_countable else ""
    return TooHardError(
        f"{need}, and this board has {setup.pegs} pegs and {setup.colours} colours. On it you can "
        f"play, score and check rows, {counting}take hints from best, and hold sampled events."
    )


def _fault(field: str, detail: str) -> InvalidSetupError:
    return InvalidSetupError(detail, ("setup", field))


class Preset(NamedTuple):
    """A named setup, with the names of its colours from colour 1 on."""

    setup: Setup
    colour_names: tuple[str, ...]


STANDARD = Setup()
CLASSIC = Setup(repeats=False)
PRESETS = {
    "standard": Preset(
        STANDARD,
        ("red", "orange", "yellow", "green", "blue", "purple", "pink", "grey", "brown", "teal"),
    ),
    "classic": Preset(CLASSIC, ("red", "blue", "green", "yellow", "black", "white")),
}
