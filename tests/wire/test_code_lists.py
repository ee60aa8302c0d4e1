"""A list of codes, as an editor or a spreadsheet saves them."""

import itertools
import string

import pytest

from codebreaker_engine import InvalidRequestError, Setup
from codebreaker_wire.code_lists import read_codes
from codebreaker_wire.symbols import Symbols

SETUP = Setup(4, 12, repeats=False)
LIST = "1 2 3 4\n12 1 10 2\n"


def read(tmp_path, saved, setup=SETUP, symbols=None):
    (tmp_path / "codes.txt").write_bytes(saved.encode() if isinstance(saved, str) else saved)
    return read_codes(tmp_path / "codes.txt", setup, symbols)


@pytest.mark.parametrize(
    "saved",
    [
        LIST.strip(),
        LIST.encode("utf-8-sig"),
        LIST.replace("\n", "\r\n").replace(" ", "\t"),
        LIST.replace("\n", "\r").replace(" ", "\xa0"),
        "# mine\n\n1234  # easy\n\n[12, 1, 10, 2],\n",
        'Round 2;;;\npeg1;peg2;peg3;peg4\n"1";"2";"3";"4";\n;;;\n12;1;10;2\n',
        "peg 1,peg 2,peg 3,peg 4\n1.0,2.0,3.0,4.0\n12.0,1.0,10.0,2.0\n",
    ],
    ids=range(7),
)
def test_a_list_means_the_same_however_it_is_saved(tmp_path, saved):
    assert read(tmp_path, saved).codes == ((1, 2, 3, 4), (12, 1, 10, 2))


@pytest.mark.parametrize(
    ("saved", "complaint"),
    [
        ("1l34\n" + LIST, "line 1 is not a code"),
        ("1234 warmup\n" + LIST, "line 1 is not a code"),
        ("easy first warm up: 1 2 3 4\n" + LIST, "line 1 is not a code"),
        ("NaN,2,3,4\n" + LIST, "line 1 is not a code"),
        ("#DIV/0!,2,3,4\n" + LIST, "line 1 is not a code"),
        (LIST + "Total", "line 3 is not a code"),
        (LIST + "1,2,,4", "line 3.*needs 4 pegs, not 3"),
        (LIST + "1 2 3 13", "line 3.*no colour 13"),
        (LIST + "1 1 2 3", "line 3.*This row repeats 1"),
        (LIST + "121102", "line 3.*put spaces or commas"),
        ("ABCD\nDCBA\n", "line 2.*Colours are numbers"),
        ("# nothing yet\n", "no codes"),
        ("peg4,peg3,peg2,peg1\n4,3,2,1\n", "line 1 numbers the pegs out of order"),
        ("peg 0,peg 2,peg 1,peg 3\n4,3,2,1\n", "line 1 numbers the pegs out of order"),
        ("code,level\n1234,easy\n", "line 2.*further column"),
        ("name,a,b,c,d\nfirst,1,2,3,4\n", "line 2.*further column"),
        ("1,2,3,4,7\n", "line 1.*further column"),
    ],
)
def test_a_faulty_line_is_named_and_never_skipped(tmp_path, saved, complaint):
    with pytest.raises(InvalidRequestError, match=f"codes.txt: .*{complaint}"):
        read(tmp_path, saved)


def test_a_heading_is_skipped_aloud(tmp_path):
    [note] = read(tmp_path, "# mine\nAutumn 2026\n" + LIST).notes
    assert note.endswith("codes.txt: line 2 is skipped as a heading: 'Autumn 2026'")


def test_a_list_may_be_written_in_symbols(tmp_path):
    board = Setup(4, 10), Symbols("ABCDEFGHIJ", 10)
    codes, notes = read(tmp_path, "Hidden codes\nABBA\nj, a, d, e\n", *board)
    assert (codes, len(notes)) == (((1, 2, 2, 1), (10, 1, 4, 5)), 1)
    assert read(tmp_path, "code\nRRGB\n", Setup(), Symbols("RGBYOP", 6)).codes == ((1, 1, 2, 3),)
    for first in ("ABXA", "ABBA warmup"):
        with pytest.raises(InvalidRequestError, match="line 1 is not a code"):
            read(tmp_path, f"{first}\nABBA\n", *board)


@pytest.mark.parametrize("mark", sorted(set(string.punctuation) - {","}))
def test_a_legal_row_is_a_row_whatever_its_symbols(tmp_path, mark):
    symbols = Symbols(f"10{mark}", 3)
    rows = tuple(itertools.product((1, 2, 3), repeat=3))
    for separator in ("", " ", ","):
        saved = "\n".join(symbols.write(row, separator) for row in rows)
        assert read(tmp_path, saved, Setup(3, 3), symbols) == (rows, [])


def test_a_damaged_row_is_no_comment_where_its_mark_is_a_symbol(tmp_path):
    with pytest.raises(InvalidRequestError, match=r"line 2.*needs 4 pegs"):
        read(tmp_path, "1234\n#12\n", Setup(), Symbols("1234*#", 6))


def test_a_file_that_cannot_be_read_says_why(tmp_path):
    with pytest.raises(InvalidRequestError, match="Save it again as UTF-8"):
        read(tmp_path, LIST.encode("utf-16"))
    with pytest.raises(InvalidRequestError, match=r"Cannot read .*No such file"):
        read_codes(tmp_path / "missing.txt", SETUP)
