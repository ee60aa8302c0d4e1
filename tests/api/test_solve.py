import functools
import json
import random
import subprocess
import sys

import httpx
import pytest

from codebreaker_engine import STANDARD, STRATEGIES, Position, hint, review, score, solve
from codebreaker_engine.rules.seeds import code_at
from codebreaker_wire.strategy_file import write_strategy
from tests.api.helpers import problem
from tests.support import ROOT, running_server

NOTHING_FOR_1122 = {"turns": [{"guess": [1, 1, 2, 2], "exact": 0, "misplaced": 0}]}


def test_following_hints_cracks_every_standard_code(api):
    @functools.cache  # a hint depends on the turns alone, so each is asked for once
    def hint_after(turns):
        body = [{"guess": guess, **clue._asdict()} for guess, clue in turns]
        return tuple(api.post("/v1/hint", json={"turns": body}).json()["guess"])

    def guesses_to_crack(code):
        turns = ()
        while (guess := hint_after(turns)) != code:
            turns += ((guess, score(code, guess)),)
        return len(turns) + 1

    costs = [guesses_to_crack(code_at(STANDARD, index)) for index in range(1296)]
    assert (sum(costs), max(costs)) == (6508, 8)


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_hint_is_the_engines(api, strategy):
    expected = hint(Position().after((1, 1, 2, 2), 0, 0), strategy)
    reply = api.post(f"/v1/hint?strategy={strategy}", json=NOTHING_FOR_1122).json()
    assert reply == {
        **expected._asdict(),
        "guess": list(expected.guess),
        "win_chance": expected.win_chance,
    }


def test_the_best_opening_is_proven(api):
    reply = api.post("/v1/hint?strategy=best", json={}).json()
    assert (reply["optimal"], reply["expected_guesses"]) == (True, 5625 / 1296)


def test_a_review_is_the_engines_and_its_turns_can_be_sent_back(api):
    reply = api.post("/v1/review", json={"seed": 7, "guesses": ["1122", "6214"]}).json()
    expected = review(Position().after((1, 1, 2, 2), 0, 2).after((6, 2, 1, 4), 4, 0))
    turns = [
        {**turn._asdict(), "risk": turn.risk, "estimated_loss": turn.estimated_loss}
        for turn in expected
    ]
    assert reply == json.loads(json.dumps({"turns": turns}))
    assert api.post("/v1/review", json=reply).json() == reply


def test_candidates_come_a_page_at_a_time(api):
    def page(query):
        return api.post(f"/v1/candidates?{query}", json=NOTHING_FOR_1122).json()

    codes = page("limit=1000")["codes"]
    assert len(codes) == 256
    assert codes == sorted(codes)
    assert page("offset=&limit=") == {"remaining": 256, "codes": codes[:100]}
    assert page("offset=250&limit=10") == {"remaining": 256, "codes": codes[250:]}
    assert page("offset=999999999") == page("limit=0") == {"remaining": 256, "codes": []}


@pytest.mark.parametrize(
    "route", ["play", "candidates", "review", *(f"hint?strategy={name}" for name in STRATEGIES)]
)
def test_games_with_the_same_clues_get_the_same_answers_whatever_their_codes(api, route):
    def answer(seed):
        reply = api.post(f"/v1/{route}", json={"seed": seed, "guesses": ["1122"]})
        return reply.raise_for_status().json() | {"seed": None}

    given_up = [{"seed": seed, "guesses": ["1122"], "give_up": True} for seed in range(100)]
    games = api.post("/v1/batch", json={"games": given_up}).json()["games"]
    alike = {
        tuple(game["code"]): game["seed"] for game in games if game["turns"] == games[7]["turns"]
    }
    assert len(alike) > 3
    assert all(answer(seed) == answer(7) for seed in alike.values())


def test_grading_knuths_tree(api):
    file = write_strategy(STANDARD, solve(STANDARD, "knuth"))
    grade = api.post("/v1/grade", content=file).json()
    assert (grade["solved"], grade["total"], grade["worst"]) == (1296, 5801, 5)


def test_past_the_budget_best_still_answers_and_knuth_does_not(api):
    turn = {"guess": [1, 2, 3, 4, 5, 6], "exact": 1, "misplaced": 2}
    other = {"guess": [7, 8, 9, 1, 1, 2], "exact": 0, "misplaced": 2}
    body = {"setup": {"pegs": 6, "colours": 10}, "turns": [turn, other]}
    problem(api.post("/v1/hint?strategy=knuth", json=body), 422, "too_hard")
    best = api.post("/v1/hint?strategy=best", json=body).json()
    assert (len(best["guess"]), best["optimal"], best["expected_guesses"]) == (6, False, None)


def test_two_servers_give_the_same_bytes_whatever_they_were_asked_before(api):
    chance, asked = random.Random(1), []
    for pegs, colours, repeats in ((4, 6, True), (4, 6, False), (5, 8, True)):
        guesses = [chance.choices(range(1, colours + 1), k=pegs) for _ in range(2)]
        setup = {"pegs": pegs, "colours": colours, "repeats": repeats}
        for route in ("hint?strategy=best", "review", "hint?strategy=entropy", "play"):
            asked.append((f"/v1/{route}", {"setup": setup, "seed": 7, "guesses": guesses}))

    def answers(client, questions):
        return [client.post(path, json=body).raise_for_status().content for path, body in questions]

    with (
        running_server() as (url, _),
        httpx.Client(base_url=url, trust_env=False, timeout=300) as cold,
    ):
        from_warm = answers(api, asked[::-1])[::-1]
        assert answers(cold, asked) == from_warm


def test_playing_imports_neither_numba_nor_numpy():
    code = """if True:
        import sys
        from tests.api.helpers import server_in_thread
        with server_in_thread() as client:
            for path in ("/v1/play", "/v1/hint", "/v1/candidates"):
                assert client.post(path, json={"seed": 7, "guesses": ["1122"]}).is_success
        print(sorted({"numba", "numpy"} & set(sys.modules)))
    """
    assert subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT) == "[]\n"
