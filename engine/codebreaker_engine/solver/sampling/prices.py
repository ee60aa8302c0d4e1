"""What the work of this package costs, in the budget's steps of about a nanosecond."""

from codebreaker_engine.rules.setup import Setup

# This is the cost of choosing the plan's guess, once its table is made.
PLANNED_GUESS = 30_000_000
# This is the cost of finding out whether the plan can use a turn.
TRYING_TURN = 40_000
# This is the cost of taking settled answers out of the forms and choosing the next questions.
CLOSING_QUESTIONS = 600_000


def table_pass_steps(rows: int) -> int:
    """One look at every row of a table, with the Python around it."""
    return 20_000 + 4 * rows


def walk_start_steps(setup: Setup, vectors: int) -> int:
    """Laying out clues that fill so many vectors of lanes, and sorting the rows found."""
    return 500_000 + 200 * vectors * setup.pegs * (setup.colours + 10)


def move_steps(vectors: int) -> int:
    """Trying one move of a walk. It is twice as quick where few moves are made."""
    return 18 + 10 * vectors


def judging_steps(codes: int) -> int:
    """Changing a guess by a peg or two, and sizing its parts."""
    return 150 + 2 * codes


def ranking_steps(setup: Setup, codes: int) -> int:
    """Scoring one guess afresh against so many codes, and sizing its parts."""
    return 100 + 12 * setup.pegs + codes * (16 + setup.pegs) // 8


def looking_ahead_steps(setup: Setup, codes: int, followers: int) -> tuple[int, int]:
    """The fixed cost of looking ahead, and the further cost for each guess that is judged."""
    scoring, followers = codes * (8 + setup.pegs + setup.colours) // 4, min(followers, codes)
    return 300_000 + followers * scoring, scoring + codes * (20 + followers // 3)


def beam_start_steps(setup: Setup, sums: int) -> int:
    """Finding the colours' counts, and the order of the pegs."""
    return 20_000_000 + setup.pegs * sums * (15_000 + setup.pegs * sums**2)


def beam_row_steps(setup: Setup, sums: int) -> int:
    """Taking one row of the beam through every peg."""
    return setup.pegs * (20 + 3 * sums + sums**2 // 16 + setup.colours * (6 + sums // 6))
