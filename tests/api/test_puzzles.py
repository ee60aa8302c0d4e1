import pytest

from tests.api.helpers import problem
from tests.support import VECTORS


def test_a_puzzle_is_solved_through_the_other_routes(api):
    puzzle = api.post("/v1/puzzle", json={"level": 2}).json()
    assert list(puzzle) == ["setup", "turns", "level", "seed", "date", "series"]
    assert api.post("/v1/puzzle", json={"level": 2, "seed": str(puzzle["seed"])}).json() == puzzle

    position = {"setup": puzzle["setup"], "turns": puzzle["turns"]}
    [code] = api.post("/v1/candidates", json=position).json()["codes"]
    assert api.post("/v1/check", json={**position, "guess": code}).json()["fits"]
    steps = api.post("/v1/explain", json=position).json()["steps"]
    assert steps[-1]["pegs"] == [[colour] for colour in code]
    assert all("".join(map(str, step["words"])) == step["detail"] for step in steps)


def test_a_date_goes_with_any_setup(api):
    case = next(case for case in VECTORS["puzzles"] if "date" in case and case["setup"])
    puzzle = api.post("/v1/puzzle", json={"setup": case["setup"], "date": case["date"]}).json()
    assert (puzzle["level"], puzzle["seed"], puzzle["date"]) == (1, None, case["date"])
    assert [list(turn.values()) for turn in puzzle["turns"]] == case["turns"]


def test_an_explanation_depends_on_the_clues_and_not_on_the_code(api):
    game = api.post("/v1/explain", json={"seed": 7, "guesses": ["1122"]}).json()
    turns = [{"guess": "1122", "exact": 0, "misplaced": 2}]
    assert game["steps"]
    assert api.post("/v1/explain", json={"turns": turns}).json() == game
    assert api.post("/v1/explain", json={}).json() == {"steps": []}


def test_an_explanation_follows_a_list(api):
    [step] = api.post("/v1/explain", json={"among": ["1234", "1243"]}).json()["steps"]
    assert step["pegs"] == [[1], [2], [3, 4], [3, 4]]
    rows = [row["values"]["row"] for row in step["lines"][1]["values"]["rows"]]
    assert rows == [[1, 2, 3, 4], [1, 2, 4, 3]]


def test_a_line_has_its_sentence_as_data(api):
    lock = {"setup": {"pegs": 3, "colours": 10}, "symbols": "0123456789"}
    turns = [{"guess": [6, 4, 1], "exact": 0, "misplaced": 0}]
    [step] = api.post("/v1/explain", json={**lock, "turns": turns}).json()["steps"]
    assert step["lines"] == [
        {
            "detail": "Guess 1 got no markers. So 0, 3 and 5 are not in the code.",
            "words": [
                "Guess 1 got no markers. So ",
                1,
                ", ",
                4,
                " and ",
                6,
                " are not in the code.",
            ],
            "message": "clue.no_markers",
            "values": {
                "guess": 1,
                "so": {"message": "so.absent", "values": {"colours": [1, 4, 6], "count": 3}},
            },
            "turns": [0],
            "depth": 0,
            "pegs": step["pegs"],
            "counts": step["counts"],
        }
    ]


def test_nudges_lead_from_a_players_notes_to_the_code(api):
    puzzle = api.post("/v1/puzzle", json={"seed": 3}).json()
    notes = {"pegs": [[6], [1, 2, 3], [1, 2, 3, 4, 5, 6], [1, 2, 3, 4, 5, 6]]}
    while steps := api.post("/v1/explain?limit=1", json={**puzzle, "notes": notes}).json()["steps"]:
        [step] = steps
        assert step["pegs"][0] == [6]
        notes = {"pegs": step["pegs"], "counts": step["counts"]}
    assert notes["pegs"] == [[6], [1], [2], [6]]


@pytest.mark.parametrize(
    ("notes", "pointer"),
    [
        ({"pegs": [[6], [1], [1, 3], [6]]}, "/notes/pegs/2"),
        ({"pegs": [[6], [1], [2], [6]], "counts": [[0, 4]] * 5 + [[0, 1]]}, "/notes/counts/5"),
        ({"pegs": [[6], [1], [2], ["6"]]}, "/notes/pegs/3/0"),
        ({"pegs": [[6], [1], [2], [6]], "count": []}, "/notes/count"),
        ({}, "/notes/pegs"),
        ([], "/notes"),
    ],
)
def test_wrong_notes_are_refused_with_a_pointer(api, notes, pointer):
    puzzle = api.post("/v1/puzzle", json={"seed": 3}).json()
    refusal = problem(
        api.post("/v1/explain", json={**puzzle, "notes": notes}), 422, "invalid_request"
    )
    assert refusal["pointer"] == pointer


@pytest.mark.parametrize(
    ("route", "body", "status", "error"),
    [
        ("puzzle", {"level": 0}, 422, "invalid_request"),
        ("puzzle", {"seed": 1, "date": "2027-03-14"}, 422, "invalid_request"),
        ("puzzle", {"among": ["1234"]}, 422, "invalid_request"),
        ("puzzle", {"setup": {"pegs": 7}}, 422, "too_hard"),
        ("puzzle", {"setup": {"max_guesses": 1}}, 422, "too_hard"),
        ("explain", {"setup": {"colours": 11}}, 422, "too_hard"),
        (
            "explain",
            {"turns": [{"guess": "1122", "exact": 3, "misplaced": 1}]},
            422,
            "contradiction",
        ),
    ],
)
def test_problems(api, route, body, status, error):
    problem(api.post(f"/v1/{route}", json=body), status, error)
