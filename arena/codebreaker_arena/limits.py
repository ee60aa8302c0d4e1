"""What each bot is allowed. These need no pydantic, so that the command can start without it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from annotated_types import Ge, Le

# A model that reasons can take minutes over a reply. OpenAI's client waits as long by default.
MODEL_MOVE_TIME = 600
USUAL_MAX_FAULTS = 20
# With this `max_faults`, a bot is out only after `USUAL_MAX_FAULTS` faults with no legal guess.
PLAYS_ON = 2**53
# These replace the defaults for a model. A limit that the organiser sets applies to models too.
FOR_A_MODEL: dict[str, Any] = {"move_time": MODEL_MOVE_TIME, "max_faults": PLAYS_ON}

_A_DAY = 86_400
_Seconds = Annotated[float, Ge(0.001), Le(_A_DAY)]


@dataclass(frozen=True, slots=True)
class Limits:
    """Each field is an option of a round. `retries` is per question, and `max_faults` per round."""

    move_time: _Seconds = 5
    start_time: Annotated[float, Ge(0), Le(_A_DAY)] = 30
    retries: Annotated[int, Ge(0)] = 1
    max_faults: Annotated[int, Ge(1)] = USUAL_MAX_FAULTS
    game_time: _Seconds | None = None
    round_time: _Seconds | None = None


class SandboxTerms(NamedTuple):
    """`reads` are further folders that every build and bot may read."""

    memory_mb: int = 512
    reads: tuple[Path, ...] = ()
