"""Describes to OpenAPI the bodies, parameters and problems that the routes handle themselves."""

from collections.abc import Mapping, Sequence

from fastapi import FastAPI
from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue, models_json_schema
from pydantic_core.core_schema import WithDefaultSchema

from codebreaker_api import problems
from codebreaker_api.schemas import replies, requests
from codebreaker_engine import InvalidRequestError
from codebreaker_wire.fields import JsonObject
from codebreaker_wire.json_text import InvalidJsonError

DESCRIPTION = """\
Mastermind with no sessions. Each request carries the whole game, and any server gives the same \
answer to it.

To play, send `{}` to **/v1/play** and note the `seed`. Then send that seed with all your guesses \
so far: `{"seed": 7, "guesses": ["1122", "2233"]}`. Colours are numbers from 1.

A body is read as JSON whatever its Content-Type. Every error is `application/problem+json`, with \
a stable `error` for programs and a `detail` for people.
"""

TAGS = [
    {"name": "Play", "description": "Games against a hidden code."},
    {"name": "Solve", "description": "Help with any position, from this server or a real board."},
    {"name": "Service", "description": "About this server."},
]

_REF = "#/components/schemas/{model}"
_ERRORS_OF_ANY_BODY = ("invalid_json", "too_large", "invalid_request", "busy")
_EXAMPLE_FAULTS = {
    400: InvalidJsonError("Expected JSON, but there is nothing. An empty object is {}."),
    413: problems.TooLargeError("The body is over this route's 1 MiB. Send less at once."),
    422: InvalidRequestError("A game has no field 'sed'. Did you mean seed?", ("sed",)),
    500: problems.InternalError(),
    503: problems.BusyError(),
}


def operation(
    *,
    takes: type[BaseModel] | None = None,
    examples: Mapping[str, JsonObject] | None = None,
    parameters: Sequence[JsonObject] = (),
    returns: type[BaseModel] | None = None,
    errors: Sequence[str] = (),
) -> JsonObject:
    """The `openapi_extra` of a route."""
    responses = _problem_responses([*(_ERRORS_OF_ANY_BODY if takes else ()), *errors, "internal"])
    if returns:
        responses["200"] = {"content": {"application/json": {"schema": _ref(returns)}}}
    described: JsonObject = {"responses": responses}
    if parameters:
        described["parameters"] = list(parameters)
    if takes:
        named = {summary: {"value": body} for summary, body in (examples or {}).items()}
        content = {"application/json": {"schema": _ref(takes), "examples": named}}
        described["requestBody"] = {"required": True, "content": content}
    return described


def query_parameter(name: str, description: str, schema: JsonObject) -> JsonObject:
    return {
        "name": name,
        "in": "query",
        "description": description,
        "allowEmptyValue": True,
        "schema": schema,
    }


def add_schemas(app: FastAPI) -> None:
    """Fill in the schemas that the operations refer to. FastAPI keeps the document it made."""
    models = [*_descendants(requests.Body), *_descendants(replies.Reply)]
    _, schemas = models_json_schema(
        [(model, "validation") for model in models], ref_template=_REF, schema_generator=_Plain
    )
    app.openapi()["components"] = {"schemas": schemas["$defs"]}


class _Plain(GenerateJsonSchema):
    """Leaves out defaults, which type generators take to mean that a field is always there."""

    def default_schema(self, schema: WithDefaultSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def field_title_should_be_set(self, schema: object) -> bool:
        return False

    def sort(self, value: JsonSchemaValue, parent_key: str | None = None) -> JsonSchemaValue:
        return value


def _descendants(base: type[BaseModel]) -> list[type[BaseModel]]:
    return [model for child in base.__subclasses__() for model in (child, *_descendants(child))]


def _ref(model: type[BaseModel]) -> JsonObject:
    return {"$ref": _REF.format(model=model.__name__)}


def _problem_responses(errors: Sequence[str]) -> JsonObject:
    by_status: dict[int, list[str]] = {}
    for error in errors:
        by_status.setdefault(problems.KINDS[error].status, []).append(error)
    responses: JsonObject = {}
    for status, names in sorted(by_status.items()):
        example = problems.problem_to_json(_EXAMPLE_FAULTS[status])
        responses[str(status)] = {
            "description": ", ".join(f"`{name}`" for name in names),
            "content": {problems.MEDIA_TYPE: {"schema": _ref(replies.Problem), "example": example}},
        }
    if "busy" in errors:
        wait = {"description": "Seconds to wait.", "schema": {"type": "integer"}}
        responses["503"]["headers"] = {"Retry-After": wait}
    return responses
