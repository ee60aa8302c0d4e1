"""Holding the options to an event that was begun: some must stay, and some need only a recount."""

import dataclasses
from collections.abc import Mapping
from typing import Any

from codebreaker_arena.config.options import Options, RoundOptions, check_formulas, distinct_paths
from codebreaker_arena.config.terms import Event, EventTerms, Round, RoundTerms
from codebreaker_arena.errors import ArenaError
from codebreaker_arena.text import printable
from codebreaker_engine.errors import echo

_Fields = Mapping[str, Any]
_SANDBOX_TERMS = {"sandbox", "memory_mb", "sandbox_reads"}
_RECOUNTED_IN_A_ROUND = {"secret", "game_points"}


def carried_on(event: Event, options: Options, *, is_whole: bool) -> Event:
    """The event under these options. What they leave out stays as it was, unless `is_whole`."""

    def stated(own: RoundOptions) -> _Fields:
        return dict(own) if is_whole else own.given

    by_round = options.by_round() if options.rounds or is_whole else [options] * len(event.rounds)
    if options.entries and not options.entries.is_dir():
        raise ArenaError(printable(f"There is no folder {options.entries} for the entries."))
    changes = _changed_event(event, options, stated(options))
    if (options.rounds or is_whole) and [one.name for one in by_round] != [
        one.name for one in event.rounds
    ]:
        changes.append("it had other rounds")
    else:
        for round_, own in zip(event.rounds, by_round, strict=True):
            place = f" in {echo(round_.name)}" if round_.name else ""
            changes += [change + place for change in _changed_round(round_, own, stated(own))]
    if changes:
        carry_on = "Put that back" if is_whole else "To carry on, give only --out and --resume"
        raise ArenaError(
            f"This is not the event that was begun: {'; '.join(changes)}. {carry_on}, or hold a "
            "new event with another --out."
        )
    rounds = tuple(
        round_.changed(**_picked(stated(own), _RECOUNTED_IN_A_ROUND))
        for round_, own in zip(event.rounds, by_round, strict=True)
    )
    check_formulas(rounds)
    terms = event.terms.changed(
        **_picked(stated(options), {*EventTerms.model_fields} - _SANDBOX_TERMS)
    )
    secrets = distinct_paths(*event.secrets, options.file, event.terms.entries)
    return dataclasses.replace(event, rounds=rounds, terms=terms, secrets=secrets)


def shows_the_same(event: Event, other: Event) -> bool:
    """Whether the same games would give the same reports. Entries are compared one by one."""
    shown = [
        one.terms.model_dump(exclude={"entries", "entry", *_SANDBOX_TERMS})
        for one in (event, other)
    ]
    return event.rounds == other.rounds and shown[0] == shown[1]


def _changed_event(event: Event, options: Options, stated: _Fields) -> list[str]:
    changes = ["the key is another one"] if options.key not in (None, event.key) else []
    if options.sandbox not in (None, event.terms.sandbox):
        changes.append(f"sandbox was {event.terms.sandbox}, not {options.sandbox}")
    if sandbox := event.sandbox:
        if distinct_paths(*stated.get("sandbox_reads", sandbox.reads)) != distinct_paths(
            *sandbox.reads
        ):
            changes.append("sandbox_reads has other folders")
        changes += _differences({"memory_mb": sandbox.memory_mb}, stated)
    elif options.entries and not event.terms.entries and options.sandbox is None:
        changes.append("it has no sandbox, so entries can join it only with --no-sandbox")
    return changes


def _changed_round(round_: Round, options: RoundOptions, stated: _Fields) -> list[str]:
    before = dataclasses.asdict(round_.setup) | dataclasses.asdict(round_.limits)
    before |= _picked(dict(round_), {*RoundTerms.model_fields} - {"name", *_RECOUNTED_IN_A_ROUND})
    if "codes" not in stated or not (options.codes or round_.codes):
        return _differences(before, stated)
    # Where only the first few of a list were played, --games need not be given again.
    games = stated.get("games", before.pop("games"))
    is_same = options.listed_codes(round_.setup).codes[:games] == round_.codes
    return _differences(before, stated) + ([] if is_same else ["the codes are others"])


def _differences(before: _Fields, now: _Fields) -> list[str]:
    return [
        f"{name} was {'not set' if value is None else echo(value)}, "
        + ("and is not set now" if now[name] is None else f"not {echo(now[name])}")
        for name, value in before.items()
        if now.get(name, value) != value
    ]


def _picked(fields: _Fields, names: set[str]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if name in names}
