"""One entry, as its bot.toml and the event's defaults describe it."""

import difflib
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from codebreaker_arena.bots.entrant import Entrant
from codebreaker_arena.bots.kinds import read_entrant
from codebreaker_arena.config.copies import Copies
from codebreaker_arena.config.saved_text import known_fields, plain_name, read_toml
from codebreaker_arena.config.terms import EntryDefaults
from codebreaker_arena.entries.archives import ARCHIVE_SUFFIX
from codebreaker_arena.errors import ArenaError, EntryError
from codebreaker_arena.forms import MAX_NAME_LENGTH
from codebreaker_arena.sandbox.folders import contents, is_hidden
from codebreaker_arena.text import printable
from codebreaker_engine.errors import echo

BOT_FIELDS = ("run", "build", "protocol", "symbols", "nickname")

# Notepad adds .txt, and Windows then hides it.
_DESCRIPTIONS = ("bot.toml", "bot.toml.txt")
# The parser needs memory by the square of a dotted name's length: 75 MB at this size.
_MAX_DESCRIPTION_BYTES = 8 * 1024
_STRATEGY_FILE = re.compile(r"[^:\s]+\.json(\.gz)?")
_WRITE_UPS = (".pdf", ".doc", ".docx", ".odt")
_NOTES = (".txt", ".md")


def read_entry(
    path: Path,
    name: str = "",
    copies: Copies | None = None,
    defaults: EntryDefaults | None = None,
    overrides: Mapping[str, Any] = {},
) -> Entrant:
    """An entry with anything wrong is unplayable. An archive is unpacked among the `copies`."""
    folder = path.resolve() if path.name in ("", "..") else path.absolute()
    name = name or name_for(folder)
    fields = defaults.model_dump(exclude={"common"}, exclude_none=True) if defaults else {}
    try:
        top = _innermost(folder) if folder.is_dir() else folder
        if copies and (archive := top if top.is_file() else _lone_archive(top)):
            folder = copies.of_archive(archive)
            top = _innermost(folder)
        if description := _find_description(top, is_needed="run" not in fields):
            return _described(description, name, fields, overrides)
        return _submitted(name, top, fields | dict(overrides))
    except ArenaError as error:
        return unplayable(name, folder, error.detail)
    except (PermissionError, FileNotFoundError, NotADirectoryError) as error:
        return unplayable(name, folder, f"It cannot be read: {error.strerror}.")


def unplayable(name: str, path: Path, problem: str) -> Entrant:
    return _submitted(name, path, {"problem": printable(problem)})


def name_for(path: Path) -> str:
    stem = path.name if path.is_dir() else ARCHIVE_SUFFIX.sub("", path.name)
    name = printable(unicodedata.normalize("NFC", stem).strip())
    return name[:MAX_NAME_LENGTH].strip() or "unnamed"


def _described(
    path: Path, name: str, defaults: dict[str, Any], overrides: Mapping[str, Any]
) -> Entrant:
    # A link could make us read, and quote, a file that the entrant may not see.
    if path.is_symlink() or not path.is_file() or path.stat().st_size > _MAX_DESCRIPTION_BYTES:
        raise EntryError(f"{path.name} must be an ordinary file of at most 8 KiB.")
    try:
        # A field such as `name` or `author` does no harm. A near miss of ours is a mistake.
        meant = {key: value for key, value in read_toml(path).items() if _is_meant_for_us(key)}
        fields = defaults | known_fields(meant, BOT_FIELDS, "here") | dict(overrides)
        if not fields.get("run"):
            raise EntryError('it needs a line that says how to run the bot: run = "python3 bot.py"')
        return _submitted(name, path.parent, fields)
    except ArenaError as error:
        raise EntryError(f"{path.name}: {error.detail}") from None


def _submitted(name: str, folder: Path, fields: dict[str, Any]) -> Entrant:
    if isinstance(run := fields.get("run"), str) and _STRATEGY_FILE.fullmatch(run.strip()):
        fields["run"] = f"file:{run.strip()}"
    return read_entrant(name, folder, own_folder=True, submitted=True, **fields)


def _is_meant_for_us(field: str) -> bool:
    return bool(difflib.get_close_matches(plain_name(field), BOT_FIELDS, cutoff=0.7))


def _listed(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not is_hidden(path.name))


def _lone_item(folder: Path, beside: tuple[str, ...] = _WRITE_UPS) -> Path | None:
    """The one thing that a folder holds beside any write-up, unless that thing is a link."""
    items = [path for path in _listed(folder) if path.suffix.lower() not in beside]
    return items[0] if len(items) == 1 and not items[0].is_symlink() else None


def _innermost(folder: Path) -> Path:
    """Packing and unpacking often add a folder or two around an entry."""
    for _ in range(5):
        if not ((inner := _lone_item(folder)) and inner.is_dir()):
            break
        folder = inner
    return folder


def _lone_archive(folder: Path) -> Path | None:
    item = None if _descriptions_in(folder) else _lone_item(folder, _WRITE_UPS + _NOTES)
    return item if item and item.is_file() and ARCHIVE_SUFFIX.search(item.name) else None


def _find_description(folder: Path, *, is_needed: bool) -> Path | None:
    if (found := _descriptions_in(folder)) or not is_needed:
        return found[0] if found else None
    inner = (path for path in _listed(folder) if not path.is_symlink() and path.is_dir())
    if len(found := [one for each in inner for one in _descriptions_in(each)]) == 1:
        return found[0]
    if anywhere := [path for path, _ in contents(folder) if path.name.lower() in _DESCRIPTIONS]:
        places = ", ".join(echo(str(path), 200) for path in anywhere[:3])
        raise EntryError(f"Its bot.toml must be at the top of its folder, unlike {places}.")
    if packed := next((path for path in _listed(folder) if ARCHIVE_SUFFIX.search(path.name)), None):
        raise EntryError(f"{echo(packed.name, 200)} has not been unpacked into its folder.")
    raise EntryError('Its folder has no bot.toml, with a line like run = "python3 bot.py".')


def _descriptions_in(folder: Path) -> list[Path]:
    return [path for path in _listed(folder) if path.name.lower() in _DESCRIPTIONS][:1]
