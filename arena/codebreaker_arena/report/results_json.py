"""results.json. It holds no time and no path, so the same play always gives the same bytes."""

import json
from collections.abc import Iterator

from codebreaker_arena.bots.completions import Tokens
from codebreaker_arena.bots.faults import FAULT_KINDS
from codebreaker_arena.standings.overall import OverallResults
from codebreaker_arena.standings.ranks import RoundResults, Standing
from codebreaker_wire.setup import setup_to_json
from codebreaker_wire.strategy_file import grade_to_json

VERSION = 1


def of_round(results: RoundResults) -> Iterator[str]:
    yield json.dumps(_round(results), indent=2) + "\n"


def of_event(overall: OverallResults, key: str | None) -> Iterator[str]:
    fields = {
        "version": VERSION,
        "key": key,
        "rounds": [{"name": each.round.name, **_round(each)} for each in overall.rounds],
        "bots": [
            {"name": row.name, "rank": row.rank, "points": float(row.points), **_tokens(row.tokens)}
            for row in overall.standings
        ],
    }
    yield json.dumps(fields, indent=2) + "\n"


def _round(results: RoundResults) -> dict[str, object]:
    round_ = results.round
    return {
        "version": VERSION,
        # A finished event's file is compared byte for byte, so it cannot gain these two fields.
        "setup": {
            name: value
            for name, value in setup_to_json(round_.setup).items()
            if (name, value) not in (("hard", False), ("scoring", "standard"))
        },
        "mode": round_.mode,
        "key": round_.key,
        **({"same_codes": True} if round_.key and round_.same_codes else {}),
        "bots": [_bot(row, is_sample=round_.games is not None) for row in results.standings],
    }


def _bot(row: Standing, *, is_sample: bool) -> dict[str, object]:
    card, grade = row.card, row.grade
    return {
        "name": card.name,
        "rank": row.rank,
        "games": grade.games,
        "solved": grade.solved,
        "total": grade.total,
        "average": grade.average,
        "standard_error": card.standard_error if is_sample else None,
        "worst": grade.worst,
        "histogram": grade_to_json(grade)["histogram"],
        "faults": {kind: card.faults[kind] for kind in FAULT_KINDS},
        **({"points": float(row.points)} if row.score.round.game_points else {}),
        **({"key": card.own_key} if card.own_key else {}),
        **_tokens(card.tokens),
    }


def _tokens(tokens: Tokens | None) -> dict[str, object]:
    return {"tokens": tokens._asdict()} if tokens else {}
