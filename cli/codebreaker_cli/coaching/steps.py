"""An explanation for the terminal: each step, and under it the notes that a reader would keep."""

import json
import shutil
import textwrap
from collections.abc import Sequence

from codebreaker_cli.coaching.typed_turns import Notation
from codebreaker_engine import Position, Step, candidates, explain
from codebreaker_wire.puzzles import explanation_to_json

_MAX_WIDTH = 100
_MAX_CODES_SHOWN = 6


def print_explanation(position: Position, notation: Notation, as_json: bool = False) -> None:
    steps = explain(position, symbols=notation.symbols)
    if as_json:
        print(json.dumps(explanation_to_json(steps)))
    else:
        print(
            f"{describe_turns(position, notation)}\n\n{_describe_steps(position, steps, notation)}"
        )


def describe_turns(position: Position, notation: Notation) -> str:
    lines = []
    for number, (guess, exact, misplaced) in enumerate(position.turns, 1):
        rest = f", {misplaced} misplaced" if position.setup.scorer.counts_misplaced else ""
        lines.append(f"Guess {number}:  {notation.write(guess)}   {exact} exact{rest}")
    return "\n".join(lines)


def _describe_steps(position: Position, steps: Sequence[Step], notation: Notation) -> str:
    lines = [_key(position, steps) if steps else "The clues rule out no colour for any peg.", ""]
    for number, step in enumerate(steps, 1):
        for index, line in enumerate(step.lines):
            lead = f"{'' if index else f'{number}.':>3} {'  ' * line.depth}"
            lines.append(_wrapped(lead + line.detail, len(lead)))
        lines += [*(_wrapped(f"    {line}", 6) for line in _notes(step, notation)), ""]
    codes = candidates(position)
    if len(codes) == 1:
        return "\n".join([*lines, f"The code is {notation.write(codes.first())}."])
    shown = f": {', '.join(map(notation.write, codes))}" if len(codes) <= _MAX_CODES_SHOWN else ""
    return "\n".join([*lines, f"That is all for the notes. {len(codes):,} codes fit{shown}."])


def _key(position: Position, steps: Sequence[Step]) -> str:
    key = "Pegs count from the left. The notes under a step show the colours left for each peg."
    if position.setup.scorer.counts_misplaced:
        key += " A guess's markers are its exact and misplaced together."
    return _wrapped(key, 0)


def _notes(step: Step, notation: Notation) -> list[str]:
    """The pegs, and what they do not show of the counts."""
    parts = [" ".join(f"[{notation.write(colours)}]" for colours in step.pegs)]
    if held := [c for c, (least, _) in enumerate(step.counts, 1) for _ in range(least)]:
        parts.append(f"in the code: {notation.write(tuple(held))}")
    limited = [
        (most, colour)
        for colour, (_, most) in enumerate(step.counts, 1)
        if most < sum(colour in peg for peg in step.pegs) and notation.setup.repeats
    ]
    for limit in sorted({most for most, _ in limited}):
        colours = tuple(colour for most, colour in limited if most == limit)
        parts.append(f"at most {limit}: {notation.write(colours)}")
    return [parts[0], "; ".join(parts[1:])] if parts[1:] else parts


def _wrapped(text: str, indent: int) -> str:
    width = min(_MAX_WIDTH, shutil.get_terminal_size().columns)
    return textwrap.fill(text, width, subsequent_indent=" " * indent)
