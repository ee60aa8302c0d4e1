"""The pages: each is one file with no script, which loads nothing.

Specs are left out of them all, as a URL may hold a password.
"""

import functools
import re
from collections.abc import Iterator

import jinja2
from markupsafe import Markup, escape

from codebreaker_arena import text
from codebreaker_arena.bots.protocol import written
from codebreaker_arena.report import charts, words


def render(template: str, **values: object) -> Iterator[str]:
    yield from _templates().get_template(f"{template}.html.j2").generate(values)


def _prose(message: str) -> Markup:
    """A message as text, with what it has in backticks in the style of code."""
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(text.printable(message)))))


@functools.cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(printable=text.printable, counted=text.counted, duration=text.duration)
    templates.filters.update(guesses=words.mean_guesses, prose=_prose, written=written)
    templates.globals.update(charts=charts, words=words, file_stem=text.file_stem)
    return templates
