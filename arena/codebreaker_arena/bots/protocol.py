"""The messages of the two protocols, JSON and lines, and what the arena makes of a reply."""

import json
import re
from typing import Any, NamedTuple

from codebreaker_arena.bots.completions import Completion
from codebreaker_arena.bots.faults import Fault, Reason
from codebreaker_engine import CodeBreakerError, Position, Row
from codebreaker_engine.errors import in_numbers
from codebreaker_engine.rules.legality import check_guess
from codebreaker_wire.json_text import parse_json
from codebreaker_wire.position import position_to_json
from codebreaker_wire.rows import parse_row
from codebreaker_wire.symbols import Symbols

MAX_REPLY_BYTES = 64 * 1024
_NUMBER = re.compile(r"\d+")
_NUMBERS = re.compile(r"[-+\d\s,]+")


class Answer(NamedTuple):
    """A legal guess, or None from a strategy file that has no branch here.

    `starting` marks a new process's first answer, whose seconds include its start.
    `extra` has the reply's other fields, and `completion` is what a language model wrote.
    `is_ahead` marks an answer that `parallel` fetched early, whose time the referee must yet check.
    """

    guess: Row | None
    seconds: float
    starting: bool = False
    extra: dict[str, Any] | None = None
    completion: Completion | None = None
    is_ahead: bool = False


def question(position: Position, symbols: Symbols | None = None) -> bytes:
    fields: dict[str, Any] = dict(position_to_json(position))
    if symbols:
        fields["turns"] = [
            turn | {"guess": symbols.write(turn["guess"])} for turn in fields["turns"]
        ]
    return json.dumps(fields).encode()


def read_json(position: Position, reply: bytes, symbols: Symbols | None = None) -> Answer | Fault:
    """The answer in a JSON reply, or what is wrong with it. The caller fills in the seconds."""
    if len(reply) > MAX_REPLY_BYTES:
        return Reason.TOO_LONG.fault(reply)
    try:
        fields = parse_json(reply)
    except CodeBreakerError as error:
        return Reason.NOT_JSON.fault(reply, detail=error.detail)
    if not isinstance(fields, dict) or "guess" not in fields:
        row = _example(position)
        example = json.dumps({"guess": symbols.write(row) if symbols else row})
        return Reason.NO_GUESS.fault(reply, example=example)
    guess = legal_guess(position, fields.pop("guess"), reply, symbols)
    return guess if isinstance(guess, Fault) else Answer(guess, 0, extra=fields or None)


def next_line(position: Position) -> bytes:
    """What the lines protocol says on reaching a position: a new game, or the latest clue."""
    if position.turns:
        return b"%d %d" % position.turns[-1][1:]
    setup = position.setup
    return b"%d %d %d" % (setup.pegs, setup.colours, setup.max_guesses)


def read_line(position: Position, reply: bytes, symbols: Symbols | None = None) -> Answer | Fault:
    """The answer in a reply of the lines protocol: a row as people type it, or as JSON."""
    text = reply.decode("utf-8-sig", errors="replace").strip()
    value: object = text
    if text.startswith(("[", '"', "{")) and not (symbols and text[0] in symbols.text):
        if text.startswith("{"):
            return read_json(position, reply, symbols)
        try:
            value = parse_json(reply)
        except CodeBreakerError as error:
            return Reason.NOT_JSON.fault(reply, detail=error.detail)
    guess = legal_guess(position, value, reply, symbols)
    if not isinstance(guess, Fault):
        return Answer(guess, 0)
    if value is text and not _may_be_a_row(text, position, symbols):
        return Reason.NOT_A_ROW.fault(reply, example=written(_example(position), symbols))
    pegs = _NUMBER.findall(text)
    counts_from_zero = "0" in (pegs[0].replace("10", "") if len(pegs) == 1 else pegs)
    return Reason.COLOUR_ZERO.fault(reply) if counts_from_zero and not symbols else guess


def legal_guess(
    position: Position, value: object, reply: bytes, symbols: Symbols | None
) -> Row | Fault:
    try:
        row = symbols.read(value) if symbols else parse_row(value, setup=position.setup)
        return check_guess(position.setup, position.turns, row)
    except CodeBreakerError as error:
        detail = symbols.detail_of(error) if symbols else error.detail
        return Reason.ILLEGAL.fault(reply, detail=detail)


def written(row: Row, symbols: Symbols | None = None) -> str:
    return symbols.write(row) if symbols else in_numbers(row)


def _may_be_a_row(text: str, position: Position, symbols: Symbols | None) -> bool:
    """Whether the text looks like an attempt at a guess, and not like a prompt or a remark."""
    if not symbols:
        return bool(_NUMBERS.fullmatch(text))
    pegs = "".join(text.replace(",", " ").split())
    return len(pegs) == position.setup.pegs or set(pegs) <= set(symbols.text)


def _example(position: Position) -> Row:
    return tuple(peg % position.setup.colours + 1 for peg in range(position.setup.pegs))
