"""A message is a lasting name and its values. A voice puts it in one language and its symbols."""

import functools
import string
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from codebreaker_engine.languages.catalogues import text_of

Value: TypeAlias = "int | str | Message | tuple[int | str | Message, ...]"
# Text and colours in turn: every number is a colour.
Words = tuple[str | int, ...]

# In the values of these names, every number is a colour.
_OF_COLOURS = frozenset(["colour", "colours", "things", "shared", "row"])
# Our English is British, which puts no comma before the "and" of a list.
_LOCALES = {"en": "en_GB"}
_MAX_SPELT_OUT = 9


class Message(NamedTuple):
    """The value called `count` chooses the plural form."""

    name: str
    values: Mapping[str, Value]


def message(name: str, /, **values: Value) -> Message:
    return Message(name, values)


class Voice(NamedTuple):
    """`symbols` has what each colour is called, from colour 1 on. Without any, it is a number."""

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
    """What follows each item of a list: in English ", ", " and " and nothing."""
    if length < 2 or style == "row":
        return [" "] * (length - 1) + [""]
    from babel.lists import format_list  # it is slow to load, and most errors have no list

    locale = _LOCALES.get(language, language)
    text = format_list(["|"] * length, "or" if style == "or" else "standard", locale)
    return text.split("|")[1:]
