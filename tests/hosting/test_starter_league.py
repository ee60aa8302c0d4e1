"""The arena's image gives an empty volume a league of its own, and leaves any other alone."""

import shutil
import tomllib

import pytest

from deploy.league.start import is_new, lay_starter
from tests.support import ROOT

EXAMPLE = ROOT / "examples/contests/league"


def test_each_starter_has_a_word_and_hidden_codes_of_its_own(tmp_path):
    secrets = {(EXAMPLE / "hidden.txt").read_text()}
    for folder in (tmp_path / "a", tmp_path / "b"):
        (folder / "lost+found").mkdir(parents=True)
        assert is_new(folder)
        word = lay_starter(EXAMPLE, folder)
        assert tomllib.loads((folder / "event.toml").read_text())["join_word"] == word
        assert not is_new(folder)
        secrets |= {word, (folder / "hidden.txt").read_text()}
    assert len(secrets) == 5


def test_a_start_that_was_killed_is_finished_and_replaces_nothing(tmp_path):
    shutil.copytree(EXAMPLE, tmp_path / ".starter")
    (tmp_path / "hidden.txt").write_text("mine")
    assert is_new(tmp_path)
    lay_starter(EXAMPLE, tmp_path)
    names = {path.name for path in tmp_path.iterdir()}
    assert names == {"event.toml", "harness", "hidden.txt", "submissions"}
    assert (tmp_path / "hidden.txt").read_text() == "mine"


@pytest.mark.parametrize("name", ["results", "notes.txt"])
def test_a_folder_that_is_in_use_gets_no_starter(tmp_path, name):
    (tmp_path / name).touch()
    assert not is_new(tmp_path)
