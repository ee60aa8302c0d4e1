"""What the desk knows of its league. All of it is read from the files, whenever they change."""

import functools
import logging
import threading
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

from codebreaker_arena.config.files import read_event_file
from codebreaker_arena.config.options import make_event
from codebreaker_arena.desk.kit import make_kit
from codebreaker_arena.desk.links import Links
from codebreaker_arena.desk.tables import Table, key_of, read_table
from codebreaker_arena.entries.listing import Listed, last_change, list_entries
from codebreaker_arena.errors import ArenaError
from codebreaker_arena.report.outcome import feedback_folders
from codebreaker_arena.run.upgrade import is_outdated
from codebreaker_arena.store.folder import EventFolder
from codebreaker_arena.store.record import HandIn, Record
from codebreaker_engine import CodeBreakerError

log = logging.getLogger("codebreaker")


class Terms:
    """The contents of the event's file and its roster. Making one raises if either is wrong."""

    def __init__(self, file: Path) -> None:
        self.bots, options = read_event_file(file)
        if not (options.out and options.entries):
            raise ArenaError(f'{file} needs two folders, like out = "results" and entries = "in".')
        if not options.sandbox:
            raise ArenaError(
                f"The desk runs strangers' programs, so {file} cannot set sandbox off."
            )
        self.event = make_event(options.changed(is_league=True), key="")
        self.options, self.entries = self.event.options, options.entries
        self.folder = EventFolder(options.out)
        self.roster: Table = read_table(options.roster) if options.roster else {}
        if options.roster and not self.roster:
            raise ArenaError(f"{options.roster} has no names.")

    @functools.cached_property
    def kit(self) -> bytes:
        return make_kit(self.event, [self.folder.path, *self.event.secrets])


class League:
    """`look` replaces each attribute whole, so any thread may read them."""

    def __init__(self, file: Path) -> None:
        self.file, self.terms = file, Terms(file)
        self.lock = threading.RLock()
        self.record: Record | None = None
        self.names_by_token: dict[str, str] = {}
        # This maps each entrant's `who` to its newest hand-in in the folder of entries.
        self.listed: dict[str, Listed] = {}
        # This maps `key_of(name)` to the newest recorded hand-in and the folder of its feedback.
        self.known: dict[str, tuple[HandIn, Path]] = {}
        self._seen: dict[object, object] = {}
        self._mistakes: dict[object, str] = {}
        for folder in (self.terms.entries, self.terms.folder.path):
            folder.mkdir(parents=True, exist_ok=True)

    @property
    def is_closed(self) -> bool:
        options, record = self.terms.options, self.record
        is_past = options.deadline and options.deadline <= datetime.now(UTC)
        return bool(is_past or (record and record.changed(options=options).final))

    def look(self) -> object:
        """Reread the files that have changed. The result changes whenever an update is needed."""
        with self.lock:
            options = self.terms.options
            sources = [self.file, options.roster, options.entry.common]
            lists = [own.codes for own in options.rounds]
            terms = self._reread(self._read_terms, [*sources, *lists])
            entries = self._reread(self._read_entries, [self.terms.entries], self.terms)
            self._reread(self._read_record, [self.terms.folder.record])
            links = Links(self.terms.folder)
            self._reread(self._read_links, [links.path, links.joined], self.terms, *self._names())
            return terms, entries, self.is_closed

    def is_taken(self, name: str) -> bool:
        names = [
            *self._names(),
            *self.names_by_token.values(),
            *(one.name for one in self.terms.bots),
        ]
        return key_of(name) in {*map(key_of, names), *self.known}

    def _reread(self, read: Callable[[], None], paths: list[Path | None], *more: object) -> object:
        """Call `read` if its inputs changed, and return their state at its last success.

        If it fails, the error is logged once, and what was read before stays in use.
        """
        changes = [*(last_change(path) for path in paths if path), *more]
        try:
            if self._seen.get(read) != changes:
                read()
                self._seen[read] = changes
                self._mistakes.pop(read, None)
        except (CodeBreakerError, OSError) as error:
            if self._mistakes.get(read) != str(error):
                log.error("%s", error)
            self._mistakes[read] = str(error)
        return self._seen.get(read)

    def _read_terms(self) -> None:
        self.terms = Terms(self.file)

    def _read_entries(self) -> None:
        entry = self.terms.options.entry
        ours = [self.terms.folder.path, *filter(None, [entry.common])]
        listing = list_entries(self.terms.entries, entry.needs, ours=ours)
        self.listed = {one.who: one for one in listing.entries}

    def _read_record(self) -> None:
        folder = self.terms.folder
        if folder.has_begun and not is_outdated(folder):
            record, _ = folder.read()
            feedback = feedback_folders(record, folder)
            known = {
                key_of(one.name): (one, feedback[one.name])
                for one in record.hand_ins
                if one.is_entry
            }
            self.record, self.known = record, known

    def _read_links(self) -> None:
        terms, links = self.terms, Links(self.terms.folder)
        in_folder = () if terms.options.roster or terms.options.join_word else self._names()
        self.names_by_token = links.give_out(terms.roster, [*in_folder, *links.joiners()])

    def _names(self) -> list[str]:
        """Return the names that `update` has given to the entrants in the folder of entries."""
        return [one.name for one, _ in self.known.values() if one.who in self.listed]
