"""A position: what the player knows."""

from dataclasses import dataclass

from codebreaker_engine.rules.legality import check_clue, check_guess, check_not_over
from codebreaker_engine.rules.scoring import RowLike, Turn, as_row
from codebreaker_engine.rules.setup import STANDARD, Setup


@dataclass(frozen=True, slots=True)
class Position:
    """A setup and the turns so far. Nothing is checked until a function is given the position."""

    setup: Setup = STANDARD
    turns: tuple[Turn, ...] = ()

    def after(self, guess: RowLike, exact: int, misplaced: int) -> "Position":
        """This position with one more turn."""
        return Position(
            self.setup, (*self.turns, Turn(as_row(guess, ("guess",)), exact, misplaced))
        )


def checked_turns(position: Position) -> list[Turn]:
    """The position's turns, once each is known to be legal and to come before the end."""
    setup = position.setup
    turns: list[Turn] = []
    for index, (guess, exact, misplaced) in enumerate(position.turns):
        check_not_over(setup, turns, ("turns", index))
        row = check_guess(setup, turns, guess, ("turns", index, "guess"))
        turns.append(Turn(row, *check_clue(setup, exact, misplaced, ("turns", index))))
    return turns
