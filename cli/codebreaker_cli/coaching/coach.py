"""The dialogue of `codebreaker hint`: it suggests a guess, and the player types in the clue."""

import contextlib
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace

from codebreaker_cli.coaching.steps import print_explanation
from codebreaker_cli.coaching.typed_clues import ExactAlone
from codebreaker_cli.coaching.typed_turns import FOR_EXACT_ONLY, Notation
from codebreaker_cli.options import read_scoring
from codebreaker_engine import (
    Clue,
    CodeBreakerError,
    ContradictionError,
    Hint,
    InvalidRequestError,
    Position,
    Row,
    Setup,
    TooHardError,
    Turn,
    candidates,
    hint,
)
from codebreaker_engine.counting.contradictions import check_each_clue
from codebreaker_engine.errors import echo
from codebreaker_engine.rules.legality import is_won
from codebreaker_engine.rules.position import checked_turns

_HOW_TO_CORRECT = 'Correct a clue with "fix 2: 1 0", take a turn back with "undo", or "quit".'
_FIX = re.compile(r"fix\s*([0-9]{1,4})[\s:=]+(.+)", re.IGNORECASE)
# A word of a list, such as "fixed", is a guess and no attempt at that command.
_BROKEN_FIX = re.compile(r"fix(?![a-z])", re.IGNORECASE)
_SCORING = re.compile(r"-*scoring[\s:=]+(.+)", re.IGNORECASE)


def describe(advice: Hint, notation: Notation) -> str:
    text = f"Play {notation.write(advice.guess)}"
    if advice.remaining == 1:
        return f"Only one code fits. {text}."
    if advice.remaining is not None:
        text = f"{advice.remaining} codes fit. {text}"
        if advice.win_chance is not None and advice.win_chance < 1:
            wins = round(advice.win_chance * advice.remaining)
            text += f" (proven best: a chance of {wins} in {advice.remaining} to win in time)"
        elif advice.expected_guesses is not None:
            text += f" (proven best: {advice.expected_guesses:.2f} guesses to go, on average)"
    return text + ("." if advice.fits else ". It cannot be the code, but it tells you more.")


def read_position(notation: Notation, typed_turns: Iterable[str]) -> Position:
    turns: list[Turn] = []
    clues = []
    for text in typed_turns:
        guess, clue = notation.read(text, turns)
        if guess is None or clue is None:
            raise InvalidRequestError(
                f"{echo(text)} is not a whole turn. Write it as guess=exact,misplaced."
            )
        turns.append(Turn(guess, *clue))
        clues.append(clue)
    if doubt := next(filter(None, (_how_it_was_read(notation.setup, c) for c in clues)), None):
        print(f"{doubt} {FOR_EXACT_ONLY}.", file=sys.stderr)
    return Position(notation.setup, tuple(turns))


@contextlib.contextmanager
def naming_the_flag() -> Iterator[None]:
    """Outside the dialogue, going on under another scoring takes a flag."""
    try:
        yield
    except ContradictionError as fault:
        if not fault.other_scorings:
            raise
        flags = " or ".join(f"--scoring {name}" for name in fault.other_scorings)
        raise ContradictionError(f"{fault.detail} If your board does that, use {flags}.") from None


def _how_it_was_read(setup: Setup, clue: Clue | None) -> str | None:
    """A number puzzle gives exact pegs alone, which does not mean that none is misplaced."""
    if isinstance(clue, ExactAlone) and setup.scorer.counts_misplaced and clue.exact < setup.pegs:
        return f'"{clue.exact} exact" is read as {clue.exact} exact and 0 misplaced.'
    return None


class Coach:
    """A mistake never loses the turns typed so far."""

    def __init__(self, notation: Notation, strategy: str, explains: bool = False) -> None:
        self._notation = notation
        self._strategy = strategy
        self._explains = explains
        self._turns: list[Turn] = []
        # The guess that the next clue is for. There is none while the clues contradict each other,
        # or if the strategy found none.
        self._guess: Row | None = None
        self._needs_correction = False
        # The scoring that "yes" would go on under, while the clues fit it and not this one.
        self._offered: str | None = None
        self._has_named_exact_only = False

    @property
    def _setup(self) -> Setup:
        return self._notation.setup

    def run(self) -> None:
        print(f"{self._notation.colours} {self._notation.how_to_type}")
        print(_HOW_TO_CORRECT)
        goes_on = self._advise()
        while goes_on:
            asked = "Correction" if self._needs_correction else "Your guess"
            if self._guess:
                asked = f"Clue for {self._notation.write(self._guess)}"
            try:
                line = input(f"{asked}: ").strip()
            except EOFError:
                print()
                return
            if not sys.stdin.isatty():
                print()
            if line.lower() in ("quit", "q", "exit"):
                return
            try:
                if line and self._apply(line):
                    goes_on = self._advise()
            except CodeBreakerError as fault:
                print(fault.detail)

    def _apply(self, line: str) -> bool:
        """Act on a line, and say whether the position changed."""
        if line.lower() in ("undo", "u"):
            if not self._turns:
                raise InvalidRequestError("There is no turn to take back.")
            self._turns.pop()
        elif fix := _FIX.fullmatch(line):
            self._fix(int(fix[1]), fix[2])
        elif scoring := _SCORING.fullmatch(line):
            self._go_on_under(scoring[1])
        elif self._offered and line.lower() in ("yes", "y", self._offered):
            self._go_on_under(self._offered)
        elif self._needs_correction or _BROKEN_FIX.match(line):
            raise InvalidRequestError(_HOW_TO_CORRECT)
        else:
            guess, clue = self._notation.read(line, self._turns)
            self._guess = guess or self._guess
            if clue is None or self._guess is None:
                return False
            self._turns.append(Turn(self._guess, *clue))
            self._show_how_it_was_read(clue)
        return True

    def _show_how_it_was_read(self, clue: Clue | None) -> None:
        if doubt := _how_it_was_read(self._setup, clue):
            advice = f' {FOR_EXACT_ONLY}, or type "scoring exact_only" now.'
            print(doubt if self._has_named_exact_only else doubt + advice)
            self._has_named_exact_only = True

    def _go_on_under(self, scoring: str) -> None:
        setup = replace(self._setup, scoring=read_scoring(scoring))
        self._notation = Notation(setup, self._notation.symbols)
        print(f"The scoring is now {setup.scoring}. Next time, use --scoring {setup.scoring}.")

    def _fix(self, number: int, text: str) -> None:
        if not 1 <= number <= len(self._turns):
            raise InvalidRequestError(f"There is no guess {number} to fix.")
        was = self._turns[number - 1]
        guess, clue = self._notation.read(text, self._turns[: number - 1])
        self._turns[number - 1] = Turn(guess or was.guess, *(clue or was[1:]))
        self._show_how_it_was_read(clue)

    def _advise(self) -> bool:
        """Say what the turns lead to, and whether the game goes on."""
        position = Position(self._setup, tuple(self._turns))
        self._guess, self._needs_correction, self._offered = None, False, None
        try:
            if self._setup.is_countable:
                candidates(position)
            else:
                check_each_clue(self._setup, checked_turns(position))
        except CodeBreakerError as fault:
            self._ask_for_correction(fault)
            return True
        if is_won(self._setup, self._turns):
            print(f"Cracked with guess {len(self._turns)}.")
            return False
        if len(self._turns) == self._setup.max_guesses:
            print("No guess is left. To play on, start again with a higher --max-guesses.")
            return False
        if self._explains and self._turns:
            print_explanation(position, self._notation)
        try:
            advice = hint(position, self._strategy)
        except TooHardError as fault:
            if not self._turns:
                raise
            print(f"{fault.detail}\nType a guess of your own. {_HOW_TO_CORRECT}")
            return True
        self._guess = advice.guess
        print(f"Guess {len(self._turns) + 1}: {describe(advice, self._notation)}")
        return True

    def _ask_for_correction(self, fault: CodeBreakerError) -> None:
        self._needs_correction = True
        for number, (guess, exact, misplaced) in enumerate(self._turns, 1):
            print(
                f"  {number}: {self._notation.write(guess)}  {exact} exact, {misplaced} misplaced"
            )
        if fault.path[-1:] == ("guess",):  # a correction made a later guess illegal
            print(f"Guess {int(fault.path[1]) + 1} could not have been played.", end=" ")
        print(self._notation.detail_of(fault))
        if isinstance(fault, ContradictionError) and fault.other_scorings:
            self._offered, *others = fault.other_scorings
            choices = "".join(f', or "scoring {name}" for that one' for name in others)
            print(f'Type "yes" to go on under {self._offered} scoring{choices}.')
        print(_HOW_TO_CORRECT)
