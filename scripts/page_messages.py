"""Collect the page's messages from its source, and turn their translations into its JSON files.

The page says things in English where it uses them, and that text is a message's `msgid`. So English
needs no download, and any other language falls back to it. `scripts.catalogues` runs all this.
"""

import gettext
import html
import json
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message

CLIENT = Path(__file__).resolve().parent.parent / "client"
CONTEXT = "page"

# Babel's own reader of JavaScript misses calls that have a template among their values.
_CALL = re.compile(r'\bt\(\s*"([^"]+)"|\bplural\(\s*"([^"]+)",\s*"([^"]+)"')
_NEVER_TRANSLATED = re.compile(r"<(head|noscript|h1)>.*?</\1>", re.DOTALL)
_ATTRIBUTE = re.compile(r' (?:aria-label|title|placeholder)="([^"]+)"')
# `translate` in client/js/visit.js cuts the markup in the same places.
_OUTER_TAG = re.compile(r"<(?!/?(?:b|kbd)>)[^>]*>")
_ALL_BOLD = re.compile(r"<b>([^<]*)</b>")
_LANGUAGES_LINE = re.compile(rb'(?<=name="languages" content=")[^"]*')


def _in_markup(path: Path) -> Iterator[str]:
    markup = _NEVER_TRANSLATED.sub("", path.read_text("utf-8"))
    for text in map(str.strip, [*_ATTRIBUTE.findall(markup), *_OUTER_TAG.split(markup)]):
        if re.search("[A-Za-z]", text):
            bold = _ALL_BOLD.fullmatch(text)
            yield html.unescape(bold[1] if bold else text)


def _in_script(path: Path) -> Iterator[str | tuple[str, ...]]:
    for text, one, other in _CALL.findall(path.read_text("utf-8")):
        yield text or (one, other)


def add_page_messages(english: Catalog) -> None:
    for path in sorted([*CLIENT.rglob("*.html"), *CLIENT.glob("js/**/*.js")]):
        place = [(path.relative_to(CLIENT).as_posix(), 0)]
        for text in _in_markup(path) if path.suffix == ".html" else _in_script(path):
            english.add(text, text, place, context=CONTEXT)


def _needed_for_playing() -> set[str]:
    """The files that index.html loads at once. Those inside a <template> are loaded later."""
    page = (CLIENT / "index.html").read_text("utf-8")
    page = re.sub(r"<template.*?</template>", "", page, flags=re.DOTALL)
    return {"index.html", *re.findall(r'href="([^"]+)"', page)}


def _forms_by_category(catalogue: Catalog) -> dict[str, int]:
    """Which of gettext's plural forms stands for each category that `Intl.PluralRules` names."""
    assert catalogue.locale is not None
    form_for = gettext.c2py(catalogue.plural_expr)
    forms = {catalogue.locale.plural_form(count): form_for(count) for count in range(200)}
    return {"other": catalogue.num_plurals - 1, **forms}


def _as_json(messages: list[Message], forms: dict[str, int]) -> bytes:
    texts: dict[str, object] = {}
    for message in messages:
        if isinstance(message.id, str):
            texts[message.id] = message.string
        elif message.string:
            texts[message.id[0]] = {name: message.string[at] for name, at in forms.items()}
    return json.dumps(texts, ensure_ascii=False, indent=0, separators=(",", ":")).encode() + b"\n"


def page_files(language: str, catalogue: Catalog) -> dict[Path, bytes]:
    """The messages that playing needs, and the rest, which the page loads with its dialogs."""
    needed, forms = _needed_for_playing(), _forms_by_category(catalogue)
    parts: dict[str, list[Message]] = {"": [], ".later": []}
    for message in catalogue:
        if message.context == CONTEXT:
            is_needed = any(file in needed for file, _ in message.locations)
            parts["" if is_needed else ".later"].append(message)
    return {
        CLIENT / "languages" / f"{language}{part}.json": _as_json(messages, forms)
        for part, messages in parts.items()
    }


def index_offering(languages: list[str]) -> dict[Path, bytes]:
    page = CLIENT / "index.html"
    return {page: _LANGUAGES_LINE.sub(" ".join(languages).encode(), page.read_bytes())}
