"""Who has handed in what, by the names in the folder of entries. No hand-in is opened here."""

# os.path is used where pathlib would raise on a loop of links or a name that is too long.
# ruff: noqa: PTH110, PTH112, PTH113

import contextlib
import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

import yaml

from codebreaker_arena.entries.archives import ARCHIVE_SUFFIX
from codebreaker_arena.errors import ArenaError, EntryError
from codebreaker_arena.forms import MAX_NAME_LENGTH
from codebreaker_arena.sandbox.folders import LITTER, contents, is_hidden
from codebreaker_arena.text import printable

# Moodle names a folder "Ann Lee_1234_assignsubmission_file_", or puts that before each file's name.
_MOODLE = re.compile(
    r"(?P<folder>(?P<name>.+?)(_(?P<number>\d+))?_assignsubmission_(?P<kind>[a-z]+)_?)(?P<file>.*)"
)
# In "leeann_LATE_1234_99001_bot-1.zip", 1234 is the student and 99001 the upload. Canvas adds the
# "-1" to a name that the student has used before. Marking can be anonymous: "anon_x7Kq2_99001_".
_CANVAS = re.compile(
    r"(?P<name>[^\WA-Z]*?)_?(LATE_)?(?<![^_])(?P<number>[1-9]\d*|anon_\w{5})_"
    r"((?P<upload>[1-9]\d{2,})_(?P<file>.+?)(-\d+)?(?P<suffix>\.\w+)?|(text|link)\.html)"
)
_ONE_DOWNLOAD_SECONDS = 300
_GRADESCOPE_EXPORT = re.compile(r"assignment_\d+_export")
_GRADESCOPE_FOLDER = re.compile(r"submission_(\d+)")
# The desk keeps uploads in this folder among the entries, until they are whole.
OUR_DRAFTS = ".arriving"
_GRADESCOPE_LIST = "submission_metadata.yml"


class Identity(NamedTuple):
    """`who` is a stable, private id, and `number` the course system's. `name` is for display."""

    who: str
    name: str
    number: str | None = None


class Listed(NamedTuple):
    """An entrant's newest hand-in. `draws_as` is the name that `arena run` draws its codes by.

    A course system may spread one hand-in over several files. `parts` maps the name that the
    entrant gave each file to its path, newest first. `path` is the first of them.
    """

    who: str
    name: str
    number: str | None
    path: Path
    draws_as: str
    parts: dict[str, Path]


class Listing(NamedTuple):
    """`left_out` has a line for each file or folder that is not entered, which says why."""

    entries: list[Listed]
    left_out: list[str]


def list_entries(
    folder: Path,
    needs: Sequence[str] = (),
    *,
    ours: Collection[Path] = (),
    follows_links: bool = False,
) -> Listing:
    """`ours` lists the event's own folders, which are left out if they lie among the entries."""
    ours, left_out = [own.resolve() for own in ours], []
    by_entrant: dict[str, list[Listed]] = defaultdict(list)
    for path, identity in _candidates(folder).items():
        if why := _why_no_entry(path, identity, needs, ours, follows_links):
            left_out.append(printable(f"{path.name} is not entered: {why}."))
        else:
            listed = list_one(path, identity)
            by_entrant[listed.who].append(listed)
    entries = [_newest(hand_ins) for hand_ins in by_entrant.values()]
    for newest in entries:
        others = (one for one in by_entrant[newest.who] if one.name != newest.name)
        why = f"{newest.path.name} is taken for a newer hand-in by the same entrant"
        left_out += [printable(f"{one.path.name} is not entered: {why}.") for one in others]
    return Listing(entries, left_out)


def list_one(path: Path, identity: Identity | None = None) -> Listed:
    """Describe one folder, archive or bare file as a hand-in, wherever it lies."""
    stem, file = path.name, path.name
    moodle, canvas = _MOODLE.fullmatch(path.name), _CANVAS.fullmatch(path.name)
    if not os.path.isdir(path):
        stem = ARCHIVE_SUFFIX.sub("", stem) if ARCHIVE_SUFFIX.search(stem) else path.stem
        if moodle:
            stem, file = moodle["folder"], moodle["file"]
        elif canvas and canvas["file"]:
            file = canvas["file"] + (canvas["suffix"] or "")
    parts = {file if file and not is_hidden(file) else path.name: path}
    return Listed(*(identity or identify(stem)), path, _tidy(stem), parts)


def identify(stem: str) -> Identity:
    """Work out the entrant from a folder's name, or from a file's name without its suffix."""
    for system, pattern in ("moodle", _MOODLE), ("canvas", _CANVAS):
        if found := pattern.fullmatch(stem):
            if not (number := found["number"]):
                return by_name(found["name"])
            return Identity(f"{system}:{number}", _tidy(found["name"]), number)
    return by_name(stem)


def by_name(name: str) -> Identity:
    plain = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
    return Identity(f"name:{printable(plain)}", _tidy(" ".join(name.split())))


def _tidy(name: str) -> str:
    name = printable(unicodedata.normalize("NFC", name).strip())
    return name[:MAX_NAME_LENGTH].strip() or "unnamed"


def _candidates(folder: Path) -> dict[Path, Identity | None]:
    """List the folder's contents, each with its entrant if Gradescope's list names one."""
    try:
        paths = sorted(folder.iterdir())
        submitters = _submitters(folder / _GRADESCOPE_LIST)
    except OSError as error:
        raise ArenaError(printable(f"Cannot read {error.filename}: {error.strerror}.")) from None
    found: dict[Path, Identity | None] = {}
    for path in paths:
        if _GRADESCOPE_EXPORT.fullmatch(path.name) and path.is_dir() and not path.is_symlink():
            found |= _candidates(path)
        elif path.name not in (_GRADESCOPE_LIST, OUR_DRAFTS):
            found[path] = submitters.get(path.name)
    return found


def _submitters(path: Path) -> dict[str, Identity]:
    if not os.path.isfile(path):
        return {}
    try:
        # The base loader reads every value as text, and ignores the file's tags for Ruby objects.
        records = yaml.load(path.read_bytes(), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        teams = {folder: record[":submitters"] for folder, record in records.items()}
        return {folder: _team(people) for folder, people in teams.items() if people}
    except (yaml.YAMLError, AttributeError, LookupError, TypeError) as error:
        raise ArenaError(printable(f"{path} is not Gradescope's whole list: {error}")) from None


def _team(people: list[dict[str, str]]) -> Identity:
    ids = sorted(one.get(":sid") or one.get(":email", "").lower() or one[":name"] for one in people)
    names, numbers = ([one[key] for one in people if one.get(key)] for key in (":name", ":sid"))
    return Identity(
        f"gradescope:{' '.join(ids)}", _tidy(" & ".join(names)), " ".join(numbers) or None
    )


def _why_no_entry(
    path: Path, identity: Identity | None, needs: Sequence[str], ours: list[Path], follows: bool
) -> str | None:
    moodle, canvas = _MOODLE.fullmatch(path.name), _CANVAS.fullmatch(path.name)
    if not follows and path.is_symlink():
        return "it is a link, which could lead to a rival's work"
    if not os.path.exists(path):
        return "it is a link that leads nowhere"
    if is_hidden(path.name):
        return "its name marks it as hidden, or as no one's work"
    if any(own.is_relative_to(path.resolve()) for own in ours):
        return "it holds the event's own files"
    if (moodle and moodle["kind"] != "file") or (canvas and not canvas["file"]):
        return f"it is a text that was typed into {'Moodle' if moodle else 'Canvas'}"
    is_unlisted = _GRADESCOPE_FOLDER.fullmatch(path.name) and not identity
    if is_unlisted and path.with_name(_GRADESCOPE_LIST).exists():
        return f"{_GRADESCOPE_LIST} does not say whose it is"
    is_file = moodle or canvas or ARCHIVE_SUFFIX.search(path.name) or could_be(path, needs)
    if path.is_dir() or (is_file and path.is_file()):
        return None
    return "an entry is a folder, an archive, or a file of the one kind that `needs` names"


def could_be(file: Path, needs: Sequence[str]) -> bool:
    """Whether a bare file is of the kind of the one file that is needed."""
    is_one = len(needs) == 1 and "/" not in needs[0]
    return is_one and file.suffix.lower() == Path(needs[0]).suffix.lower()


def _newest(hand_ins: list[Listed]) -> Listed:
    """Return the newest hand-in, with any older files that belong to the same upload."""
    if len(hand_ins) == 1:
        return hand_ins[0]
    newest, *older = sorted(hand_ins, key=lambda one: order_of(one.path), reverse=True)
    parts = dict(newest.parts)
    for one in older:
        if not _are_parts(one.path, newest.path) or any(map(ARCHIVE_SUFFIX.search, parts)):
            break
        parts |= {name: path for name, path in one.parts.items() if name not in parts}
    return newest._replace(parts=parts)


def _are_parts(older: Path, newest: Path) -> bool:
    if not (older.is_file() and newest.is_file()):
        return False
    if _CANVAS.fullmatch(newest.name):  # Canvas dates each file by its download.
        return newest.stat().st_mtime - older.stat().st_mtime < _ONE_DOWNLOAD_SECONDS
    moodle = _MOODLE.fullmatch(newest.name)
    # A file with only Moodle's prefix for a name, as the desk writes them, is a whole hand-in.
    return bool(moodle and not is_hidden(moodle["file"]))


def order_of(path: Path) -> tuple[int, int, Path]:
    """Give a key that sorts hand-ins by the course system's upload number, and then by time."""
    canvas, gradescope = _CANVAS.fullmatch(path.name), _GRADESCOPE_FOLDER.fullmatch(path.name)
    upload = canvas["upload"] if canvas else gradescope[1] if gradescope else 0
    times = [0]
    with contextlib.suppress(OSError, EntryError):
        times.append(path.stat().st_mtime_ns)
        times.extend(at.st_mtime_ns for file, at in contents(path) if not LITTER.search(str(file)))
    return int(upload), max(times), path


def last_change(path: Path) -> float:
    """Return the latest ctime of a file or in a folder. Unlike mtime, it cannot be backdated."""
    times = [0.0]
    with contextlib.suppress(OSError):
        times.append(path.stat().st_ctime)
    for folder, inner, files in os.walk(path):
        inner[:] = [name for name in inner if name != OUR_DRAFTS and not LITTER.search(name)]
        with contextlib.suppress(OSError):
            times.extend(os.lstat(f"{folder}/{name}").st_ctime for name in (*inner, *files))
    return max(times)
