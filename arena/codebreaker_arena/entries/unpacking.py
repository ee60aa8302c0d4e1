"""Finding the entry within a hand-in, however it was packed, and making a copy of it."""

import stat
import tempfile
from collections.abc import Collection, Sequence
from pathlib import Path

from codebreaker_arena.entries.archives import ARCHIVE_SUFFIX, unpack_archive
from codebreaker_arena.entries.listing import Listed, could_be
from codebreaker_arena.errors import EntryError, TooLargeError
from codebreaker_arena.sandbox.folders import (
    LITTER,
    Tally,
    check_folder,
    is_hidden,
    read_item,
    reading,
    write_folder,
)
from codebreaker_engine.errors import echo

_WRITE_UPS = (".pdf", ".doc", ".docx", ".odt")
_NOTES = (".txt", ".md")
_DEEPEST_ARCHIVE = 3


def take_entry(
    listed: Listed, target: Path, needs: Sequence[str] = (), hidden: Collection[Path] = ()
) -> None:
    """Copy the entry to `target` in one step, leaving out the event's own `hidden` files.

    An `EntryError` is the entrant's fault, and an `OSError` is the machine's.
    """
    with tempfile.TemporaryDirectory(prefix=".taking-", dir=target.parent) as scratch:
        hand_in = _HandIn(Path(scratch), hidden)
        top = hand_in.opened(listed)
        files = [path for path, size in hand_in.visible(top).items() if size]
        if not files:
            raise EntryError("It is empty.")
        wanted = [Path(need) for need in needs or ["bot.toml"]]
        folder, bare = hand_in.search(top, wanted), None
        if not folder and (bare := _bare_file(listed, files, needs)):
            folder = top
        if not folder and needs:
            names = " and ".join(echo(need, 200) for need in needs)
            raise hand_in.damage or EntryError(f"No folder in it has {names}.")
        hand_in.copy(folder or hand_in.innermost(top), wanted, bare).rename(target)


def _bare_file(listed: Listed, files: list[Path], needs: Sequence[str]) -> Path | None:
    """Find a needed file that was handed in alone, perhaps in a course system's folder."""
    if listed.path.is_file():
        return next((Path(name) for name in listed.parts if could_be(Path(name), needs)), None)
    found = [path for path in files if could_be(path, needs)]
    return found[0] if listed.number and len(found) == 1 and not found[0].parent.name else None


class _HandIn:
    """A hand-in being searched. `damage` is the first error from unpacking an archive within it."""

    def __init__(self, scratch: Path, hidden: Collection[Path]) -> None:
        self._scratch, self._hidden, self._tally = scratch, hidden, Tally()
        self._unpacked: dict[Path, Path] = {}
        self.damage: EntryError | None = None

    def opened(self, listed: Listed) -> Path:
        """Return a folder that holds everything that was handed in."""
        if listed.path.is_dir():
            return listed.path
        if len(listed.parts) == 1 and _is_archive(*listed.parts):
            return self._unpack(listed.path)
        with reading(listed.path.parent):
            found = [(Path(name), at.resolve(), at.stat()) for name, at in listed.parts.items()]
        for name, _, status in found:
            self._tally.add(name, status.st_size)
        items = (
            read_item(Path(), file, status)._replace(path=name) for name, file, status in found
        )
        write_folder(items, self._scratch / "parts")
        return self._scratch / "parts"

    def visible(self, folder: Path) -> dict[Path, int | None]:
        """Each path that is not hidden, with its size if it is a plain file."""
        return {
            path: status.st_size if stat.S_ISREG(status.st_mode) else None
            for path, status in check_folder(folder, self._hidden)
            if not any(map(is_hidden, path.parts))
        }

    def search(self, top: Path, wanted: list[Path]) -> Path | None:
        """Find the shallowest folder with all `wanted` files. If none has, open archives."""
        level = {Path(): top}
        for depth in range(_DEEPEST_ARCHIVE + 1):
            places: dict[Path, Path] = {}
            archives: dict[Path, Path] = {}
            for shown, root in level.items():
                sizes = self.visible(root)
                held = set(map(_folded, sizes))
                for folder in {Path(), *(path.parent for path in sizes)}:
                    if all(_folded(folder / need) in held for need in wanted):
                        places[shown / folder] = root / folder
                archives |= {shown / at: root / at for at in sizes if sizes[at] and _is_archive(at)}
            if places:
                return places[_shallowest(places, wanted[0])]
            level = {}
            for shown, archive in archives.items() if depth < _DEEPEST_ARCHIVE else ():
                try:
                    level[shown] = self._unpack(archive)
                except EntryError as error:
                    self.damage = self.damage or error
                    if isinstance(error, TooLargeError):
                        return None
        return None

    def innermost(self, folder: Path) -> Path:
        """Descend through the folders and archives that merely wrap the rest of the hand-in."""
        for _ in range(10):
            sizes = {at: size for at, size in self.visible(folder).items() if len(at.parts) == 1}
            work = [folder / path for path in sizes if path.suffix.lower() not in _WRITE_UPS]
            code = [path for path in work if path.suffix.lower() not in _NOTES]
            if len(work) == 1 and work[0].is_dir() and not work[0].is_symlink():
                folder = work[0]
            elif len(code) == 1 and sizes[Path(code[0].name)] is not None and _is_archive(code[0]):
                folder = self._unpack(code[0])
            else:
                break
        return folder

    def copy(self, folder: Path, wanted: list[Path], bare: Path | None) -> Path:
        """Copy the folder without litter, and give the `wanted` files their exact names."""
        items = dict(check_folder(folder, self._hidden))
        names = {_folded(at): at.name for need in wanted for at in (need, *need.parents[:-1])}
        copies, taken = {Path(): Path()}, set(items)
        for path in (path for path in items if not LITTER.search(path.as_posix())):
            name = wanted[0].name if path == bare else names.get(_folded(path), path.name)
            name = path.name if path.with_name(name) in taken else name
            taken.add(path.with_name(name))
            copies[path] = copies[path.parent] / name
        del copies[Path()]
        files = (read_item(folder, at, items[at])._replace(path=copies[at]) for at in copies)
        write_folder(files, self._scratch / "entry")
        return self._scratch / "entry"

    def _unpack(self, archive: Path) -> Path:
        """All the archives of a hand-in share the limits of one folder."""
        if archive not in self._unpacked:
            into = self._scratch / str(len(self._unpacked))
            unpack_archive(archive, into, self._tally)
            self._unpacked[archive] = into
        return self._unpacked[archive]


def _is_archive(path: Path | str) -> bool:
    return bool(ARCHIVE_SUFFIX.search(str(path)))


def _folded(path: Path) -> str:
    """Letter case is ignored, and so is the .txt that Notepad adds and Windows then hides."""
    return path.as_posix().casefold().removesuffix(".txt")


def _shallowest(places: Collection[Path], need: Path) -> Path:
    best, *others = sorted(places, key=lambda place: (len(place.parts), place))
    if others and len(others[0].parts) == len(best.parts):
        both = " and ".join(echo(str(place / need), 200) for place in (best, others[0]))
        raise EntryError(f"It has both {both}. Hand in only the one that should play.")
    return best
