import pytest
from playwright.sync_api import expect

from tests.client.player import NOTE_POSTS, SEED_7
from tests.support import ROOT, running_server

STARTED, WON = '{"event":"game_started"}', '{"event":"game_won"}'


@pytest.fixture
def counting_server():
    with running_server(env={"CODEBREAKER_METRICS": "true"}) as (url, _):
        yield url


def test_an_on_device_game_requests_only_its_files_and_two_bare_events(counting_server, open_page):
    player = open_page(url=f"{counting_server}/", service_workers="allow", script=NOTE_POSTS)
    requests = []
    player.page.context.on("request", lambda request: requests.append(request))
    player.visit(SEED_7).choose("Show how many codes still fit")
    player.press("Hint")
    with player.page.expect_response("**/v1/events") as started:
        player.keys("Enter")
    player.guess("3333")
    with player.page.expect_response("**/v1/events") as won:
        player.guess("6214")
    player.press("Practise")
    player.guess("6214")

    assert (started.value.status, won.value.status) == (204, 204)
    assert player.page.evaluate("posts") == [STARTED, WON]
    client = ROOT / "client"
    files = {player.url + path.relative_to(client).as_posix() for path in client.rglob("*.*")}
    own = {*files, player.url}
    others = [
        each for each in requests if each.method != "GET" or each.url.split("#")[0] not in own
    ]
    assert [(each.url, each.post_data) for each in others] == [
        (f"{player.url}v1/events", body) for body in (STARTED, WON)
    ]
    assert not {"cookie", "referer"} & {name for each in others for name in each.all_headers()}


@pytest.mark.parametrize("by", ["host", "player", "globalPrivacyControl", "doNotTrack"])
def test_no_event_is_sent_once_turned_off(open_page, by):
    signals = {"globalPrivacyControl": "true", "doNotTrack": "'1'"}
    signal = f"Object.defineProperty(navigator, '{by}', {{ value: {signals.get(by)} }});"
    script = NOTE_POSTS + (signal if by in signals else "")
    player = open_page(SEED_7, config={"analytics": by != "host"}, script=script)
    if by == "player":
        player.choose("Let the host count games")
    player.guess("6214")
    assert player.page.evaluate("posts") == []


@pytest.mark.parametrize("forwarded", [True, False])
def test_the_page_says_when_events_go_to_google_analytics(open_page, forwarded):
    player = open_page(config={"analytics": True, "analytics_forwarded": forwarded})
    for dialog in ("How to play", "Setup"):
        player.open(dialog)
        assert ("Google Analytics" in player.dialog.inner_text()) == forwarded
        player.close()


def test_the_host_sets_the_default_scorer_and_the_player_overrules_it(open_page):
    player = open_page(SEED_7, config={"scorer": "server"}, script=NOTE_POSTS)
    player.guess("1122")
    assert any("[[1,1,2,2]]" in body for body in player.page.evaluate("posts"))
    player.choose("On this device")
    player.reload().guess("3344")
    assert player.page.evaluate("posts") == []


def lose_the_reply(route):
    route.fetch()
    route.abort()


def test_a_failed_guess_keeps_the_row_and_can_be_retried(open_page):
    player = open_page(SEED_7, config={"scorer": "server"})
    faults = [
        (lose_the_reply, "The server did not answer."),
        (lambda route: route.fulfill(body="<h1>Log in</h1>"), "reply could not be read"),
        (lambda route: route.fulfill(json={"turns": []}), "reply could not be read"),
        (lambda route: route.fulfill(status=502), "error 502"),
        (lambda route: route.fulfill(status=422, json={"detail": "<b>No</b>"}), "<b>No</b>"),
    ]
    for made, (fault, message) in enumerate(faults):
        player.page.route("**/v1/play", fault, times=1)
        player.type(f"123{made + 1}\n")
        expect(player.notices).to_contain_text(message)
        player.expect_row(f"123{made + 1}")
        expect(player.turns).to_have_count(made)
        player.press("Try again")
        expect(player.turns).to_have_count(made + 1)
        expect(player.notices).to_be_hidden()


def test_with_the_server_gone_the_clues_stay_and_the_game_goes_on_on_the_device(open_page):
    player = open_page(SEED_7, config={"scorer": "server"})
    player.guess("1122")
    player.page.route("**/v1/**", lambda route: route.abort())
    player.reload().expect_clues((0, 2))
    player.type("6214\n")
    player.press("Score on this device")
    expect(player.result).to_be_visible()


def test_a_slow_guess_shows_in_a_game_that_was_left_and_reopened(open_page):
    player = open_page(SEED_7, config={"scorer": "server"})
    player.guess("1122")
    held = player.hold("**/v1/play")
    player.type("6214\n")
    player.press("Daily")
    player.press("Random")
    expect(player.status).to_have_text("Guess 1: 0 exact, 2 misplaced.")
    held().continue_()
    expect(player.result).to_have_text("Cracked in 2 guesses!")
    assert player.statistics("Played", "Wins") == ("1", "1")
