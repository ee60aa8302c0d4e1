"""What a provider's reply is taken to say, and the guess in it."""

import json

import pytest

from codebreaker_arena.bots.completions import Completion, Tokens
from codebreaker_arena.bots.faults import Reason
from codebreaker_arena.bots.models.replies import read_completion, read_guess
from codebreaker_engine import Position, Setup
from codebreaker_wire.symbols import Symbols
from tests.arena.models.provider import says


def completion(reply):
    return read_completion(json.dumps(reply.body).encode())


def attempt(text, symbols=None, finish="stop"):
    return read_guess(Position(), completion(says(text, finish)), symbols and Symbols(symbols, 6))


@pytest.mark.parametrize(
    "text",
    [
        "Guess: 1 2 3 4",
        "guess:1234.",
        "A first guess: 1 1 1 1 would waste a turn.\r\n\r\n**Guess:** `[1, 2, 3, 4]`.",
        "**Final Guess**: **1-2-3-4**\n\nGood luck to me, with 5 5 5 5 next!",
        "### Guess:\n\n```text\n1 2 3 4\n```",
        "Guess: 1 2 3 4 (to test 4 colours)",
        "Guess: (1, 2, 3, 4) \u2014 it splits them well",
        "Guess: 1 2 3 4. That fits.",
        "Guess: 1 2 3 4 (I think)",
        "Guess: 1 2 3 4 (4 new colours)",
        "Guess: 1 2 3 4 (2-3 codes left)",
        "Guess: 1 - 2 - 3 - 4 - I think so",
        "Guess: 1 - 2 - 3 - 4. That fits.",
        "Guess: 1 2 3 4\u2014my best",
        "Guess: [1, 2, 3, 4] [final]",
        "Guess: 1 2 3 4\n(Previous guess: 1 1 2 2)",
        "Guess: 1 2 3 4\n(My first guess: 1 1 2 2)\nLast guess: 1 1 2 2",
        "(My last guess: 1 2 3 4)",
        r"Guess: 6 6 6 6 fails, so \(\boxed{1234}\)",
        "Guess: 1 2 3 4<|return|>",
        "Guess: 1 2 3 4<end_of_turn>",
        "<|channel|>analysis<|message|>Hm.<|end|><|channel|>final<|message|>Guess: 1 2 3 4",
        "\ud83d Guess: 1 2 3 4",
        '{"guess": [1, 2, 3, 4]}',
        "Guess\uff1a1 2 3 4\u3002",
        r"\boxed{1 2 3 4}",
        r"Guess: 6 6 6 6 fails, so $\boxed{\text{1\ 2\,3\quad 4}}$ is next",
        r"\boxed{5555} is wrong. \[\boxed{\text{Guess: } 1, 2, 3, 4}\]",
        "Guess: $\\boxed{\n1234\n}$",
        "<think>Guess: 6 6 6 6</think>Guess: 1 2 3 4",
        "<answer>Guess: 1 2 3 4</answer>",
        "Guess: 1 2 3 4\n<think>Or Guess: 6 6 6 6",
    ],
)
def test_the_guess_is_read_however_it_is_dressed(text):
    assert attempt(text).guess == (1, 2, 3, 4)


@pytest.mark.parametrize(
    "text",
    [
        "Guess: 1 1 2 2 fails clue 2. Final guess: none fits",
        "Guess: 1 1 2 2 fails clue 2.",
        "Guess: 1 2 3 4? No, that fails.",
        "Guess: 1 2 3 4 or 1 2 3 5",
        r"\boxed{1 2 3 4} is wrong. Guess: ...",
        r"\boxed{1 2 3 4",
        "<think>Guess: 1 2 3 4</think>I give up.",
        "The template opened my thinking. Guess: 1 2 3 4\n</think>",
        "[THINK]Guess: 1 2 3 4",
        "<|channel>thought\nGuess: 1 2 3 4\nNo.<channel|>I give up.",
        "<|channel|>analysis<|message|>Guess: 1 2 3 4",
        "<seed:think>Guess: 1 2 3 4\nNo.</seed:think>I give up.",
        "Previous guess: 1 2 3 4",
        "1 2 3 4",
        "",
        None,
    ],
)
def test_a_guess_that_was_rejected_or_only_thought_of_is_not_played(text):
    fault = attempt(text)
    assert (fault.kind, fault.reason) == ("bad_reply", Reason.NO_GUESS_IN_TEXT)


@pytest.mark.parametrize("text", ["Guess: 1 2 3 4? No, that", "Guess: 1 2 3 4", None])
@pytest.mark.parametrize("finish", ["length", "repetition", "a reason that is yet to be invented"])
def test_a_reply_that_was_cut_off_is_not_played(text, finish):
    fault = attempt(text, finish=finish)
    assert fault.kind == "bad_reply"
    assert "cut off" in fault.cause


@pytest.mark.parametrize("row", ["1 2 3", "1 2 3 4 5", "1 2 3 7", "0 1 2 3"])
def test_a_row_that_breaks_the_rules_is_an_illegal_guess(row):
    assert attempt(f"Guess: {row}").kind == "illegal_guess"


def test_rows_may_be_in_symbols_or_have_colours_past_nine():
    for text in ("Guess: **R G B Y**.", "Guess: [rgby] (I think)", r"\boxed{\text{R, G, B, Y}}"):
        assert attempt(text, "RGBYOP").guess == (1, 2, 3, 4)
    assert attempt("Guess: * ! . -", "*!.-ab").guess == (1, 2, 3, 4)
    assert attempt("Guess: none", "RGBYOP").kind == "bad_reply"
    wide = Position(Setup(3, 12))
    assert read_guess(wide, Completion("Guess: 12, 1, 10."), None).guess == (12, 1, 10)


@pytest.mark.parametrize(
    "reply",
    [
        says("Guess: 1", reasoning="Hm."),
        says("Guess: 1", reasoning_content="Hm.", reasoning=None),
        says("<think>\nHm.\n</think>\n\nGuess: 1"),
        says([{"type": "text", "text": "Guess"}, {"type": "text", "text": ": 1"}], reasoning="Hm."),
        says(
            [
                {"type": "thinking", "thinking": [{"type": "text", "text": "Hm."}]},
                {"type": "text", "text": "Guess: 1"},
            ]
        ),
        says(None, refusal="Guess: 1", reasoning="Hm."),
    ],
)
def test_the_reasoning_is_kept_apart_wherever_a_provider_puts_it(reply):
    assert completion(reply) == Completion("Guess: 1", "Hm.", Tokens(100, 7))


def test_a_provider_need_not_count_tokens():
    assert read_completion(b'\n {"choices": [{"message": {"content": "Hi"}}]}') == Completion("Hi")
