"""Entries: folders that their entrants describe in a bot.toml. A broken one is still entered."""

import os
import re
import unicodedata
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from codebreaker_arena.bots.entrant import Entrant
from codebreaker_arena.bots.kinds import read_entrant
from codebreaker_arena.errors import ArenaError
from codebreaker_arena.event.saved_text import known_fields, read_toml
from codebreaker_arena.forms import MAX_NAME_LENGTH
from codebreaker_arena.text import printable
from codebreaker_engine.errors import echo

BOT_FIELDS = ("run", "build", "protocol", "symbols")

# Notepad adds .txt, and Windows then hides it.
_DESCRIPTIONS = ("bot.toml", "bot.toml.txt")
# The parser needs memory by the square of a dotted name's length: 75 MB at this size.
_MAX_DESCRIPTION_BYTES = 8 * 1024
_STRATEGY_FILE = re.compile(r"[^:\s]+\.json(\.gz)?")
_ARCHIVES = (".zip", ".tar", ".tar.gz", ".tgz", ".7z", ".rar")
_submitted = partial(read_entrant, own_folder=True, submitted=True)


def read_entries(folder: Path, out: Path) -> list[Entrant]:
    """One for each sub-folder but the event's own, and for each archive that is still packed."""
    try:
        paths = _listed(folder)
    except OSError as error:
        raise ArenaError(printable(f"Cannot read {folder}: {error.strerror}.")) from None
    entrants: dict[str, Entrant] = {}
    for path in filter(os.path.isdir, paths):
        if out.resolve().is_relative_to(path.resolve()):
            continue
        entrant = read_entry(path)
        name, copies = entrant.name, 1
        while name in entrants:
            copies += 1
            name = f"{entrant.name[: MAX_NAME_LENGTH - 10]} ({copies})"
        entrants[name] = entrant.changed(name=name)
    for path in filter(os.path.isfile, paths):
        if _is_archive(path):
            name = _name_for(path.stem.removesuffix(".tar"))
            problem = _still_packed(path)
            entrants.setdefault(name, _submitted(name, path, problem=problem))
    return list(entrants.values())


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
        fields = known_fields(read_toml(path), BOT_FIELDS, "here") | dict(overrides)
        if not fields.get("run"):
            raise ArenaError('it needs a line that says how to run the bot: run = "python3 bot.py"')
        if isinstance(run := fields["run"], str) and _STRATEGY_FILE.fullmatch(run.strip()):
            fields["run"] = f"file:{run.strip()}"
        return _submitted(name, path.parent, **fields)
    except ArenaError as error:
        raise ArenaError(f"{path.name}: {error.detail}") from None


def _name_for(folder_name: str) -> str:
    name = printable(unicodedata.normalize("NFC", folder_name).strip())
    return name[:MAX_NAME_LENGTH].strip() or "unnamed"


def _listed(folder: Path) -> list[Path]:
    """Without what file managers and archivers leave about."""
    litter = (".", "__MACOSX", "__pycache__")
    return sorted(path for path in folder.iterdir() if not path.name.startswith(litter))


def _find_description(folder: Path) -> Path:
    # Unpacking an archive often makes one folder too many.
    inner = (path for path in _listed(folder) if not path.is_symlink() and path.is_dir())
    found = _descriptions_in(folder)[:1] or [
        one for each in inner for one in _descriptions_in(each)[:1]
    ]
    if len(found) != 1:
        packed = next(filter(_is_archive, _listed(folder)), None)
        if packed and not found:
            raise ArenaError(_still_packed(packed))
        raise ArenaError('Its folder has no bot.toml, with a line like run = "python3 bot.py".')
    [path] = found
    # A link could make us read, and quote, a file that the entrant may not see.
    if path.is_symlink() or not path.is_file() or path.stat().st_size > _MAX_DESCRIPTION_BYTES:
        raise ArenaError(f"{path.name} must be an ordinary file of at most 8 KiB.")
    return path


def _descriptions_in(folder: Path) -> list[Path]:
    return [path for path in _listed(folder) if path.name.lower() in _DESCRIPTIONS]


def _is_archive(path: Path) -> bool:
    return path.name.lower().endswith(_ARCHIVES)


def _still_packed(archive: Path) -> str:
    return f"{echo(archive.name, 200)} has not been unpacked into a folder."
