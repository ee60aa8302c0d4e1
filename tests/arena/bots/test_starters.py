"""The examples of the lines protocol."""

import shlex
import subprocess
import sys

import pytest

from codebreaker_arena.play.modes import play_game
from codebreaker_engine import Position, Setup, code_for_seed
from tests.arena.support import NO_FAULTS, arena, bots, bots_in
from tests.support import ROOT

EXAMPLES = ROOT / "examples"


@pytest.fixture(scope="module")
def starters(tmp_path_factory):
    program = tmp_path_factory.mktemp("c") / "bot"
    flags = ["-O2", "-Wall", "-Wextra", "-Werror"]
    subprocess.run(["cc", *flags, "-o", program, EXAMPLES / "lines_bot.c"], check=True)
    python = shlex.join([sys.executable, str(EXAMPLES / "lines_bot.py")])
    return {"python": f"lines:{python}", "c": f"lines:{program}"}


def test_they_score_what_the_json_starters_do(starters, tmp_path):
    arena("run", *bots(c=starters["c"]), "--move-time", 60, "--out", tmp_path)
    assert [(bot["total"], bot["faults"]) for bot in bots_in(tmp_path).values()] == [
        (7471, NO_FAULTS)
    ]


@pytest.mark.parametrize(
    "setup",
    [
        Setup(),
        Setup(8, 10, max_guesses=100),
        Setup(100, 26, max_guesses=3000),
        Setup(4, 10, False, False, 100),
        Setup(10, 10, False, False, 100),
        Setup(6, 26, False, True, 200),
    ],
    ids=lambda setup: f"{setup.pegs}x{setup.colours}",
)
def test_they_crack_any_board_and_play_alike(bot, starters, setup):
    def games_of(spec):
        player = bot(spec, setup)
        for seed in range(2):
            game = play_game(setup, code_for_seed(setup, seed), lambda at: player.ask(at, 60).guess)
            player.end_game(Position(setup, game.turns))
            yield game

    python, c = (list(games_of(spec)) for spec in starters.values())
    assert python == c
    assert [game.turns[-1].guess for game in c] == [game.code for game in c]
