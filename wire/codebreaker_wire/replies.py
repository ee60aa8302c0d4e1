"""What the solver says, as JSON."""

from codebreaker_engine import Hint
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
