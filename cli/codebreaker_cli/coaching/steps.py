"""An explanation for the terminal: each step, and under it the notes that a reader would keep."""

import json
import shutil
import textwrap
from collections.abc import Sequence

from codebreaker_cli.coaching.typed_turns import Notation
from codebreaker_engine import Position, Step, candidates, explain
from codebreaker_engine.languages.messages import message
from codebreaker_engine.puzzles.phrases import times
from codebreaker_wire.puzzles import explanation_to_json

_MAX_WIDTH = 100
_MAX_CODES_SHOWN = 6


def print_explanation(position: Position, notation: Notation, as_json: bool = False) -> None:
    steps = explain(position, language=notation.voice.language, symbols=notation.symbols)
    if as_json:
        print(json.dumps(explanation_to_json(steps)))
    else:
        print(describe_turns(position, notation), end="\n\n")
        print(_describe_steps(position, steps, notation))


def describe_turns(position: Position, notation: Notation) -> str:
    name = "turn" if position.setup.scorer.counts_misplaced else "turn_exact_only"
    return "\n".join(
        notation.say(name, guess=number, row=guess, exact=exact, misplaced=misplaced)
        for number, (guess, exact, misplaced) in enumerate(position.turns, 1)
    )


def _describe_steps(position: Position, steps: Sequence[Step], notation: Notation) -> str:
    say, key = notation.say, ["key" if steps else "no_steps"]
    key += ["key_markers"] * bool(steps and position.setup.scorer.counts_misplaced)
    lines = [*(_wrapped(say(name), 0) for name in key), ""]
    for number, step in enumerate(steps, 1):
        for index, line in enumerate(step.lines):
            lead = f"{'' if index else f'{number}.':>3} {'  ' * line.depth}"
            lines.append(_wrapped(lead + line.detail, len(lead)))
        lines += [*(_wrapped(f"    {line}", 6) for line in _notes(step, notation)), ""]
    codes = candidates(position)
    if len(codes) == 1:
        lines.append(say("code", row=codes.first()))
    elif len(codes) <= _MAX_CODES_SHOWN:
        rows = tuple(message("name.row", row=code) for code in codes)
        lines.append(say("few_fit", number=len(codes), rows=rows))
    else:
        lines.append(say("many_fit", number=len(codes)))
    return "\n".join(lines)


def _notes(step: Step, notation: Notation) -> list[str]:
    """The pegs, and what they do not show of the counts."""
    parts = [" ".join(f"[{notation.write(colours)}]" for colours in step.pegs)]
    if held := [c for c, (least, _) in enumerate(step.counts, 1) for _ in range(least)]:
        parts.append(notation.say("held", row=tuple(held)))
    limited = [
        (most, colour)
        for colour, (_, most) in enumerate(step.counts, 1)
        if most < sum(colour in peg for peg in step.pegs) and notation.setup.repeats
    ]
    for limit in sorted({most for most, _ in limited}):
        colours = tuple(colour for most, colour in limited if most == limit)
        parts.append(notation.say("at_most", times=times(limit), row=colours))
    return [parts[0], "; ".join(parts[1:])] if parts[1:] else parts


def _wrapped(text: str, indent: int) -> str:
    width = min(_MAX_WIDTH, shutil.get_terminal_size().columns)
    return textwrap.fill(text, width, subsequent_indent=" " * indent)
