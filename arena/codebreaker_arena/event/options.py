"""From the organiser's options to an event, and back.

Options are a mapping that holds only what was given. Its `rounds` is a list of such mappings.
"""

import dataclasses
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from codebreaker_arena.errors import ArenaError
from codebreaker_arena.event.code_lists import read_codes
from codebreaker_arena.event.entrants import MAX_NAME_LENGTH, Entrant
from codebreaker_arena.event.key import key_of_round, new_key, read_key
from codebreaker_arena.event.limits import Limits, check_count, check_switch
from codebreaker_arena.event.terms import Event, Round, SandboxTerms
from codebreaker_arena.text import printable
from codebreaker_engine import CodeBreakerError, Setup
from codebreaker_engine.errors import echo
from codebreaker_engine.rules.setup import SMALL_COLOURS, SMALL_PEGS

Options = Mapping[str, Any]

SETUP_OPTIONS = tuple(option.name for option in dataclasses.fields(Setup))
LIMIT_OPTIONS = tuple(option.name for option in dataclasses.fields(Limits))
ROUND_OPTIONS = ("games", "codes", "same_codes", *LIMIT_OPTIONS)
MAX_GAMES = 10_000_000
_LEAST_MEMORY_MB = 16


def with_flags(options: Options, flags: Options) -> dict[str, Any]:
    """The command line wins over the file, in every round."""
    merged = _overlaid(options, flags)
    if "rounds" in options:
        for_rounds = _picked(flags, ROUND_OPTIONS + SETUP_OPTIONS)
        merged["rounds"] = [_overlaid(own, for_rounds) for own in options["rounds"]]
    return merged


def make_event(entrants: Sequence[Entrant], options: Options) -> Event:
    """The event that the options describe. What they leave out takes its default."""
    key = new_key() if options.get("key") is None else read_key(options["key"])
    by_round = _options_by_round(options)
    rounds = tuple(_make_round(own, key) for own in by_round)
    _check_distinct("rounds", [round_.name or "" for round_ in rounds])
    is_drawn = any(round_.key for round_ in rounds)
    if options.get("key") is not None and not is_drawn:
        raise ArenaError("A key draws the codes of a sampled event, so it needs --games.")
    secrets = [options.get("file"), *(own.get("codes") for own in by_round)]
    event = Event(
        tuple(entrants),
        rounds,
        _make_sandbox(options),
        key if is_drawn else None,
        options.get("entries"),
        tuple(dict.fromkeys(path for path in secrets if isinstance(path, Path))),
    )
    check_entrants(event)
    return event


def check_entrants(event: Event) -> None:
    if not event.entrants:
        raise ArenaError(
            printable(f"There are no bots in {event.entries}. Each needs a sub-folder of its own.")
            if event.entries
            else "There are no bots. Give --bot NAME=SPEC, --entries DIR, or a file with [bots]."
        )
    _check_distinct("bots", [entrant.name for entrant in event.entrants])
    for name, spec, *_ in (entrant for entrant in event.entrants if not entrant.submitted):
        if event.key and event.key in f"{name}={spec}".lower():
            raise ArenaError("A bot's name or SPEC holds the key, which no bot may know.")


def options_of(round_: Round) -> dict[str, Any]:
    return {
        **dataclasses.asdict(round_.setup),
        **dataclasses.asdict(round_.limits),
        "games": round_.games,
        "codes": round_.codes,
        "same_codes": round_.same_codes,
        "name": round_.name,
    }


def changed_terms(event: Event, options: Options) -> list[str]:
    """How the options differ from an event that was begun. What is not given stays as it was."""
    changes = []
    if "key" in options and read_key(options["key"]) != event.key:
        changes.append("the key is another one")
    sandbox = {"sandbox": event.sandbox is not None}
    if event.sandbox:
        reads = [path.resolve() for path in options.get("sandbox_reads", event.sandbox.reads)]
        if reads != [path.resolve() for path in event.sandbox.reads]:
            changes.append("sandbox_reads has other folders")
        changes += _differences({"memory_mb": event.sandbox.memory_mb}, options)
    changes += _differences(sandbox, options)

    given = _options_by_round(options)
    if not options.get("rounds"):
        given *= len(event.rounds)
    elif [own["name"] for own in given] != [round_.name for round_ in event.rounds]:
        return [*changes, "it had other rounds"]
    for round_, own in zip(event.rounds, given, strict=True):
        place = f" in {echo(round_.name)}" if round_.name else ""
        changes += [change + place for change in _changed_round(round_, own)]
    return changes


def _changed_round(round_: Round, options: Options) -> list[str]:
    before = options_of(round_)
    if "codes" not in options:
        return _differences(before, options)
    # Where only the first few of a list were played, --games need not be given again.
    codes = read_codes(options["codes"], round_.setup).codes[: options.get("games", round_.games)]
    others = {name: value for name, value in before.items() if name not in ("codes", "games")}
    return _differences(others, options) + ["the codes are others"] * (codes != round_.codes)


def _differences(before: Options, options: Options) -> list[str]:
    return [
        f"{name} was {'not set' if value is None else value}, not {echo(options[name])}"
        for name, value in before.items()
        if options.get(name, value) != value
    ]


def _options_by_round(options: Options) -> list[Options]:
    if not options.get("rounds"):
        return [options]
    return [
        _overlaid(options, {**own, "name": _read_round_name(own.get("name", f"Round {number}"))})
        for number, own in enumerate(options["rounds"], 1)
    ]


def _overlaid(general: Options, particular: Options) -> dict[str, Any]:
    """A list of codes is played whole, unless `games` is given beside it or over it."""
    dropped = "games" if "codes" in particular else None
    return {name: value for name, value in general.items() if name != dropped} | dict(particular)


def _read_round_name(value: object) -> str:
    name = unicodedata.normalize("NFC", str(value).strip())
    if not 0 < len(name) <= MAX_NAME_LENGTH or "\0" in name:
        raise ArenaError(f"A round's name has 1 to {MAX_NAME_LENGTH} characters: {echo(name)}.")
    return name


def _make_round(options: Options, key: str) -> Round:
    name, games, codes = options.get("name"), options.get("games"), options.get("codes")
    try:
        setup = Setup(**_picked(options, SETUP_OPTIONS))
        limits = Limits(**_picked(options, LIMIT_OPTIONS))
        same_codes = check_switch("same_codes", options.get("same_codes", False))
        if games is not None and check_count("games", games, 1) > MAX_GAMES:
            raise ArenaError(f"games must be at most {MAX_GAMES:,}, not {games:,}.")
        if codes is not None:
            codes = (read_codes(codes, setup).codes if isinstance(codes, Path) else codes)[:games]
            return Round(setup, limits, len(codes), None, same_codes, codes, name)
        if games is None and setup.is_large:
            raise ArenaError(
                f"All codes can be played with at most {SMALL_PEGS} pegs and {SMALL_COLOURS} "
                f"colours, and this board has {setup.pegs} and {setup.colours}. Play a sample with "
                "--games, or your own list with --codes."
            )
    except CodeBreakerError as error:
        if name is None:
            raise
        raise ArenaError(f"In the round {echo(name)}: {error.detail}") from None
    round_key = key_of_round(key, name) if games else None
    return Round(setup, limits, games, round_key, same_codes, None, name)


def _make_sandbox(options: Options) -> SandboxTerms | None:
    is_wanted = bool(options.get("entries") or options.get("cluster"))
    if not check_switch("sandbox", options.get("sandbox", is_wanted)):
        if "memory_mb" in options and "sandbox" not in options:
            raise ArenaError("memory_mb is a limit of the sandbox, so it needs --sandbox.")
        return None
    memory_mb = options.get("memory_mb", SandboxTerms().memory_mb)
    check_count("memory_mb", memory_mb, _LEAST_MEMORY_MB)
    return SandboxTerms(memory_mb, tuple(options.get("sandbox_reads", ())))


def _check_distinct(things: str, names: Iterable[str]) -> None:
    # By their printed form, since two rows that read alike could be disputed.
    [(name, count)] = Counter(map(printable, names)).most_common(1)
    if count > 1:
        raise ArenaError(f"{count} {things} are called {echo(name)}. Give each a name of its own.")


def _picked(options: Options, names: Iterable[str]) -> dict[str, Any]:
    return {name: options[name] for name in names if name in options}
