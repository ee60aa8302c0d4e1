"""event.json: the terms of an event, and what is known of each entrant's place in it."""

import datetime
import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from codebreaker_arena.bots.kinds import read_entrant
from codebreaker_arena.config.key import key_of_round, read_key
from codebreaker_arena.config.options import distinct_paths
from codebreaker_arena.config.terms import Event, EventTerms, Round
from codebreaker_arena.errors import ArenaError
from codebreaker_arena.forms import Form
from codebreaker_engine import Setup
from codebreaker_engine.errors import in_numbers
from codebreaker_engine.rules.legality import check_code
from codebreaker_wire.rows import parse_row
from codebreaker_wire.setup import setup_to_json

VERSION = 1
_Fields = dict[str, Any]


class Refusal(Form):
    """A hand-in that could not play, so that an earlier one's result stands."""

    version: str
    problem: str


class Registration(Form):
    """An entry as it was found when it last joined, so that a change to it is noticed."""

    # For each round, why it cannot play that one.
    problems: list[str | None] = Field([None])
    # Digests of its strategy file, of each file in its own folder, and of [entry] with `common`.
    sha256: str | None = None
    files: dict[str, str] | None = None
    defaults: str | None = None
    # Each play has logs of its own. It is a try too, unless it is broken or the organiser's doing.
    plays: int = Field(1, alias="go")
    tries: int
    played_at: datetime.datetime | None = None
    by_update: bool = False
    # Whether this play is in results that have been written.
    published: bool = False
    # How it could know the usual codes. Then `own_key` draws it fresh ones.
    exposure: Literal["late", "again"] | None = None
    own_key: str | None = Field(None, repr=False)
    # The number by which an anonymous event calls it.
    alias: int
    refused: Refusal | None = None
    withdrawn: bool = False


Register = dict[str, Registration]
_REGISTERED = {field.alias or name for name, field in Registration.model_fields.items()}


def write_terms(event: Event, register: Register, here: Path) -> str:
    def relative(path: Path) -> str:
        """So that the bots and the event can be moved together."""
        return os.path.relpath(path.resolve(), here)

    rounds = [_round_to_json(round_) for round_ in event.rounds]
    terms: _Fields = {"version": VERSION, **({"rounds": rounds} if event.has_rounds else rounds[0])}
    terms |= _to_json(event.terms, {"sandbox", "memory_mb", "sandbox_reads"})
    if sandbox := event.sandbox:
        terms["sandbox"] = {"memory_mb": sandbox.memory_mb, "reads": list(map(str, sandbox.reads))}
    terms["entries"] = event.terms.entries and relative(event.terms.entries)
    if event.terms.entry and event.terms.entry.common:
        terms["entry"]["common"] = relative(event.terms.entry.common)
    terms["old_points"] = event.has_old_points
    terms["secrets"] = list(map(relative, event.secrets))
    terms["bots"] = [
        _to_json(entrant) | {"folder": relative(entrant.folder)} | _to_json(register[entrant.name])
        for entrant in event.entrants
    ]
    return json.dumps(terms, indent=2, default=str) + "\n"


def read_terms(text: bytes, here: Path, key_text: Callable[[], str]) -> tuple[Event, Register]:
    """A damaged file raises whatever reading it does."""
    stored = json.loads(text)
    if stored["version"] != VERSION:
        raise ArenaError(f"It is not in version {VERSION}, which this release reads.")
    tables = stored.get("rounds", [stored])
    key = read_key(key_text()) if any(map(_is_drawn, tables)) else None
    rounds = tuple(_read_round(table, key) for table in tables)
    terms = _picked(stored, EventTerms) | {"sandbox": "sandbox" in stored}
    if sandbox := stored.get("sandbox"):
        terms |= {"memory_mb": sandbox["memory_mb"], "sandbox_reads": sandbox["reads"]}
    terms["entries"] = stored.get("entries") and (here / stored["entries"]).resolve()
    entrants, register = [], {}
    for number, bot in enumerate(stored["bots"], 1):
        bot = {"tries": bot.get("go", 1), "alias": number} | bot
        # Release 1 marked a broken entry with this word in place of a digest.
        if bot.get("sha256") == "unplayable":
            bot["problems"] = ["It was broken when the event began."]
        register[bot["name"]] = Registration.read({n: bot.pop(n) for n in _REGISTERED & set(bot)})
        entrants.append(read_entrant(**bot | {"folder": (here / bot["folder"]).resolve()}))
    secrets = distinct_paths(*(here / path for path in stored.get("secrets", ())))
    is_old = stored.get("old_points", True)
    event = Event(tuple(entrants), rounds, EventTerms.read(terms, here), key, secrets, is_old)
    return event, register


def _round_to_json(round_: Round) -> _Fields:
    return _to_json(round_, {"setup", "limits", "key", "codes"}) | {
        "setup": setup_to_json(round_.setup),
        "limits": round_.model_dump(include={"limits"}, exclude_none=True)["limits"],
        "codes": round_.codes and list(map(in_numbers, round_.codes)),
    }


def _read_round(table: _Fields, key: str | None) -> Round:
    setup, codes = Setup(**table["setup"]), table.get("codes")
    read = {
        "setup": setup,
        "codes": codes and [check_code(setup, parse_row(code)) for code in codes],
        "key": key_of_round(key, table.get("name")) if key and _is_drawn(table) else None,
    }
    return Round.read(_picked(table, Round) | read)


def _is_drawn(table: _Fields) -> bool:
    return bool(table.get("games")) and not table.get("codes")


def _to_json(form: Form, exclude: set[str] | None = None) -> _Fields:
    return form.model_dump(by_alias=True, exclude=exclude, exclude_defaults=True)


def _picked(fields: _Fields, form: type[Form]) -> _Fields:
    return {name: value for name, value in fields.items() if name in form.model_fields}
