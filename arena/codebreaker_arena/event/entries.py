"""Entries: folders that their entrants describe in a bot.toml. A broken one is still entered."""

# os.path is used where pathlib would raise on a loop of links or a name that is too long.
# ruff: noqa: PTH110, PTH112

import difflib
import itertools
import os
import re
import unicodedata
from collections.abc import Container, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from codebreaker_arena.bots.entrant import Entrant
from codebreaker_arena.bots.folders import contents
from codebreaker_arena.bots.kinds import read_entrant
from codebreaker_arena.errors import ArenaError
from codebreaker_arena.event.saved_text import known_fields, plain_name, read_toml
from codebreaker_arena.forms import MAX_NAME_LENGTH
from codebreaker_arena.text import printable
from codebreaker_engine.errors import echo

BOT_FIELDS = ("run", "build", "protocol", "symbols")

# Notepad adds .txt, and Windows then hides it.
_DESCRIPTIONS = ("bot.toml", "bot.toml.txt")
# The parser needs memory by the square of a dotted name's length: 75 MB at this size.
_MAX_DESCRIPTION_BYTES = 8 * 1024
_STRATEGY_FILE = re.compile(r"[^:\s]+\.json(\.gz)?")
_ARCHIVE = re.compile(r"\.(zip|t[gbx]z2?|tar(\.\w+)?|7z|rar)$", re.IGNORECASE)
# File managers and archivers leave these about.
_LITTER = (".", "__MACOSX", "__pycache__")
_submitted = partial(read_entrant, own_folder=True, submitted=True)


class Entries(NamedTuple):
    """`left_out` has a line for each thing among the entries that is not one."""

    entrants: list[Entrant]
    left_out: list[str]


def read_entries(folder: Path, out: Path) -> Entries:
    try:
        paths = sorted(folder.iterdir(), key=lambda path: (not os.path.isdir(path), path))
    except OSError as error:
        raise ArenaError(printable(f"Cannot read {folder}: {error.strerror}.")) from None
    entrants: dict[str, Entrant] = {}
    left_out = []
    for path in paths:
        is_folder = os.path.isdir(path)
        name = _name_for(path.name if is_folder else _ARCHIVE.sub("", path.name))
        why = _why_no_entry(path, out)
        if why or (name in entrants and not is_folder):
            why = why or f"{echo(name)} is entered already"
            left_out.append(printable(f"{path.name} is not entered: {why}."))
            continue
        name = _unused(name, entrants)
        packed = None if is_folder else _submitted(name, path, problem=_still_packed(path))
        entrants[name] = packed or read_entry(path, name)
    return Entries(list(entrants.values()), left_out)


def _why_no_entry(path: Path, out: Path) -> str | None:
    if not os.path.exists(path):
        return "it is a link that leads nowhere"
    if path.name.startswith(_LITTER):
        return "its name marks it as hidden, or as no one's work"
    if out.resolve().is_relative_to(path.resolve()):
        return "it holds the event's own folder"
    is_entry = path.is_dir() or (path.is_file() and _ARCHIVE.search(path.name))
    return None if is_entry else "an entry is a folder or an archive"


def _unused(name: str, taken: Container[str]) -> str:
    copies = (f"{name[: MAX_NAME_LENGTH - 10]} ({number})" for number in itertools.count(2))
    return next(each for each in itertools.chain([name], copies) if each not in taken)


def read_entry(folder: Path, name: str = "", overrides: Mapping[str, Any] = {}) -> Entrant:
    """An entry with anything wrong is unplayable. `overrides` win over its bot.toml."""
    folder = folder.resolve() if folder.name in ("", "..") else folder.absolute()
    name = name or _name_for(folder.name)
    try:
        return _read_description(_find_description(folder), name, overrides)
    except ArenaError as error:
        problem = error.detail
    except OSError as error:
        problem = f"Its folder cannot be read: {error.strerror}."
    return _submitted(name, folder, problem=printable(problem))


def _read_description(path: Path, name: str, overrides: Mapping[str, Any]) -> Entrant:
    try:
        # A field such as `name` or `author` does no harm. A near miss of ours is a mistake.
        meant = {key: value for key, value in read_toml(path).items() if _is_meant_for_us(key)}
        fields = known_fields(meant, BOT_FIELDS, "here") | dict(overrides)
        if not fields.get("run"):
            raise ArenaError('it needs a line that says how to run the bot: run = "python3 bot.py"')
        if isinstance(run := fields["run"], str) and _STRATEGY_FILE.fullmatch(run.strip()):
            fields["run"] = f"file:{run.strip()}"
        return _submitted(name, path.parent, **fields)
    except ArenaError as error:
        raise ArenaError(f"{path.name}: {error.detail}") from None


def _is_meant_for_us(field: str) -> bool:
    return bool(difflib.get_close_matches(plain_name(field), BOT_FIELDS, cutoff=0.7))


def _name_for(folder_name: str) -> str:
    name = printable(unicodedata.normalize("NFC", folder_name).strip())
    return name[:MAX_NAME_LENGTH].strip() or "unnamed"


def _listed(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith(_LITTER))


def _find_description(folder: Path) -> Path:
    # Unpacking an archive often makes one folder too many.
    inner = (path for path in _listed(folder) if not path.is_symlink() and path.is_dir())
    found = _descriptions_in(folder) or [one for each in inner for one in _descriptions_in(each)]
    if len(found) != 1:
        anywhere = [path for path, _ in contents(folder) if path.name.lower() in _DESCRIPTIONS]
        if anywhere:
            places = ", ".join(echo(str(path), 200) for path in anywhere[:3])
            raise ArenaError(f"Its bot.toml must be at the top of its folder, unlike {places}.")
        if packed := next((path for path in _listed(folder) if _ARCHIVE.search(path.name)), None):
            raise ArenaError(_still_packed(packed))
        raise ArenaError('Its folder has no bot.toml, with a line like run = "python3 bot.py".')
    [path] = found
    # A link could make us read, and quote, a file that the entrant may not see.
    if path.is_symlink() or not path.is_file() or path.stat().st_size > _MAX_DESCRIPTION_BYTES:
        raise ArenaError(f"{path.name} must be an ordinary file of at most 8 KiB.")
    return path


def _descriptions_in(folder: Path) -> list[Path]:
    return [path for path in _listed(folder) if path.name.lower() in _DESCRIPTIONS][:1]


def _still_packed(archive: Path) -> str:
    return f"{echo(archive.name, 200)} has not been unpacked into a folder."
