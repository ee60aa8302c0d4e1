"""Helpers for reading JSON objects. They do without pydantic, which is slow to import."""

import difflib
import json
from collections.abc import Collection
from typing import Any

from typing_extensions import TypedDict

from codebreaker_engine.errors import CodeBreakerError, InputPath, InvalidRequestError, echo

JsonObject = dict[str, Any]


class Described(TypedDict):
    """The base of forms that are plain dicts. Their fields' docstrings go into OpenAPI."""


Described.__pydantic_config__ = {"use_attribute_docstrings": True}  # type: ignore[attr-defined]


def show(value: object) -> str:
    """A JSON value as a message may quote it: short, and in JSON's own words."""
    if isinstance(value, dict):
        return "an object"
    if isinstance(value, list):
        return "a list"
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    return f"the text {echo(value)}" if isinstance(value, str) else echo(value)


def given_fields(
    value: object,
    what: str,
    known: Collection[str],
    path: InputPath = (),
    error: type[CodeBreakerError] = InvalidRequestError,
) -> JsonObject:
    """An object's fields, without those that are null, and with 4.0 as 4.

    It stops at the first unknown field, where pydantic would list a megabyte of them.
    """
    if not isinstance(value, dict):
        raise error(f"{what} must be a JSON object, not {show(value)}.", path)
    given = {}
    for name, field in value.items():
        if name not in known:
            advice = spelling_advice(str(name), known)
            raise error(f"{what} has no field {echo(name)}. {advice}", (*path, name))
        if field is not None:
            given[name] = whole_if_it_is(field)
    return given


def spelling_advice(unknown: str, known: Collection[str]) -> str:
    """A sentence with the name that was probably meant, or else with all that there are."""
    likely = difflib.get_close_matches(unknown[:40].lower(), known, 1, cutoff=0.7)
    return f"Did you mean {likely[0]}?" if likely else f"It takes {', '.join(known)}."


def whole_if_it_is(value: object) -> object:
    """JSON makes no difference between 4 and 4.0."""
    return int(value) if type(value) is float and value.is_integer() else value
