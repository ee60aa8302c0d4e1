"""What the solver says, as JSON."""

from collections.abc import Iterable

from codebreaker_engine import Hint, ReviewedTurn
from codebreaker_wire.fields import JsonObject


def hint_to_json(hint: Hint) -> JsonObject:
    return {
        "guess": list(hint.guess),
        "strategy": hint.strategy,
        "fits": hint.fits,
        "remaining": hint.remaining,
        "optimal": hint.optimal,
        "expected_guesses": hint.expected_guesses,
    }


def review_to_json(turns: Iterable[ReviewedTurn]) -> JsonObject:
    return {
        "turns": [
            {**turn._asdict(), "guess": list(turn.guess), "best_guess": list(turn.best_guess)}
            for turn in turns
        ]
    }
