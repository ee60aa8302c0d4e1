"""What FastAPI cannot work out for the schema: the problems of each route, and the examples."""

import json
from importlib import resources

from fastapi import FastAPI

from codebreaker_api.errors import MEDIA_TYPE
from codebreaker_wire.fields import JsonObject
from codebreaker_wire.problems import KINDS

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

GAME_ERRORS = ("invalid_setup", "invalid_guess", "game_over", "too_hard")
POSITION_ERRORS = (*GAME_ERRORS, "contradiction")
_ERRORS_OF_ANY_BODY = ("invalid_json", "too_large", "invalid_request", "internal", "busy")


def problems(*errors: str) -> dict[int | str, JsonObject]:
    """The `responses` of a route that takes a body, and may also give these errors."""
    by_status: dict[int, list[str]] = {}
    for error in (*_ERRORS_OF_ANY_BODY, *errors):
        by_status.setdefault(KINDS[error][0], []).append(f"`{error}`")
    content = {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    responses: dict[int | str, JsonObject] = {
        status: {"description": ", ".join(names), "content": content}
        for status, names in by_status.items()
    }
    wait = {"description": "Seconds to wait.", "schema": {"type": "integer"}}
    responses[503]["headers"] = {"Retry-After": wait}
    return responses


def add_examples(app: FastAPI) -> None:
    """FastAPI keeps the schema that it has made. Given to a route, an example would lose its nulls.

    In the file, each route has `requests`, and the `reply` that a test holds the first one to.
    """
    examples = json.loads(resources.files(__package__).joinpath("examples.json").read_bytes())
    for path, methods in app.openapi()["paths"].items():
        [operation] = methods.values()
        example = examples["routes"].get(path, {})
        for parameter in operation.get("parameters", ()):
            parameter["allowEmptyValue"] = True  # It counts as left out.
        if "requests" in example:
            named = {name: {"value": body} for name, body in example["requests"].items()}
            operation["requestBody"]["content"]["application/json"]["examples"] = named
        for status, response in operation["responses"].items():
            for content in response.get("content", {}).values():
                if shown := examples["problems"].get(status, example.get("reply")):
                    content["example"] = shown
