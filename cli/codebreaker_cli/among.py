"""What `--symbols`, `--among` and `--guess-among` make of a command's setup."""

import sys
from pathlib import Path

from codebreaker_engine import STANDARD, InvalidRequestError, Setup, with_list
from codebreaker_wire.code_lists import read_codes
from codebreaker_wire.symbols import Symbols


def count_colours(colours: int | None, symbols: str | None) -> int:
    if colours is not None:
        return colours
    return len(symbols) if symbols else STANDARD.colours


def with_list_from(
    setup: Setup, file: Path | None, guess_among: bool, symbols: str | None
) -> Setup:
    """The setup with the file's list, which takes the place of any that it had."""
    alphabet = None if symbols is None else Symbols(symbols, setup.colours)
    if file is None:
        if not guess_among:
            return setup
        if not setup.among:
            raise InvalidRequestError("--guess-among needs a list: add --among FILE.")
        return with_list(setup, setup.among, guess_among=True)
    codes, notes = read_codes(file, Setup(setup.pegs, setup.colours, setup.repeats), alphabet)
    for note in notes:
        print(note, file=sys.stderr)
    try:
        return with_list(setup, codes, guess_among=guess_among or setup.guess_among)
    except InvalidRequestError as fault:
        raise InvalidRequestError(f"{file}: {fault.detail}") from None
