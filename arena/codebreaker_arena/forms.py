"""The base of the arena's pydantic models, and the kinds of field that they share."""

import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    PlainSerializer,
    ValidationError,
    ValidationInfo,
    field_validator,
)

from codebreaker_arena.errors import ArenaError
from codebreaker_engine.errors import echo
from codebreaker_wire.forms import first_fault

MAX_NAME_LENGTH = 100


class Form(BaseModel):
    """It reads a value as people type it, so "5" is 5 and "False" is false."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, coerce_numbers_to_str=True, defer_build=True
    )

    @classmethod
    def read(cls, fields: Mapping[str, Any], folder: Path = Path()) -> Self:
        """The model, or `ArenaError` for its first fault. Paths start from `folder`."""
        try:
            return cls.model_validate(fields, context=folder)
        except ValidationError as faults:
            raise first_fault(faults.errors(), error=ArenaError) from None

    @property
    def given(self) -> dict[str, Any]:
        """The fields that did not take their defaults."""
        return {name: value for name, value in self if name in self.model_fields_set}

    def changed(self, **fields: object) -> Self:
        return self.model_copy(update=fields)

    @field_validator("*", mode="before")
    @classmethod
    def _keep_truth_values_apart(cls, value: object, info: ValidationInfo) -> object:
        """Turn booleans into text, so that `true` is accepted for a switch but not as 1."""
        return str(value).lower() if isinstance(value, bool) else value


def read_path(name: str | None, value: object, folder: Path | None) -> Path:
    # A control character is what is left of a Windows path such as "codes\two.txt".
    if isinstance(value, Path) or (isinstance(value, str) and not re.search("[\0-\x1f]", value)):
        return Path(folder or "", expand_home(str(value))).absolute()
    raise ArenaError(f"{name} must be a path, in quotes and with / between its folders.")


def expand_home(word: str) -> str:
    return str(Path.home() / word[2:]) if word.startswith("~/") else word


def _read_name(value: object, info: ValidationInfo) -> str:
    # Accents are normalised, so that a key draws the same codes wherever a name was typed.
    name = unicodedata.normalize("NFC", str(value).strip())
    if not 0 < len(name) <= MAX_NAME_LENGTH or "\0" in name:
        length = f"1 to {MAX_NAME_LENGTH} characters"
        raise ValueError(f"A {info.field_name} has {length}, unlike {echo(name)}")
    if any(unicodedata.category(character) == "Cs" for character in name):
        raise ValueError(f"The name {echo(name)} is not valid UTF-8")
    return name


Name = Annotated[str, BeforeValidator(_read_name)]
TypedPath = Annotated[
    Path,
    BeforeValidator(lambda value, info: read_path(info.field_name, value, info.context)),
    # The context of a dump is a function that gives each path as it is to be stored.
    PlainSerializer(lambda path, info: (info.context or str)(path), when_used="json"),
]
Text = Annotated[str, AfterValidator(str.strip)]
