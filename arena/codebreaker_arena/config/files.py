"""Entrants and options from an event's TOML file."""

from pathlib import Path
from typing import Any, NamedTuple

from codebreaker_arena.bots.entrant import Entrant
from codebreaker_arena.bots.kinds import KINDS, read_entrant
from codebreaker_arena.config.descriptions import BOT_FIELDS, described, read_description
from codebreaker_arena.config.options import OUR_OPTIONS, SETUP_OPTIONS, Options, RoundOptions
from codebreaker_arena.config.terms import EntryDefaults
from codebreaker_arena.config.toml import known_fields, plain_name, read_toml
from codebreaker_arena.errors import ArenaError
from codebreaker_arena.forms import read_path
from codebreaker_arena.text import printable
from codebreaker_engine.errors import echo

_ROUND_OPTIONS = [
    name for name in RoundOptions.model_fields if name not in (*SETUP_OPTIONS, *OUR_OPTIONS)
]
OPTIONS = [
    name for name in Options.model_fields if name not in (*SETUP_OPTIONS, *OUR_OPTIONS, "name")
]
_KINDS_FIELDS = {name for kind in KINDS for name in kind.model_fields} - {*Entrant.model_fields}


class EventFile(NamedTuple):
    entrants: list[Entrant]
    options: Options


def read_event_file(path: Path | None) -> EventFile:
    """Paths in the file start from the file's own folder."""
    if path is None:
        return EventFile([], Options())
    folder = path.absolute().parent
    try:
        top = _flattened(read_toml(path), [*OPTIONS, "bots"], "at the top")
        bots = _table(top.pop("bots", {}), "bots", 'NAME = "SPEC"')
        rounds = top.get("rounds", [])
        if not isinstance(rounds, list) or not all(isinstance(table, dict) for table in rounds):
            raise ArenaError("begin each round with the line [[rounds]], in double brackets.")
        top["rounds"] = [
            _flattened(table, _ROUND_OPTIONS, f"in round {number}")
            for number, table in enumerate(rounds, 1)
        ]
        if "entry" in top:
            entry = _table(top["entry"], "entry", 'run = "python3 bot.py"')
            top["entry"] = known_fields(
                entry, EntryDefaults.model_fields, "in [entry]", _where_it_belongs
            )
        options = Options.read({**top, "secrets": [path.absolute()]}, folder)
        return EventFile([_read_bot(*bot, folder) for bot in bots.items()], options)
    except ArenaError as error:
        raise ArenaError(printable(f"{path}: {error.detail}")) from None


def read_bot_option(option: str, folder: Path) -> Entrant:
    name, equals, spec = option.partition("=")
    if not equals or "://" in name:
        raise ArenaError(f"--bot takes NAME=SPEC, and {echo(option, 80)} has no NAME= in front.")
    return read_entrant(name, folder, spec=spec)


def _flattened(table: dict[str, Any], names: list[str], place: str) -> dict[str, Any]:
    """Return the table's options, with the fields of its `setup` table merged in."""
    fields = known_fields(table, [*names, "setup"], place, _where_it_belongs)
    setup = _table(fields.pop("setup", {}), "setup", "pegs = 4")
    return fields | known_fields(setup, SETUP_OPTIONS, "in [setup]", _where_it_belongs)


def _table(value: object, name: str, example: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ArenaError(f"write {name} as the line [{name}], and below it lines like {example}.")
    return value


def _where_it_belongs(name: str) -> str | None:
    if name in SETUP_OPTIONS:
        return f"Move it below a [setup] line, or for a round into setup = {{{name} = ...}}."
    if name in OPTIONS:
        return "Move it to the top of the file, above the first [table]."
    return None


def _read_bot(name: str, spec: object, folder: Path) -> Entrant:
    # In TOML, an option added at the end of the file lands in the last table, often [bots].
    if not isinstance(spec, dict) and (advice := _where_it_belongs(name)):
        raise ArenaError(f'{name} is an option. {advice} For a bot, write {{run = "SPEC"}}.')
    if isinstance(spec, str):
        return read_entrant(name, folder, spec=spec)
    if isinstance(spec, dict) and {"run", "folder", *_KINDS_FIELDS} & set(map(plain_name, spec)):
        try:
            return _read_bot_table(name, spec, folder)
        except ArenaError as error:
            raise ArenaError(f"the bot {echo(name)}: {error.detail}") from None
    advice = " Put a name that has a dot in quotes." if isinstance(spec, dict) else ""
    raise ArenaError(f'write the bot {echo(name)} as NAME = "SPEC" or {{run = "SPEC"}}.{advice}')


def _read_bot_table(name: str, table: dict[str, Any], folder: Path) -> Entrant:
    fields = known_fields(table, ["folder", *BOT_FIELDS, *sorted(_KINDS_FIELDS)], "here")
    if "folder" not in fields:
        if "build" in fields:
            raise ArenaError("build needs a folder, as it runs in a copy of the bot's own.")
        return read_entrant(name, folder, **fields)
    own = read_path("folder", fields.pop("folder"), folder)
    if "run" in fields:
        return read_entrant(name, own, own_folder=True, **fields)
    return described(name, own, read_description(own) | fields)
