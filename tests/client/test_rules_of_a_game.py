"""Which rules the next game gets, from Setup, a link and what is saved."""

from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.client.player import SEED_7


def expect_hard(player, hard):
    expect(player.page.locator("#hard-tag")).to_be_visible(visible=hard)


def test_a_begun_game_decides_then_its_link_and_then_the_switch(modules):
    decide = """async ({ withRules }, cases) => {
      const { dailyGame } = await load("state/game.js");
      return cases.map(([saved, isSwitchOn, asked]) => {
        const game = withRules({ ...dailyGame("2026-12-25"), ...saved }, isSwitchOn, asked);
        return [Boolean(game.setup.hard), game.link_hard ?? null];
      });
    }"""
    table = [
        ([{}, True, None], [True, None]),
        ([{"setup": {"hard": True}}, False, None], [False, None]),
        ([{}, True, False], [False, False]),
        ([{}, True, True], [True, None]),
        ([{"link_hard": True}, False, None], [True, True]),
        ([{"link_hard": True}, False, False], [False, None]),
        ([{"guesses": [[1, 1, 1, 1]]}, True, True], [False, None]),
    ]
    found = modules.call("state/lobby.js", decide, [case for case, _ in table])
    assert found == [expected for _, expected in table]


def test_every_way_into_a_game_follows_the_switch(open_page):
    player = open_page(SEED_7, time=datetime(2026, 12, 25, 12, tzinfo=UTC), timezone_id="UTC")
    player.type("1")
    player.follow("#mode=adversary").give_up()
    player.choose("Hard mode")
    player.press("Rematch")
    expect_hard(player, True)
    player.press("More")
    player.press("Continue Random #7")
    expect_hard(player, True)

    player.follow("#mode=adversary").guess("1122")
    player.press("Daily")
    player.guess("1122")
    player.follow("#mode=adversary").choose("Hard mode")
    player.press("New game")
    expect_hard(player, False)
    player.press("Daily")
    expect_hard(player, True)
    player.page.clock.set_system_time(datetime(2026, 12, 26, 12, tzinfo=UTC))
    expect(player.reload().name).to_have_text("Daily, 26 Dec 2026")
    expect_hard(player, False)

    player.follow("#hard=true").reload()
    expect_hard(player, True)
    player.press("New game")
    expect_hard(player, False)


def test_setup_starts_what_it_shows(open_page):
    player = open_page(SEED_7)
    player.guess("1122")
    player.open("Setup").get_by_label("Hard mode").check()
    player.press("Play this setup")
    player.expect_guesses()
    expect_hard(player, True)

    player.settle()
    dialog = player.open("Setup")
    for group, choice in [("Pegs", "5"), ("Colours", "8")]:
        dialog.get_by_role("group", name=group).get_by_label(choice).check()
    for mode in ("Classic", "Daily", "Adversary"):
        dialog.get_by_role("radio", name=mode).check()
    player.press("Play this setup")
    expect(player.name).to_have_text("Adversary")
    player.expect_row(".....")
    expect(player.colour(8)).to_be_visible()

    player.settle()
    player.open("Setup").get_by_role("radio", name="Daily").check()
    player.press("Play this setup")
    expect(player.name).to_contain_text("Daily")
    expect_hard(player, True)
