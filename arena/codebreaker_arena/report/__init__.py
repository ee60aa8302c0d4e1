"""The results of an event, as files for people, spreadsheets and programs."""

from pathlib import Path

from codebreaker_arena.report import feedback, pages, public, results_json, sheets
from codebreaker_arena.report.outcome import Outcome
from codebreaker_arena.store.folder import MOVES, RESULTS, Files

__all__ = ["Outcome", "files_of"]


def files_of(outcome: Outcome, *, with_moves: bool = False) -> Files:
    """The text of each file in pieces, which are made as they are drawn.

    The event's own results.json comes last, since having it is what makes the event finished.
    """
    event, folder, overall = outcome.event, outcome.folder, outcome.overall
    rows = public.rows_of(outcome)
    files: Files = {}
    for index, row in enumerate(overall.standings):
        own: Path = outcome.feedback_folders[row.name]
        files[own / "index.html"] = feedback.page(outcome, index, rows)
        files[own / "games.csv"] = feedback.sheet(row)
    files[folder.public / "standings.csv"] = public.sheet(rows)
    files[folder.public / "standings.json"] = public.as_json(rows)
    files[folder.public / "index.html"] = public.page(outcome, rows)
    for index, results in enumerate(outcome.rounds):
        here = folder.of_round(event, index)
        files[here / "report.html"] = pages.render("round", outcome=outcome, results=results)
        files[here / "standings.csv"] = sheets.round_standings(results)
        files[here / "games.csv"] = sheets.games([results])
        if with_moves:
            files[here / MOVES] = sheets.moves([results])
        files[here / "reviews.json"] = results.reviews.as_json()
        files[here / RESULTS] = results_json.of_round(results)
    if event.has_rounds:
        files[folder.report] = pages.render("event", outcome=outcome, results=overall)
        files[folder.path / "standings.csv"] = sheets.event_standings(overall)
        files[folder.path / "games.csv"] = sheets.games(outcome.rounds)
        if with_moves:
            files[folder.path / MOVES] = sheets.moves(outcome.rounds)
        files[folder.results] = results_json.of_event(overall, event.key)
    return files
