import pytest
from playwright.sync_api import expect

from tests.client.player import LARGE, SEED_7

BEST = "**/v1/hint?strategy=best"
BUSY = {"status": 503, "headers": {"Retry-After": "0"}, "json": {"error": "busy"}}
COMPILING = 180_000


def ask(player, name):
    player.press(name)
    player.press("Ask the solver")


def reviewed(guess, remaining, **fields):
    turn = {"guess": guess, "exact": 0, "misplaced": 1, "remaining": remaining, "fits": True}
    judgement = {"best_guess": [1, 2, 3, 4, 5], "optimal": False, "loss": None}
    return {**turn, **judgement, "expected_remaining": 100, **fields}


def test_best_move_asks_first_sends_no_seed_and_counts_as_a_hint(open_page):
    player = open_page(SEED_7, config={"analytics": False})
    bodies = []
    player.page.on("request", lambda r: r.post_data and bodies.append(r.post_data_json))
    player.press("Best move")
    expect(player.dialog).to_contain_text("never the code number")
    player.press("Not now")
    ask(player, "Best move")
    expect(player.status).to_have_text("Best move: about 4.3 guesses to go.", timeout=COMPILING)
    player.expect_row("1123")
    player.expect_guesses()
    player.keys("Enter")
    player.guess("6214")
    player.press("Review")
    expect(player.dialog.get_by_role("listitem")).to_have_count(2)
    assert [sorted(body) for body in bodies] == [["setup", "turns"]] * 2
    assert bodies[1]["turns"][0] == {"guess": [1, 1, 2, 3], "exact": 0, "misplaced": 2}
    assert player.saved("stats")["fewest_guesses"] is None


def test_a_review_tells_skill_from_luck(open_page):
    player = open_page(SEED_7)
    player.guess("1122", "1122", "6214")
    ask(player, "Review")
    cards = player.dialog.get_by_role("listitem")
    expect(cards).to_have_count(3, timeout=COMPILING)
    expect(player.dialog.get_by_role("status")).to_contain_text("Guess 2 had the most room")
    expect(cards.nth(0).locator("p")).to_have_text(
        [
            "Left 96 of 1,296 codes",
            "Strong On average it takes 0.06 more guesses than the best move.",
            "Lucky This guess leaves 205 codes on average.",
            "Best was1123",
        ]
    )
    expect(cards.nth(1).locator(".verdict")).to_have_text(
        [
            "Costly On average it takes 1.00 more guesses than the best move. "
            "Earlier clues had already ruled this row out as the code."
        ]
    )
    expect(cards.nth(2)).to_contain_text("It had a 1 in 96 chance to win.")


def test_what_is_not_proven_is_not_claimed(open_page):
    player = open_page(LARGE)
    hint = {"guess": [1, 1, 2, 2, 3], "fits": True, "optimal": False, "expected_guesses": None}
    player.page.route(BEST, lambda route: route.fulfill(json=hint))
    ask(player, "Best move")
    expect(player.status).to_have_text("Best move found, not proven.")
    player.keys("Enter")
    player.guess("12345", "11111")
    player.give_up()
    turns = [
        reviewed([1, 1, 2, 2, 3], 150),
        reviewed([1, 2, 3, 4, 5], 90),
        reviewed([1, 1, 1, 1, 1], 9, optimal=True, loss=0, expected_remaining=10),
    ]
    player.page.route("**/v1/review", lambda route: route.fulfill(json={"turns": turns}))
    player.press("Review")
    expect(player.dialog.get_by_role("status")).to_have_text(
        "Strong or best moves: 1 of 1. 2 more could not be rated."
    )
    expect(player.dialog.locator(".verdict b")).to_have_text(
        ["Not rated", "Unlucky", "Not rated", "Usual luck", "Best move", "Usual luck"]
    )
    expect(player.dialog.locator(".better")).to_have_text(["Solver\u2019s pick, not proven12345"])


@pytest.mark.parametrize("refusals", [2, 3])
def test_a_busy_server_is_asked_again_and_then_the_player_is_told(open_page, refusals):
    player = open_page(SEED_7)
    player.page.route(BEST, lambda route: route.fulfill(**BUSY), times=refusals)
    ask(player, "Best move")
    if refusals == 3:
        expect(player.notices).to_contain_text("The server is busy")
        player.press("Try again")
    expect(player.status).to_contain_text("Best move", timeout=COMPILING)
    assert player.saved("game:4x6-repeats-7")["hints"] == 1


def test_a_review_that_finds_the_server_busy_can_be_retried(open_page):
    player = open_page(SEED_7)
    player.guess("6214")
    player.page.route("**/v1/review", lambda route: route.fulfill(**BUSY), times=3)
    ask(player, "Review")
    expect(player.dialog).to_contain_text("The server is busy")
    player.press("Try again")
    expect(player.dialog.get_by_role("listitem")).to_have_count(1, timeout=COMPILING)


def test_a_best_move_that_comes_after_the_next_guess_is_dropped(open_page):
    player = open_page(SEED_7)
    release = player.hold(BEST)
    ask(player, "Best move")
    expect(player.status).to_contain_text("thinking")
    player.guess("3344")
    release()
    expect(player.button("Best move")).to_be_enabled(timeout=COMPILING)
    player.expect_row("....")
    assert player.saved("game:4x6-repeats-7")["hints"] == 0
