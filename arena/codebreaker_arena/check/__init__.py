"""`arena check`: one bot, built and asked as in an event, to tell its author what is wrong."""

import contextlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from codebreaker_arena.bots.entrant import Entrant
from codebreaker_arena.bots.kinds import read_entrant
from codebreaker_arena.check.trial import try_round
from codebreaker_arena.check.verdict import describe_trial
from codebreaker_arena.config.descriptions import DESCRIPTION, described, read_description
from codebreaker_arena.config.files import EventFile
from codebreaker_arena.config.options import Event, Options, RoundOptions, make_event
from codebreaker_arena.config.terms import EntryDefaults
from codebreaker_arena.entries.archives import ARCHIVE_SUFFIX
from codebreaker_arena.entries.listing import could_be, list_one
from codebreaker_arena.entries.unpacking import take_entry
from codebreaker_arena.errors import EntryError
from codebreaker_arena.play.preparing import (
    Entry,
    hidden_on,
    inspect,
    load_solver,
    maker_or_problem,
)
from codebreaker_arena.report.words import describe_setup
from codebreaker_arena.sandbox.folders import scratch_folder
from codebreaker_arena.text import printable
from codebreaker_engine.tasks import Machine

# Every check draws the same codes, so that a fault can be reproduced. No real event uses this key.
_PRACTICE_KEY = "0" * 32
_PRACTICE_GAMES = 100
_BUILD_LINES_SHOWN = 30
_OR_A_FOLDER = " To check an entry, name its folder or its archive; a model, its name and --event."

Say = Callable[[str], None]


class Problem(NamedTuple):
    """`reason` is a code for programs, and `detail` is the verdict in words."""

    round: str | None
    reason: str
    detail: str


def check_bot(
    spec: str, symbols: str | None, file: EventFile, say: Say, mention: Say
) -> list[Problem]:
    """Return the first problem, if any. `say` gets the verdicts, and `mention` the progress."""
    options, models = file.options, {one.name: one for one in file.entrants if one.is_model}
    event = _practice_event(options, mention)
    hidden = (*event.secrets, *([options.out.resolve()] if options.out else ()))
    with scratch_folder() as scratch:
        entrant = models.get(spec) or _read_bot(spec, options.entry, scratch / "entry", hidden)
        entrant = entrant.changed(symbols=symbols) if symbols else entrant
        problem = _first_problem(Entry(entrant, event.sandbox, hidden), event, say, mention)
    return [problem] if problem else []


def _read_bot(spec: str, defaults: EntryDefaults, copy: Path, hidden: tuple[Path, ...]) -> Entrant:
    """Read `spec` as a hand-in if it names a folder or a file of that kind, and else as a SPEC."""
    path = Path(spec).parent if Path(spec).name.lower() == DESCRIPTION else Path(spec)
    is_file = ARCHIVE_SUFFIX.search(spec) or could_be(path, defaults.needs)
    # os.path is used because pathlib raises on a name that is too long.
    if not (spec and os.path.isdir(path)) and not (is_file and os.path.isfile(path)):  # noqa: PTH112, PTH113
        return read_entrant("Bot", Path.cwd(), spec=spec)
    try:
        take_entry(list_one(path.resolve()), copy, defaults.needs, hidden)
    except EntryError as error:
        return described("Bot", copy, {"problem": printable(error.detail)})
    entrant = described("Bot", copy, defaults.fields | read_description(copy))
    return entrant.changed(common=defaults.common)


def _first_problem(entry: Entry, event: Event, say: Say, mention: Say) -> Problem | None:
    entrant = entry.entrant
    place = " in the sandbox" if event.sandbox and entrant.runs_a_program else ""
    with contextlib.closing(Machine()) as machine:
        if entrant.build:
            mention(f"Building{place} ...")
        found = inspect(machine, entry, None, [round_.setup for round_ in event.rounds])
        if entrant.advice:
            say(f"Warning: {entrant.advice}")
        for round_ in event.rounds:
            make = maker_or_problem(machine, entry, None, round_.setup)
            if isinstance(make, str) and not entrant.own_folder:
                may_mean_a_folder = entrant.runs_a_program and " " not in entrant.spec
                raise EntryError(make + _OR_A_FOLDER * may_mean_a_folder)
            if isinstance(make, str):
                say("\n".join([f"Not ready: {make}", *_end_of_build(found.build_log)]))
                return Problem(round_.name, "unplayable", make)
            if entrant.needs_solver:
                load_solver(machine)
            name = printable(f" the round {round_.name}") if round_.name else ""
            mention(f"Checking{name}{place} with {describe_setup(round_.setup)} ...")
            for own in (round_, round_.drawn_instead()):
                practice = own.changed(key=_PRACTICE_KEY if own.games else None)
                trial = try_round(entrant, make, practice, hidden_on(machine, entry))
                if not trial.card.plays_at_random:
                    break
            verdict = "\n".join(describe_trial(trial))
            say(verdict)
            if not trial.is_ready:
                reason = None if trial.keeps_state else trial.fault and trial.fault.reason
                return Problem(
                    round_.name, reason.name.lower() if reason else "keeps_state", verdict
                )
    return None


def _practice_event(options: Options, mention: Say) -> Event:
    """Make the event playable for an entrant who lacks the organiser's lists and toolchains."""

    def is_here(path: Path, instead: str) -> bool:
        if not path.exists():
            mention(printable(f"There is no {path} here, so {instead}."))
        return path.exists()

    def playable(own: RoundOptions) -> RoundOptions:
        if is_here(own.codes, "a sample stands in") if own.codes else own.setup.is_solvable:
            return own
        return own.changed(codes=None, games=own.games or _PRACTICE_GAMES)

    reads = [path for path in options.sandbox_reads if is_here(path, "the sandbox goes without it")]
    general = options.with_rounds(map(playable, options.by_round()))
    return make_event(general.changed(sandbox_reads=tuple(reads)), _PRACTICE_KEY)


def _end_of_build(log: str) -> list[str]:
    lines = log.splitlines()[-_BUILD_LINES_SHOWN:]
    return ["", "The end of its build's output:", *(f"  {line}" for line in lines)] if lines else []
