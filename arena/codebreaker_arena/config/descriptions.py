"""bot.toml, in which an entry says how it is built and run."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from codebreaker_arena.bots.entrant import Entrant
from codebreaker_arena.bots.kinds import read_entrant
from codebreaker_arena.config.toml import plain_name, read_toml
from codebreaker_arena.errors import ArenaError
from codebreaker_arena.text import printable

DESCRIPTION = "bot.toml"
BOT_FIELDS = ("run", "build", "protocol", "symbols", "nickname")

# tomllib's memory grows with the square of a dotted key's length, and reaches 75 MB at this size.
_MAX_BYTES = 8 * 1024
_STRATEGY_FILE = re.compile(r"[^:\s]+\.json(\.gz)?")
_NO_RUN = f'It needs a {DESCRIPTION} that says how to run it, like run = "python3 bot.py".'


def read_description(folder: Path) -> dict[str, Any]:
    """The fields that the folder's bot.toml gives, if it has one, or else the `problem` with it."""
    path = folder / DESCRIPTION
    if not os.path.lexists(path):
        return {}
    try:
        # A link could make us read, and quote, a file that the entrant may not see.
        if path.is_symlink() or not path.is_file() or path.stat().st_size > _MAX_BYTES:
            raise ArenaError("it must be an ordinary file of at most 8 KiB.")
        fields = {plain_name(name): value for name, value in read_toml(path).items()}
        fields = {name: fields[name] for name in BOT_FIELDS if name in fields}
        for name, value in fields.items():
            if not (isinstance(value, str) or (type(value) is int and 0 <= value < 10**26)):
                raise ArenaError(f"{name} must be text, in quotes.")
        read_entrant("Bot", folder, **fields)
    except ArenaError as error:
        return {"problem": printable(f"{DESCRIPTION}: {error.detail}")}
    return fields


def described(name: str, folder: Path, fields: Mapping[str, Any]) -> Entrant:
    """Make the entrant for a handed-in folder. Its spec may name nothing outside that folder."""
    fields, run = dict(fields), str(fields.get("run", "")).strip()
    if not run:
        fields.setdefault("problem", _NO_RUN)
    elif _STRATEGY_FILE.fullmatch(run):
        fields["run"] = f"file:{run}"
    return read_entrant(name, folder, own_folder=True, submitted=True, **fields)
