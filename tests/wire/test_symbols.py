import pytest

from codebreaker_engine import InvalidGuessError, InvalidRequestError, Setup
from codebreaker_engine.rules.legality import check_guess
from codebreaker_wire.symbols import Symbols


@pytest.mark.parametrize("typed", ["RRGP", " rrgp\r\n", "R R G P", "r, R,g , P", list("RRGP")])
def test_typed_forms(typed):
    symbols = Symbols("RGBYOPW", 6)
    assert symbols.read(typed) == (1, 1, 2, 6)
    assert symbols.write(symbols.read(typed)) == "RRGP"


def test_digits_from_zero_and_letters_of_both_cases():
    digits = Symbols("0123456789", 10)
    assert digits.read("0529") == digits.read([0, 5, 2, 9]) == (1, 6, 3, 10)
    assert Symbols("aAb", 3).read("AaB") == (2, 1, 3)


@pytest.mark.parametrize("typed", ["RRGW", "1122", "RR GP", "R,,G", None, [["R"]]])
def test_an_unknown_colour_is_refused_in_symbols(typed):
    with pytest.raises(InvalidGuessError, match=r"each peg is one of RGBYOP\."):
        Symbols("RGBYOPW", 6).read(typed)


@pytest.mark.parametrize(
    ("symbols", "cause"),
    [("RGB", "need 4 symbols"), ("RGBR", "'R' twice"), ("R,G,B,Y", "nothing between")],
)
def test_bad_symbols(symbols, cause):
    with pytest.raises(InvalidRequestError, match=cause):
        Symbols(symbols, 4)


def test_a_fault_is_worded_in_the_symbols():
    symbols = Symbols("0123456789", 10)
    with pytest.raises(InvalidGuessError) as caught:
        check_guess(Setup(4, 10, False, False), (), symbols.read("0012"))
    assert symbols.detail_of(caught.value).startswith("This row repeats 0")
    assert (
        symbols.detail_of(InvalidGuessError("Not colour 3, but 1 2.")) == "Not colour 3, but 1 2."
    )
