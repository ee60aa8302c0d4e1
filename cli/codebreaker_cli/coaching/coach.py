"""The dialogue of `codebreaker hint`: it suggests a guess, and the player types in the clue."""

import contextlib
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace

from codebreaker_cli.coaching.steps import describe_turns, print_explanation
from codebreaker_cli.coaching.typed_clues import ExactAlone
from codebreaker_cli.coaching.typed_turns import Notation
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
from codebreaker_engine.languages.messages import message
from codebreaker_engine.rules.legality import is_won
from codebreaker_engine.rules.position import checked_turns

_FIX = re.compile(r"fix\s*([0-9]{1,4})[\s:=]+(.+)", re.IGNORECASE)
# A word of a list, such as "fixed", is a guess and no attempt at that command.
_BROKEN_FIX = re.compile(r"fix(?![a-z])", re.IGNORECASE)
_SCORING = re.compile(r"-*scoring[\s:=]+(.+)", re.IGNORECASE)


def describe(advice: Hint, notation: Notation) -> str:
    say, row, count = notation.say, advice.guess, advice.remaining or 0
    play = say("play", row=row)
    if count > 1 and advice.win_chance is not None and advice.win_chance < 1:
        play = say("play_to_win", row=row, wins=round(advice.win_chance * count), number=count)
    elif count > 1 and advice.expected_guesses is not None:
        play = say("play_best", row=row, average=f"{advice.expected_guesses:.2f}")
    sentences = [say("fit", count=count)] if count else []
    return " ".join([*sentences, play, *([] if advice.fits else [say("tells_more")])])


def read_position(notation: Notation, typed_turns: Iterable[str]) -> Position:
    turns: list[Turn] = []
    clues = []
    for text in typed_turns:
        guess, clue = notation.read(text, turns)
        if guess is None or clue is None:
            raise InvalidRequestError(message("command.not_a_turn", given=echo(text)))
        turns.append(Turn(guess, *clue))
        clues.append(clue)
    if doubt := next(filter(None, (_how_it_was_read(notation, c) for c in clues)), None):
        print(doubt, notation.say("for_exact_only"), file=sys.stderr)
    return Position(notation.setup, tuple(turns))


@contextlib.contextmanager
def naming_the_flag() -> Iterator[None]:
    """If the clues would fit another scoring, add its --scoring flag to the error."""
    try:
        yield
    except ContradictionError as fault:
        if not fault.other_scorings:
            raise
        flags = tuple(f"--scoring {name}" for name in fault.other_scorings)
        why = message("command.use_scoring", why=fault.message, flags=flags)
        raise ContradictionError(why) from None


def _how_it_was_read(notation: Notation, clue: Clue | None) -> str | None:
    """Warn that "2 exact" was read as none misplaced: the player may count only exact pegs."""
    setup = notation.setup
    if isinstance(clue, ExactAlone) and setup.scorer.counts_misplaced and clue.exact < setup.pegs:
        return notation.say("read_as", exact=clue.exact)
    return None


class Coach:
    """One game's dialogue. A mistake in a line never loses the turns typed before it."""

    def __init__(self, notation: Notation, strategy: str, explains: bool = False) -> None:
        self._notation = notation
        self._strategy = strategy
        self._explains = explains
        self._turns: list[Turn] = []
        # The guess that the next clue is for. There is none while the clues contradict each other,
        # or if the strategy found none.
        self._guess: Row | None = None
        self._needs_correction = False
        # When the clues fit only another scoring, this is the one that "yes" switches to.
        self._offered: str | None = None
        self._has_named_exact_only = False

    @property
    def _setup(self) -> Setup:
        return self._notation.setup

    def run(self) -> None:
        say, voice = self._notation.say, self._notation.voice
        print(self._notation.colours, voice.say(self._notation.how_to_type))
        print(say("how_to_correct"))
        goes_on = self._advise()
        while goes_on:
            asked = say("ask_correction" if self._needs_correction else "ask_guess")
            if self._guess:
                asked = say("ask_clue", row=self._guess)
            try:
                line = input(f"{asked} ").strip()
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
                print(fault.said_in(voice))

    def _apply(self, line: str) -> bool:
        """Act on a line, and say whether the position changed."""
        if line.lower() in ("undo", "u"):
            if not self._turns:
                raise InvalidRequestError(message("command.nothing_to_undo"))
            self._turns.pop()
        elif fix := _FIX.fullmatch(line):
            self._fix(int(fix[1]), fix[2])
        elif scoring := _SCORING.fullmatch(line):
            self._go_on_under(scoring[1])
        elif self._offered and line.lower() in ("yes", "y", self._offered):
            self._go_on_under(self._offered)
        elif self._needs_correction or _BROKEN_FIX.match(line):
            raise InvalidRequestError(message("command.how_to_correct"))
        else:
            guess, clue = self._notation.read(line, self._turns)
            self._guess = guess or self._guess
            if clue is None or self._guess is None:
                return False
            self._turns.append(Turn(self._guess, *clue))
            self._show_how_it_was_read(clue)
        return True

    def _show_how_it_was_read(self, clue: Clue | None) -> None:
        if doubt := _how_it_was_read(self._notation, clue):
            advice = self._notation.say("for_exact_only_now")
            print(doubt if self._has_named_exact_only else f"{doubt} {advice}")
            self._has_named_exact_only = True

    def _go_on_under(self, scoring: str) -> None:
        setup = replace(self._setup, scoring=read_scoring(scoring))
        self._notation = Notation(setup, self._notation.symbols, self._notation.voice.language)
        print(self._notation.say("new_scoring", scoring=setup.scoring))

    def _fix(self, number: int, text: str) -> None:
        if not 1 <= number <= len(self._turns):
            raise InvalidRequestError(message("command.nothing_to_fix", guess=number))
        was = self._turns[number - 1]
        guess, clue = self._notation.read(text, self._turns[: number - 1])
        self._turns[number - 1] = Turn(guess or was.guess, *(clue or was[1:]))
        self._show_how_it_was_read(clue)

    def _advise(self) -> bool:
        """Say what the turns lead to, and whether the game goes on."""
        position, say = Position(self._setup, tuple(self._turns)), self._notation.say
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
            print(say("cracked", guess=len(self._turns)))
            return False
        if len(self._turns) == self._setup.max_guesses:
            print(say("no_guess_left"))
            return False
        if self._explains and self._turns:
            print_explanation(position, self._notation)
        try:
            advice = hint(position, self._strategy)
        except TooHardError as fault:
            if not self._turns:
                raise
            print(f"{fault.detail}\n{say('own_guess')} {say('how_to_correct')}")
            return True
        self._guess = advice.guess
        print(say("advice", guess=len(self._turns) + 1, advice=describe(advice, self._notation)))
        return True

    def _ask_for_correction(self, fault: CodeBreakerError) -> None:
        self._needs_correction = True
        say = self._notation.say
        print(describe_turns(Position(self._setup, tuple(self._turns)), self._notation))
        if fault.path[-1:] == ("guess",):  # a correction made a later guess illegal
            print(say("not_playable", guess=int(fault.path[1]) + 1), end=" ")
        print(fault.said_in(self._notation.voice))
        if isinstance(fault, ContradictionError) and fault.other_scorings:
            self._offered, *others = fault.other_scorings
            name = "offer_scorings" if others else "offer_scoring"
            print(say(name, scoring=self._offered, other=tuple(others)))
        print(say("how_to_correct"))
