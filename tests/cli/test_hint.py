import io
import json
import re
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from codebreaker_cli.coaching.coach import Coach
from codebreaker_cli.coaching.typed_turns import Notation
from codebreaker_engine import STANDARD, CodeBreakerError, Setup

GUESS = (1, 1, 2, 2)
BULLS_AND_COWS = Setup(4, 10, repeats=False, guess_repeats=False)


def read_turn(setup, text):
    return Notation(setup).read(text)


@pytest.mark.parametrize(
    ("text", "guess", "clue"),
    [
        *(
            (text, None, (1, 2))
            for text in ["1 2", "12", " 1,2 ", "1/2", "(1, 2)", "1b2w", "2W 1B"]
        ),
        ("1 exact, 2 misplaced", None, (1, 2)),
        *((text, None, (1, 2)) for text in ["1 black and 2 white.", "1 red 2 white", "bww"]),
        *((text, None, (1, 2)) for text in ["exact 1, misplaced 2", "white: 2 black: 1"]),
        *((text, None, (0, 0)) for text in ["0", "none"]),
        ("1122 bw", GUESS, (1, 1)),
        *((text, GUESS, (1, 0)) for text in ["1122 b", "1 1 2 2 b", "1122 1 b", "11221b"]),
        ("1122 0", GUESS, (0, 0)),
        ("B B W", None, (2, 1)),
        *((text, None, (1, 2)) for text in ["1A2B", "1a 2b", "1 bull 2 cows", "1B2C", "b, w, w"]),
        ("1122 0A2B", GUESS, (0, 2)),
        ("2B", None, (2, 0)),
        ("2 whites", None, (0, 2)),
        ("10", None, (1, 0)),
        *((text, GUESS, None) for text in ["1122", "1 1 2 2", "1, 1, 2, 2"]),
        *(
            (text, GUESS, (1, 0))
            for text in ["1122 1 0", "1122=1,0", "1122 10", "1 1 2 2 1 0", "1 1 2 2: 1 black"]
        ),
    ],
)
def test_typed_turns(text, guess, clue):
    assert read_turn(STANDARD, text) == (guess, clue)


@pytest.mark.parametrize(
    ("setup", "text", "turn"),
    [
        (Setup(2, 6), "1 1", (None, (1, 1))),
        (Setup(2, 6, scoring="exact_only"), "1 1", ((1, 1), None)),
        (Setup(scoring="exact_only"), "1 2 3 4 2", ((1, 2, 3, 4), (2, 0))),
        (Setup(scoring="exact_only"), "10", (None, (1, 0))),
        (Setup(16, 10, scoring="exact_only"), "10", (None, (10, 0))),
        (Setup(2, 6), "3 4 1 0", ((3, 4), (1, 0))),
        (Setup(20, 20), "11 9", (None, (11, 9))),
        (Setup(20, 20), "12 black", (None, (12, 0))),
        (Setup(20, 20), "12 " * 20 + "10 0", ((12,) * 20, (10, 0))),
        (Setup(3, 6), "123=10", ((1, 2, 3), (1, 0))),
        (Setup(2, 6), "12 10", ((1, 2), (1, 0))),
        (Setup(2, 10), "10 2", ((10, 2), None)),
        (Setup(6, 10), "1 1 2 2 3 101b2w", ((1, 1, 2, 2, 3, 10), (1, 2))),
        (Setup(3, 6), "123 1 0", ((1, 2, 3), (1, 0))),
        (Setup(4, 10), "10 1 2 10", ((10, 1, 2, 10), None)),
        (Setup(4, 10), "10 1 2 10 0 1", ((10, 1, 2, 10), (0, 1))),
    ],
)
def test_typed_turns_on_other_boards(setup, text, turn):
    assert read_turn(setup, text) == turn


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1", "Cannot read"),
        ("1122 2", "--scoring exact_only"),
        ("3 2", "more than"),
        ("1127 1 0", "colour 7"),
        ("112 1 0", "4 pegs, not 3"),
        ("1 1 2", "4 pegs, not 3"),
        ("112211", "4 pegs, not 6"),
        ("0123", "--symbols 0123456789"),
        ("RGBY 1 0", "--symbols RGBYOP"),
        ("red 1 0", "Cannot read"),
    ],
)
def test_unclear_turns_are_refused(text, words):
    with pytest.raises(CodeBreakerError, match=words):
        read_turn(STANDARD, text)


@given(st.text("0123456789 ,=:()bwx-²", max_size=20))
def test_any_text_is_read_or_refused(text):
    try:
        guess, clue = read_turn(STANDARD, text)
    except CodeBreakerError:
        return
    assert guess or clue


def test_one_hint(codebreaker):
    result = codebreaker("hint", "1122=0,0", "--strategy", "first_fit", "--json")
    assert json.loads(result.stdout)["guess"] == [3, 3, 3, 3]
    assert "not a whole turn" in codebreaker("hint", "1122").stderr


def test_a_game_with_slips_loses_no_turn(codebreaker):
    # The code is 6 2 1 4. The first clue is mistyped, which shows only at the second.
    lines = ["0 0", "what?", "2233 3 0", "1 1", "fix 1: 0 2", "undo", "1 0", "2 1", "6214", "4 0"]
    said = codebreaker("hint", "--strategy", "first_fit", typed="\n".join(lines)).stdout
    assert "Cannot read 'what?'" in said
    assert "Check the clue for guess 1 or 2." in said
    assert "Guess 3: 36 codes fit. Play 2 4 1 4." in said
    assert said.endswith("Cracked with guess 4.\n")


@pytest.mark.parametrize(
    ("symbols", "text", "turn"),
    [
        ("0123456789", "0527 1A2B", ((1, 6, 3, 8), (1, 2))),
        ("0123456789", "0 5 2 7", ((1, 6, 3, 8), None)),
        ("0123456789", "0 2", (None, (0, 2))),
        ("RGBYOW", "rgbw bw", ((1, 2, 3, 6), (1, 1))),
        ("RGBYOW", "RRGB=1,0", ((1, 1, 2, 3), (1, 0))),
        ("RGBYOW", "bww", (None, (1, 2))),
        ("RGBYOW", "1b2w", (None, (1, 2))),
    ],
)
def test_turns_in_symbols(symbols, text, turn):
    assert Notation(Setup(4, len(symbols)), symbols).read(text) == turn


@pytest.mark.parametrize(("text", "words"), [("0557", "repeats 5"), ("05x7", "no 'x'")])
def test_faults_speak_in_the_symbols(text, words):
    notation = Notation(BULLS_AND_COWS, "0123456789")
    with pytest.raises(CodeBreakerError) as caught:
        notation.read(text)
    assert words in caught.value.said_in(notation.voice)


@pytest.mark.parametrize(
    "notation",
    [
        Notation(BULLS_AND_COWS),
        Notation(BULLS_AND_COWS, "0123456789"),
        Notation(Setup(2, 2)),
        Notation(Setup(2, 3, scoring="exact_only")),
        Notation(Setup(5, 10, scoring="exact_only"), "0123456789"),
        Notation(Setup(5, 6, repeats=False, hard=True), "RGBYOP"),
    ],
)
def test_the_examples_in_the_advice_are_legal(notation):
    alone, whole = map(
        notation.read, re.findall('"(.*?)"', notation.voice.say(notation.how_to_type))
    )
    assert whole[0]
    assert alone == (None, whole[1])


def test_bulls_and_cows_in_its_own_digits(codebreaker):
    options = ["--symbols", "0123456789", "--no-repeats", "--no-guess-repeats"]
    said = codebreaker("hint", *options, "--strategy", "first_fit", typed="0A0B\n4A").stdout
    assert "Guess 1: 5040 codes fit. Play 0 1 2 3." in said
    assert "Guess 2: 360 codes fit. Play 4 5 6 7." in said
    assert said.endswith("Cracked with guess 2.\n")


def test_hard_mode_refuses_a_guess_at_no_cost_and_survives_a_fix(codebreaker):
    lines = ["0 0", "1345 0 1", "1 0", "fix 1: 4 0", "fix 1: 2 2", "fix 1: 0 0"]
    said = codebreaker("hint", "--hard", "--strategy", "first_fit", typed="\n".join(lines)).stdout
    assert said.count("In hard mode, a guess must be a possible code. Guess 1 got") == 2
    assert said.count("Guess 2 could not have been played.") == 1
    assert said.count("Guess 3: 108 codes fit. Play 3 4 4 4.") == 2


def test_key_pegs_that_could_be_a_guess_are_refused():
    with pytest.raises(CodeBreakerError, match="could be a guess or a clue"):
        Notation(STANDARD, "RGBYKW").read("BBWW")


@pytest.fixture
def dialogue(monkeypatch, capsys):
    def run(notation, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
        Coach(notation, "first_fit" if notation.setup.is_countable else "best").run()
        return capsys.readouterr().out

    return run


def test_a_clue_that_no_code_gives_is_refused_where_nothing_is_counted(dialogue):
    assert "No code could give that clue" in dialogue(Notation(Setup(7, 8)), "6 1")


def test_another_scoring_is_offered_and_the_game_goes_on_under_it(dialogue):
    lines = ["1123 1 2", "1415 2 1", "1314 2 1", "yes", "1355 4 0"]
    said = dialogue(Notation(STANDARD), *lines)
    assert 'Type "yes" to go on under generous scoring.' in said
    assert said.endswith("Cracked with guess 4.\n")


def test_one_hint_names_the_flag_of_the_scoring_that_fits(codebreaker):
    turns = ["1123=1,2", "1415=2,1", "1314=2,1", "--strategy", "first_fit"]
    assert "use --scoring generous." in codebreaker("hint", *turns).stderr
    assert "Play 1 " in codebreaker("hint", *turns, "--scoring", "Generous").stdout


def test_exact_pegs_alone_are_read_back_with_a_word_on_exact_only(dialogue):
    lines = ["90342 2 exact", "70794 0 exact", "scoring exact-only", "39458 ;2 correct"]
    lines += ["34109=1", "51545 2", "12531", "1"]
    said = dialogue(Notation(Setup(5, 10), "0123456789"), *lines)
    assert said.count("exact and 0 misplaced.") == 2
    assert said.count("If your puzzle counts only exact pegs, use --scoring exact_only") == 1
    assert "Only one code fits. Play 3 9 5 4 2." in said


def test_a_word_list_is_played_in_its_letters(codebreaker, tmp_path):
    (tmp_path / "words.csv").write_text("Word\r\nFIXED\r\nmixed\r\ncrane\r\n", "utf-8-sig")
    board = ["--pegs", 5, "--symbols", string.ascii_lowercase, "--strategy", "first_fit"]
    typed = "zzzzz\nfixed 4 0"
    result = codebreaker("hint", *board, "--among", "words.csv", "--guess-among", typed=typed)
    assert "line 1 is skipped as a heading" in result.stderr
    assert "z z z z z is not on the list" in result.stdout
    assert "Only one code fits. Play m i x e d." in result.stdout


def test_the_version(codebreaker):
    assert re.fullmatch(r"codebreaker \d+\.\d+\.\d+\n", codebreaker("--version").stdout)
