"""A bot behind HTTP, which also shows the engine as a library. It plays the most_parts strategy.

Start it with: python examples/http_bot.py 8080
Check it with: codebreaker arena check http://127.0.0.1:8080/
"""

import sys
from typing import Any

import uvicorn
from fastapi import FastAPI

from codebreaker_engine import Position, Row, Setup, hint

app = FastAPI()


@app.post("/")
def reply(question: dict[str, Any]) -> dict[str, Row]:
    position = Position(Setup(**question["setup"]))
    for turn in question["turns"]:
        position = position.after(turn["guess"], turn["exact"], turn["misplaced"])
    return {"guess": choose(position)}


def choose(position: Position) -> Row:
    return hint(position, "most_parts").guess  # your strategy goes here


if __name__ == "__main__":
    choose(Position())  # An HTTP bot gets no start time, so load the solver before listening.
    port = int(sys.argv[1]) if len(sys.argv) > 1 else 8080
    uvicorn.run(app, host="127.0.0.1", port=port, access_log=False)
