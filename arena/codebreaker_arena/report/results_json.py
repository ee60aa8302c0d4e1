"""results.json. It holds no time and no path, so the same play always gives the same bytes."""

import contextlib
import json
from collections.abc import Iterator

from codebreaker_arena.bots.completions import Tokens
from codebreaker_arena.bots.faults import FAULT_KINDS
from codebreaker_arena.config.terms import Round
from codebreaker_arena.report.outcome import Outcome
from codebreaker_arena.standings.ranks import Standing
from codebreaker_arena.standings.rounds import RoundResults
from codebreaker_wire.setup import setup_to_json
from codebreaker_wire.strategy_file import grade_to_json

VERSION = 1


def of_round(results: RoundResults) -> Iterator[str]:
    yield json.dumps(_round(results), indent=2) + "\n"


def of_event(outcome: Outcome) -> Iterator[str]:
    event, rounds = outcome.event, outcome.rounds
    if not event.has_rounds:
        return of_round(rounds[0])
    fields = {
        "version": VERSION,
        "key": event.key if event.is_drawn else None,
        "rounds": [{"name": each.round.name, **_round(each)} for each in rounds],
        "bots": [
            {"name": row.name, "rank": row.rank, "points": float(row.points), **_tokens(row.tokens)}
            for row in outcome.overall.standings
        ],
    }
    return iter([json.dumps(fields, indent=2) + "\n"])


def tallies(text: str) -> list[object] | None:
    """Each bot's histogram and faults in the text of a results.json, or None if it is damaged."""
    with contextlib.suppress(ValueError, LookupError, TypeError, AttributeError):
        results = json.loads(text)
        bots = (bot for one in results.get("rounds", [results]) for bot in one["bots"])
        return [[bot["name"], bot["histogram"], bot["faults"]] for bot in bots]
    return None


def _round(results: RoundResults) -> dict[str, object]:
    round_ = results.round
    return {
        "version": VERSION,
        "setup": setup_to_json(round_.setup),
        "mode": round_.mode,
        "key": round_.key,
        **({"same_codes": True} if round_.key and round_.shares_codes else {}),
        "bots": [_bot(row, round_) for row in results.standings],
    }


def _bot(row: Standing, round_: Round) -> dict[str, object]:
    card, grade = row.card, row.grade
    return {
        "name": card.name,
        "rank": row.rank,
        "games": grade.games,
        "solved": grade.solved,
        "total": grade.total,
        "average": grade.average,
        "standard_error": card.standard_error if card.round.games else None,
        "worst": grade.worst,
        "histogram": grade_to_json(grade)["histogram"],
        "faults": {kind: card.faults[kind] for kind in FAULT_KINDS},
        **({"points": float(row.points)} if round_.game_points else {}),
        **({"key": card.round.key} if card.round.key != round_.key else {}),
        **_tokens(card.tokens),
    }


def _tokens(tokens: Tokens | None) -> dict[str, object]:
    return {"tokens": tokens._asdict()} if tokens else {}
