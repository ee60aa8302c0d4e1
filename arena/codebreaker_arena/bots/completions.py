"""What a language model wrote in one attempt, and what that cost."""

from typing import NamedTuple


class Tokens(NamedTuple):
    """As the provider counts them. `output` includes the reasoning."""

    input: int = 0
    output: int = 0

    def plus(self, other: "Tokens") -> "Tokens":
        return Tokens(self.input + other.input, self.output + other.output)


class Completion(NamedTuple):
    """`tokens` is None if the provider did not count them."""

    text: str
    reasoning: str = ""
    tokens: Tokens | None = None
    is_cut_off: bool = False
