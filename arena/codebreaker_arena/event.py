"""An event: who plays, and under what rules."""

import dataclasses
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from codebreaker_arena.errors import ArenaError
from codebreaker_arena.key import new_key, read_key
from codebreaker_arena.limits import Limits, check_count
from codebreaker_arena.text import printable
from codebreaker_engine import Setup
from codebreaker_engine.errors import echo

MAX_NAME_LENGTH = 100
SETUP_OPTIONS = tuple(option.name for option in dataclasses.fields(Setup))
LIMIT_OPTIONS = tuple(option.name for option in dataclasses.fields(Limits))


class Entrant(NamedTuple):
    """`folder` is where the paths in its spec start from."""

    name: str
    spec: str
    folder: Path


@dataclass(frozen=True, slots=True)
class Event:
    """All that decides the standings. `games` and `key` are None when all codes are played."""

    entrants: tuple[Entrant, ...]
    setup: Setup
    limits: Limits
    games: int | None
    key: str | None = field(repr=False)

    @property
    def mode(self) -> str:
        return "all" if self.games is None else "sampled"

    @property
    def games_each(self) -> int:
        return self.games or self.setup.size


def make_entrant(name: str, spec: str, folder: Path) -> Entrant:
    # One spelling of each accent, so that a key draws the same codes wherever a name was typed.
    name = unicodedata.normalize("NFC", name.strip())
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise ArenaError(f"A name has 1 to {MAX_NAME_LENGTH} characters, unlike {echo(name)}.")
    if any(unicodedata.category(character) == "Cs" for character in name):
        raise ArenaError(f"The name {echo(name)} is not valid UTF-8.")
    return Entrant(name, spec.strip(), folder)


def read_bot_option(option: str, folder: Path) -> Entrant:
    name, equals, spec = option.partition("=")
    if not equals or "://" in name:
        raise ArenaError(f"--bot takes NAME=SPEC, and {echo(option, 80)} has no NAME= in front.")
    return make_entrant(name, spec, folder)


def make_event(entrants: Sequence[Entrant], options: Mapping[str, Any]) -> Event:
    """The event that the options describe. What they leave out takes its default."""
    if not entrants:
        raise ArenaError("There are no bots. Give --bot NAME=SPEC, or a TOML file with [bots].")
    # By their printed form, since two rows that read alike could be disputed.
    [(name, count)] = Counter(printable(entrant.name) for entrant in entrants).most_common(1)
    if count > 1:
        raise ArenaError(f"{count} bots are called {echo(name)}. Give each a name of its own.")

    games, key = options.get("games"), options.get("key")
    if games is not None:
        check_count("games", games, 1)
        key = new_key() if key is None else read_key(key)
        if any(key in f"{entrant.name}={entrant.spec}".lower() for entrant in entrants):
            raise ArenaError("A bot's name or SPEC holds the key, which no bot may know.")
    elif key is not None:
        raise ArenaError("A key draws the codes of a sampled event, so it needs --games.")
    setup = Setup(**_picked(options, SETUP_OPTIONS))
    return Event(tuple(entrants), setup, Limits(**_picked(options, LIMIT_OPTIONS)), games, key)


def options_of(event: Event) -> dict[str, Any]:
    return {
        **dataclasses.asdict(event.setup),
        **dataclasses.asdict(event.limits),
        "games": event.games,
        "key": event.key,
    }


def check_unchanged(event: Event, entrants: Sequence[Entrant], options: Mapping[str, Any]) -> None:
    """Refuse to resume under other terms. What is not given again stays as it was."""
    changes = []
    for name, before in options_of(event).items():
        now = options.get(name, before)
        if name == "key" and name in options:
            changes += ["the key is another one"] if read_key(now) != before else []
        elif now != before:
            changes.append(f"{name} was {'not set' if before is None else before}, not {echo(now)}")
    if entrants:
        specs = {entrant.name: entrant.spec for entrant in event.entrants}
        for name, spec, _ in entrants:
            if name not in specs:
                changes.append(f"{echo(name)} was not entered")
            elif specs[name] != spec:
                changes.append(f"{echo(name)} had another SPEC")
        given = {entrant.name for entrant in entrants}
        changes += [f"{echo(name)} is missing" for name in specs if name not in given]
    if changes:
        raise ArenaError(
            f"This is not the event that was begun: {'; '.join(changes)}. To carry on with that "
            "one, give only --out and --resume. To hold a new one, choose another --out."
        )


def _picked(options: Mapping[str, Any], names: Iterable[str]) -> dict[str, Any]:
    return {name: options[name] for name in names if name in options}
