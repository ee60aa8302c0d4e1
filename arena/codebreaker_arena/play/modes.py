"""The ways to put a bot through a round: all codes at once, or one game after another."""

from collections.abc import Callable
from dataclasses import dataclass, field

from codebreaker_arena.bots.protocol import Answer
from codebreaker_arena.play.referee import Referee
from codebreaker_arena.play.scorecard import PlayedGame
from codebreaker_engine import Position, Row, Setup, Turn, candidates
from codebreaker_engine.rules.seeds import index_of

# This many positions are asked a second time, to see whether a bot plays at random.
_SECOND_ASKINGS = 8


def play_round(referee: Referee, *, remembers: bool = False) -> None:
    """Fill in the referee's card. `remembers` is true if the bot may keep state across a restart.

    A bot that is seen to play at random has no exact score on all codes, and its card says so.
    """
    card = referee.card
    if card.round.games:
        _play_each_game(referee, None, remembers)
    elif card.entrant.plays_whole_games:
        try:
            _play_each_game(referee, _Habits(), remembers=False)
        except _ChangedItsMindError:
            card.plays_at_random = True
    else:
        _play_all_codes(referee)
    if referee.lookahead:
        referee.lookahead.close()
    referee.answers.check_used_up()


def play_game(setup: Setup, code: Row, choose: Callable[[Position], Row | None]) -> PlayedGame:
    """`choose` gives a legal guess, or None to leave the code uncracked."""
    turns: tuple[Turn, ...] = ()
    while len(turns) < setup.max_guesses and (guess := choose(Position(setup, turns))):
        turns += (Turn(guess, *setup.scorer.count(code, guess)),)
        if guess == code:
            return PlayedGame(code, len(turns), turns)
    return PlayedGame(code, setup.max_guesses + 1, turns)


def _play_all_codes(referee: Referee) -> None:
    from codebreaker_engine.trees.walk import walk  # sampled games need not wait for numpy

    card, setup = referee.card, referee.card.setup
    # This is the path from the opening to the current position. The walk is depth first, so the
    # path still holds a code's game when that code is settled.
    line: list[tuple[tuple[Turn, ...], Row | None]] = []
    with_a_choice: dict[Position, Row] = {}

    def choose(turns: tuple[Turn, ...], remaining: int) -> Row | None:
        position = Position(setup, turns)
        line[len(turns) :] = [(turns, guess := referee.guess(position))]
        if guess and remaining > 2 and len(with_a_choice) < _SECOND_ASKINGS:
            with_a_choice[position] = guess
        return guess

    def settled(lowest: Row, count: int, cost: int) -> None:
        turns, guess = line[:cost][-1]
        if guess:
            turns += (Turn(guess, *setup.scorer.count(lowest, guess)),)
        for code in candidates(Position(setup, turns)) if count > 1 else [lowest]:
            referee.record(index_of(setup, code), PlayedGame(code, cost, turns))

    walk(setup, choose, settled)
    if card.entrant.may_play_at_random and not (referee.is_recount or referee.is_out):
        card.plays_at_random = _changes_its_mind(referee, with_a_choice)


def _changes_its_mind(referee: Referee, guesses: dict[Position, Row]) -> bool:
    """Ask these positions again. The answers are not logged or scored, and a fault is ignored."""
    for position, guess in guesses.items():
        attempt = referee.bot.ask(position, referee.limits.move_time)
        if not isinstance(attempt, Answer):
            break
        if attempt.guess != guess:
            return True
    return False


@dataclass(slots=True)
class _Habits:
    """A tree of the guesses that a bot has made so far, with a branch for each clue."""

    guess: Row | None = None
    after: dict[tuple[int, int], "_Habits"] = field(default_factory=dict)


class _ChangedItsMindError(Exception):
    """The bot met the same clues in an earlier game, and made another guess."""


class _GameBrokenOffError(Exception):
    """The log ends in mid-game, so a bot that keeps state must start that game again."""

    def __init__(self, turns: tuple[Turn, ...]) -> None:
        self.turns = turns


def _play_each_game(referee: Referee, habits: _Habits | None, remembers: bool) -> None:
    """No answer is reused between games, so the games of a random bot are independent."""
    card, setup = referee.card, referee.card.setup
    for number, code in enumerate(card.codes):
        broken_off = []
        while True:
            try:
                game = play_game(setup, code, _Game(referee, number, habits).choose)
                break
            except _GameBrokenOffError as error:
                broken_off.append(error.turns)
        if referee.is_live and len(game.turns) in (game.cost, setup.max_guesses):
            referee.bot.end_game(Position(setup, game.turns))
        referee.record(number, game)
        if remembers and any(game.turns[: len(turns)] != turns for turns in broken_off):
            card.caveats.append(
                f"The event was stopped during game {number + 1}, which it then played another "
                "way. It could have remembered the clues."
            )


class _Game:
    """One game's questions. With `habits`, each guess is compared with those of earlier games."""

    def __init__(self, referee: Referee, number: int, habits: _Habits | None) -> None:
        self._referee = referee
        self._number = number
        self._habits = habits

    def choose(self, position: Position) -> Row | None:
        referee, turns = self._referee, position.turns
        if (
            turns
            and referee.card.entrant.plays_whole_games
            and not referee.is_live
            and self._log_stops(position)
        ):
            raise _GameBrokenOffError(turns)
        if self._habits is None:
            return referee.guess(position, self._number)
        if turns:
            self._habits = self._habits.after.setdefault(turns[-1][1:], _Habits())
        guess = referee.guess(position, self._number)
        self._habits.guess = self._habits.guess or guess
        if guess and guess != self._habits.guess:
            raise _ChangedItsMindError
        return guess

    def _log_stops(self, position: Position) -> bool:
        answers = self._referee.answers
        return answers.is_used_up or answers.goes_on_with(self._number, Position(position.setup))
