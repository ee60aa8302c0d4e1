"""The laws of the record: the order of play decides streaks, and merging is fair and final."""

import itertools
import random

import pytest

HOUR, DAY = 3_600_000, 86_400_000
START = 1_798_000_000_000
DAILY = "2026-12-25"


@pytest.fixture
def devices(modules):
    """Calls a function of devices.js on each of several cases."""
    run = """async (module, [name, cases]) => {
      const answers = [];
      for (const each of cases) answers.push(await module[name](each));
      return answers;
    }"""
    return lambda name, *cases: modules.call("../devices.js", run, [name, cases])


def play(game, ending, hour, release=3, **more):
    name = game if isinstance(game, str) else f"4x6-repeats-{game}"
    return {"id": name, "ending": ending, "time": START + hour * HOUR, "release": release, **more}


def history(draw, games, releases=(1, 2, 3), endings=("won", "won", "gave_up", "playing")):
    """Games on one device, whose clock may stand still or jump, and which is upgraded in time."""
    hour = draw.randrange(4)
    plays = []
    for game, release in zip(games, sorted(draw.choices(releases, k=len(games))), strict=True):
        hour += draw.choice([0, 1, 1, 1, 24, -24, 9000, -9000])
        more = {
            "misses": draw.sample(range(12), draw.randrange(8)),
            "hard": draw.random() < 0.2,
            "hints": draw.choice([0, 0, 1, 2]),
            "row": [draw.randrange(3), 0, 0, 0],
            "marks": {draw.randrange(1, 3): draw.choice(["out", "sure"])},
        }
        plays.append(play(game, draw.choice(endings), hour, release, **more))
    return plays


def puzzle_work(draw, seed):
    """What a device may have done in a puzzle, at any time."""
    some = lambda items: draw.sample(items, draw.randrange(len(items) + 1))  # noqa: E731
    notes = {
        "pegs": [sorted(some(range(1, 7))) for _ in range(4)],
        "counts": [sorted(draw.choices(range(5), k=2)) for _ in range(6)],
    }
    puzzle = {
        "turns": [{"guess": [1, 1, 2, 2], "exact": 0, "misplaced": 0}],
        "notes": draw.choice([None, notes]),
        "row": [draw.randrange(3), 0, 0, 0],
        "wrong": some([[1, 1, 1, 1], [2, 2, 2, 2]]),
        "nudged": some([-1, 0, 1, 10]),
        "status": draw.choice(["playing", "playing", "won", "gave_up"]),
        "on_its_day": draw.random() < 0.5,
    }
    return play(f"level=1&seed={seed}", None, draw.randrange(3), puzzle=puzzle)


def streaks(plays):
    endings = "".join(each["ending"][0] for each in plays).replace("p", "")
    runs = [len(run) for run in endings.split("g")]
    return [runs[-1], max(runs)]


@pytest.mark.parametrize("releases", [(3,), (1,), (1, 3)], ids=str)
def test_the_order_of_play_decides_the_streaks_whatever_the_clock_does(devices, releases):
    draw = random.Random(1)
    fast_loss = [play(0, "gave_up", 24), *(play(n, "won", n) for n in (1, 2, 3))]
    cases = [[{**each, "release": releases[0]} for each in fast_loss]]
    cases += [history(draw, range(draw.randrange(12)), releases) for _ in range(100)]
    found = [[s["figures"]["streak"], s["figures"]["longest"]] for s in devices("alone", *cases)]
    assert found == [streaks(plays) for plays in cases]


def test_the_streaks_that_release_2_showed_are_kept(devices):
    draw = random.Random(2)
    cases = [history(draw, range(draw.randrange(12)), (1, 2)) for _ in range(100)]
    for before, from_storage, from_file in devices("upgraded", *cases):
        assert before == from_storage == from_file


def test_merging_is_the_same_in_any_order_and_loses_no_finished_game_or_hint(devices):
    draw = random.Random(3)
    games = [DAILY, *range(5)]
    cases = [[history(draw, draw.sample(games, 5)) for _ in range(3)] for _ in range(100)]
    conflicts = 0
    for seen in devices("exchanged", *cases):
        a, b, merged = seen["a"], seen["b"], seen["ab"]
        assert merged["text"] == seen["ba"]["text"] == seen["again"]["text"]
        assert seen["aa"]["text"] == a["text"]
        assert seen["abc"]["ledger"] == seen["cba"]["ledger"]
        assert set(merged["games"]) == {*a["games"], *b["games"]}
        for name, entry in merged["games"].items():
            copies = [
                (s["games"][name], s["ledger"]["results"]) for s in (a, b) if name in s["games"]
            ]
            ended = [copy["game"] for copy, results in copies if name in results]
            result = merged["ledger"]["results"].get(name)
            assert bool(result) == bool(ended)
            hints = max(copy["game"]["hints"] for copy, _ in copies)
            assert entry["game"]["hints"] == hints
            assert not (hints and result and result["ranked"])
            if ended:
                conflicts += len(ended) == 2
                assert entry["game"] in [{**game, "hints": hints} for game in ended]
                assert entry["game"]["saved_at"] == min(game["saved_at"] for game in ended)
                assert (result["status"] == "gave_up") == entry["game"]["give_up"]
                assert result["guesses"] in (len(entry["game"]["guesses"]), None)
            elif len(entry["game"]["guesses"]) < 9 and "hard" not in entry["game"]["setup"]:
                made = [guess for copy, _ in copies for guess in copy["game"]["guesses"]]
                assert all(guess in entry["game"]["guesses"] for guess in made)
    assert conflicts > 20


def test_merging_puzzles_is_the_same_in_any_order_and_loses_no_help_or_note(devices):
    draw = random.Random(4)
    cases = [[[puzzle_work(draw, seed) for seed in range(4)] for _ in "ab"] for _ in range(60)]
    for seen in devices("exchanged", *cases):
        assert seen["ab"]["text"] == seen["ba"]["text"] == seen["again"]["text"]
        assert seen["aa"]["text"] == seen["a"]["text"]
        for name, merged in seen["ab"]["puzzles"].items():
            copies = [seen[device]["puzzles"][name] for device in "ab"]
            for help_ in ("nudged", "wrong"):
                taken = {str(each) for copy in copies for each in copy[help_]}
                assert sorted(map(str, merged[help_])) == sorted(taken)
            for notes in filter(None, (copy["notes"] for copy in copies)):
                for left, own in zip(merged["notes"]["pegs"], notes["pegs"], strict=True):
                    assert set(left) <= set(own)
            ended = [(c["saved_at"], c["status"]) for c in copies if c["status"] != "playing"]
            assert merged["status"] == min(ended, default=(0, "playing"))[1]


def test_importing_ones_own_older_file_changes_nothing(devices):
    draw = random.Random(5)
    histories = [history(draw, range(10), (3,)) for _ in range(60)]
    for before, after in devices("ownOlderFile", *[[all_[:5], all_[5:]] for all_ in histories]):
        assert after == before


@pytest.mark.parametrize("error", [-9000, 9000])
@pytest.mark.parametrize("wrong", [0, 1, 2, 4])
def test_a_wrong_clock_moves_only_its_own_game(devices, wrong, error):
    """Of the last two games either could be the wrong one, so the later is taken for it."""
    wins = [play(n, "won", 10 + n + error * (n == wrong)) for n in range(5)]
    older, newer = devices("exchanged", *([wins, [play(9, "gave_up", at)]] for at in (5, 20)))
    assert older["ab"]["figures"]["streak"] >= 4
    assert newer["ab"]["figures"]["streak"] <= 1


def test_a_result_with_no_time_never_beats_one_that_has_it(devices):
    [seen] = devices(
        "exchanged", [[play(DAILY, "won", 9)], [play(DAILY, "gave_up", 1, 1, pruned=True)]]
    )
    for way in ("ab", "ba"):
        assert seen[way]["ledger"]["results"] == seen["a"]["ledger"]["results"]


def test_an_import_that_does_not_fit_keeps_every_result_and_leaves_room_to_play(modules):
    crowded = """async ({ Device }, [theirs, later]) => {
      const [here, there] = [new Device(), new Device()];
      for (const play of theirs) await there.play(play);
      here.room = 30_000;
      const device = await here.importing(there.file());
      const imported = device.state;
      for (const play of later) await device.play(play);
      return [imported, device.state];
    }"""
    theirs = [play(999, "playing", -1, misses=[0]), *(play(n, "won", n) for n in range(231))]
    later = [play(n, "won", n) for n in range(300, 305)]
    imported, end = modules.call("../devices.js", crowded, [theirs, later])
    kept = len(imported["games"]) - 1
    assert set(imported["games"]) == {each["id"] for each in [theirs[0], *theirs[-kept:]]}
    assert (imported["news"]["isSaved"], imported["news"]["dropped"]) == (True, 231 - kept)
    assert end["figures"]["streak"] == 236
    assert set(end["games"]) >= {theirs[0]["id"], later[-1]["id"]}


@pytest.mark.parametrize("release", [1, 2, 3])
def test_the_streak_of_two_devices_follows_their_play(devices, release):
    laptop = [play(n, "won", n, 1) for n in (1, 2, 3)]
    later_loss = [play(4, "won", 4, release), play(5, "gave_up", 5, release)]
    same_third = [play(3, "won", 9, release)]
    lost, shared = devices("exchanged", [laptop, later_loss], [laptop, same_third])
    for way in ("ab", "ba"):
        assert lost[way]["figures"] == {"played": 5, "wins": 4, "streak": 0, "longest": 4}
        assert shared[way]["figures"] == {"played": 3, "wins": 3, "streak": 3, "longest": 3}


def test_the_first_ending_of_a_game_is_kept_whole_and_the_player_is_told(devices):
    cases = [
        [[play(DAILY, "won", 10, first, misses=[0, 1, 2, 3, 4])], [other]]
        for first, second in itertools.product((1, 2, 3), repeat=2)
        for other in (
            play(DAILY, "playing", 9, second, misses=[7, 8, 9]),
            play(DAILY, "gave_up", 15, second),
        )
    ]
    for seen in devices("exchanged", *cases):
        assert seen["ba"]["games"] == seen["ab"]["games"] == seen["a"]["games"]
        assert seen["ba"]["ledger"] == seen["a"]["ledger"]
        assert [seen[way]["news"]["replaced"] for way in ("ab", "ba")] == [0, 1]


def test_unfinished_games_gain_each_others_guesses_but_never_add_up_to_a_loss(devices):
    halves = [([0], [0, 1], 2), ([0, 0], [0, 1, 0, 0], 4), ([0], [1], 2), ([0] * 6, [1] * 6, 9)]
    cases = [[[play(7, "playing", 1, misses=half)] for half in both] for *both, _ in halves]
    for (*_, length), seen in zip(halves, devices("exchanged", *cases), strict=True):
        assert len(seen["ab"]["games"]["4x6-repeats-7"]["game"]["guesses"]) == length
        assert seen["ab"]["news"]["furthered"] == 1


def test_a_new_browser_takes_the_files_settings_but_none_that_sends_anything(modules):
    imported = """async ({ Device }, [ours, theirs, hasPlayed]) => {
      const [here, there] = [new Device(), new Device()];
      here.saves.changeSettings(ours);
      there.saves.changeSettings(theirs);
      if (hasPlayed) await here.play({ release: 3, id: "4x6-once-1", time: 1, ending: "won" });
      return (await here.importing(there.file())).saves.settings();
    }"""
    theirs = {"analytics": False, "hard": True, "random_seed": 2, "asked_to_keep": True}
    sending = {"scorer": "server", "solver_agreed": True}
    large = {"pegs": 5, "colours": 6, "repeats": True, "guess_repeats": True, "max_guesses": 10}
    for ours, file, has_played, expected in [
        ({"random_seed": 1}, theirs, False, {**theirs, "random_seed": 1, "asked_to_keep": False}),
        ({}, theirs, True, {"analytics": False, "hard": False}),
        ({"analytics": False}, {}, False, {"analytics": False}),
        ({}, sending, False, {"scorer": None, "solver_agreed": False}),
        ({"random_seed": 1}, {"setup": large}, False, {"setup": {**large, "pegs": 4}}),
    ]:
        settings = modules.call("../devices.js", imported, [ours, file, has_played])
        assert expected.items() <= settings.items()


def test_the_ledger_is_written_only_under_a_lock_that_all_tabs_share(open_page):
    two_tabs = """async ({ Device }) => {
      const device = new Device();
      const ledger = () => JSON.parse(device.texts[0].get("ledger") ?? "{}");
      const stored = () => Object.keys(ledger().results ?? {});
      const win = (id) => device.play({ release: 3, id, time: 1, ending: "won" });
      const [whileLocked, wins] = await navigator.locks.request("code-breaker:", () => {
        const wins = [win("4x6-once-1"), win("4x6-once-2")];
        device.saves.ledger();
        return [stored(), wins];
      });
      await Promise.all(wins);
      return [whileLocked, stored()];
    }"""
    assert open_page().call("../devices.js", two_tabs) == [[], ["4x6-once-1", "4x6-once-2"]]
