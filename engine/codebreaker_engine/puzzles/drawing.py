"""From a seed or a date to a puzzle. This never changes: shared links and data sets depend on it.

The result depends on the hash, the rules and the definition of a level, but never on how
explanations are found or worded. A budget can only stop the search early, so it never changes which
puzzle a seed gives.
"""

import datetime
import itertools
from collections.abc import Iterator

from codebreaker_engine import prices
from codebreaker_engine.budget import REQUEST_STEPS, Budget
from codebreaker_engine.errors import InvalidRequestError, TooHardError, echo
from codebreaker_engine.puzzles.forcing import Codes
from codebreaker_engine.rules.integers import number_in
from codebreaker_engine.rules.position import Position
from codebreaker_engine.rules.scoring import Row, Turn
from codebreaker_engine.rules.seeds import (
    DEFAULT_SERIES,
    code_at,
    code_for_date,
    code_for_seed,
    hash_label,
)
from codebreaker_engine.rules.setup import STANDARD, Setup, require_small

LEVELS = range(1, 4)
MAX_TURNS = 12
# A puzzle has at least three turns, unless the board has fewer than 100 codes, where one or two may
# be all that it takes.
_MIN_TURNS = 3
_FEW_CODES = 100
# The first attempts use random guesses as they are drawn. Their number is this constant divided by
# the board's rows (231 on 4x6), because an attempt costs more on a larger board.
_ROWS_OF_PLAIN_ATTEMPTS = 300_000
# Later attempts draw up to four rows for each guess, and keep the first whose clue best suits the
# level. That makes a rare level several times as likely, but its clues more alike.
_MAX_ROWS_FOR_A_GUESS = 4
_MAX_ATTEMPTS = 20_000


def puzzle(
    setup: Setup = STANDARD,
    *,
    level: int = 1,
    seed: int | None = None,
    date: datetime.date | None = None,
    series: str = DEFAULT_SERIES,
    budget: Budget | None = None,
) -> Position:
    """The puzzle of a seed or a date: a position that one code fits, with no turn to spare.

    Without a budget, it gives up after ten requests' worth of work.

    >>> puzzle(seed=3).turns[0]
    Turn(guess=(3, 3, 1, 6), exact=1, misplaced=1)
    """
    require_small(setup, "A puzzle")
    if setup.among:
        raise InvalidRequestError("A puzzle takes no list of codes.", ("among",))
    if (wanted := number_in(LEVELS, level)) is None:
        raise InvalidRequestError(f"A level is 1, 2 or 3, not {echo(level)}.", ("level",))
    if date is None and seed is not None:
        games_code, source = code_for_seed(setup, seed, series=series), str(int(seed))
    elif isinstance(date, datetime.date) and seed is None:
        daily = STANDARD if series == DEFAULT_SERIES else setup
        games_code, source = (
            code_for_date(date, daily, series=series),
            datetime.date.isoformat(date),
        )
    else:
        raise InvalidRequestError("A puzzle needs a seed or a date, and not both.", ("date",))

    # The answer is one more guess, so the puzzle must leave room for it.
    most = min(MAX_TURNS, setup.max_guesses - 1)
    fewest = min(most, _MIN_TURNS) if setup.size >= _FEW_CODES else 1
    drawing = _Drawing(setup, wanted, source, series, budget or Budget(10 * REQUEST_STEPS))
    try:
        for attempt in range(_MAX_ATTEMPTS if most else 0):
            if (code := next(drawing.rows)) == games_code:
                continue
            is_choosy = attempt >= _ROWS_OF_PLAIN_ATTEMPTS // setup.colours**setup.pegs
            fitting = drawing.turns_for(code, 1 + is_choosy * (attempt % _MAX_ROWS_FOR_A_GUESS))
            if fewest <= len(fitting) <= most and drawing.has_level(code, [*fitting.values()]):
                return Position(setup, tuple(fitting))
    except TooHardError:
        pass
    raise TooHardError(
        f"No puzzle of level {wanted} in at most {most} turns was found on this board within the "
        "budget. It may have none. Try another level, seed or board"
        + (", or a higher max_guesses." if most < MAX_TURNS else ".")
    )


class _Drawing:
    def __init__(self, setup: Setup, level: int, source: str, series: str, budget: Budget) -> None:
        self._setup = setup
        self._level = level
        self._budget = budget
        self._codes = Codes(setup, budget)
        self.rows = self._draw_rows(source, series)

    def _draw_rows(self, source: str, series: str) -> Iterator[Row]:
        setup, size = self._setup, self._setup.size
        for number in itertools.count():
            self._budget.spend(prices.DRAWN_ROW)
            yield code_at(
                setup, hash_label(f"puzzle:{number}:{self._level}:{source}", series) % size
            )

    def turns_for(self, code: Row, rows_for_a_guess: int) -> dict[Turn, int]:
        """Draw turns until only this code fits, then drop those that are not needed.

        Returns the set of codes that fit each remaining turn.
        """
        sets, count = self._codes.sets, self._setup.scorer.count
        answer = 1 << sets.bit_of(code)
        fitting: dict[Turn, int] = {}
        left = self._codes.every
        while left != answer:
            guesses = [self._guess(left ^ answer) for _ in range(rows_for_a_guess)]
            turns = [Turn(guess, *count(code, guess)) for guess in guesses]
            turn = min(turns, key=self._unsuitability)
            if turn.guess != code:
                self._budget.spend(prices.one_narrowing_steps(self._setup))
                codes = sets.narrow(self._codes.every, *turn)
                if (fewer := left & codes) != left:
                    fitting[turn], left = codes, fewer
        for turn in list(fitting):
            others = [codes for other, codes in fitting.items() if other is not turn]
            if self._codes.in_all(self._codes.every, others) == answer:
                del fitting[turn]
        return fitting

    def _unsuitability(self, turn: Turn) -> tuple[int, ...]:
        """A sort key that puts first the turns whose clues suit the puzzle's level.

        Level 1 prefers few markers, all of one kind, which are the easiest to use. Level 3 prefers
        one exact peg, which is the hardest. Level 2 prefers two exact pegs, which tell enough to
        keep a puzzle short even when misplaced pegs are not counted.
        """
        if self._level == 1:
            return bool(turn.exact and turn.misplaced), turn.exact + turn.misplaced
        return (abs(turn.exact - (2 if self._level == 2 else 1)),)

    def _guess(self, wrong_candidates: int) -> Row:
        """Draw a guess.

        In hard mode it must be a candidate, so take the highest wrong candidate that is not above
        the drawn row, or the highest of all if there is none.
        """
        row, sets = next(self.rows), self._codes.sets
        if not self._setup.hard:
            return row
        self._budget.spend(8 * self._codes.price)
        up_to_row = wrong_candidates & (2 << sets.bit_of(row)) - 1
        return sets.row_at((up_to_row or wrong_candidates).bit_length() - 1)

    def has_level(self, code: Row, fitting: list[int]) -> bool:
        """Whether the puzzle has exactly the wanted level.

        Level 1 can be solved by holding one turn at a time against the notes. Level 2 needs two
        turns at a time, and level 3 needs more.
        """
        answer = 1 << self._codes.sets.bit_of(code)
        notes, left = self._codes.sheet.blank, self._codes.every
        for size in range(1, min(self._level, 2) + 1):
            groups = list(itertools.combinations(fitting, size))
            untried = len(groups)
            for group in itertools.cycle(groups):
                if found := self._codes.shared_by(self._codes.in_all(left, group), notes):
                    notes, left = notes | found, self._codes.having(left, found)
                    if left == answer:
                        return size == self._level
                    untried = len(groups)
                if not (untried := untried - 1):
                    break
        return self._level == 3
