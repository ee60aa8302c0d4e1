"""How an event is going, on stderr: bars in a terminal, and plain lines in a file."""

import contextlib
import os
import time
from collections.abc import Collection, Iterator

from rich.console import RenderableType
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from codebreaker_arena.play.plan import Plan
from codebreaker_arena.play.schedule import Fixture
from codebreaker_arena.report.terminal import plain_console
from codebreaker_arena.report.words import describe_round
from codebreaker_arena.text import counted, printable

_PLAIN_LINE_SECONDS = 30
_MOST_BARS = 16


class Scoreboard:
    def __init__(self) -> None:
        self._console = plain_console(stderr=True)
        self._live = Live(
            console=self._console, auto_refresh=False, transient=True, redirect_stdout=False
        )
        self._bouts = self._games = self._bouts_done = self._games_done = 0
        self._began = self._last_said = time.monotonic()

    def say(self, *lines: str) -> None:
        for line in lines:
            self._console.print(line, soft_wrap=True)
        self._last_said = time.monotonic()

    @contextlib.contextmanager
    def showing(self, plan: Plan, fixtures: Collection[Fixture]) -> Iterator[None]:
        for round_ in () if self._bouts else plan.final or plan.term:
            heading = f"{printable(round_.name)}: " if round_.name else ""
            self.say(heading + describe_round(round_))
        self._bouts += len(fixtures)
        self._games += sum(bout.round.games_each for bout in plan.missing)
        for bout in (bout for bout in plan.missing if bout.entrant.is_model):
            limits = bout.round.limits_for(bout.entrant)
            self.say(f"{bout.label} is a model, with {limits.move_time:g} s for each reply.")
        self.say(*{one.entrant.advice for one in plan.missing if one.entrant.advice})
        cores = os.cpu_count() or 1
        if min(plan.event.options.jobs, self._bouts) > cores:
            self.say(f"With more jobs than cores ({cores}), a busy bot can make another one late.")
        with self._live if self._console.is_terminal else contextlib.nullcontext():
            yield

    def watch(self, playing: Collection[Fixture], ended: Collection[Fixture]) -> None:
        for fixture in ended:
            assert fixture.card
            grade = fixture.card.grade
            self._bouts_done += 1
            self._games_done += grade.games
            score = f"{grade.solved} of {grade.games} solved, total {grade.total}"
            score += f", {counted(fixture.card.fault_count, 'fault')}"
            said = (
                "plays at random, so it gets drawn codes" if fixture.card.plays_at_random else score
            )
            self.say(f"[{self._bouts_done}/{self._bouts}] {fixture.bout.label}: {said}")
        if self._console.is_terminal:
            self._live.update(self._bars(playing), refresh=True)
        elif time.monotonic() > self._last_said + _PLAIN_LINE_SECONDS:
            self.say(*(f"{fixture.bout.label}: {_so_far(fixture)}" for fixture in playing))

    def _bars(self, playing: Collection[Fixture]) -> RenderableType:
        bars = Table.grid(padding=(0, 2))
        bars.add_column(width=24, no_wrap=True)
        for fixture in list(playing)[:_MOST_BARS]:
            bar = ProgressBar(fixture.bout.round.games_each, fixture.games, width=20)
            bars.add_row(Text(fixture.bout.label), bar, _so_far(fixture))
        games = self._games_done + sum(fixture.games for fixture in playing)
        minutes, seconds = divmod(int(time.monotonic() - self._began), 60)
        bars.add_row(
            Text("All bots", "bold"),
            ProgressBar(self._games, games, width=20),
            f"{self._bouts_done} of {self._bouts} done in {minutes}:{seconds:02}",
        )
        return bars


def _so_far(fixture: Fixture) -> str:
    faults = f", {counted(fixture.faults, 'fault')}" if fixture.faults else ""
    return f"{fixture.games} of {fixture.bout.round.games_each} games{faults}"
