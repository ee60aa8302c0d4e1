"""Practise against a server: play one game through the API, taking its hints.

Start a server with `codebreaker serve`, then: python examples/play_through_api.py [URL] [SEED]
"""

import sys
from typing import Any

import httpx


def post(client: httpx.Client, route: str, body: dict[str, Any]) -> Any:  # noqa: ANN401
    response = client.post(route, json=body)
    if response.is_error:
        sys.exit(response.json()["detail"])
    return response.json()


def play(client: httpx.Client, seed: str | None) -> None:
    game = post(client, "/v1/play", {"seed": seed})  # given no seed, the server draws one
    guesses = []
    while game["status"] == "playing":
        # Your strategy goes here: it has the setup and the turns so far.
        hint = post(client, "/v1/hint", {"setup": game["setup"], "turns": game["turns"]})
        guesses.append(hint["guess"])
        # The server remembers nothing, so each request has the seed and all the guesses.
        game = post(client, "/v1/play", {"seed": game["seed"], "guesses": guesses})
        line = "{guess}: {exact} exact, {misplaced} misplaced, {remaining} remaining"
        print(line.format(**game["turns"][-1]))
    print(f"Seed {game['seed']}: {game['status']} after guess {len(guesses)}.")


if __name__ == "__main__":
    url = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000"
    with httpx.Client(base_url=url) as client:
        play(client, sys.argv[2] if len(sys.argv) > 2 else None)
