"""Translatable messages.

A `Message` is a stable name and the values to fill in. A `Voice` turns it into text, in one
language and with the caller's names for the colours.
"""

import functools
import string
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from codebreaker_engine.languages.catalogues import text_of

Value: TypeAlias = "int | str | Message | tuple[int | str | Message, ...]"
# A sentence as alternating text and colour numbers, so that a front end can draw the colours. For
# example: ("So peg 1 is ", 3, ".").
Words = tuple[str | int, ...]

# A number in a message's value of one of these names is a colour, and is shown as its symbol.
_OF_COLOURS = frozenset(["colour", "colours", "things", "shared", "row"])
# Our English is British, which puts no comma before the "and" of a list.
_LOCALES = {"en": "en_GB"}
_MAX_SPELT_OUT = 9


class Message(NamedTuple):
    """A name in the catalogues, and its values. The value `count` chooses the plural form."""

    name: str
    values: Mapping[str, Value]


def message(name: str, /, **values: Value) -> Message:
    return Message(name, values)


class Voice(NamedTuple):
    """A language, and a symbol for each colour from 1 on. With no symbols, colours are numbers."""

    language: str = "en"
    symbols: Sequence[str] = ()

    def words(self, message: Message) -> Words:
        words: list[str | int] = [""]
        self._write(message, words)
        words[-1] = str(words[-1]).rstrip()
        return tuple(words)

    def spell(self, words: Words) -> str:
        if not (symbols := self.symbols):
            return "".join(map(str, words))
        return "".join([word if isinstance(word, str) else symbols[word - 1] for word in words])

    def say(self, message: Message) -> str:
        return self.spell(self.words(message))

    def _write(self, message: Message, words: list[str | int]) -> None:
        count = message.values.get("count", 1)
        assert isinstance(count, int)
        for text, name, style in _pieces(self.language, message.name, count, bool(self.symbols)):
            words[-1] += text  # type: ignore[operator]
            if name is None:
                continue
            value = message.values.get(name, "") if name == "so" else message.values[name]
            items = value if type(value) is tuple else (value,)
            for item, joint in zip(items, _joints(self.language, style, len(items)), strict=False):
                if isinstance(item, Message):
                    self._write(item, words)
                elif name in _OF_COLOURS:
                    words += item, ""  # type: ignore[arg-type]
                else:
                    joint = self._figure(item, style) + joint
                words[-1] += joint  # type: ignore[operator]

    def _figure(self, value: object, style: str) -> str:
        if style == "word" and isinstance(value, int) and 0 < value <= _MAX_SPELT_OUT:
            return text_of(self.language, f"number.{value}")
        return str(value)


ENGLISH = Voice()


@functools.lru_cache(maxsize=4096)
def _pieces(
    language: str, name: str, count: int, has_symbols: bool
) -> list[tuple[str, str | None, str]]:
    """Each stretch of the message's text, with the name and the style of the value after it."""
    if has_symbols and text_of(language, variant := f"{name}.symbols") != variant:
        name = variant
    parsed = string.Formatter().parse(text_of(language, name, count))
    return [(text, value, style or "") for text, value, style, _ in parsed]


@functools.lru_cache(maxsize=4096)
def _joints(language: str, style: str, length: int) -> list[str]:
    """The separator after each item of a list. For three in English: ", ", " and " and ""."""
    if length < 2 or style == "row":
        return [" "] * (length - 1) + [""]
    # Babel is slow to load, and most errors have no list in them.
    from babel.lists import format_list

    locale = _LOCALES.get(language, language)
    text = format_list(["|"] * length, "or" if style == "or" else "standard", locale)
    return text.split("|")[1:]
