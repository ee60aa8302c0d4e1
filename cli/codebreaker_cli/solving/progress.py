"""A progress bar for long work, on standard error."""

import contextlib
import sys
import time
from collections.abc import Iterator

from codebreaker_engine.solver.whole_trees.method import Reporter

_SECONDS_BETWEEN_LINES = 30


@contextlib.contextmanager
def progress_bar() -> Iterator[Reporter]:
    """Yields `report(stage, done, total)`. With no terminal, it prints a line now and then."""
    if not sys.stderr.isatty():
        yield _occasional_lines()
        return

    from rich import progress
    from rich.console import Console

    columns = (
        progress.SpinnerColumn(),
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Starting", total=None)
        # One more than the total, or the clock would stop at the end of the first stage.
        yield lambda stage, done, total: bar.update(
            task, description=stage, completed=done, total=total + 1
        )


def _occasional_lines() -> Reporter:
    last = time.monotonic()

    def report(stage: str, done: int, total: int) -> None:
        nonlocal last
        if time.monotonic() - last >= _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            print(f"{stage}: {done} of {total}", file=sys.stderr, flush=True)

    return report
