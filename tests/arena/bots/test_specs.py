"""What is found wrong with an entry before it runs."""

import gzip
import sys

import pytest

from codebreaker_arena.errors import EntryError
from codebreaker_arena.limits import SandboxTerms
from codebreaker_engine import STANDARD, CodeBreakerError, Setup
from tests.arena.support import entrant_of


def read_spec(entrant, setup=STANDARD, sandbox=None):
    """The entrant, once it has been found fit to play."""
    entrant.maker(setup, sandbox)
    return entrant


@pytest.mark.parametrize(
    ("spec", "advice"),
    [
        ("", "not a command line"),
        ("lines:", "not a command line"),
        ("builtin:knut", "no strategy 'knut'"),
        ("bultin:knuth", "no program 'bultin:knuth'. A SPEC is builtin:NAME"),
        ("file:gone.json", "no strategy file 'gone.json'"),
        ("file:bot.py", "not JSON"),
        ("localhost:8000/v1/hint", "A SPEC is"),
        ("htp://localhost/", "A SPEC is"),
        ("http:/localhost", "URL is not valid"),
        ("http://localhost:99999/", "URL is not valid"),
        ("http://localhost:port/", "URL is not valid"),
        ("http://local..host/", "URL is not valid"),
        (f"{sys.executable} -u gone.py", "no file 'gone.py'"),
        ("lines:python3 gone.py", "no file 'gone.py'"),
        ("./bot.py", "make it executable"),
        ("sh 'bot.py", "cannot be split"),
        ("sh bot.py | cat", "needs one: sh -c"),
        ("DEBUG=1 sh bot.py", "no program 'DEBUG=1'"),
        ("x" * 5000, "no program"),
        ("./Team 7/bot.py", "no program './Team'"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_mistyped_spec_is_refused_with_its_cause(tmp_path, spec, advice):
    (tmp_path / "bot.py").write_text("pass")
    with pytest.raises(CodeBreakerError, match=advice):
        read_spec(entrant_of("Bot", spec, tmp_path))


@pytest.mark.parametrize("spec", ["sh -c 'cat | cat x.sh'", "env X=1 sh /inside/a/container.sh"])
def test_a_command_is_not_refused_on_a_guess(tmp_path, spec):
    assert read_spec(entrant_of("Bot", spec, tmp_path)).runs_a_program


@pytest.mark.parametrize(
    ("spec", "fields", "setup", "cause"),
    [
        ("builtin:knuth", {}, Setup(9, 6), "knuth needs at most 8 pegs"),
        ("builtin:first_fit", {}, Setup(8, 10), "first_fit needs colours to the power"),
        ("builtin:best", {"protocol": "lines"}, STANDARD, "Only a command"),
        ("cat", {"symbols": "RGB"}, STANDARD, "6 colours need 6 symbols"),
    ],
)
def test_a_bot_that_does_not_suit_the_round_is_refused(tmp_path, spec, fields, setup, cause):
    with pytest.raises(CodeBreakerError, match=cause):
        read_spec(entrant_of("Bot", spec, tmp_path, **fields), setup)


@pytest.mark.parametrize("sandbox", [None, SandboxTerms()])
@pytest.mark.parametrize(
    "spec",
    [
        *("builtin:best", "http://127.0.0.1:1/", "file:../rival.py", "file:link.py", "file:{}"),
        *("python3 ../rival.py", "lines:python3 link.py", "python3 {}", "cat {}", "{}"),
    ],
)
def test_a_bot_toml_names_nothing_outside_its_folder(folder, spec, sandbox):
    (rival := folder.with_name("rival.py")).write_text("pass")
    (folder / "link.py").symlink_to(rival)
    entrant = entrant_of("Bot", spec.format(rival), folder, own_folder=True, submitted=True)
    with pytest.raises(CodeBreakerError, match=r"outside its folder|not a URL or a built-in"):
        read_spec(entrant, STANDARD, sandbox)


def test_a_bot_toml_may_name_the_systems_programs(folder):
    (folder / "bot.py").write_text("pass")
    entrant = entrant_of("Bot", "/usr/bin/python3 ./bot.py /tmp/x", folder, True, True)
    assert read_spec(entrant, STANDARD, SandboxTerms()).runs_a_program


@pytest.mark.parametrize("spec", ["python3 0", "./0", "file:0"])
def test_an_endless_chain_of_links_is_the_entrants_problem(folder, spec):
    for number in range(sys.getrecursionlimit()):
        (folder / str(number)).symlink_to(str(number + 1))
    with pytest.raises(EntryError):
        read_spec(entrant_of("Bot", spec, folder, True, True), STANDARD, SandboxTerms())


def test_a_link_cannot_hide_at_the_end_of_a_very_long_path(folder):
    folder.with_name("rival.json").write_text('{"tree": {"guess": "1122"}}')
    here, long_name, depth = folder, "d" * 250, 17
    for _ in range(depth):
        (here / long_name).mkdir()
        (here / "s").symlink_to(long_name)
        here /= "s"
    (here / "tree.json").symlink_to(folder.with_name("rival.json"))
    entrant = entrant_of("Bot", f"file:{'s/' * depth}tree.json", folder, True, True)
    with pytest.raises(EntryError, match="path of over"):
        read_spec(entrant, STANDARD, SandboxTerms())


@pytest.mark.parametrize("save", [bytes, gzip.compress])
def test_a_handed_in_strategy_file_is_held_to_the_limit_on_memory(folder, save):
    (folder / "tree").write_bytes(save(b'{"tree": {"guess": "1122"}}' + b" " * 2**20))
    entrant = entrant_of("Bot", "file:tree", folder, True, True)
    assert read_spec(entrant, STANDARD, SandboxTerms(32)).label == "strategy file"
    with pytest.raises(EntryError, match=r"over 1 MB of text.*its 16 MB of memory"):
        read_spec(entrant, STANDARD, SandboxTerms(16))
