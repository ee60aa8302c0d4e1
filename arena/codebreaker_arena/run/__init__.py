"""The commands that hold an event. They differ only in where its options come from."""

import contextlib
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from codebreaker_arena.bots.entrant import Entrant
from codebreaker_arena.config.options import Options
from codebreaker_arena.errors import ArenaError, ProviderError
from codebreaker_arena.play.plan import Plan, organisers_bot
from codebreaker_arena.report import Outcome
from codebreaker_arena.run.build import Build
from codebreaker_arena.run.upgrade import is_outdated, upgrade
from codebreaker_arena.sandbox.folders import scratch_folder
from codebreaker_arena.store.folder import EventFolder
from codebreaker_arena.store.record import by_entrant
from codebreaker_arena.store.snapshots import Snapshots
from codebreaker_arena.text import printable
from codebreaker_engine.errors import echo
from codebreaker_engine.tasks import ClusterError


def run_event(
    folder: EventFolder,
    bots: Sequence[Entrant],
    options: Options,
    *,
    resume: bool = False,
    again: Collection[str] = (),
) -> Outcome:
    """Do `arena run`. With `resume`, the options and bots are laid over the stored ones."""
    if resume and not folder.has_begun:
        raise ArenaError(f"{folder} holds no event to resume. To begin one, leave out --resume.")
    again = [unicodedata.normalize("NFC", name.strip()) for name in again]
    with _working_in(folder, "carry on with --resume"):
        if folder.has_begun and not resume:
            state = (
                "already holds results" if folder.results.exists() else "holds an unfinished event"
            )
            raise ArenaError(
                f"{folder} {state}. Add --resume to carry on, or choose another --out."
            )
        if resume:
            upgrade(folder, folder)
            bots, options = _carried_on(folder, bots, options, again)
        build = Build(folder, bots, options, again)
        return build.publish(build.play())


def update_league(
    folder: EventFolder, bots: Sequence[Entrant], options: Options, *, final: bool = False
) -> Outcome | None:
    """Do `arena update`, and return None if the pages were already up to date."""
    with _working_in(folder, "update again"):
        upgrade(folder, folder)
        build = Build(folder, bots, options.changed(is_league=True), ends_term=final)
        plan = build.play()
        return None if build.is_published(plan) else build.publish(plan)


def preview_update(
    folder: EventFolder, bots: Sequence[Entrant], options: Options, *, final: bool = False
) -> Plan:
    """Do `arena update --dry-run`. Snapshots and upgrades go to a scratch folder."""
    with scratch_folder() as scratch, _explaining(""):
        stand_in = EventFolder(folder.path)
        stand_in.snapshots = Snapshots(scratch)
        if is_outdated(folder):
            upgrade(folder, stand_in := EventFolder(scratch))
        return Build(stand_in, bots, options.changed(is_league=True), ends_term=final).plan()


def _carried_on(
    folder: EventFolder, bots: Sequence[Entrant], options: Options, again: Collection[str]
) -> tuple[list[Entrant], Options]:
    record, _ = folder.read()
    if options.entries and not options.entries.is_dir():
        raise ArenaError(printable(f"There is no folder {options.entries} for the entries."))
    histories, given = by_entrant(record.hand_ins), {bot.name for bot in bots}
    stored = [organisers_bot(histories[who][-1], folder) for who in record.bots]
    stored = [bot for bot in stored if bot.name not in given]
    for bot in stored:
        if bot.submitted and bot.name in again:
            # Its bot.toml may have changed, and only the event's file knows what overrides that.
            raise ArenaError(
                f"To play {echo(bot.name)} again, give the event's file that entered it."
            )
    return [*stored, *bots], options.over(record.options)


@contextlib.contextmanager
def _working_in(folder: EventFolder, way_on: str) -> Iterator[None]:
    with _explaining(f" Put that right, and {way_on}.", folder.record), folder.locked():
        yield


@contextlib.contextmanager
def _explaining(advice: str, if_there_is: Path | None = None) -> Iterator[None]:
    """Turn a failure of the machine, a cluster or a provider into a message for the organiser."""
    try:
        yield
    except OSError as error:
        cause = (f"{error.filename}: " if error.filename else "") + f"{error.strerror or error}."
    except (ClusterError, ProviderError) as error:
        cause = error.detail
    else:
        return
    raise ArenaError(printable(cause + advice * bool(if_there_is and if_there_is.is_file())))
