"""What the engine's plain Python work costs, in the steps of a `Budget`.

A step is about a nanosecond with nothing cached. Compiled work is priced in `solver.kernels`.
"""

from codebreaker_engine.rules.setup import SMALL_PEGS, Setup

# Counting the candidates is charged for up to this many turns in advance. Later turns are charged
# one by one, because they cost next to nothing once a single candidate is left.
PREPAID_TURNS = 30

_TURN = 15_000
_PEG_OF_LARGE_ROW = 900
_PEG_SCORED = 400
_PAIR_OF_ROWS = 600
_PEG_OF_PAIR = 12
_ROW_NARROWED = 3
_SET_OPERATION = 300
_CLUE_SIZED = 4_000
_ROWS_PER_STEP_OF_SIZING = 3
_ROWS_PER_STEP_OF_BUILDING = 12
_ROWS_PER_STEP_OF_SET_OPERATION = 70

_LISTED_ROW = 4_000
_LISTED_PEG = 150
_LISTED_ROW_OF_SET = 3
_FINDING_A_ROW = 5_000

# These price the parts of drawing a puzzle or explaining a position that are not operations on sets
# of rows.
DRAWN_ROW = 15_000
LOOKING_AT_CODES = 3_000
TIDYING = 25_000
READING_SUM = 1_000
MAKING_SUMS = 20_000
WORDING = 60_000

_GRADED_POSITION = 6_000
_GRADED_CODE = 40
# Grading splits a small set of codes in plain Python, which costs far more for each code than numpy
# does.
_GRADED_CODE_OF_FEW = 450
_FEW_CODES = 64


def checking_steps(setup: Setup, turns: int) -> int:
    """The cost of checking and scoring the turns, beyond what `narrowing_steps` covers."""
    turns = min(turns, setup.max_guesses)
    steps = 0
    if setup.is_large:
        steps += (turns + 1) * (_TURN + _PEG_OF_LARGE_ROW * setup.pegs)
    if setup.hard:
        steps += turns * (turns + 1) // 2 * (_PAIR_OF_ROWS + _PEG_OF_PAIR * setup.pegs)
    return steps


def narrowing_steps(setup: Setup, turns: int) -> int:
    """The cost of counting the candidates at the start and after each of the turns."""
    steps = (turns + 1) * (_TURN + one_narrowing_steps(setup))
    # Few large boards and lists stay cached, so their sets may have to be built first.
    if setup.is_large or setup.among:
        sets, rows = setup.pegs * setup.colours, _counted_rows(setup)
        steps += sets * (setup.pegs + 2) * (_SET_OPERATION + rows // _ROWS_PER_STEP_OF_BUILDING)
        if setup.among:
            steps += sets * rows * _LISTED_ROW_OF_SET
    return steps


def listing_steps(setup: Setup, rows: int) -> int:
    """The cost of reading, checking and sorting a list of codes."""
    return rows * (_LISTED_ROW + _LISTED_PEG * setup.pegs)


def finding_steps(setup: Setup) -> int:
    """The cost of looking a guess up in the list of codes, once for each rule that needs it."""
    return _FINDING_A_ROW * (setup.guess_among + setup.hard) if setup.among else 0


def _counted_rows(setup: Setup) -> int:
    """The number of bits in a set of rows: the length of the list, or else of the whole board."""
    return len(among) if (among := setup.among) else int(setup.colours**setup.pegs)


def one_narrowing_steps(setup: Setup) -> int:
    """The cost of filtering every row by one clue. Past six pegs it grows with their square."""
    rows = _counted_rows(setup)
    if setup.pegs <= SMALL_PEGS:
        return _ROW_NARROWED * rows
    return setup.pegs**2 * (_SET_OPERATION + _ROW_NARROWED * rows // SMALL_PEGS**2)


def set_operation_steps(setup: Setup) -> int:
    """The cost of one `&` of two sets of rows, and of testing the result."""
    return _SET_OPERATION + _counted_rows(setup) // _ROWS_PER_STEP_OF_SET_OPERATION


def scoring_steps(setup: Setup) -> int:
    """The cost of listing one code and scoring a guess against it."""
    return _PEG_SCORED * setup.pegs


def adversary_steps(setup: Setup) -> int:
    """The cost of counting how many candidates give each possible clue to one guess."""
    clues = (setup.pegs + 1) * (setup.pegs + 2) // 2
    rows = _counted_rows(setup)
    return one_narrowing_steps(setup) + clues * (_CLUE_SIZED + rows // _ROWS_PER_STEP_OF_SIZING)


def grading_steps(candidates: int) -> int:
    """The cost of grading one position of a tree."""
    few = min(candidates, _FEW_CODES)
    return _GRADED_POSITION + few * _GRADED_CODE_OF_FEW + candidates * _GRADED_CODE
