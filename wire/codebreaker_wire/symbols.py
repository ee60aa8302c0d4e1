"""Rows in a player's own symbols, such as RGBYOP or 0123456789. The n-th symbol is colour n."""

from codebreaker_engine.errors import (
    CodeBreakerError,
    InputPath,
    InvalidGuessError,
    echo,
)
from codebreaker_engine.languages.messages import Voice, message
from codebreaker_engine.rules.scoring import Row
from codebreaker_engine.voices import checked_symbols
from codebreaker_wire.rows import split_row


class Symbols:
    """One character for each colour. Any past the board's colours are not used."""

    def __init__(self, symbols: str, colours: int) -> None:
        self.text = "".join(checked_symbols(symbols, colours))
        self._symbols = dict(enumerate(self.text, 1))
        # The other case of a letter is read as that letter, unless it is a symbol too.
        self._colours = {symbol.swapcase(): colour for colour, symbol in self._symbols.items()}
        self._colours |= {symbol: colour for colour, symbol in self._symbols.items()}

    def read(self, value: object, path: InputPath = ()) -> Row:
        """The row in `"RRGB"`, `"R R G B"`, `"r, r, g, b"` or `["R", "R", "G", "B"]`."""
        text = " ".join(map(str, value)) if isinstance(value, list) else str(value)
        pegs = split_row(text, path)
        try:
            return tuple([self._colours[peg] for peg in (pegs[0] if len(pegs) == 1 else pegs)])
        except KeyError as unknown:
            why = message(
                "error.no_such_colour.typed", given=echo(unknown.args[0]), symbols=self.text
            )
            raise InvalidGuessError(why, path) from None

    def write(self, row: Row, separator: str = "") -> str:
        return separator.join([self._symbols[colour] for colour in row])

    def detail_of(self, fault: CodeBreakerError) -> str:
        return fault.said_in(Voice(symbols=self.text))
