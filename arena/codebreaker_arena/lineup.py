"""Who plays: what was stored and what is there now give what to do with each entrant."""

import itertools
import os
from collections.abc import Collection, Mapping
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from codebreaker_arena.bots.entrant import Entrant
from codebreaker_arena.config.copies import digest_of
from codebreaker_arena.play.contents import digests
from codebreaker_arena.sandbox.folders import LITTER
from codebreaker_arena.store.terms_file import Registration
from codebreaker_engine.errors import echo

# These fields of an entrant change no result, so they may change in the middle of an event.
ADJUSTABLE = ("parallel", "key_variable")


class Found(Enum):
    NEW = auto()
    SAME = auto()
    OTHER_SPEC = auto()
    MENDED = auto()
    EDITED_IN_PLAY = auto()
    EDITED_AFTER_PLAY = auto()
    OTHER_DEFAULTS = auto()
    STILL_BROKEN = auto()
    GONE = auto()
    BACK = auto()


class Step(Enum):
    KEEP = auto()
    KEEP_AND_TELL = auto()
    PLAY = auto()
    PLAY_AT_NO_COST = auto()
    WITHDRAW = auto()
    REFUSE = auto()


class Steps(NamedTuple):
    """What to do under --resume, for a bot that --again names, and under `update`."""

    resume: Step
    again: Step
    update: Step


STEPS = {
    Found.NEW: Steps(Step.PLAY, Step.PLAY, Step.PLAY),
    Found.SAME: Steps(Step.KEEP, Step.PLAY, Step.KEEP),
    Found.OTHER_SPEC: Steps(Step.REFUSE, Step.PLAY, Step.PLAY),
    Found.MENDED: Steps(Step.PLAY_AT_NO_COST, Step.PLAY_AT_NO_COST, Step.PLAY_AT_NO_COST),
    Found.EDITED_IN_PLAY: Steps(Step.REFUSE, Step.PLAY, Step.PLAY),
    Found.EDITED_AFTER_PLAY: Steps(Step.KEEP_AND_TELL, Step.PLAY, Step.PLAY),
    Found.OTHER_DEFAULTS: Steps(Step.KEEP_AND_TELL, Step.PLAY, Step.PLAY_AT_NO_COST),
    Found.STILL_BROKEN: Steps(Step.KEEP, Step.PLAY, Step.KEEP),
    Found.GONE: Steps(Step.KEEP, Step.PLAY, Step.WITHDRAW),
    Found.BACK: Steps(Step.KEEP, Step.PLAY, Step.PLAY),
}


class Sighting(NamedTuple):
    """An entrant as it is now, with digests of its `files` and of the `defaults` that it takes.

    `change` names what differs from before, such as "file 'bot.py'".
    """

    entrant: Entrant
    files: dict[str, str] | None
    defaults: str | None
    found: Found = Found.NEW
    change: str = ""

    @property
    def version(self) -> str:
        """Equal versions would play alike."""
        entrant = self.entrant
        description = entrant.model_dump(exclude={"folder"})
        return digest_of(self.files, self.defaults, description, entrant.fingerprint())


def sight(entrant: Entrant, defaults: str | None, hidden: Collection[Path]) -> Sighting:
    # A folder that is gone matters only if its bot has questions left.
    has_folder = entrant.own_folder and os.path.isdir(entrant.folder)  # noqa: PTH112 (it can raise)
    return Sighting(entrant, digests(entrant.folder, hidden) if has_folder else None, defaults)


def compare(
    seen: Sighting, before: Entrant, stored: Registration, *, may_be_mended: bool = False
) -> Sighting:
    """`may_be_mended` is for a model that never replied, as when its name was mistyped."""
    now = seen.entrant
    has_played = stored.published or all(stored.problems)
    edited = Found.EDITED_AFTER_PLAY if has_played else Found.EDITED_IN_PLAY
    edited_file = _edited_file(stored.files, seen.files)
    is_other_entry = (now.problem, now.submitted) != (before.problem, before.submitted)
    is_other_spec = _how_it_runs(now) != _how_it_runs(before)
    is_other_file = now.fingerprint() not in (None, stored.sha256)
    # The first of these that holds is what was found.
    findings = [
        (stored.withdrawn, Found.BACK, ""),
        (stored.refused and stored.refused.version == seen.version, Found.STILL_BROKEN, ""),
        (may_be_mended and (is_other_spec or is_other_file), Found.MENDED, ""),
        (is_other_spec, Found.OTHER_SPEC, "SPEC"),
        (edited_file, edited, edited_file),
        (is_other_file, edited, "prompt file" if now.is_model else "strategy file"),
        (is_other_entry, edited, "entry"),
        (seen.defaults != stored.defaults, Found.OTHER_DEFAULTS, "[entry] or common folder"),
        (True, Found.SAME, ""),
    ]
    return next(seen._replace(found=found, change=what) for holds, found, what in findings if holds)


def _how_it_runs(entrant: Entrant) -> object:
    """An edited bot.toml is noticed with the rest of its folder, and not here."""
    return entrant.submitted or entrant.model_dump(exclude={"folder", "own_folder", *ADJUSTABLE})


def _edited_file(before: Mapping[str, str] | None, now: Mapping[str, str] | None) -> str:
    if before is None or now is None:
        return ""
    # An earlier release may have listed files that are now litter.
    names = itertools.filterfalse(LITTER.search, sorted({*before, *now}))
    edited = (name for name in names if before.get(name) != now.get(name))
    return next((f"file {echo(name, 200)}" for name in edited), "")
