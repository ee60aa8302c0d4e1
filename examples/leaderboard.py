"""A front end with an honest leaderboard: it keeps each code and every guess on its own server.

The API cannot referee: whoever has a game's seed can replay it, or give up and read the code. Here
players see neither, and a guess is recorded before its clue is shown. A real site would add
accounts and a database.

Start a server with `codebreaker serve`, then: python examples/leaderboard.py [API URL] [PORT]

    curl -X POST localhost:8001/players/ada/guesses/1122
    curl localhost:8001/leaderboard
"""

import secrets
import sys
import threading
from collections import defaultdict
from dataclasses import dataclass, field
from statistics import mean
from typing import Any

import httpx
import uvicorn
from fastapi import FastAPI, HTTPException

UNCRACKED_COST = 11
# Games that a player has yet to play count as uncracked. Otherwise a new name with one lucky game
# would beat a long run of best play.
RANKED_GAMES = 10


@dataclass
class Game:
    code: list[int] = field(default_factory=lambda: [secrets.randbelow(6) + 1 for _ in range(4)])
    guesses: list[str] = field(default_factory=list)
    status: str = "playing"

    @property
    def cost(self) -> int:
        """An unfinished game counts as lost, so walking away from a bad start gains nothing."""
        return len(self.guesses) if self.status == "won" else UNCRACKED_COST


api = httpx.Client(base_url=sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000")
app = FastAPI()
games: defaultdict[str, list[Game]] = defaultdict(list)
# Without this lock, guesses sent at the same time would all get clues but count as one.
lock = threading.Lock()


@app.post("/players/{player}/guesses/{guess}")
def make_guess(player: str, guess: str) -> dict[str, Any]:
    """Guess in the player's game. When one is over, the next guess begins another."""
    with lock:
        played = games.get(player, [])
        game = played[-1] if played and played[-1].status == "playing" else Game()
        reply = api.post("/v1/play", json={"code": game.code, "guesses": [*game.guesses, guess]})
        answer: dict[str, Any] = reply.json()
        if reply.is_error:
            raise HTTPException(reply.status_code, answer["detail"])
        if not game.guesses:
            games[player].append(game)
        game.guesses.append(guess)
        game.status = answer["status"]
    return answer  # The API's reply includes the code only once the game is over.


@app.get("/leaderboard")
def leaderboard() -> list[dict[str, Any]]:
    with lock:
        costs = {name: [game.cost for game in own] for name, own in games.items()}
    rows: list[dict[str, Any]] = [
        {"player": name, "games": len(own), "average": mean(own), "score": score(own)}
        for name, own in costs.items()
    ]
    return sorted(rows, key=lambda row: (row["score"], row["player"]))


def score(costs: list[int]) -> float:
    return mean(costs + [UNCRACKED_COST] * (RANKED_GAMES - len(costs)))


if __name__ == "__main__":
    uvicorn.run(app, port=int(sys.argv[2]) if len(sys.argv) > 2 else 8001)
