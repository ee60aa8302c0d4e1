"""Letting an entrant join, and putting a hand-in into the folder of entries."""

import hmac
import os
import shutil
import tempfile
import time
from collections import deque
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from pathlib import Path

import anyio

from codebreaker_arena.config.descriptions import DESCRIPTION, described, read_description
from codebreaker_arena.desk.league import League
from codebreaker_arena.desk.links import Links
from codebreaker_arena.desk.refusal import RefusedError
from codebreaker_arena.desk.status import status_of
from codebreaker_arena.desk.tables import key_of
from codebreaker_arena.entries.archives import ARCHIVE_SUFFIX
from codebreaker_arena.entries.listing import OUR_DRAFTS, by_name, could_be, list_one, order_of
from codebreaker_arena.entries.unpacking import take_entry
from codebreaker_arena.errors import EntryError, TooLargeError
from codebreaker_arena.report.words import moment
from codebreaker_arena.sandbox.folders import is_hidden, sync

MAX_UPLOAD_MB = 32
_WRONG_WORDS_A_MINUTE, _WRONG_WORDS_FROM_ONE_ADDRESS = 30, 10
_MAX_NAME_BYTES = 200
_UNPACKED_AT_ONCE = 2


class Door:
    def __init__(self, league: League) -> None:
        self._league = league
        self._wrong_words: deque[tuple[float, str]] = deque()

    def join(self, address: str, word: str, name: str) -> str:
        """Add an entrant who knows the word for joining, and return the token of their link."""
        league, name = self._league, " ".join(name.split())
        with league.lock:
            self._check_word(address, word)
            links = Links(league.terms.folder)
            if league.is_closed or len(links.joiners()) >= league.terms.options.max_joiners:
                raise RefusedError("forbidden", "This league takes no more entrants.")
            if not _can_name_a_file(name):
                raise RefusedError("invalid_request", "Give a name of letters, digits and spaces.")
            league.look()
            if league.is_taken(name) or by_name(name).who in league.listed:
                advice = "If it is yours, ask the organiser for your link."
                raise RefusedError("invalid_request", f"That name is taken. {advice}")
            links.add_joiner(name)
            league.look()
            for token, known in league.names_by_token.items():
                if key_of(known) == key_of(name):
                    return token
        raise RefusedError("busy", "You have joined. Ask the organiser for your link.")

    def _check_word(self, address: str, word: str) -> None:
        """After too many wrong words even the right one is refused, or guessing could go on."""
        now, wrong = time.monotonic(), self._wrong_words
        while wrong and wrong[0][0] < now - 60:
            wrong.popleft()
        own = sum(source == address for _, source in wrong)
        if len(wrong) >= _WRONG_WORDS_A_MINUTE or own >= _WRONG_WORDS_FROM_ONE_ADDRESS:
            raise RefusedError("too_many", "Too many wrong words. Try again in a minute.", 60)
        right = self._league.terms.options.join_word
        # A phone may add a capital or a space.
        if not right or not hmac.compare_digest(
            *(by_name(one).who.encode() for one in (word, right))
        ):
            wrong.append((now, address))
            raise RefusedError("forbidden", "That is not the word for joining.")


def _can_name_a_file(name: str) -> bool:
    """Whether a file of this name would be read back as this entrant's, and as no one else's."""
    is_plain = name.isprintable() and name[:1].isalnum() and not set(name) & set("/\\")
    is_whole = len(name.encode()) <= _MAX_NAME_BYTES and by_name(name).name == name
    return is_plain and is_whole and list_one(Path(f"{name}.zip")).who == by_name(name).who


class Tray:
    """It takes uploads. `arrived` counts those that came in time and are still being checked."""

    def __init__(self, league: League) -> None:
        self._league = league
        self._uploading: set[str] = set()
        self._unpackers = anyio.CapacityLimiter(_UNPACKED_AT_ONCE)
        self.arrived = 0
        shutil.rmtree(league.terms.entries / OUR_DRAFTS, ignore_errors=True)

    def check_open(self, name: str) -> None:
        if self._league.is_closed:
            raise RefusedError("forbidden", "The term is over, so nothing more can be handed in.")
        if due := status_of(self._league, name).next_try:
            detail = f"You have used your tries for the day. The next is on {moment(due)}."
            raise RefusedError("too_many", detail, (due - datetime.now(UTC)).total_seconds())

    async def take(self, name: str, file_name: str, chunks: AsyncIterator[bytes]) -> None:
        """Store an upload under the entrant's name. Only the suffix of `file_name` is used."""
        target = self._place_for(name, file_name)
        if name in self._uploading:
            raise RefusedError("too_many", "Your last upload is still arriving.", 10)
        self._uploading.add(name)
        try:
            (drafts := target.with_name(OUR_DRAFTS)).mkdir(exist_ok=True)
            with tempfile.TemporaryDirectory(dir=drafts) as scratch:
                async with await anyio.open_file(draft := Path(scratch, target.name), "wb") as file:
                    async for chunk in chunks:
                        await file.write(chunk)
                self.arrived += 1
                try:
                    self.check_open(name)
                    await anyio.to_thread.run_sync(
                        self._put, draft, target, limiter=self._unpackers
                    )
                finally:
                    self.arrived -= 1
        finally:
            self._uploading.discard(name)

    def _place_for(self, name: str, file_name: str) -> Path:
        league, needs = self._league, self._league.terms.options.entry.needs
        if archive := ARCHIVE_SUFFIX.search(file_name):
            suffix = archive[0].lower()
        elif could_be(Path(file_name), needs):
            suffix = Path(needs[0]).suffix
        else:
            wanted = " and ".join(needs or [DESCRIPTION])
            raise RefusedError("invalid_request", f"Hand in a zip that holds {wanted}.")
        known, _ = league.known.get(key_of(name), (None, None))
        who, stem = (known.who, known.draws_as) if known else by_name(name)[:2]
        target = league.terms.entries / f"{stem}{suffix}"
        if target.parent != league.terms.entries or is_hidden(stem) or list_one(target).who != who:
            raise RefusedError("invalid_request", "No file can bear your name. Ask the organiser.")
        return target

    def _put(self, draft: Path, target: Path) -> None:
        """When this returns, the hand-in is on the disk, and is its entrant's newest."""
        league, entry = self._league, draft.with_name(".entry")
        try:
            take_entry(list_one(draft), entry, league.terms.options.entry.needs)
        except EntryError as error:
            kind = "too_large" if isinstance(error, TooLargeError) else "invalid_request"
            raise RefusedError(kind, error.detail) from None
        fields = league.terms.options.entry.fields | read_description(entry)
        if problem := described("Bot", entry, fields).problem:
            raise RefusedError("invalid_request", problem)
        shutil.rmtree(entry)
        # Date it after the last hand-in, which a zip from another time zone can put in the future.
        older = league.listed.get(list_one(target).who)
        newest = max(time.time_ns(), order_of(older.path)[1] + 1 if older else 0)
        os.utime(draft, ns=(newest, newest))
        sync(draft)
        with league.lock:
            listed = list_one(draft.replace(target))
            league.listed = league.listed | {listed.who: listed}
        sync(target.parent)
