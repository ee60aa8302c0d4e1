"""The results as tables for a terminal."""

import io
import sys
from collections.abc import Iterator

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from codebreaker_arena.play.plan import Plan
from codebreaker_arena.report import words
from codebreaker_arena.report.outcome import Outcome
from codebreaker_arena.standings.ranks import Standing, Standings
from codebreaker_arena.standings.rounds import RoundResults
from codebreaker_arena.text import duration, printable

# Output to a file gets this width, so that no table is wrapped.
_FILE_WIDTH = 1000
_TOO_CLOSE = "~ marks a gap to the bot above that luck could explain."


def plain_console(*, stderr: bool = False) -> Console:
    """Make a console that prints a name like [red] or :smile: literally, in any encoding."""
    stream = sys.stderr if stderr else sys.stdout
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="backslashreplace")
    width = None if stream.isatty() else _FILE_WIDTH
    return Console(file=stream, markup=False, emoji=False, highlight=False, width=width)


def print_preview(console: Console, plan: Plan) -> None:
    for bout in plan.missing:
        verb = f"cannot play. {problem}" if (problem := bout.entrant.problem) else "would play."
        _say(console, f"{bout.label} {verb}")
    _say(console, *[f"{one.name} has gone, and is not in the standings." for one in plan.withdrawn])
    _say(console, *_held_back(plan), None if plan.missing else "Nothing would be played.")


def _held_back(plan: Plan) -> Iterator[str]:
    for seat in plan.seats:
        if seat.waits_until:
            yield f"{seat.name} has a hand-in that waits until {words.moment(seat.waits_until)}."
    yield from (f"{one.name} handed in after the final, and is late." for one in plan.late)


def print_results(console: Console, outcome: Outcome) -> None:
    event, plan, folder = outcome.event, outcome.plan, outcome.folder
    if event.has_rounds:
        _print_overall(console, outcome)
    else:
        _print_round(console, outcome.rounds[0], plan)
    _say(console, words.describe_stage(plan), *_held_back(plan))
    for name, why in outcome.refusals.items():
        if outcome.seats[name].tries:
            _say(console, f"{name}'s newest hand-in made no guess, so its last try stands. {why}")
    # A league goes on, so its key stays out of cron's mail and CI's logs.
    if event.is_drawn and not event.options.is_league:
        _say(console, f"To repeat the draw in a new folder: {words.options_to_repeat(plan)}")
    for results in outcome.rounds:
        _say(console, *[_of_a_model(results, name) for name in results.fits])
    _say(console, *[f"These have identical files: {', '.join(names)}." for names in outcome.twins])
    _say(console, f"For anyone: {folder.public}", f"For each entrant: {folder.feedback}")
    _say(console, f"Report: {folder.report}")


def _print_round(console: Console, results: RoundResults, plan: Plan) -> None:
    round_, standings = results.round, results.standings
    plus_minus = "+/-" if console.options.ascii_only else "±"
    has_points = bool(round_.game_points)
    table = _table(
        *["Points"] * has_points, "Solved", "Total", "Average", "Worst", "Per move", "Faults"
    )
    for row in standings:
        card, grade = row.card, row.grade
        margin = "" if row.margin is None else f" {plus_minus}{words.mean_guesses(row.margin)}"
        _add_row(
            table,
            row,
            *[f"{float(row.points):.2f}"] * has_points,
            Text(str(grade.solved), "" if grade.solved == grade.games else "red"),
            str(grade.total),
            words.mean_guesses(grade.average) + margin,
            str(grade.worst),
            "-" if card.timing.mean is None else duration(card.timing.mean),
            Text(str(card.fault_count), "red" if card.fault_count else "dim"),
        )

    _print_table(console, table, results, plan)
    if any(row.grade.solved < row.grade.games for row in standings):
        _say(console, f"An uncracked code costs {round_.setup.max_guesses + 1}.")
    if any(row.margin is not None for row in standings):
        _say(console, "Each average has its 95% margin beside it.")
    _say(console, words.describe_luck(round_), words.describe_optimum(results))


def _print_overall(console: Console, outcome: Outcome) -> None:
    """Rounds are numbered, since their names would not fit side by side."""
    table = _table(
        "Solved", "Points", *(f"R{number}" for number, _ in enumerate(outcome.rounds, 1))
    )
    for row in outcome.overall.standings:
        by_round = (
            Text(f"{float(each.points):.0f}", "red" if each.grade.solved < each.grade.games else "")
            for each in row.scores
        )
        _add_row(table, row, words.percent(row.share), f"{float(row.points):.2f}", *by_round)
    _print_table(console, table, outcome.overall, outcome.plan)
    for number, each in enumerate(outcome.rounds, 1):
        _say(console, f"R{number} is {each.round.name}. {_headline(each, outcome.plan)}")
    _say(console, words.describe_points(outcome))


def _of_a_model(results: RoundResults, name: str) -> str:
    fit, loss, card = results.fits[name], results.losses.get(name), results.by_name[name].card
    fitted = f"{fit.fitted} of its {fit.guesses} guesses after a clue fitted the clues"
    said = [fitted if fit.guesses else "it made no guess after a clue"]
    said += [f"it lost {loss.mean:.3f} guesses a move"] if loss else []
    said += [f"it used {words.describe_tokens(card.tokens)}"] if card.tokens else []
    place = f" in {results.round.name}" if results.round.name else ""
    return f"{name}{place}: {'; '.join(said)}."


def _table(*headings: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column("Rank", justify="right", no_wrap=True)
    table.add_column("Bot", overflow="fold", max_width=40)
    for heading in headings:
        table.add_column(heading, justify="right", no_wrap=True)
    return table


def _add_row(table: Table, row: Standing, *figures: Text | str) -> None:
    rank = f"{'~' if row.is_close else ''}{row.rank}"
    table.add_row(rank, Text(printable(row.name)), *figures, style="bold" if row.rank == 1 else "")


def _print_table(console: Console, table: Table, results: Standings, plan: Plan) -> None:
    console.print()
    console.print(table)
    console.print()
    for row in results.standings:
        has_log = len(row.scores) == 1 and row.card.fault_count and not row.card.problem
        if said := words.remarks(row) + [f"See logs/{row.card.file_stem}.log"] * bool(has_log):
            _say(console, f"{row.name}: {said[0]}", *(f"  {line}" for line in said[1:]), "")
    _say(console, _headline(results, plan))
    if any(row.is_close for row in results.standings):
        _say(console, _TOO_CLOSE)


def _headline(results: Standings, plan: Plan) -> str:
    said, names = words.headline(results, is_provisional=plan.is_provisional)
    return f"{said} {', '.join(names)}" if names else f"{said}."


def _say(console: Console, *lines: str | None) -> None:
    for line in lines:
        if line is not None:
            console.print(printable(line), soft_wrap=True)
