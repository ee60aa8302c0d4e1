"""The pages for entrants and on the sandbox agree with the arena."""

import json
import re

from codebreaker_arena.bots import builds
from codebreaker_arena.bots.protocol import question, read_json
from codebreaker_arena.config.descriptions import described, read_description
from codebreaker_arena.limits import SandboxTerms
from codebreaker_arena.sandbox import bubblewrap, folders
from codebreaker_engine import Position
from tests.support import ROOT

ENTRANTS = (ROOT / "docs/arena-entrants.md").read_text()
SANDBOX = (ROOT / "docs/sandbox.md").read_text()


def blocks(language):
    return re.findall(f"```{language}\n(.*?)```", ENTRANTS, re.DOTALL)


def test_the_messages_are_the_real_ones():
    asked, replied = blocks("json")
    assert asked.strip() == question(Position().after((1, 1, 2, 2), 1, 0)).decode()
    assert read_json(Position(), replied.encode()).guess == tuple(json.loads(replied)["guess"])


def test_the_bot_toml_can_be_read(folder):
    (folder / "bot.toml").write_text(*blocks("toml"))
    entrant = described("Ann", folder, read_description(folder))
    assert (entrant.spec, entrant.plays_whole_games) == ("./bot", True)


def test_the_limits_are_the_real_ones():
    memory_mb, disk_mb, files, processes = bubblewrap.bot_quota(SandboxTerms())
    for cells in (
        f"{memory_mb} by default | the same, but at least {builds.LEAST_BUILD_MEMORY_MB} MB",
        f"{processes} | {processes}",
        f"{disk_mb} MB, {files:,} files | {folders.MAX_FOLDER_MB} MB, {files:,} files",
        f"| {builds.BUILD_SECONDS} s |",
    ):
        assert cells in SANDBOX
