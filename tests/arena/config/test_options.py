"""What an organiser types or saves, and what is said when it is wrong."""

import gzip
import json
import subprocess
import sys
from datetime import date, datetime

import pytest

from codebreaker_arena.config.files import read_bot_option, read_event_file
from codebreaker_arena.config.options import Options, make_event
from codebreaker_arena.errors import ArenaError
from codebreaker_arena.run import run_event
from codebreaker_arena.store.folder import EventFolder
from codebreaker_engine import CodeBreakerError
from tests.arena.support import KEY, arena, bots, entrant_of, results_in, submit

EVENT = """\
# A class event
games = 5
move_time = 2.5

[setup]
colours = 5
repeats = false

[bots]
"Équipe 1" = "builtin:first_fit"
"""


def read(tmp_path, content):
    (tmp_path / "event.toml").write_bytes(content.encode() if isinstance(content, str) else content)
    return read_event_file(tmp_path / "event.toml")


@pytest.mark.parametrize(
    "saved",
    [
        EVENT,
        EVENT.encode("utf-8-sig"),
        EVENT.replace("\n", "\r\n"),
        EVENT.replace("\n", "\r"),
        EVENT.replace("É", "E\u0301"),
        EVENT.replace("move_time", "move-time").replace("colours", "colors"),
        EVENT.replace("[bots]", "[Bots]").replace("games", "Games"),
        EVENT.replace("2.5", '"2.5"').replace("= 5", '= "5"').replace("false", '"False"'),
    ],
    ids=range(8),
)
def test_a_file_means_the_same_however_it_is_saved(tmp_path, saved):
    entrants, options = read(tmp_path, saved)
    assert (entrants, options.given) == (
        [entrant_of("Équipe 1", "builtin:first_fit", tmp_path)],
        {
            "games": 5,
            "move_time": 2.5,
            "colours": 5,
            "repeats": False,
            "rounds": (),
            "secrets": (tmp_path / "event.toml",),
        },
    )


@pytest.mark.parametrize(
    ("saved", "advice"),
    [
        (EVENT.encode("cp1252"), "it is not UTF-8"),
        (EVENT.encode("utf-16"), "Save it again as UTF-8"),
        (EVENT + "two = “builtin:knuth”", "not TOML.*line 11, column 7"),
        (EVENT + 'v1.2 = "builtin:knuth"', "a dot in quotes"),
        (EVENT + '"Équipe 1" = "builtin:knuth"', "Cannot overwrite a value"),
        (EVENT + "jobs = 2", "jobs is an option. Move it to the top"),
        (EVENT + f'key = "{KEY}"', "key is an option"),
        (EVENT.replace("2.5", "2,5"), "not TOML.*line 3"),
        (EVENT.replace("move_time", "movetime"), "Did you mean move_time"),
        (EVENT.replace("[bots]", "[[bots]]"), r"as the line \[bots\]"),
        ("pegs = 5\n" + EVENT, r"below a \[setup\] line"),
        ("move-time = 1\n" + EVENT, "two spellings"),
        (EVENT + "[rounds]\ngames = 2", "in double brackets"),
        (EVENT + "[[rounds]]\npegs = 5", "in round 1.*setup = {pegs"),
        (EVENT + "[[rounds]]\njobs = 5", "in round 1. Move it to the top"),
        (EVENT + 'entries = "."', "entries is an option"),
        (EVENT + 'two = {run = "a", build = "make"}', "'two': build needs a folder"),
        (EVENT + 'two = {run = "a", protocl = "lines"}', "Did you mean protocol"),
        ('codes = "lists\\two.txt"\n' + EVENT, "with / between its folders"),
        ("out = 3\n" + EVENT, "out must be"),
    ],
    ids=lambda value: value if len(value) < 60 else "",
)
def test_a_faulty_file_gets_advice(tmp_path, saved, advice):
    with pytest.raises(ArenaError, match=f"event.toml: .*{advice}"):
        read(tmp_path, saved)


def test_a_bot_may_be_a_table(tmp_path):
    submit(tmp_path, "described")
    saved = """[bots]
    a = {folder = "a", build = "make", run = "./bot", protocol = "Lines", symbols = "RGBYOP"}
    b = {folder = "described", symbols = "ABCDEF"}
    hard = {run = "cat"}
    Key = "builtin:first_fit"
    Out = "cat -u"
    """
    assert read(tmp_path, saved).entrants == [
        entrant_of(
            "a", "./bot", tmp_path / "a", True, build="make", protocol="lines", symbols="RGBYOP"
        ),
        entrant_of(
            "b",
            "python3 bot.py",
            tmp_path / "described",
            True,
            True,
            protocol="lines",
            symbols="ABCDEF",
        ),
        entrant_of("hard", "cat", tmp_path),
        entrant_of("Key", "builtin:first_fit", tmp_path),
        entrant_of("Out", "cat -u", tmp_path),
    ]


def test_a_round_is_under_the_flags_and_over_the_top_of_the_file(tmp_path):
    (tmp_path / "mine.txt").write_text("1234\n" * 7)
    more = """
    [[rounds]]
    [[rounds]]
    name = "Own"
    games = 9
    move_time = 1
    setup = {colours = 7}
    [[rounds]]
    name = "Listed"
    codes = "mine.txt"
    """
    options = read(tmp_path, EVENT + more).options

    def terms(**flags):
        rounds = make_event(options.with_flags(flags), KEY).rounds
        return [(one.name, one.games, one.limits.move_time, one.setup.colours) for one in rounds]

    assert terms() == [("Round 1", 5, 2.5, 5), ("Own", 9, 1, 7), ("Listed", 7, 2.5, 5)]
    assert terms(games=2, colours=4) == [
        ("Round 1", 2, 2.5, 4),
        ("Own", 2, 1, 4),
        ("Listed", 2, 2.5, 4),
    ]


def test_the_command_line_adds_to_a_file_and_wins_over_it(tmp_path):
    read(tmp_path, 'out = "results"\n' + EVENT)
    arena("run", tmp_path / "event.toml", *bots(late="builtin:first_fit"), "--colours", 6)
    results = results_in(tmp_path / "results")
    assert (results["setup"]["colours"], results["setup"]["repeats"]) == (6, False)
    assert {bot["name"]: bot["games"] for bot in results["bots"]} == {"Équipe 1": 5, "late": 5}


def test_all_faulty_specs_are_listed_before_anything_runs(tmp_path):
    entrants = bots(sound="touch ran", one="./gone", two="builtin:nobody")
    error = arena("run", *entrants, "--out", "out", cwd=tmp_path, status=2).stderr
    assert "  one: There is no program './gone'" in error
    assert "  two: There is no strategy 'nobody'" in error
    assert list(tmp_path.iterdir()) == []


def test_broken_entries_crash_and_the_others_play(tmp_path):
    tree = {"guess": [1, 1, 1], "next": {"0,0": {"guess": [2, 2, 2]}}}
    (tmp_path / "packed.json.gz").write_bytes(gzip.compress(json.dumps({"tree": tree}).encode()))
    (tmp_path / "torn.json").write_text('{"tree": ')
    entrants = bots(packed="file:packed.json.gz", gone="./gone", torn="file:torn.json")
    said = arena("run", *entrants, "--pegs", 3, "--out", "out", cwd=tmp_path).stderr
    assert "  gone: There is no program './gone'" in said
    results = json.loads((tmp_path / "out/results.json").read_text())["bots"]
    assert [(bot["name"], bot["solved"], bot["faults"]["crash"]) for bot in results] == [
        ("packed", 2, 0),
        ("gone", 0, 2),
        ("torn", 0, 2),
    ]


@pytest.mark.parametrize(
    ("entrants", "options", "complaint"),
    [
        ([], {}, "no bots"),
        (["builtin:knuth"], {}, "no NAME="),
        (["http://localhost/v1/hint?strategy=best"], {}, "no NAME="),
        ([" =cat"], {}, "1 to 100 characters"),
        (["\udcff=cat"], {}, "not valid UTF-8"),
        (["é=cat", "e\u0301 =cat"], {}, "2 bots are called"),
        (["a=cat"], {"games": 0}, "games should be"),
        (["a=cat"], {"games": 1, "key": KEY[1:]}, "32 hexadecimal digits"),
        ([f"a=cat {KEY.upper()}"], {"games": 1, "key": KEY}, "holds the key"),
        (["a=cat"], {"move_time": float("nan")}, "move_time should be"),
        (["a=cat"], {"start_time": "long"}, "start_time should be"),
        (["a=cat"], {"retries": True}, "retries should be"),
        (["a=cat"], {"max_faults": 0}, "max_faults should be"),
        (["a=cat"], {"game_time": 0}, "game_time should be"),
        (["a=cat"], {"games": 10**9}, "games should be less than or equal to 10000000"),
        (["a=cat"], {"same_codes": "maybe"}, "same_codes should be a valid boolean"),
        (["a=cat"], {"deadline": datetime(2027, 5, 1, 18)}, r"offset.*2027-05-01T18:00:00\+02:00"),
        (["a=cat"], {"deadline": date(2027, 5, 1)}, "needs a time and its offset"),
        (["a=cat"], {"tries_per_day": 0}, "tries_per_day should be"),
        (["a=cat"], {"title": ""}, "title has 1 to 100 characters"),
        (["a=cat"], {"entry": {"needs": "../player.py"}}, "needs names files within an entry"),
        (["a=cat"], {"sandbox": True, "memory_mb": 1}, "memory_mb should be"),
        (["a=cat"], {"pegs": 12}, "All codes can be played on a board of at most 8 pegs.*--games"),
        (["a=cat"], {"rounds": [{"name": "A"}, {"name": " A"}]}, "2 rounds are called 'A'"),
        (["a=cat"], {"rounds": [{}, {"colours": 27}]}, "In the round 'Round 2': colours must"),
        (["a=cat"], {"game_points": "guesses ^ 2"}, "not a formula"),
        (["a=cat"], {"game_points": "pegs.__class__"}, "not a formula"),
        (["a=cat"], {"game_points": "1 +"}, "not a formula"),
        (["a=cat"], {"game_points": "exit(1)"}, "cannot be worked out.*exit"),
        (["a=cat"], {"game_points": "guess"}, "cannot be worked out.*'guess'"),
        (["a=cat"], {"game_points": "1 / guesses"}, "an unsolved game with guesses = 0: division"),
        (["a=cat"], {"game_points": "log(9 - guesses)"}, "guesses = 9"),
        (["a=cat"], {"game_points": "(-1) ** 0.5"}, "cannot be worked out"),
        (["a=cat"], {"game_points": "'many'"}, "not a formula"),
        (["a=cat"], {"game_points": "1e999"}, "too large"),
        (["a=cat"], {"rounds": [{"game_points": "1"}, {}]}, "'Round 2' needs game_points too"),
        (["a=cat"], {"pegs": 101}, "pegs must be"),
    ],
)
def test_a_faulty_event_is_refused(tmp_path, entrants, options, complaint):
    given = (read_bot_option(entrant, tmp_path) for entrant in entrants)
    with pytest.raises(CodeBreakerError, match=complaint):
        run_event(EventFolder(tmp_path / "out"), list(given), Options.read(options))


def test_an_ascii_locale_takes_any_name(tmp_path):
    submit(tmp_path / "entries", "Zoë")
    read(tmp_path, 'entries = "entries"\nrounds = [{name = "Été", games = 1}]')
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    arena("run", "event.toml", "--out", "out", cwd=tmp_path, env=ascii_only)
    [bot] = results_in(tmp_path / "out")["bots"]
    assert (bot["name"], bot["points"]) == ("Zoë", 100)


def test_other_commands_do_not_wait_for_the_arena_to_load():
    program = "import sys, codebreaker_cli.arena; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"httpx", "jinja2", "psutil", "numpy", "pydantic"}.intersection(loaded)
