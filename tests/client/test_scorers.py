import itertools
import random

from codebreaker_engine import grade, solve
from codebreaker_engine.rules.scoring import score
from codebreaker_engine.rules.seeds import code_for_seed
from codebreaker_engine.rules.setup import Setup
from tests.support import VECTORS

DEFAULTS = {"pegs": 4, "colours": 6, "repeats": True, "guess_repeats": True, "max_guesses": 10}
PLAY_ALL = "({ deviceScorer }, games) => Promise.all(games.map(deviceScorer.play))"


def game(setup=None, seed=None, date=None, guesses=(), give_up=False):
    mode = "daily" if date else "adversary" if seed is None else "random"
    moves = {"guesses": guesses, "give_up": give_up}
    return {
        "mode": mode,
        "setup": {**DEFAULTS, **(setup or {})},
        "seed": seed,
        "date": date,
        **moves,
    }


def test_clues_equal_the_vectors_and_the_reference(modules):
    draw = random.Random(1)
    pairs = [(vector["code"], vector["guess"]) for vector in VECTORS["clues"]]
    expected = [(vector["exact"], vector["misplaced"]) for vector in VECTORS["clues"]]
    for pegs, colours in [(4, 6), (5, 3), (5, 8), (6, 10)] * 300:
        pairs.append([draw.choices(range(1, colours + 1), k=pegs) for _ in range(2)])
        expected.append(score(*pairs[-1]))
    clues = modules.call("rules/clues.js", "(m, all) => all.map((pair) => m.score(...pair))", pairs)
    assert [(clue["exact"], clue["misplaced"]) for clue in clues] == expected


def test_sizes_seeds_and_dates_equal_the_vectors(modules):
    sizes = [game(vector["setup"], 0) for vector in VECTORS["sizes"]]
    outcomes = modules.call("scorers/device.js", PLAY_ALL, sizes)
    assert [each["remaining"] for each in outcomes] == [v["codes"] for v in VECTORS["sizes"]]

    vectors = VECTORS["seeds"] + VECTORS["dailies"]
    games = [game(v.get("setup"), v.get("seed"), v.get("date")) for v in vectors]
    found = modules.call(
        "rules/seeds.js",
        "(m, all) => all.map(([setup, label]) => [m.hashLabel(label), m.codeFor(setup, label)])",
        [[each["setup"], each["date"] or each["seed"]] for each in games],
    )
    assert found == [[vector["hash"], vector["code"]] for vector in vectors]


def test_a_series_gives_the_vectors_codes(modules):
    vectors = [v for v in VECTORS["series"] if game(v.get("setup"))["setup"]["colours"] <= 10]
    cases = [
        [game(v.get("setup"))["setup"], v.get("date") or v["seed"], v["series"]] for v in vectors
    ]
    found = modules.call("rules/seeds.js", "(m, all) => all.map((it) => m.codeFor(...it))", cases)
    assert found == [vector["code"] for vector in vectors]


def test_the_totals_of_best_play_are_the_solvers(modules):
    for board, total in modules.call("state/par.js", "(m) => m.BEST_TOTALS").items():
        setup = Setup(int(board[0]), int(board[2]), repeats=board.endswith("repeats"))
        assert grade(setup, solve(setup)).total == total, board


def test_following_hints_plays_the_vectors_games(modules):
    follow = """async ({ deviceScorer }, game) => {
      for (;;) {
        const outcome = await deviceScorer.play(game);
        if (outcome.code) return outcome.turns;
        game.guesses.push((await deviceScorer.hint(outcome)).guess);
      }
    }"""
    for vector in VECTORS["hinted_games"]:
        start = game({**vector["setup"], "max_guesses": 30}, vector["seed"])
        assert modules.call("scorers/device.js", follow, start) == vector["turns"]


def test_the_adversary_plays_the_vectors_games(modules):
    vectors = VECTORS["adversary_games"]
    games = [
        game(v["setup"], guesses=[turn["guess"] for turn in v["turns"]], give_up=True)
        for v in vectors
    ]
    outcomes = modules.call("scorers/device.js", PLAY_ALL, games)
    assert [(o["turns"], o["code"]) for o in outcomes] == [(v["turns"], v["code"]) for v in vectors]


def test_a_row_is_ruled_out_by_the_first_conflict_of_the_vectors(modules):
    vectors = VECTORS["checks"]
    check = "(m, all) => all.map((position) => m.objectionTo(position, position.guess))"
    for vector, objection in zip(
        vectors, modules.call("rules/legality.js", check, vectors), strict=True
    ):
        assert (objection is None) == vector["fits"]
        if objection and "turn" in objection:
            assert {"turn": objection["turn"], **objection["wouldGet"]} == vector["conflicts"][0]


def test_both_scorers_answer_alike_in_every_setup(modules, server_url):
    draw = random.Random(2)
    games = [game(date="2028-02-29", guesses=[[1, 1, 2, 2]])]
    fields = ("pegs", "colours", "repeats", "max_guesses")
    for values in [
        *itertools.product((4, 5), (6, 8), (True, False), (8, 10, 12)),
        *itertools.product((3, 4), (4, 5, 7), (True, False), [10]),
        (5, 4, True, 10),
    ]:
        setup = dict(zip(fields, values, strict=True))
        pegs, colours, _, limit = values
        for made in (0, draw.randrange(1, 4), draw.randrange(limit), limit - 1, limit):
            seed = draw.getrandbits(32)
            code = list(code_for_seed(Setup(**setup), seed))
            rows = [draw.choices(range(1, colours + 1), k=pegs) for _ in range(made)]
            rows = [row for row in rows if row != code]
            rows += [code] * (0 < made < limit and draw.random() < 0.3)
            games.append(game(setup, seed, guesses=rows, give_up=draw.random() < 0.2))
        rows = [draw.choices(range(1, colours + 1), k=pegs) for _ in range(3)]
        games.append(game(setup, guesses=rows, give_up=draw.random() < 0.5))

    # Then hard games against both makers, played to their end by hints.
    answer = """async (scorer, games) => {
      const answers = [];
      async function play(game) {
        const { seed, date, series, maker, ...outcome } = await scorer.play(game);
        const hint = outcome.code ? null : await scorer.hint(outcome);
        outcome.setup = { hard: false, scoring: "standard", ...outcome.setup };
        answers.push([outcome, hint]);
        if (!hint || !game.setup.hard) return;
        await play({ ...game, guesses: [...game.guesses, hint.guess] });
      }
      for (const game of games) await play(game);
      return answers;
    }"""
    for setup in ({}, {"repeats": False}, {"pegs": 5, "colours": 8, "max_guesses": 8}):
        games += [game({**setup, "hard": True}, seed) for seed in (7, None)]
    on_device = modules.call("scorers/device.js", f"(m, g) => ({answer})(m.deviceScorer, g)", games)
    on_server = modules.call(
        "scorers/server.js", f"(m, g) => ({answer})(m.serverScorer('{server_url}'), g)", games
    )
    assert on_device == on_server
    assert {outcome["status"] for outcome, _ in on_device} == {"playing", "won", "lost", "gave_up"}
