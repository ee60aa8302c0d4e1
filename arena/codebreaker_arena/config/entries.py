"""The folder of entries: who has handed in what, and what is not an entry."""

# os.path is used where pathlib would raise on a loop of links or a name that is too long.
# ruff: noqa: PTH110, PTH112

import contextlib
import itertools
import os
import re
import time
from collections.abc import Collection, Container, Iterable
from pathlib import Path
from typing import NamedTuple

from codebreaker_arena.bots.entrant import Entrant
from codebreaker_arena.config.copies import Copies
from codebreaker_arena.config.descriptions import name_for, read_entry, unplayable
from codebreaker_arena.config.terms import EntryDefaults
from codebreaker_arena.entries.archives import ARCHIVE_SUFFIX
from codebreaker_arena.errors import ArenaError, EntryError
from codebreaker_arena.forms import MAX_NAME_LENGTH
from codebreaker_arena.sandbox.folders import contents, is_hidden
from codebreaker_arena.text import printable
from codebreaker_engine.errors import echo

# Moodle's bulk download has a folder or a file like "Ann Lee_1234_assignsubmission_file_".
_MOODLE = re.compile(r"(?P<folder>(?P<name>.+?)_\d+_assignsubmission_(?P<kind>[a-z]+)_?).*")
_QUIET_SECONDS = 2


class Entries(NamedTuple):
    """`left_out` has a line for each thing among the entries that is not one."""

    entrants: list[Entrant]
    left_out: list[str]


def read_entries(
    folder: Path,
    copies: Copies,
    defaults: EntryDefaults | None = None,
    known: Collection[Entrant] = (),
    *,
    taken: Iterable[str] = (),
    is_unattended: bool = False,
) -> Entries:
    """The `known` entrants keep their names, and a newcomer gets none that is `taken`."""
    try:
        paths = sorted(folder.iterdir(), key=_claim_to_its_name)
    except OSError as error:
        raise ArenaError(printable(f"Cannot read {folder}: {error.strerror}.")) from None
    ours = [copies.folder, *([defaults.common.resolve()] if defaults and defaults.common else ())]
    reasons = {path: _why_no_entry(path, ours, is_unattended) for path in paths}
    arriving = _arriving([path for path in paths if not reasons[path]]) if is_unattended else ()
    # Earlier releases stored no source, and named each entry as its folder.
    entered = [one for one in known if one.source or one.folder.is_relative_to(folder.resolve())]
    names = {one.source or one.name: one.name for one in entered if one.submitted}
    used = {*taken, *(one.name for one in known)}
    entrants: dict[str, Entrant] = {}
    for path in (path for path in paths if not reasons[path]):
        source = name_for(path)
        if (moodle := _MOODLE.fullmatch(path.name)) and not path.is_dir():
            source = name_for(Path(moodle["folder"]))
        if source in entrants and not path.is_dir():
            reasons[path] = f"{echo(entrants[source].name)} is entered already"
            continue
        source = _unused(source, entrants)
        name = names.get(source) or _unused(
            name_for(Path(moodle["name"])) if moodle else source, used
        )
        used.add(name)
        if path in arriving:
            entrant = unplayable(name, path, "It was still being uploaded.")
        else:
            entrant = read_entry(path, name, copies, defaults)
        entrants[source] = entrant.changed(source=source)
    left_out = [f"{path.name} is not entered: {why}." for path, why in reasons.items() if why]
    return Entries(list(entrants.values()), list(map(printable, left_out)))


def _claim_to_its_name(path: Path) -> tuple[bool, bool, Path]:
    """A name with spaces around it comes last, so that " Ann" cannot take the place of Ann."""
    return path.name != path.name.strip(), not os.path.isdir(path), path


def _why_no_entry(path: Path, ours: list[Path], is_unattended: bool) -> str | None:
    if is_unattended and path.is_symlink():
        return "it is a link, which could lead to a rival's work"
    if not os.path.exists(path):
        return "it is a link that leads nowhere"
    if is_hidden(path.name):
        return "its name marks it as hidden, or as no one's work"
    if any(own.is_relative_to(path.resolve()) for own in ours):
        return "it holds the event's own files"
    if (moodle := _MOODLE.fullmatch(path.name)) and moodle["kind"] != "file":
        return "it is a text that was typed into Moodle"
    is_entry = path.is_dir() or (path.is_file() and ARCHIVE_SUFFIX.search(path.name))
    return None if is_entry else "an entry is a folder or an archive"


def _unused(name: str, taken: Container[str]) -> str:
    others = (f"{name[: MAX_NAME_LENGTH - 10]} ({number})" for number in itertools.count(2))
    return next(each for each in itertools.chain([name], others) if each not in taken)


def _arriving(paths: list[Path]) -> list[Path]:
    """Those that change again while we wait for a moment's quiet."""
    fresh = {
        path: at for path in paths if (at := _last_change(path)) > time.time() - _QUIET_SECONDS
    }
    quiet_at = max(fresh.values(), default=0) + _QUIET_SECONDS
    time.sleep(min(max(0, quiet_at - time.time()), _QUIET_SECONDS))
    return [path for path in fresh if _last_change(path) != fresh[path]]


def _last_change(path: Path) -> float:
    """This is not the time of modification, which a copying program can set to the past."""
    times = [0.0]
    with contextlib.suppress(OSError, EntryError):
        times.append(path.stat().st_ctime)
        times.extend(status.st_ctime for _, status in contents(path))
    return max(times)
