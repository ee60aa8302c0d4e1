"""standings.csv and games.csv, as a spreadsheet or a program reads them."""

import csv
import io

import pytest

from codebreaker_arena.report import sheets
from codebreaker_engine import Setup
from tests.arena.report.cards import card, overall, sampled

WOULD_CHANGE = ["=1+1", "+1", "-1", "@SUM(A1)", "0123", "1e5", "3/4", "50%", "$5", "(7)", "TRUE"]
WOULD_CHANGE += [
    "March 7",
    "sep-2",
    "7 May",
    "5 pm",
    "#N/A",
    "'quoted",
    "\uff1d1+1",
    "123456789012",
]
STAY = ["Team 7", "Zoë", "密码", 'Lee, "the second"', "a;b", "May", "Marcus 7", "Trueman"]
STAY += ["5 pegs", "8x10", "A1", "2nd try", "20451873"]


def read(pieces):
    data = "".join(pieces).encode()
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def test_a_name_stays_text_and_can_be_had_back():
    names = [*WOULD_CHANGE, *STAY, "two\nlines"]
    results = sampled(*(card(name, [4]) for name in names), name="=round")
    written = {*(f"'{name}" for name in WOULD_CHANGE), *STAY, "two\\nlines"}
    whole = read(sheets.event_standings(overall([results])))
    games = read(sheets.lines(sheets.game_rows([results])))
    assert {row["name"] for row in read(sheets.round_standings(results))} == written
    assert {row["name"] for row in whole} == {row["bot"] for row in games} == written
    assert "'=round: points" in whole[0]
    assert games[0]["round"] == "'=round"


def test_no_formula_appears_where_lines_are_split_at_semicolons():
    results = sampled(card("a;=1+1;", [11], problem="It said: x;@SUM(A1); -1;"))
    cells = "".join(sheets.round_standings(results)).split(";")
    assert len(cells) == 6
    assert not any(cell.strip().startswith(("=", "@", "-", "+")) for cell in cells)


@pytest.mark.parametrize(("pegs", "code"), [(3, "'1 1 1"), (4, "1 1 1 1"), (100, "1 " * 99 + "1")])
def test_a_code_is_never_one_number_or_a_date(pegs, code):
    [row] = read(sheets.lines(sheets.game_rows([sampled(card("a", [4], Setup(pegs, 12)))])))
    assert row["code"] == code


def test_the_standings_have_the_figures_and_the_remarks():
    broken = card("broken", [11, 11], problem="It has no bot.toml.")
    first, second = read(sheets.round_standings(sampled(broken, card("sound", [3, 5]))))
    assert ",".join(first).startswith("rank,name,points,games,solved,total,average,margin,worst,")
    assert ",".join(first.values()) == "1,sound,100.0,2,2,8,4.0,12.71,5,0,,"
    assert (second["points"], second["margin"]) == ("0.0", "")
    assert second["notes"] == "It could not play. It has no bot.toml."
