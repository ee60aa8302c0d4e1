"""Turning the folder of an earlier release into today's. Nothing else knows that there were any.

The old files are moved under earlier/, and the new ones are made from them there. event.json is
replaced last, so an upgrade that is killed is simply done again.
"""

import contextlib
import json
import shutil
import sys
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any

from codebreaker_arena.bots.kinds import read_entrant
from codebreaker_arena.config.descriptions import BOT_FIELDS, described
from codebreaker_arena.config.key import new_key, read_key
from codebreaker_arena.config.options import Options, make_event
from codebreaker_arena.entries.listing import identify, list_entries
from codebreaker_arena.errors import ArenaError
from codebreaker_arena.limits import Limits, SandboxTerms
from codebreaker_arena.play.plan import Bout, Planner
from codebreaker_arena.play.recount import CUT, forfeit, summary_of
from codebreaker_arena.run.intake import bot_as_handed_in
from codebreaker_arena.sandbox.folders import read_folder, write_folder
from codebreaker_arena.store.bouts import ANSWERS, BUILD_LOG, LOG, MARKS, Bouts, Summary
from codebreaker_arena.store.folder import EventFolder
from codebreaker_arena.store.record import HandIn, Record, digest_of
from codebreaker_arena.store.snapshots import digest_of_work, digests
from codebreaker_arena.text import file_stem
from codebreaker_engine import CodeBreakerError

_Fields = dict[str, Any]
_KEPT_IN = "earlier/before-upgrade"
_REGISTERED = (
    *("problems", "sha256", "files", "defaults", "go", "tries", "played_at", "by_update", "source"),
    *("published", "exposure", "own_key", "alias", "refused", "withdrawn"),
)
_NEW_RULE = (
    "This event began before release 3, whose rule for points could name the wrong winner. It is "
    f"now ranked by today's rule, and its old results are in {_KEPT_IN}."
)
_AT_RANDOM = "It plays at random, so its score on all codes is not exact. Rank it with --again."


def is_outdated(folder: EventFolder) -> bool:
    with contextlib.suppress(FileNotFoundError, ValueError, LookupError, TypeError):
        return bool(json.loads(folder.record.read_bytes())["version"] == 1)
    return False


def upgrade(folder: EventFolder, into: EventFolder) -> None:
    """Upgrade `folder` into `into`. If those differ, as in a dry run, `folder` is not changed."""
    if not is_outdated(folder):
        return
    kept = folder.path / _KEPT_IN
    if into is folder:
        kept.mkdir(0o700, parents=True, exist_ok=True)
        for path in folder.path.iterdir():
            if path.name in ("answers", "logs", "marks", "rounds", ".copies", "reviews.json"):
                path.rename(kept / path.name)
            elif path.suffix in (".json", ".csv", ".html"):
                shutil.copy2(path, kept)
    try:
        _Upgrade(folder, into, kept if kept.exists() else folder.path).write()
    except (CodeBreakerError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise ArenaError(f"The event in {folder} cannot be opened: {error}") from None


class _Upgrade:
    """`old` is the folder that now holds the earlier release's logs and copies."""

    def __init__(self, folder: EventFolder, into: EventFolder, old: Path) -> None:
        self._folder, self._into, self._old = folder, into, old
        self._stored = stored = json.loads(folder.record.read_bytes())
        self._is_league = any(bot.get("by_update") for bot in stored["bots"])
        self._options = Options.read(self._read_options(), folder.path.resolve())
        self._bouts, self._listed = Bouts(into.bouts), {}
        with contextlib.suppress(ArenaError):
            entries = list_entries(self._options.entries).entries if self._options.entries else ()
            self._listed = {one.draws_as: one for one in entries}

    def write(self) -> None:
        folder, into, bots = self._folder, self._into, self._stored["bots"]
        is_drawn = any(own.games and not own.listed for own in self._options.rounds)
        key = read_key(folder.key.read_text()) if is_drawn or folder.key.exists() else new_key()
        event = make_event(self._options, key)
        hand_ins = self._told_apart(self._hand_in(*each) for each in enumerate(bots, 1))
        gone = {bot["name"] for bot in bots if bot.get("withdrawn")}
        common = self._options.entry.common
        record = Record(
            version=2,
            options=event.options,
            bots=[one.who for one in hand_ins if not (one.is_entry or one.name in gone)],
            hand_ins=hand_ins,
            common=into.snapshots.of_folder(common, ()).name
            if common and common.is_dir()
            else None,
        )
        # A league's old logs are left behind, since its entries replay on shared, secret codes.
        if not self._is_league:
            planner = Planner(event, record, into, self._bouts)
            for number, (bot, hand_in) in enumerate(zip(bots, hand_ins, strict=True), 1):
                for index, bout in enumerate(planner.bouts_of(hand_in, planner.term)):
                    self._carry_over(bot, file_stem(number, bot["name"]), index, bout)
        if self._stored.get("old_points", True):
            into.write(into.note, [_NEW_RULE])
            print(_NEW_RULE, file=sys.stderr)
        into.save(record, key)

    def _told_apart(self, hand_ins: Iterable[HandIn]) -> list[HandIn]:
        """Deal with old entries that now count as one entrant's, such as two uploads to Canvas.

        A league joins them and adds up their tries. Any other event keeps both in its results.
        """
        found: list[HandIn] = []
        for one in hand_ins:
            first = next((other for other in reversed(found) if other.who == one.who), None)
            if first and self._is_league:
                tries = (first.tries or 0) + (one.tries or 0)
                newer = one if one.draws_as in self._listed else first
                one = newer.changed(name=first.name, alias=first.alias, tries=tries)
            found.append(
                one.changed(who=f"old:{one.name}") if first and not self._is_league else one
            )
        return found

    def _read_options(self) -> _Fields:
        stored, rounds = self._stored, []
        for table in stored.get("rounds", [stored]):
            names = ("name", "games", "same_codes", "secret", "game_points")
            own = {name: table.get(name) for name in names if table.get(name) is not None}
            own = {"name": None} | own | table["setup"] | table["limits"]
            if own["move_time"] == Limits().move_time and not table.get("sets_move_time"):
                del own["move_time"]
            rounds.append(
                own | {"listed": [row.split() for row in table.get("codes") or ()] or None}
            )
        names = ("title", "anonymous", "entry", "entries", "secrets")
        fields = {name: stored[name] for name in names if stored.get(name) is not None}
        if sandbox := stored.get("sandbox"):
            fields |= {"memory_mb": sandbox["memory_mb"], "sandbox_reads": sandbox["reads"]}
        return fields | {"rounds": rounds, "is_league": self._is_league}

    def _hand_in(self, number: int, stored: _Fields) -> HandIn:
        fields = {name: value for name, value in stored.items() if name not in _REGISTERED}
        fields["folder"] = self._folder.locate(stored["folder"])
        bot = read_entrant(**fields)
        entries, files = self._options.entries, stored.get("files") or {}
        began = datetime.fromtimestamp(self._folder.record.stat().st_mtime, UTC)
        is_among_entries = entries and bot.folder.is_relative_to(entries.resolve())
        if bot.submitted and (stored.get("source") or is_among_entries):
            source = stored.get("source") or bot.name
            who, name, course_number = (self._listed.get(source) or identify(source))[:3]
            # A name taken from a Canvas file would put a student's number on the public page.
            is_renamed = self._is_league and course_number and course_number in bot.name
            seen = HandIn(
                who=who,
                name=name if is_renamed else bot.name,
                number=course_number,
                draws_as=source,
                is_entry=True,
                at=began,
                upload="",
                fields=self._own_fields(stored),
            ).changed(**self._snapshot(stored["folder"], files))
        else:
            # No earlier release had a digest of a command's script.
            is_known = stored.get("sha256") not in (None, "unplayable")
            digest = stored["sha256"] if is_known else bot.fingerprint()
            seen = bot_as_handed_in(bot, self._into, files, digest)
        return seen.changed(
            alias=stored.get("alias", number),
            at=datetime.fromisoformat(stored["played_at"]) if stored.get("played_at") else began,
            key=None if self._is_league else stored.get("own_key"),
            tries=stored.get("tries", stored.get("go", 1)),
        )

    def _own_fields(self, stored: _Fields) -> _Fields:
        """Return the fields that the entry set itself, without the event's defaults."""
        bot = described("Bot", Path(), self._options.entry.fields).model_dump()
        names = {name: "spec" if name == "run" else name for name in (*BOT_FIELDS, "problem")}
        own = {name: stored[as_] for name, as_ in names.items() if stored.get(as_)}
        return {name: v for name, v in own.items() if name == "problem" or v != bot[names[name]]}

    def _snapshot(self, relative: str, files: dict[str, str]) -> _Fields:
        """Snapshot an old entry, unless it was never copied and has since been edited."""
        is_copy = relative.startswith(".copies/")
        source = self._old / relative if is_copy else self._folder.locate(relative)
        found = {"files": digest_of(files), "work": digest_of_work(files)}
        if source.is_dir() and (is_copy or digests(source).items() >= files.items()):
            own = (item for item in read_folder(source) if item.path.as_posix() in files)
            # In a copy, the harness has replaced any of the entry's files that has the same name.
            common = digests(self._options.entry.common) if self._options.entry.common else {}
            replaced = {name: files[name] for name in files.keys() & common.keys() if is_copy}
            found["files"] = self._into.snapshots.take(partial(write_folder, own), replaced)[0].name
        return found

    def _carry_over(self, bot: _Fields, stem: str, index: int, bout: Bout) -> None:
        name, bouts = bout.round.name, self._bouts
        here = self._old / "rounds" / file_stem(index + 1, name, "round") if name else self._old
        # If the latest try had not begun this round, the logs there are those of the try before it.
        plays, earlier = bot.get("go", 1), here / "earlier" if name else self._folder.earlier
        if plays > 1 and not (earlier / f"{stem}.{plays - 1}").exists():
            return
        target = bouts.clear(bout.name, "")
        for file, path in (
            (ANSWERS, here / f"answers/{stem}.jsonl"),
            (LOG, here / f"logs/{stem}.log"),
            (MARKS, here / f"marks/{stem}.json"),
            (BUILD_LOG, self._old / f"logs/{stem}.build.log"),
        ):
            if path.exists():
                shutil.copyfile(path, target / file)
        sandbox = SandboxTerms() if "sandbox" in self._stored else None
        problem = bot.get("problems", [None] * (index + 1))[index]
        if problem or bot.get("sha256") == "unplayable":
            card = forfeit(bout, problem or "It was broken when the event began.")
            bouts.finish(bout.name, summary_of(card, sandbox))
        elif result := self._result_of(bot, index):
            marks = json.loads(bouts.read_text(bout.name, MARKS) or "{}")
            has_guessed = any("guess" in json.loads(line) for line in bouts.logged(bout.name))
            caveats = [CUT] * bool(marks.get("was_cut") and bout.entrant.lasting_state(sandbox))
            caveats += [_AT_RANDOM] * bool(marks.get("plays_at_random"))
            failure = None if has_guessed else "See its faults."
            figures = result["histogram"], result["faults"], failure
            bouts.finish(bout.name, Summary(*figures, caveats=caveats, sandboxed=bool(sandbox)))

    def _result_of(self, bot: _Fields, index: int) -> _Fields | None:
        """Find the bot's line in the last results written, if they include its latest try."""
        path = self._folder.results
        if not path.exists():
            if not bot.get("published"):
                return None
            path = self._folder.edition(len(self._folder.editions))
        results = json.loads(path.read_bytes())
        lines = results.get("rounds", [results])[index]["bots"]
        return next((line for line in lines if line["name"] == bot["name"]), None)
