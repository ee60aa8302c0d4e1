"""The base of the pydantic models, the fields that they share, and their errors.

A model checks the shape of a value. What is legal is for the engine to say.
"""

import contextlib
import functools
import re
from collections.abc import Sequence
from typing import Annotated, ClassVar, TypeVar

from pydantic import (
    AliasPath,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetPydanticSchema,
    PlainValidator,
    TypeAdapter,
    ValidationError,
    ValidationInfo,
    model_validator,
)
from pydantic.json_schema import SkipJsonSchema
from pydantic_core import ErrorDetails
from typing_extensions import TypeAliasType

import codebreaker_engine as engine
from codebreaker_engine import CodeBreakerError, InvalidRequestError, InvalidSetupError
from codebreaker_engine.errors import InputPath
from codebreaker_engine.languages.messages import Voice
from codebreaker_engine.voices import MAX_NAME_LENGTH, checked_symbols, voice_for
from codebreaker_wire.fields import JsonObject, given_fields, show
from codebreaker_wire.rows import MAX_COLOURS, MAX_PEGS, MAX_TYPED_LENGTH, parse_row
from codebreaker_wire.setup import Setup

_SETUP = TypeAdapter(Setup)
_remembered_setup = functools.lru_cache(engine.Setup)
_OUT_OF_RANGE = ("greater_than_equal", "less_than_equal")


class Form(BaseModel):
    """A JSON object with no field but those declared. A field that is null counts as left out."""

    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True)
    called: ClassVar[str] = "This body"
    _names: ClassVar[dict[str, None]]

    @classmethod
    def __pydantic_init_subclass__(cls, **_: object) -> None:
        # A field with an alias is read from inside another, and has no name of its own in JSON.
        cls._names = {
            name: None for name, each in cls.model_fields.items() if not each.validation_alias
        }

    @model_validator(mode="before")
    @classmethod
    def _keep_given_fields(cls, value: object) -> JsonObject:
        return given_fields(value, cls.called, cls._names)


AnyForm = TypeVar("AnyForm", bound=Form)


def read(
    form: type[AnyForm], value: object, path: InputPath = (), setup: engine.Setup | None = None
) -> AnyForm:
    """The value as a model, or its first fault. `setup` is for rows that come without one."""
    try:
        return form.model_validate(value, context=setup)
    except ValidationError as faults:
        raise first_fault(faults.errors(), path) from None
    except CodeBreakerError as fault:
        fault.path = (*path, *fault.path)
        raise


def first_fault(
    faults: Sequence[ErrorDetails],
    path: InputPath = (),
    error: type[CodeBreakerError] = InvalidRequestError,
) -> CodeBreakerError:
    """The one error to report. A value of the wrong kind comes before one out of range."""
    fault = min(faults, key=lambda each: each["type"] in _OUT_OF_RANGE)
    name = fault["loc"][-1]
    if fault["type"] == "missing":
        detail = f"The field {name} is missing"
    elif fault["type"] == "value_error":
        detail = str(fault["ctx"]["error"])
    else:
        # "Input should be a valid integer" becomes "pegs should be a valid integer, not 4.5".
        detail = re.sub(r"^\w+| after validation", "", fault["msg"])
        detail = f"{name}{detail}" + ("" if ", not " in detail else f", not {show(fault['input'])}")
    return error(f"{detail}.", (*path, *fault["loc"]))


def read_later(kind: object) -> BeforeValidator:
    """Marks a field whose content is validated as it is used, and gives its type to OpenAPI."""
    return BeforeValidator(lambda value: value, json_schema_input_type=kind)


def read_setup(value: object) -> engine.Setup:
    """The setup in the `setup` field of a body or a file."""
    given = given_fields(value, "A setup", Setup.__annotations__, ("setup",), InvalidSetupError)
    try:
        _SETUP.validate_python(given, strict=True)
    except ValidationError as faults:
        raise first_fault(faults.errors(), ("setup",), InvalidSetupError) from None
    given.pop("listed", None)  # `check_listed` compares it with `among` later.
    colors = given.pop("colors", None)
    if colors and given.setdefault("colours", colors) != colors:
        raise InvalidSetupError("colours and colors differ. Give one.", ("setup", "colors"))
    try:
        return _remembered_setup(**given)
    except InvalidSetupError as fault:
        if colors and fault.path == ("setup", "colours"):
            fault.path = ("setup", "colors")
        raise


def _read_row(value: object, info: ValidationInfo) -> engine.Row:
    return parse_row(value, (str(info.field_name),), info.data.get("setup", info.context))


_Peg = Annotated[int, Field(ge=1, le=MAX_COLOURS)] | Annotated[str, Field(pattern=r"^\s*0*[1-9]")]
_ROW_FORMS = 'A row: `[1, 1, 2, 2]`, `["1", "1", "2", "2"]`, `"1122"` or `"1, 1, 2, 2"`.'
TypedRow = TypeAliasType(
    "TypedRow",
    Annotated[
        Annotated[list[_Peg], Field(min_length=2, max_length=MAX_PEGS)]
        | Annotated[str, Field(pattern=r"^[0,\s]*[1-9][0-9,\s]*$", max_length=MAX_TYPED_LENGTH)],
        Field(description=f"{_ROW_FORMS} Colours count from 1, and from 10 they need separators."),
    ],
)
RowField = Annotated[engine.Row, PlainValidator(_read_row, json_schema_input_type=TypedRow)]
SetupField = Annotated[
    engine.Setup,
    # Without this, OpenAPI would list the engine's Setup as well as the JSON one.
    GetPydanticSchema(lambda _, schema_of: schema_of(object)),
    PlainValidator(read_setup, json_schema_input_type=Setup | None),
    Field(default_factory=lambda: engine.STANDARD),
]


def _read_symbols(value: object, info: ValidationInfo) -> tuple[str, ...]:
    return checked_symbols(value, info.data["setup"].colours)


_Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME_LENGTH)]
SymbolsField = Annotated[
    tuple[str, ...] | None,
    PlainValidator(_read_symbols, json_schema_input_type=str | list[_Name] | None),
]


class FormWithSetup(Form):
    setup: SetupField
    # This is `setup.listed`, which `read_setup` has checked but the engine's Setup cannot hold.
    listed: SkipJsonSchema[int | None] = Field(
        None, strict=False, validation_alias=AliasPath("setup", "listed")
    )
    symbols: SymbolsField = None
    """What sentences call the colours: text with a character for each, such as "0123456789", or a
    list of names. Rows stay numbers."""


def voice_of(body: object, language: str) -> Voice:
    """The voice for an error in a body. It uses the body's symbols, unless those are invalid."""
    with contextlib.suppress(CodeBreakerError):
        if isinstance(body, dict) and body.get("symbols") is not None:
            colours = read_setup(body.get("setup") or {}).colours
            return voice_for(language, body["symbols"], colours)
    return voice_for(language)
