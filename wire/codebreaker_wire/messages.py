"""The values of a message as JSON, for a front end that words it by itself."""

from collections.abc import Mapping
from typing import Any

from codebreaker_engine.languages import messages
from codebreaker_wire.fields import Described


class Message(Described):
    """A phrase or a sentence that stands within another."""

    message: str
    values: "Values"


Values = dict[str, int | str | Message | list[int | Message]]


def values_to_json(values: Mapping[str, messages.Value]) -> Values:
    return {name: _to_json(value) for name, value in values.items()}


def _to_json(value: messages.Value) -> Any:  # noqa: ANN401
    if isinstance(value, messages.Message):
        return {"message": value.name, "values": values_to_json(value.values)}
    return [_to_json(item) for item in value] if isinstance(value, tuple) else value
