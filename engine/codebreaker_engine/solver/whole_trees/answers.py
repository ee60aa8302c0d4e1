"""What a long search has found out, by the question that each result answers.

Given the same answers again, a search goes on from there. There are two kinds of question:

| question | answer |
| --- | --- |
| `cost SET GUESS WIDTH [LEFT]` | `[cost, limit]`; a cost that is not under the limit is a floor |
| `plan SET [LEFT]` | the set's plan |

LEFT is the guesses left, where there is a guess limit.
"""

import hashlib
import itertools
from collections.abc import Iterable, MutableMapping

from codebreaker_engine.counting.packed import PackedRows

Answers = MutableMapping[str, list[int]]

# Names the answers that this solver gives. Raise it when a question would get another answer, so
# that no search mixes the two. Users' unfinished searches then start again, so avoid that.
RESULTS_VERSION = 1

# The most threads that ever wrote answers with no checksum.
_MAX_THREADS = 256


def name_of(codes: PackedRows) -> str:
    return hashlib.blake2b(codes.tobytes(), digest_size=12).hexdigest()


def salvage(unchecked: Iterable[tuple[str, list[int]]], is_proof: bool) -> Answers:
    """What is safe to use of answers that have no checksum, given in the order of their writing.

    Plans are quick to make again. A wide search's costs only steer it, and it claims nothing for
    them. A proof's costs are cut down to floors that hold even if a line is damaged.
    """
    costs = [
        (question, answer)
        for question, answer in unchecked
        if question.startswith("cost ") and len(answer) == 2
    ]
    if not is_proof:
        return dict(costs)
    by_set = [list(run) for _, run in itertools.groupby(costs, lambda line: line[0].split()[1:2])]
    # In the last set, a damaged line could speak for a guess that was never weighed.
    return dict(floor for lines in by_set[:-1] for floor in _witnessed_floors(lines))


def _witnessed_floors(lines: list[tuple[str, list[int]]]) -> Iterable[tuple[str, list[int]]]:
    """A floor for each guess of one set, which no one wrong number can make too high.

    A guess either cost at least its limit, or else lowered the limit to its cost for all that were
    begun after it. One of the next `_MAX_THREADS` lines was, so the least limit among them and
    its own is a true floor, and so is its cost. Damage can raise only one of the two.
    """
    limits = [limit for _, (_, limit) in lines]
    for at, (question, (cost, _)) in enumerate(lines):
        witnesses = limits[at : at + 1 + _MAX_THREADS]
        floor = min(cost, *witnesses) if len(witnesses) > _MAX_THREADS else 0
        yield question, [floor, floor]
