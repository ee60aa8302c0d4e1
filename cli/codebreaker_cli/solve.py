"""`codebreaker solve`."""

import contextlib
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from codebreaker_cli import options
from codebreaker_cli.cluster import Cluster
from codebreaker_cli.grade import describe
from codebreaker_cli.solving import files
from codebreaker_cli.solving.progress import progress_bar
from codebreaker_engine import STRATEGIES, Grade, InvalidRequestError, Setup, Tree, grade
from codebreaker_engine.solver.whole_trees.method import UNLIMITED_GUESSES, Method, Reporter

# The 16,807 codes of 5x7 take half an hour of CPU time, and 5x8 is estimated at days or weeks.
_CODES_IN_EASY_REACH = 10**4
_CODES_IN_ANY_REACH = 8**5
_GO_ON = "Run the same command to go on."


def solve(
    out: Annotated[Path, typer.Option(help="The strategy file to write. *.gz is compressed.")],
    strategy: Annotated[str, typer.Option(help=f"One of {', '.join(STRATEGIES)}.")] = "best",
    prove: Annotated[
        bool, typer.Option("--prove", help="Search exactly to the end, with no budget or book.")
    ] = False,
    width: Annotated[
        int | None,
        typer.Option(
            min=1, help="Search a board too large to prove, weighing so many guesses at each turn."
        ),
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=256, help="Threads. By default, one for each core.")
    ] = None,
    cluster: Cluster = None,
    pegs: options.Pegs = 4,
    colours: Annotated[int | None, options.COLOURS] = None,
    repeats: options.Repeats = True,
    guess_repeats: options.GuessRepeats = True,
    max_guesses: options.MaxGuesses = 10,
    hard: options.Hard = False,
    scoring: options.Scoring = "standard",
    among: options.Among = None,
    guess_among: options.GuessAmong = False,
    symbols: options.Symbols = None,
) -> None:
    """Write out the tree that a strategy's hints follow, on a board up to 4x16, 6x10 or 8x5.

    A search by --prove or --width can be stopped at any time. The same command goes on with it.
    """
    from codebreaker_cli.among import count_colours, with_list_from
    from codebreaker_wire.strategy_file import write_strategy

    colours = count_colours(colours, symbols)
    rules = repeats, guess_repeats, max_guesses, hard, options.read_scoring(scoring)
    setup = with_list_from(Setup(pegs, colours, *rules), among, guess_among, symbols)
    method = Method(strategy, prove, width).checked_for(setup)
    if cluster is not None and not method.is_long:
        raise InvalidRequestError("--cluster is for a long search: add --prove or --width.")
    if cluster is not None and jobs:
        raise InvalidRequestError("Leave out --jobs: a cluster's workers have their own threads.")
    files.check_writable(out)
    if prove:
        _warn_of_reach(setup)
    has_journal = method.is_long and not files.is_device(out)
    journal = out.with_name(f"{out.name}.journal") if has_journal else None
    try:
        with progress_bar() as report:
            # This thread stays free to hear Ctrl-C.
            search = partial(_search, setup, method, journal, report, cluster, jobs)
            tree, result = ThreadPoolExecutor(1).submit(search).result()
        files.write(out, write_strategy(setup, tree))
    except KeyboardInterrupt:
        _say(f"Stopped. {_GO_ON}" if journal else "Stopped.")
        # The compiler cannot be interrupted, and nothing else needs tidying: the journal is
        # unbuffered, and a cluster stops the tasks of a command that has gone.
        os._exit(130)
    if journal:
        journal.unlink(missing_ok=True)

    _say(f"Wrote {out}.{_claim(result) if prove else ''}")
    if result.worst > max_guesses and strategy != "best":
        _say(f"{strategy} ignores the limit, and takes up to {result.worst} guesses.")
        result = grade(setup, tree)
    _say(describe(result, symbols))


def _search(
    setup: Setup,
    method: Method,
    journal: Path | None,
    report: Reporter,
    cluster: str | None,
    jobs: int | None,
) -> tuple[Tree, Grade]:
    from codebreaker_cli.solving.journal import Journal
    from codebreaker_engine.solver.whole_trees.planning import write_out
    from codebreaker_engine.tasks import ClusterError, open_runner

    with open_runner(cluster, jobs or _count_cores()) as runner:
        if journal is None:
            return write_out(runner, setup, method, {}, report)
        with contextlib.closing(Journal(journal, setup, method.width)) as answers:
            if news := answers.describe():
                _say(news)
            try:
                return write_out(runner, setup, method, answers, report)
            except ClusterError as fault:
                raise ClusterError(f"{fault.detail} {_GO_ON}") from None


def _warn_of_reach(setup: Setup) -> None:
    if setup.size > _CODES_IN_ANY_REACH:
        outlook = "is far beyond reach, even for a cluster"
    elif setup.size > _CODES_IN_EASY_REACH:
        outlook = "may take hours or months of CPU time"
    else:
        return
    if setup.hard or setup.max_guesses < 5:
        outlook += ", though hard mode or a tight guess limit shortens it"
    _say(
        f"A proof for {setup.size:,} codes {outlook}. "
        "For a good tree much sooner, press Ctrl-C, and use --width or leave out --prove."
    )


def _claim(result: Grade) -> str:
    limit = result.setup.max_guesses
    if result.solved < result.games:
        return (
            f" It is proven that no strategy cracks more codes than its {result.solved} with a "
            f"guess limit of {limit}, or as many with a lower total."
        )
    rules = "In hard mode, with" if result.setup.hard else "With"
    within = "no guess limit" if limit == UNLIMITED_GUESSES else f"a guess limit of {limit}"
    return f" {rules} {within}, its total of {result.total} is proven optimal."


def _say(news: str) -> None:
    print(news, file=sys.stderr, flush=True)


def _count_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
