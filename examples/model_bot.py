"""A program that asks a language model, with the arena's own prompt and its way to read a reply.

    codebreaker arena run --no-sandbox --games 20 --same-codes --move-time 600 --out models \\
      --bot small="python3 examples/model_bot.py http://localhost:11434/v1 MODEL"

It needs this project with the extra `models`, and the network, so it cannot run in the sandbox.
A third argument names the variable that holds a key. What the model wrote is logged as `reasoning`.

To measure a model, enter it as docs/arena-models.md shows. The arena cannot see inside a program,
so here a wait on a rate limit is on the model's clock, and an outage counts as its crash.
"""

import argparse
import contextlib
import json
import math
import os
import sys
from pathlib import Path

from codebreaker_arena.bots.base import Conditions
from codebreaker_arena.bots.faults import Fault
from codebreaker_arena.bots.kinds import read_entrant
from codebreaker_arena.limits import Limits
from codebreaker_engine import CodeBreakerError
from codebreaker_wire.requests import read_position

# A reply is limited to 64 KiB, and JSON can take 12 bytes for one character.
KEPT_CHARACTERS = 4000


def play(address: str, model: str, key_variable: str | None) -> None:
    entrant = read_entrant("The model", Path(), url=address, model=model, key_variable=key_variable)
    conditions = Conditions(
        Limits(), os.environ, lambda note: print(note.decode(), file=sys.stderr)
    )
    with contextlib.ExitStack() as stack:
        bot = None
        for line in sys.stdin:
            position = read_position(json.loads(line))
            if bot is None:
                bot = entrant.maker(position.setup)(conditions)
                stack.callback(bot.close)
            attempt = bot.ask(position, math.inf)
            # The arena counts a reply with no guess as a `bad_reply`, and logs how it begins.
            reply = (
                {"error": attempt.cause} if isinstance(attempt, Fault) else {"guess": attempt.guess}
            )
            said = attempt.completion
            written = f"{said.reasoning}\n{said.text}".strip() if said else ""
            print(json.dumps({**reply, "reasoning": written[-KEPT_CHARACTERS:]}), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="A bot that asks a language model.")
    parser.add_argument("address", help="the base URL, which usually ends in /v1")
    parser.add_argument("model")
    parser.add_argument("key_variable", nargs="?")
    options = parser.parse_args()
    try:
        play(options.address, options.model, options.key_variable)
    except CodeBreakerError as error:
        sys.exit(error.detail)
