"""What a language model wrote in one attempt, and what that cost."""

from collections.abc import Iterable
from typing import NamedTuple


class Tokens(NamedTuple):
    """As the provider counts them. `output` includes the reasoning."""

    input: int
    output: int


def total_tokens(counts: Iterable[Tokens | None]) -> Tokens | None:
    known = [count for count in counts if count]
    return Tokens(*map(sum, zip(*known, strict=True))) if known else None


class Completion(NamedTuple):
    """`tokens` is None if the provider did not count them."""

    text: str
    reasoning: str = ""
    tokens: Tokens | None = None
    is_cut_off: bool = False
