"""Who plays: what was stored and what is there now give what to do with each entrant."""

import os
from collections.abc import Collection, Mapping
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from codebreaker_arena.bots.entrant import Entrant
from codebreaker_arena.errors import ArenaError
from codebreaker_arena.event.key import new_key
from codebreaker_arena.event.terms import Event
from codebreaker_arena.play.contents import digests
from codebreaker_arena.storage.terms_file import Register, Registration
from codebreaker_arena.text import printable
from codebreaker_engine.errors import echo


class Found(Enum):
    NEW = auto()
    SAME = auto()
    OTHER_SPEC = auto()
    EDITED_IN_PLAY = auto()
    EDITED_AFTER_PLAY = auto()


class Step(Enum):
    KEEP = auto()
    KEEP_AND_TELL = auto()
    PLAY = auto()
    REFUSE = auto()


class Steps(NamedTuple):
    """What to do under --resume, and for a bot that --again names."""

    resume: Step
    again: Step


STEPS = {
    Found.NEW: Steps(Step.PLAY, Step.PLAY),
    Found.SAME: Steps(Step.KEEP, Step.PLAY),
    Found.OTHER_SPEC: Steps(Step.REFUSE, Step.PLAY),
    Found.EDITED_IN_PLAY: Steps(Step.REFUSE, Step.PLAY),
    Found.EDITED_AFTER_PLAY: Steps(Step.KEEP_AND_TELL, Step.PLAY),
}


class Sighting(NamedTuple):
    """An entrant as it is now. `change` names what differs, such as "file 'bot.py'"."""

    entrant: Entrant
    files: dict[str, str] | None
    found: Found
    change: str = ""


def sight(
    now: Entrant, before: Entrant | None, stored: Registration | None, hidden: Collection[Path]
) -> Sighting:
    # A folder that is gone matters only if its bot has questions left.
    has_folder = now.own_folder and os.path.isdir(now.folder)  # noqa: PTH112 (is_dir can raise)
    files = digests(now.folder, hidden) if has_folder else None
    if before is None or stored is None:
        return Sighting(now, files, Found.NEW)
    if _how_it_runs(now) != _how_it_runs(before):
        return Sighting(now, files, Found.OTHER_SPEC, "SPEC")
    change = _edited_file(stored.files, files)
    if now.fingerprint() not in (None, stored.sha256):
        change = "strategy file"
    has_played = stored.published or all(stored.problems)
    edited = Found.EDITED_AFTER_PLAY if has_played else Found.EDITED_IN_PLAY
    return Sighting(now, files, edited if change else Found.SAME, change)


def _how_it_runs(entrant: Entrant) -> object:
    """An edited bot.toml is noticed with the rest of its folder, and not here."""
    return entrant.submitted or entrant.model_dump(exclude={"folder", "own_folder"})


def _edited_file(before: Mapping[str, str] | None, now: Mapping[str, str] | None) -> str:
    if before is None or now is None:
        return ""
    edited = (name for name in sorted({*before, *now}) if before.get(name) != now.get(name))
    return next((f"file {echo(name, 200)}" for name in edited), "")


def register_play(
    seen: Sighting, problems: list[str | None], earlier: Registration | None, *, is_late: bool
) -> Registration:
    """`earlier` is its last play. `is_late` says that the event has published results before."""
    has_met_codes = earlier and (earlier.exposure == "again" or not all(earlier.problems))
    exposure = "again" if has_met_codes else "late" if is_late else None
    # A built-in bot cannot have learnt the codes, so it needs no fresh ones.
    is_exposed = exposure and seen.entrant.can_be_told_codes
    return Registration(
        problems=problems,
        sha256=seen.entrant.fingerprint(),
        files=seen.files,
        go=earlier.plays + 1 if earlier else 1,
    ).changed(**{"exposure": exposure, "own_key": new_key()} if is_exposed else {})


def check_joiners(event: Event, joiners: Register, earlier: Register) -> None:
    """A broken entry harms nobody else, so refuse only what the organiser is better off mending.

    That is a mistyped built-in or URL, an event with no sound bot at all, and in an event that has
    begun, a mistyped newcomer, or a broken bot that would replace its published results.
    """

    def is_refused(entrant: Entrant) -> bool:
        if entrant.name in earlier:
            return earlier[entrant.name].published
        return not entrant.submitted and (entrant.is_organisers or bool(earlier))

    broken = [
        one for one in event.entrants if one.name in joiners and all(joiners[one.name].problems)
    ]
    if any(map(is_refused, broken)) or (not earlier and len(broken) == len(joiners)):
        heading = "No bot was asked anything, because these cannot play:"
        raise ArenaError("\n".join([heading, *list_problems(event, joiners)]))


def list_problems(event: Event, register: Register) -> list[str]:
    lines = []
    for name, registration in register.items():
        problems = registration.problems
        if len(set(problems)) == 1:
            lines += [f"  {name}: {problems[0]}"] if problems[0] else []
        else:
            by_round = zip(event.rounds, problems, strict=True)
            lines += [f"  {name}, in {round_.name}: {why}" for round_, why in by_round if why]
    return list(map(printable, lines))
