import re

import pytest
from playwright.sync_api import expect

from tests.client.moves import guess_again
from tests.client.player import COMPILING, LARGE, NO_RECORD, SEED_7

BEST = "**/v1/hint?strategy=best"
AT_ONCE = {"Retry-After": "0", "Access-Control-Expose-Headers": "Retry-After"}
BUSY = {"status": 503, "headers": AT_ONCE, "json": {"error": "busy"}}
EIGHT_GUESSES = {"pegs": 4, "colours": 6, "repeats": True, "guess_repeats": True, "max_guesses": 8}


def ask(player, name):
    player.press(name)
    player.press("Ask the solver")


def reviewed(guess, remaining, **fields):
    turn = {"guess": guess, "exact": 0, "misplaced": 1, "remaining": remaining, "fits": True}
    judgement = {"best_guess": [1, 2, 3, 4, 5], "optimal": False, "loss": None}
    figures = {"expected_remaining": 100, "estimated_loss": 0, "risk": None}
    judgement |= {"verdict": "strong", "luck": "usual"}
    return {**turn, **judgement, **figures, **fields}


def test_best_move_asks_first_sends_no_seed_and_counts_as_one_hint(open_page):
    player = open_page(SEED_7, config={})
    bodies = []
    player.page.on("request", lambda r: r.post_data and bodies.append(r.post_data_json))
    player.press("Best move")
    expect(player.dialog).to_contain_text("never the code number")
    player.press("Not now")
    ask(player, "Best move")
    expect(player.status).to_have_text("Best move: about 4.3 guesses to go.", timeout=COMPILING)
    player.expect_row("1123")
    player.press("Hint")
    player.expect_row("1122")
    player.press("Best move")
    player.expect_row("1123")
    player.expect_guesses()
    player.keys("Enter")
    player.guess("6214")
    assert player.facts()["Hints"] == "1"
    assert player.statistics("Fewest guesses") == (NO_RECORD,)
    player.press("Review")
    expect(player.dialog.get_by_role("listitem")).to_have_count(2, timeout=COMPILING)
    assert [sorted(body) for body in bodies] == [["setup", "turns"]] * 3
    assert bodies[-1]["turns"][0] == {"guess": [1, 1, 2, 3], "exact": 0, "misplaced": 2}


def test_a_review_tells_skill_from_luck(open_page):
    player = open_page(SEED_7, config={})
    player.guess("1122")
    guess_again(player, "1122")
    player.guess("6214")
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
            "Costly On average it takes 1.00 more guesses than the best move.",
            "Ruled out Guess 1 got 0 exact, 2 misplaced. "
            "With this row as the code, it would have got 4 exact, 0 misplaced.",
            re.compile("Overlooked Guess 1 got no exact. So cross its"),
        ]
    )
    expect(cards.nth(2)).to_contain_text("Its chance of winning was 1 in 96.")
    player.close()

    player.follow("#mode=classic&seed=9").guess("1122", "2156")
    player.press("Review")
    expect(cards.first).to_contain_text("each colour once, and this row repeats 1 Red.")
    player.close()

    player.follow("#mode=adversary").guess("1122")
    player.give_up()
    player.press("Review")
    expect(cards.locator(".verdict b")).to_have_text(["Strong"])
    player.close()

    player.follow("#seed=1").guess("1123")
    player.give_up()
    player.press("Review")
    expect(player.dialog.get_by_role("status")).to_have_text(
        "You gave up after 1 guess. Strong or best moves: 1 of 1."
    )


def test_a_review_of_the_largest_board_rates_every_guess_and_finds_the_blunder(open_page):
    player = open_page(LARGE.replace("seed=7", "seed=23"), config={})
    player.guess("11223")
    guess_again(player, "11223")
    player.guess("44444", "44555", "66446", "77474", "78484", "87484")
    ask(player, "Review")
    cards = player.dialog.get_by_role("listitem")
    expect(cards).to_have_count(8, timeout=COMPILING)
    expect(player.dialog.get_by_role("status")).to_contain_text("Guess 2 had the most room")
    expect(player.dialog.locator(".worst")).to_contain_text("it takes 1.00 more guesses")
    for card in cards.all():
        expect(card.locator(".verdict b").first).to_have_text(re.compile("Best|Strong|Fair|Costly"))


def test_near_the_limit_the_chance_of_winning_is_given(open_page):
    player = open_page(config={})
    player.overwrite(
        {"game:4x6-repeats-7": {"setup": EIGHT_GUESSES, "guesses": [[1, 1, 2, 2]] * 7}}
    )
    player.follow(SEED_7)
    ask(player, "Best move")
    expect(player.status).to_have_text(
        "Best move: the chance of winning is 1 in 96.", timeout=COMPILING
    )
    player.keys(*["Backspace"] * 4)
    player.guess("1111")
    player.press("Review")
    last = player.dialog.get_by_role("listitem").nth(7)
    expect(last).to_contain_text("chance of winning in time by 1 in 96", timeout=COMPILING)


@pytest.mark.parametrize(
    ("seed", "guesses", "wasted", "verdict"),
    [
        (60, "12345 12354 12435 13245 21345 21345 78514 75724", 5, "Costly It could tell you no"),
        (46, "11111 22222 33333 44444 55555 66666 77777 88888", 7, "Costly It lowered your"),
    ],
)
def test_a_guess_wasted_near_the_limit_is_costly(open_page, seed, guesses, wasted, verdict):
    player = open_page(f"#mode=random&pegs=5&colours=8&max_guesses=8&seed={seed}", config={})
    rows = guesses.split()
    for made, row in enumerate(rows):
        if row in rows[:made]:
            guess_again(player, row)
        else:
            player.guess(row)
    ask(player, "Review")
    card = player.dialog.get_by_role("listitem").nth(wasted)
    expect(card.locator(".verdict").first).to_have_text(re.compile(verdict), timeout=COMPILING)


def test_what_is_not_proven_is_not_claimed(open_page):
    player = open_page(LARGE, config={})
    hint = {"guess": [1, 1, 2, 2, 3], "fits": True, "optimal": False, "expected_guesses": None}
    player.page.route(BEST, lambda route: route.fulfill(json=hint))
    ask(player, "Best move")
    expect(player.status).to_have_text("Best move found, not proven")
    player.keys("Enter")
    player.guess("12345", "11111")
    player.give_up()
    turns = [
        reviewed([1, 1, 2, 2, 3], 150, estimated_loss=0.7, verdict="costly"),
        reviewed([1, 2, 3, 4, 5], 90),
        reviewed([1, 1, 1, 1, 1], 9, optimal=True, loss=0, expected_remaining=10, verdict="best"),
    ]
    player.page.route("**/v1/review", lambda route: route.fulfill(json={"turns": turns}))
    player.press("Review")
    expect(player.dialog.get_by_role("status")).to_have_text(
        "You gave up after 3 guesses. Strong or best moves: 2 of 3. "
        "Guess 1 had the most room to improve. 2 verdicts are estimates."
    )
    expect(player.dialog.locator(".verdict:nth-of-type(2)")).to_have_text(
        [
            "≈ Costly An estimate: it takes about 0.70 more guesses than the solver\u2019s pick.",
            "≈ Strong An estimate: the solver picked the same guess.",
            "Best move No guess was better.",
        ]
    )
    expect(player.dialog.locator(".better")).to_have_text(["Solver\u2019s pick, not proven12345"])


def test_a_busy_server_is_asked_again_and_then_the_player_is_told(open_page):
    player = open_page(SEED_7, config={})
    player.page.route(BEST, lambda route: route.fulfill(**BUSY), times=5)
    ask(player, "Best move")
    expect(player.notices).to_contain_text("The server is busy")
    player.press("Try again")
    expect(player.status).to_contain_text("Best move", timeout=COMPILING)
    player.keys("Enter")
    player.guess("6214")
    player.page.route("**/v1/review", lambda route: route.fulfill(**BUSY), times=3)
    player.press("Review")
    expect(player.dialog).to_contain_text("The server is busy")
    player.press("Try again")
    expect(player.dialog.get_by_role("listitem")).to_have_count(2, timeout=COMPILING)


def test_a_failed_best_move_offers_only_what_helps_and_its_notice_goes_with_the_game(open_page):
    player = open_page(SEED_7, config={"scorer": "server"})
    player.page.route(BEST, lambda route: route.abort())
    ask(player, "Best move")
    for leave in ("New game", "Daily", "Classic"):
        expect(player.notices.get_by_role("button")).to_have_text(["Try again", ""])
        player.press(leave)
        expect(player.notices).to_be_hidden()
        player.press("Best move")


# The answer comes when the test says, even to a request that was cancelled.
SLOW_SOLVER = """{
  const send = fetch;
  window.fetch = (url, options) =>
    String(url).endsWith("=best")
      ? new Promise((resolve, reject) => { window.asked = { resolve, reject, ...options }; })
      : send(url, options);
  window.answer = async (works) => {
    if (works) asked.resolve({ ok: true, json: async () => ({ guess: [5, 5, 5, 5] }) });
    else asked.reject(new Error("down"));
    await new Promise((later) => setTimeout(later));
    return asked.signal.aborted;
  };
}"""


def test_a_slow_best_move_is_cancelled_by_playing_on_and_its_reply_is_dropped(open_page):
    player = open_page(SEED_7, config={}, script=SLOW_SOLVER)
    ask(player, "Best move")
    expect(player.status).to_contain_text("thinking")
    player.type("33")
    assert player.page.evaluate("answer(true)")
    player.expect_row("33..")
    assert player.saved("game:4x6-repeats-7")["hints"] == 0

    player.press("Best move")
    expect(player.status).to_contain_text("thinking")
    player.press("Hint")
    assert player.page.evaluate("answer(true)")
    player.expect_row("1122")

    player.keys(*["Backspace"] * 4, *"6214")
    player.press("Best move")
    expect(player.status).to_contain_text("thinking")
    player.press("Guess")
    assert player.page.evaluate("answer(false)")
    expect(player.result).to_be_visible()
    expect(player.notices).to_be_hidden()


def test_a_long_proof_in_a_review_is_one_line_and_the_rest_is_shown_on_request(open_page):
    player = open_page("#seed=363", config={})
    player.guess("5164", "2445", "3166", "4166")
    ask(player, "Review")
    card = player.dialog.get_by_role("listitem").nth(2)
    expect(card.locator(".reason")).to_have_text(re.compile(r"^(\S+ ?){3,30}$"), timeout=COMPILING)
    card.get_by_role("button", name="Show me").click()
    expect(player.dialog).to_contain_text("Before guess 3")
    player.page.go_back()
    expect(card.get_by_role("button")).to_be_focused()
