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

# Raise this version whenever a question would get a different answer, so that no search mixes old
# and new answers. Users' unfinished searches then start again, so avoid that.
RESULTS_VERSION = 1

# Older journals have no checksums. At most this many threads wrote to one of them at once.
_MAX_THREADS = 256


def name_of(codes: PackedRows) -> str:
    return hashlib.blake2b(codes.tobytes(), digest_size=12).hexdigest()


def salvage(unchecked: Iterable[tuple[str, list[int]]], is_proof: bool) -> Answers:
    """The answers that are safe to reuse from a journal with no checksums, given in its order.

    Plans are dropped, because they are quick to make again. A wide search's costs are kept, because
    a wrong one can only make the tree worse, and the tree is graded afterwards. A proof's costs are
    cut down to floors that hold even if a line is damaged.
    """
    costs = [
        (question, answer)
        for question, answer in unchecked
        if question.startswith("cost ") and len(answer) == 2
    ]
    if not is_proof:
        return dict(costs)
    by_set = [list(run) for _, run in itertools.groupby(costs, lambda line: line[0].split()[1:2])]
    # The last set is dropped, since a damaged line there could name a guess that was never weighed.
    return dict(floor for lines in by_set[:-1] for floor in _witnessed_floors(lines))


def _witnessed_floors(lines: list[tuple[str, list[int]]]) -> Iterable[tuple[str, list[int]]]:
    """A floor for each guess of one set, which no one wrong number can make too high.

    A guess either cost at least its limit, or else its cost became the limit of every guess that
    was begun after it ended. At least one of the next `_MAX_THREADS` lines is such a guess. So the
    lowest limit on those lines and its own is a true floor, and so is its recorded cost. One
    damaged number can raise only one of the two, so the lower is safe.
    """
    limits = [limit for _, (_, limit) in lines]
    for at, (question, (cost, _)) in enumerate(lines):
        witnesses = limits[at : at + 1 + _MAX_THREADS]
        floor = min(cost, *witnesses) if len(witnesses) > _MAX_THREADS else 0
        yield question, [floor, floor]
