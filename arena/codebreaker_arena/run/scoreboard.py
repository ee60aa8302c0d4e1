"""How an event is going, on stderr: bars in a terminal, and plain lines in a file."""

import contextlib
import os
import time
from collections.abc import Collection, Iterator

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskID, TextColumn

from codebreaker_arena.play.plan import Plan
from codebreaker_arena.play.schedule import Fixture
from codebreaker_arena.report.terminal import plain_console
from codebreaker_arena.report.words import describe_round
from codebreaker_arena.text import counted, printable

_PLAIN_LINE_SECONDS = 30


class Scoreboard:
    def __init__(self) -> None:
        self._console = plain_console(stderr=True)
        columns = (
            TextColumn("{task.description:24.24}", markup=False),
            BarColumn(20),
            MofNCompleteColumn(),
        )
        self._progress = Progress(
            *columns,
            console=self._console,
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
        )
        self._all = self._progress.add_task("All bots")
        self._bars: dict[Fixture, TaskID] = {}
        self._bouts = self._bouts_done = 0
        self._last_said = time.monotonic()

    def say(self, *lines: str) -> None:
        for line in lines:
            self._console.print(line, soft_wrap=True)
        self._last_said = time.monotonic()

    @contextlib.contextmanager
    def showing(self, plan: Plan) -> Iterator[None]:
        for round_ in () if self._bouts else plan.final or plan.term:
            heading = f"{printable(round_.name)}: " if round_.name else ""
            self.say(heading + describe_round(round_))
        self._bouts += len(plan.missing)
        for bout in (bout for bout in plan.missing if bout.entrant.is_model):
            limits = bout.round.limits_for(bout.entrant)
            self.say(f"{bout.label} is a model, with {limits.move_time:g} s for each reply.")
        self.say(*{one.entrant.advice for one in plan.missing if one.entrant.advice})
        cores = os.cpu_count() or 1
        if min(plan.event.options.jobs, self._bouts) > cores:
            self.say(f"With more jobs than cores ({cores}), a busy bot can make another one late.")
        with self._progress if self._console.is_terminal else contextlib.nullcontext():
            yield

    def watch(self, playing: Collection[Fixture], ended: Collection[Fixture]) -> None:
        for fixture in ended:
            self._bouts_done += 1
            self.say(
                f"[{self._bouts_done}/{self._bouts}] {fixture.bout.label}: {_how_it_is(fixture)}"
            )
        if self._console.is_terminal:
            self._draw(playing)
        elif time.monotonic() > self._last_said + _PLAIN_LINE_SECONDS:
            self.say(*(f"{fixture.bout.label}: {_how_it_is(fixture)}" for fixture in playing))

    def _draw(self, playing: Collection[Fixture]) -> None:
        progress, bars = self._progress, self._bars
        for fixture in bars.keys() - playing:
            progress.remove_task(bars.pop(fixture))
        for fixture in playing:
            if fixture not in bars:
                bars[fixture] = progress.add_task(fixture.bout.label)
            progress.update(
                bars[fixture], completed=fixture.games, total=fixture.bout.round.games_each
            )
        progress.update(self._all, completed=self._bouts_done, total=self._bouts, refresh=True)


def _how_it_is(fixture: Fixture) -> str:
    if not (card := fixture.card):
        games = f"{fixture.games} of {fixture.bout.round.games_each} games"
        return f"{games}, {counted(fixture.faults, 'fault')}"
    if card.plays_at_random:
        return "plays at random, so it gets drawn codes"
    solved = f"{card.grade.solved} of {card.games} solved"
    return f"{solved}, total {card.grade.total}, {counted(card.fault_count, 'fault')}"
