"""report.html: one file with no script, which loads nothing.

Specs are left out, as a report is for sharing and a URL may hold a password.
"""

import functools
from collections.abc import Iterator

import jinja2

from codebreaker_arena import text
from codebreaker_arena.event.terms import Event
from codebreaker_arena.report import charts, words
from codebreaker_arena.report.overall import OverallResults
from codebreaker_arena.report.standings import RoundResults


def of_round(event: Event, results: RoundResults) -> Iterator[str]:
    return _templates().get_template("round.html.j2").generate(event=event, results=results)


def of_event(event: Event, overall: OverallResults) -> Iterator[str]:
    return _templates().get_template("event.html.j2").generate(event=event, results=overall)


@functools.cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(printable=text.printable, counted=text.counted, duration=text.duration)
    templates.filters.update(guesses=words.mean_guesses)
    templates.globals.update(charts=charts, words=words, file_stem=text.file_stem)
    return templates
