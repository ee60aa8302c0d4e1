"""Turns as someone at a board types them, and rows as that player would write them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from codebreaker_cli.coaching.typed_clues import GAP, read_clue
from codebreaker_engine import (
    Clue,
    InvalidGuessError,
    InvalidRequestError,
    Row,
    Setup,
    Turn,
    code_for_seed,
)
from codebreaker_engine.errors import echo
from codebreaker_engine.languages.messages import Message, Value, message
from codebreaker_engine.rules.legality import check_clue, check_guess
from codebreaker_engine.voices import voice_for
from codebreaker_wire.prompts import row_in_words
from codebreaker_wire.rows import parse_row
from codebreaker_wire.symbols import Symbols

_MAX_LENGTH = 500
_MAX_PEGS_IN_EXAMPLE = 10


class Notation:
    """How one player writes a setup's rows: in numbers, or in symbols of their own."""

    def __init__(self, setup: Setup, symbols: str | None = None, language: str = "en") -> None:
        self.setup = setup
        self.symbols = symbols
        self.voice = voice_for(language, symbols, setup.colours)
        self._symbols = None if symbols is None else Symbols(symbols, setup.colours)
        alphabet = re.escape(self._symbols.text) if self._symbols else "0-9"
        apart = rf"[{alphabet}]{{1,2}}(?:[\s,]+[{alphabet}]{{1,2}})+"
        self._only_pegs = re.compile(rf"[{alphabet}]{{2,}}|{apart}", re.IGNORECASE)

    def write(self, row: Row) -> str:
        return row_in_words(row, self._symbols)

    def say(self, name: str, /, **values: Value) -> str:
        """One of the command's own messages, in the player's language and symbols."""
        return self.voice.say(Message(f"command.{name}", values))

    @property
    def colours(self) -> str:
        last = self.setup.colours
        return self.say("colours", last=last, row=tuple(range(1, last + 1)))

    @property
    def how_to_type(self) -> Message:
        guess = code_for_seed(self.setup, 0)  # any code is a legal first guess
        exact, misplaced = self.setup.scorer.count(code_for_seed(self.setup, 7), guess)
        name, clue = "command.how_to_type", f"{exact} {misplaced}"
        if not self.setup.scorer.counts_misplaced:
            name, clue = "command.how_to_type_exact_only", str(exact)
        row = self.write(guess[:_MAX_PEGS_IN_EXAMPLE]) + " ..." * (
            len(guess) > _MAX_PEGS_IN_EXAMPLE
        )
        return message(name, clue=clue, turn=f"{row} = {clue}")

    def read(self, text: str, turns: Sequence[Turn] = ()) -> tuple[Row | None, Clue | None]:
        """A guess that may follow the turns, a clue, or a guess and then its clue."""
        text = text.strip().removesuffix(".")
        if len(text) > _MAX_LENGTH:
            raise self._unreadable("too_long", text)
        if self._symbols and self._is_guess_and_clue(text):
            raise self._unreadable("guess_or_clue", text)
        reading = min(self._readings(text), key=self._oddness, default=None)
        if reading is None:
            more = [message("command.for_exact_only")] * self._reads_as_exact_only(text)
            raise self._unreadable("cannot_read", text, *more)
        guess, clue = reading
        if clue:
            check_clue(self.setup, *clue, ())
        return self._read_guess(guess, turns) if guess else None, clue

    def _unreadable(self, name: str, text: str, *more: Message) -> InvalidRequestError:
        advice = self.how_to_type, *more
        return InvalidRequestError(message(f"command.{name}", given=echo(text), advice=advice))

    def _readings(self, text: str) -> Iterator[tuple[str, Clue | None]]:
        """Each way to cut the text into a guess and a clue, the likeliest first."""
        # With two pegs, "1 1" could be a guess or a clue, and it is taken as a clue.
        if self.setup.pegs == 2 and (clue := read_clue(text, self.setup)):
            yield "", clue
        if self._only_pegs.fullmatch(text):
            yield text, None
        for cut in range(len(text)):
            guess, rest = text[:cut], text[cut:]
            # A guess with too many digits must not pass for a guess and a clue.
            is_apart = not guess or re.match(GAP, rest) or re.search("[A-Za-z]", rest)
            is_row = self._only_pegs.fullmatch(guess) or not self._misfit(guess)
            if is_apart and is_row and (clue := read_clue(rest, self.setup)):
                yield guess, clue
        # Text of a row's length is read as a guess, so that the error names the wrong symbol.
        if self._symbols and text and not self._misfit(text):
            yield text, None

    def _reads_as_exact_only(self, text: str) -> bool:
        return any(
            Notation(replace(self.setup, scoring="exact_only"), self.symbols)._readings(text)
        )

    def _oddness(self, reading: tuple[str, Clue | None]) -> tuple[int, bool]:
        """Ranks the readings of one text: first by the guess's length, then by being legal.

        For example, `1 1 2 2 b` could also be read as the guess `1 1 2` with the clue `2 b`.
        """
        guess, clue = reading
        is_illegal = sum(clue or ()) > self.setup.pegs
        is_illegal |= bool(clue and clue.misplaced and not self.setup.scorer.counts_misplaced)
        try:
            if guess:
                self._read_guess(guess, ())
        except InvalidGuessError:
            is_illegal = True
        return self._misfit(guess), is_illegal

    def _is_guess_and_clue(self, text: str) -> bool:
        """With B and W among the symbols, BBWW is a row and also four key pegs."""
        is_row = self._only_pegs.fullmatch(text) and not self._misfit(text)
        return bool(is_row and not re.search("[0-9]", text) and read_clue(text, self.setup))

    def _misfit(self, guess: str) -> int:
        return abs(_count_pegs(guess) - self.setup.pegs) if guess else 0

    def _read_guess(self, text: str, turns: Sequence[Turn]) -> Row:
        if self._symbols:
            row = self._symbols.read(text)
        else:
            try:
                row = parse_row(text, setup=self.setup)
            except InvalidGuessError as fault:
                raise InvalidGuessError(message("command.use_symbols", why=fault.message)) from None
        return check_guess(self.setup, turns, row)


def _count_pegs(text: str) -> int:
    words = text.replace(",", " ").split()
    return len(words[0]) if len(words) == 1 else len(words)
