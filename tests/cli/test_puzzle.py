import json
import re

import pytest

from codebreaker_engine import Setup, candidates, puzzle
from codebreaker_wire.prompts import puzzle_prompt
from codebreaker_wire.requests import read_position
from tests.support import ROOT

LOCK = ["--pegs", "3", "--symbols", "0123456789", "--no-repeats"]
LOCK += ["682=1,0", "614=0,1", "206=0,2", "738=0,0", "780=0,1"]


def test_a_puzzle_keeps_its_code_until_asked(codebreaker):
    shown = codebreaker("puzzle").stdout
    *_, flag, seed, explain = shown.removesuffix(".\n").split()
    assert "The code is" not in shown
    code = " ".join(map(str, candidates(puzzle(seed=int(seed))).first()))
    solved = codebreaker("puzzle", flag, seed, explain).stdout
    assert solved.endswith(f"The code is {code}.\n")
    assert solved.startswith(shown[: shown.index("For the steps")])


def test_the_manual_shows_what_is_printed(codebreaker):
    printed = codebreaker("puzzle", "--seed", 3, "--explain", env={"COLUMNS": "100"}).stdout
    assert f"--seed 3 --explain\n{printed}```" in (ROOT / "docs" / "puzzles.md").read_text()


def test_json_is_the_reply_of_the_route(codebreaker):
    reply = json.loads(codebreaker("puzzle", "--date", "2027-03-14", "--json").stdout)
    assert (reply["level"], reply["seed"], reply["date"]) == (1, None, "2027-03-14")


def test_a_data_set(codebreaker, tmp_path):
    rules = "--hard", "--scoring", "generous", "--level", 2
    codebreaker("puzzle", "--count", 3, "--seed", 5, "--out", "set.jsonl", *rules)
    lines = [json.loads(line) for line in (tmp_path / "set.jsonl").read_text().splitlines()]
    assert [line["seed"] for line in lines] == [5, 6, 7]
    for line in lines:
        assert set(line) == {"setup", "seed", "level", "series", "turns", "prompt", "answer"}
        position = read_position({"setup": line["setup"], "turns": line["turns"]})
        assert position == puzzle(Setup(hard=True, scoring="generous"), level=2, seed=line["seed"])
        assert list(candidates(position)) == [tuple(map(int, line["answer"].split()))]
        assert line["prompt"] == puzzle_prompt(position)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("--count 2 --seed 4294967295", "The last seed"),
        ("--count 2 --date 2027-03-14", "takes no --date"),
        ("--count 2 --seed 3 --max-guesses 1 --out set.jsonl", "Seed 3: No puzzle"),
        ("--date 14/3/2027", "YYYY-MM-DD"),
    ],
)
def test_refusals(codebreaker, tmp_path, arguments, said):
    result = codebreaker("puzzle", *arguments.split())
    assert result.returncode == 2
    assert said in result.stderr
    assert not list(tmp_path.iterdir())


def test_hint_explains_in_the_players_symbols(codebreaker):
    shown = codebreaker("hint", "--explain", *LOCK).stdout
    assert " 1. Guess 4 got no markers. So 3, 7 and 8 are not in the code.\n" in shown
    assert shown.endswith("The code is 0 4 2.\n")
    steps = json.loads(codebreaker("hint", "--explain", "--json", *LOCK).stdout)["steps"]
    assert steps[-1]["pegs"] == [[1], [5], [3]]


def test_the_dialogue_explains_after_each_clue(codebreaker):
    shown = codebreaker("hint", "--explain", "--strategy", "first_fit", typed="0 0\n").stdout
    assert shown.index("So 1 and 2 are not in the code.") < shown.index("Play 3 3 3 3")


def test_a_puzzle_and_its_steps_in_another_language(codebreaker):
    shown = codebreaker("puzzle", "--seed", 3, "--explain", "--language", "de").stdout
    assert shown.startswith("Ein Rätsel der Stufe 1")
    assert shown.endswith("Der Code ist 6 1 2 6.\n")
    assert not re.search(r"\b(the|guess|peg|exact)\b", shown, re.IGNORECASE)


def test_the_dialogue_and_its_faults_in_another_language(codebreaker):
    flags = "hint", "--language", "es", "--strategy", "first_fit", "--symbols", "RGBYOP"
    shown = codebreaker(*flags, "--explain", typed="what\nundo\n0 0\n3 1\nundo\n4 0\n").stdout
    assert "Así que R y G no están en el código." in shown
    assert "Ningún código encaja" in shown
    assert shown.endswith("Código descifrado en el intento 2.\n")
    assert not re.search(r"\b(the|guess|peg|is)\b", shown, re.IGNORECASE)
    assert "Un intento debe tener 4 fichas, no 3." in codebreaker(*flags, "RGB=1,0").stderr
