"""Checks of shape that every JSON form needs. What is legal is for the engine to say."""

import difflib
import json
from collections.abc import Collection
from typing import Any

from codebreaker_engine.errors import CodeBreakerError, InputPath, InvalidRequestError, echo

JsonObject = dict[str, Any]


def show(value: object) -> str:
    """A JSON value as a message may quote it: short, and in JSON's own words."""
    if isinstance(value, dict):
        return "an object"
    if isinstance(value, list):
        return "a list"
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    return f"the text {echo(value)}" if isinstance(value, str) else echo(value)


def read_object(
    value: object,
    what: str,
    known: Collection[str],
    path: InputPath = (),
    error: type[CodeBreakerError] = InvalidRequestError,
) -> JsonObject:
    """The value as an object, once it is known to have no field but the known ones."""
    if not isinstance(value, dict):
        raise error(f"{what} must be a JSON object, not {show(value)}.", path)
    for name in value:
        if name not in known:
            likely = difflib.get_close_matches(str(name)[:40].lower(), known, 1, cutoff=0.7)
            advice = f"Did you mean {likely[0]}?" if likely else f"It takes {', '.join(known)}."
            raise error(f"{what} has no field {echo(name)}. {advice}", (*path, name))
    return value


def read_list(value: object, name: str) -> list[Any]:
    """An optional list at the top of a body."""
    if value is None:
        return []
    if not isinstance(value, list):
        raise InvalidRequestError(f"{name} must be a list, not {show(value)}.", (name,))
    return value


def require(
    fields: JsonObject,
    name: str,
    path: InputPath = (),
    error: type[CodeBreakerError] = InvalidRequestError,
) -> object:
    value = fields.get(name)
    if value is None:
        raise error(f"The field {name} is missing.", (*path, name))
    return value


def as_whole_number(value: object) -> int | None:
    """The value if it is a whole number. JSON makes no difference between 4 and 4.0."""
    if type(value) is int:
        return value
    if type(value) is float and value.is_integer():
        return int(value)
    return None


def read_whole_number(
    value: object, path: InputPath, error: type[CodeBreakerError] = InvalidRequestError
) -> int:
    number = as_whole_number(value)
    if number is None:
        advice = " Leave out the quotes." if isinstance(value, str) and value.isdigit() else ""
        raise error(f"{path[-1]} must be a whole number, not {show(value)}.{advice}", path)
    return number


def read_flag(
    value: object, path: InputPath, error: type[CodeBreakerError] = InvalidRequestError
) -> bool:
    if not isinstance(value, bool):
        raise error(f"{path[-1]} must be true or false, not {show(value)}.", path)
    return value
