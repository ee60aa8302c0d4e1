"""TOML files, and the names in them as people type them."""

import tomllib
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from codebreaker_arena.errors import ArenaError
from codebreaker_engine.errors import echo
from codebreaker_wire.fields import spelling_advice


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text("utf-8-sig"))
    except OSError as error:
        raise ArenaError(f"it cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise ArenaError("it is not UTF-8. Save it again as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise ArenaError(f"this is not TOML. {error}.") from None


def plain_name(spelling: str) -> str:
    return spelling.strip().lower().replace("-", "_").replace("colors", "colours")


def known_fields(
    table: dict[str, Any],
    names: Collection[str],
    place: str,
    advise: Callable[[str], str | None] = lambda _: None,
) -> dict[str, Any]:
    """Normalise the table's keys, and refuse unknown ones. `advise` says where such a key goes."""
    known = {}
    for spelling, value in table.items():
        name = plain_name(spelling)
        if name in known:
            raise ArenaError(f"{name} is there twice, in two spellings.")
        if name not in names:
            advice = advise(name) or spelling_advice(name, names)
            raise ArenaError(f"{echo(spelling)} has no meaning {place}. {advice}")
        known[name] = value
    return known
