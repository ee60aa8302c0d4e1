"""A provider's reply: what the model wrote in it, and the guess in that."""

import json
import re
from typing import Any

from pydantic import BaseModel, Field

from codebreaker_arena.bots.completions import Completion, Tokens
from codebreaker_arena.bots.faults import Fault, Reason
from codebreaker_arena.bots.protocol import Answer, legal_guess
from codebreaker_engine import Position
from codebreaker_wire.rows import MAX_TYPED_LENGTH
from codebreaker_wire.symbols import Symbols

# These values of `finish_reason` mean that the provider broke off, through no fault of the model.
_BROKEN_OFF = ("error", "abort", "insufficient_system_resource")
# Any value but these means that the model did not finish its reply.
_FINISHED = ("", "stop", "stop_sequence", "end_turn", "eos", "eos_token")
_THOUGHT_PARTS = ("thinking", "reasoning")

_TAG = r"(?:\w+:)?(?:think|thinking|thought|reasoning)>"
_THINKING_BEGINS = re.compile(rf"<{_TAG}|\[THINK\]|<\|channel\|?>(?:thought|analysis)")
_THINKING_ENDS = re.compile(rf"</{_TAG}|\[/THINK\]|<channel\|>|<\|channel\|>final")
_MARKER = re.compile(
    r"(?<![a-z])(?<!previous )(?<!prior )(?<!earlier )"
    r"guess[*_\"'} ]{0,5}[:\uff1a]|(?P<box>\\boxed)",
    re.IGNORECASE,
)
# A marker that follows this may only recall an old guess, as in "(First guess: 1 1 2 2)".
_ASIDE = re.compile(r"(?:(?<!\\)\([^()\n]*|\blast )\Z", re.IGNORECASE)
_BRACED = re.compile(r"\s*\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}")
_MARKUP = re.compile(
    r"```\w*\n|\\(?:begin|end)\{\w+\}|\\[a-zA-Z]+|\\[,;:! ]|<[/|\uff5c]?[a-z][^<>\s]*>"
)
_DRESS = "*_`\"'\u201c\u201d$&~\\,[]{}()<>|-"
# A remark may follow the row, but no word may run on from it: "1 1 2 2 fails" is no guess.
_WORD, _DASHES = r"[^\W\d_]{2}", r"\-\u2013\u2014"
_REMARK = re.compile(
    r"[.!;\u3002](?!\w)|(?<=[^\s*_])[*_]*"
    rf"(?:\s+[(\[][^)\]]*?|(?:\s+[{_DASHES}]|\u2014)[^{_DASHES}(\[.!;]*?){_WORD}"
)
_QUOTED_CHARACTERS = 300


class _Message(BaseModel):
    content: str | list[dict[str, Any]] | None = None
    refusal: str | None = None
    reasoning: Any = None
    reasoning_content: Any = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None
    error: Any = None


class _Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Reply(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None
    error: Any = None


def read_completion(body: bytes) -> Completion:
    """Raises ValueError if the body holds an error, or is no chat completion."""
    # A model can write half of a character, which JSON can spell and UTF-8 cannot.
    written = json.dumps(json.loads(body.decode(errors="replace")), ensure_ascii=False)
    reply = _Reply.model_validate_json(written.encode(errors="replace"))
    choice, usage = reply.choices[0], reply.usage
    message, ending = choice.message, (choice.finish_reason or "").lower()
    if reply.error or choice.error or ending in _BROKEN_OFF or not (ending or message.content):
        raise ValueError("The provider broke off.")
    parts = message.content if isinstance(message.content, list) else [message.content]
    thoughts = [
        part for part in parts if isinstance(part, dict) and part.get("type") in _THOUGHT_PARTS
    ]
    said = _text_of([part for part in parts if part not in thoughts]) or message.refusal or ""
    *before, rest = _THINKING_ENDS.split(said)
    text, *unfinished = _THINKING_BEGINS.split(rest)
    inline = [_THINKING_BEGINS.sub("", part) for part in before] + unfinished
    reasoning = [message.reasoning or message.reasoning_content, thoughts, *inline]
    return Completion(
        text.strip(),
        "\n".join(filter(None, map(_text_of, reasoning))).strip(),
        Tokens(usage.prompt_tokens or 0, usage.completion_tokens or 0) if usage else None,
        ending not in _FINISHED,
    )


def read_guess(position: Position, reply: Completion, symbols: Symbols | None) -> Answer | Fault:
    """Find the guess in a model's reply. The caller fills in the answer's seconds."""
    ending = (reply.text or reply.reasoning)[-_QUOTED_CHARACTERS:].encode()
    if reply.is_cut_off:
        return Reason.CUT_OFF.fault(ending)
    row = _last_row(reply.text, position.setup.pegs, symbols)
    if row is None:
        return Reason.NO_GUESS_IN_TEXT.fault(ending, pegs=position.setup.pegs)
    guess = legal_guess(position, row, ending, symbols)
    return guess if isinstance(guess, Fault) else Answer(guess, 0)


def _text_of(part: object) -> str:
    """The text in a string, a part of a message, or a list of those."""
    if isinstance(part, list):
        return "".join(map(_text_of, part))
    if isinstance(part, dict):
        return _text_of(part.get("text") or part.get(str(part.get("type"))))
    return part if isinstance(part, str) else ""


def _last_row(text: str, pegs: int, symbols: Symbols | None) -> str | None:
    """Return the row after the last "Guess:", since the model may have rejected earlier ones."""
    if not (markers := list(_MARKER.finditer(text))):
        return None
    plain = (at for at in reversed(markers) if not _ASIDE.search(text, at.start() - 99, at.start()))
    marker = next(plain, markers[-1])
    rest = text[marker.end() :][:MAX_TYPED_LENGTH]
    if marker["box"]:
        rest = box[0].replace("\n", " ") if (box := _BRACED.match(rest)) else ""
    own = symbols.text if symbols else ""
    undress = {ord(mark): " " for mark in _DRESS if mark not in own}
    lines = (
        line for line in _MARKUP.sub(" ", rest).splitlines() if line.translate(undress).strip()
    )
    line = next(lines, "")
    remark = next((one for one in _REMARK.finditer(line) if one[0] not in own), None)
    words = line[: remark and remark.start()].translate(undress).split()
    if not symbols:
        is_row = all(word.isdigit() for word in words)
    elif len(words) == 1:
        is_row = len(words[0]) == pegs and set(words[0].lower()) <= set(own.lower())
    else:
        is_row = all(len(word) == 1 for word in words)
    return " ".join(words) if words and is_row else None
