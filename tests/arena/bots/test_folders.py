"""The copy that a bot runs from, made on this machine or sent to another."""

import codecs
import os
import pickle
import shutil

import pytest

from codebreaker_arena.limits import SandboxTerms
from codebreaker_arena.sandbox.folders import copy_folder, read_folder, write_folder
from codebreaker_engine import Position
from tests.arena.support import SMALL

SHELL = b"#!/bin/sh\nread game\nif true; then\n  echo 1 2 3\nfi\n"
PYTHON = b"#!/usr/bin/env python3\ninput()\nprint(1, 2, 3)\n"


def from_windows(script):
    return codecs.BOM_UTF8 + script.replace(b"\n", b"\r\n")


@pytest.mark.parametrize("sandbox", [None, SandboxTerms()], ids=["plain", "sandbox"])
@pytest.mark.parametrize(
    ("run", "build"),
    [("./bot.sh", None), ("sh bare.sh", None), ("./bot.py", None), ("./made", "./configure")],
)
def test_scripts_from_windows_and_from_a_zip_play(bot, folder, sandbox, run, build):
    scripts = {
        "bot.sh": SHELL,
        "bare.sh": SHELL.partition(b"\n")[2],
        "bot.py": PYTHON,
        "configure": b"#!/bin/sh\n./cp bot.sh made\n",
    }
    for name, script in scripts.items():
        (folder / name).write_bytes(from_windows(script))
    shutil.copyfile(shutil.which("cp"), folder / "cp")
    made = bot(f"lines:{run}", sandbox=sandbox, folder=folder, submitted=True, build=build)
    assert made.ask(Position(SMALL), 60).guess == (1, 2, 3)
    assert (folder / "bot.sh").read_bytes() == from_windows(SHELL)


@pytest.mark.parametrize("data", [from_windows(b"1 1 2 2\n"), b"#!/bin/sh\nexit\nPK\0\r\n"])
def test_data_is_copied_byte_for_byte_even_behind_a_script(folder, tmp_path, data):
    (folder / "book").write_bytes(data)
    copy_folder(folder, tmp_path / "copy")
    assert (tmp_path / "copy/book").read_bytes() == data


def test_a_folder_travels_as_plain_data_with_its_times_and_its_links(folder, tmp_path):
    (folder / "empty").mkdir()
    (folder / "source").mkdir()
    (folder / "source/bot.c").write_text("int main;")
    os.utime(folder / "source/bot.c", ns=(1, 1_234_567_891))
    (folder / "outside").symlink_to(tmp_path)
    write_folder(pickle.loads(pickle.dumps(list(read_folder(folder)))), sent := tmp_path / "sent")
    assert sorted(path.name for path in sent.iterdir()) == ["empty", "outside", "source"]
    assert (sent / "outside").readlink() == tmp_path
    assert (sent / "source/bot.c").read_text() == "int main;"
    assert (sent / "source/bot.c").stat().st_mtime_ns == 1_234_567_891
