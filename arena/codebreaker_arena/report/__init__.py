"""The results of an event, as files for people, spreadsheets and programs."""

from pathlib import Path

from codebreaker_arena.play.plan import Plan
from codebreaker_arena.report import feedback, pages, public, results_json, sheets
from codebreaker_arena.report.outcome import Outcome
from codebreaker_arena.store.bouts import ANSWERS, BUILD_LOG, LOG
from codebreaker_arena.store.folder import MOVES, RESULTS, EventFolder, Files
from codebreaker_arena.text import file_stem

__all__ = ["Outcome", "files_of", "links_of", "results_json"]


def files_of(outcome: Outcome, *, with_moves: bool = False) -> Files:
    """Return each file's text as lazy pieces, in the order of writing. results.json is last."""
    folder, rows = outcome.folder, public.rows_of(outcome)
    files: Files = {}
    files[folder.public / "standings.csv"] = public.sheet(outcome, rows)
    files[folder.public / "standings.json"] = public.as_json(outcome, rows)
    files[folder.public / "index.html"] = public.page(outcome, rows)
    in_order = list(rows.values())
    # Feedback is written for the newest hand-in first, since its entrant is likely to be waiting.
    places = sorted(enumerate(rows), key=lambda pair: outcome.seats[pair[1]].newest.at)
    for place, name in reversed(places):
        own = outcome.feedback_folders[name]
        files[own / "index.html"] = feedback.page(outcome, name, in_order, place)
        files[own / "games.csv"] = sheets.lines(feedback.game_rows(outcome, name))
        files[own / feedback.STATUS] = feedback.status(outcome, name, rows[name])
    for index, results in enumerate(outcome.rounds):
        here = folder.of_round(index, results.round.name)
        files[here / "report.html"] = pages.render("round", outcome=outcome, results=results)
        files[here / "standings.csv"] = sheets.round_standings(results)
        files[here / "games.csv"] = sheets.lines(sheets.game_rows([results]))
        if with_moves:
            files[here / MOVES] = sheets.lines(sheets.move_rows([results]))
        if outcome.event.has_rounds:
            files[here / RESULTS] = results_json.of_round(results)
    if outcome.event.has_rounds:
        files[folder.report] = pages.render("event", outcome=outcome, results=outcome.overall)
        files[folder.path / "standings.csv"] = sheets.event_standings(outcome.overall)
        files[folder.path / "games.csv"] = sheets.lines(sheets.game_rows(outcome.rounds))
        if with_moves:
            files[folder.path / MOVES] = sheets.lines(sheets.move_rows(outcome.rounds))
    files |= {reviews.path: reviews.as_json() for reviews in outcome.reviews.values()}
    return files | {folder.results: results_json.of_event(outcome)}


def links_of(plan: Plan, folder: EventFolder) -> dict[Path, Path]:
    """Map readable names, such as logs/01-ann.log, to the logs of the bouts that count."""
    links = {}
    for seat in plan.seats:
        stem = file_stem(seat.number, seat.name)
        built = folder.bouts / seat.last_built.name
        links[folder.path / "logs" / f"{stem}.build.log"] = built / BUILD_LOG
        for index, bout in enumerate(seat.counted):
            here = folder.of_round(index, bout.round.name)
            links[here / "answers" / f"{stem}.jsonl"] = folder.bouts / bout.name / ANSWERS
            links[here / "logs" / f"{stem}.log"] = folder.bouts / bout.name / LOG
    return links
