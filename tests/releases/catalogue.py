"""The releases that are pinned, and what is recorded of each. A new release is one more entry."""

import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

KEY = "00112233445566778899aabbccddeeff"
NEWCOMER = ["--bot", "Late=builtin:first_fit"]


class Event(NamedTuple):
    """`arguments` begin it. One run of it is killed once `cut_log` has `cut_at` lines.

    With `again`, two more states follow the finished one: the `NEWCOMER` joins, and then that bot
    plays again.
    """

    arguments: list[str]
    cut_log: str
    cut_at: int
    again: str | None = None


class Release(NamedTuple):
    """`strategies` and `searches` map a strategy file's name to the arguments that solve it."""

    number: int
    commit: str
    strategies: Mapping[str, Sequence[str]]
    searches: Mapping[str, Sequence[str]]
    events: Mapping[str, Event]

    def __str__(self):
        return f"release{self.number}"

    @property
    def data(self):
        return Path(__file__).with_name("data") / str(self.number)

    def unpack(self, part, folder):
        """`part` is "page", which is its client/, or "stored", the files that its command wrote."""
        shutil.unpack_archive(self.data / f"{part}.tar.gz", folder)
        return folder


KNUTH = ["--strategy", "knuth", "--pegs", "3", "--colours", "3", "--max-guesses", "6"]
PROOF = ["--prove", "--jobs", "1"]
ZOE = "answers/03-zoe-the-lowest.jsonl"

RELEASE_1 = Release(
    1,
    "605e549",
    strategies={"knuth.json": KNUTH},
    searches={"proof.json": PROOF},
    events={
        "all": Event(["event.toml"], ZOE, 8),
        "sampled": Event(["event.toml", "--games", "6", "--key", KEY], ZOE, 8),
    },
)
RELEASE_2 = Release(
    2,
    "3bdb7ec",
    strategies={"knuth.json.gz": KNUTH, "hard.json": [*KNUTH, "--hard"]},
    searches={"proof.json": PROOF, "wide.json": ["--width", "4", "--hard", "--jobs", "1"]},
    events={
        "rounds": Event(
            ["rounds.toml", "--key", KEY], "rounds/02-drawn/answers/04-ann.jsonl", 8, again="ann"
        ),
        "shared": Event(
            [
                *("--bot", "Lines=lines:python3 entries/ann/bot.py", "--bot", "Broken=false"),
                *("--bot", "Tree=file:knuth.json.gz", "--pegs", "3", "--colours", "3"),
                *("--max-guesses", "3", "--move-time", "60", "--max-faults", "2"),
                *("--games", "8", "--same-codes", "--key", KEY),
            ],
            "answers/01-lines.jsonl",
            6,
            again="Lines",
        ),
    },
)
RELEASE_3 = Release(
    3,
    "a453b6d",
    strategies={
        "generous.json": [*KNUTH, "--scoring", "generous"],
        "listed.json.gz": [*KNUTH, "--among", "among.txt", "--guess-among"],
    },
    searches={
        "proof.json": PROOF,
        "wide.json": ["--width", "4", "--scoring", "generous", "--colours", "5", "--jobs", "1"],
    },
    events={
        "rounds": Event(
            ["rounds.toml", "--key", KEY], "rounds/02-drawn/answers/04-ann.jsonl", 8, again="ann"
        ),
        "single": Event(
            [
                *("--bot", "Lines=lines:python3 entries/ann/bot.py", "--bot", "Broken=false"),
                *("--bot", "Baseline=builtin:first_fit", "--pegs", "3", "--colours", "3"),
                *("--move-time", "60", "--max-faults", "2", "--games", "8", "--key", KEY),
            ],
            "answers/01-lines.jsonl",
            6,
            again="Lines",
        ),
    },
)
RELEASES = [RELEASE_1, RELEASE_2, RELEASE_3]
