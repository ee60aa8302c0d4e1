from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.client.moves import misses
from tests.client.player import NO_RECORD, NOTE_POSTS, daily_code

NEW_YORK = "America/New_York"


def at(time, zone=NEW_YORK):
    return datetime.fromisoformat(time).replace(tzinfo=ZoneInfo(zone))


@pytest.fixture
def open_at(open_page):
    def open_at(time, link="", zone=NEW_YORK, **options):
        return open_page(link, time=at(time, zone), timezone_id=zone, **options)

    return open_at


def come_back(player, time):
    """The tab was asleep, so no timer has run."""
    player.page.clock.set_system_time(at(time))
    player.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def win(player, date):
    player.guess(daily_code(date))
    expect(player.result).to_contain_text("Cracked")


def streak(player):
    return int(player.statistics("Daily streak")[0])


def test_the_daily_turns_at_local_midnight_on_days_of_23_and_25_hours(open_at):
    player = open_at("2027-03-13T12:00")
    for odd_day in ("2027-03-14", "2027-11-07"):
        for step in (-1, 0):
            day = at(f"{odd_day}T23:59") + timedelta(days=step)
            player.page.clock.pause_at(day)
            player.page.clock.run_for(59_000)
            expect(player.name).to_have_text(f"Daily, {day.day} {day:%b %Y}")
            player.page.clock.run_for(2_000)
            expect(player.name).to_have_text(f"Daily, {day.day + 1} {day:%b %Y}")


@pytest.mark.parametrize(
    ("zone", "time", "scorer"),
    [("Pacific/Kiritimati", "00:30", "device"), ("Pacific/Pago_Pago", "23:30", "server")],
)
def test_a_local_date_has_the_same_code_everywhere(open_at, zone, time, scorer):
    player = open_at(f"2026-12-25T{time}", zone=zone, config={"scorer": scorer})
    player.guess("2422")
    assert player.facts()["Daily"] == "25 Dec 2026"


def test_a_shared_daily_opens_its_own_code_and_counts_only_on_the_players_own_day(open_at):
    sharer = open_at("2026-12-25T12:00")
    win(sharer, "2026-12-25")
    link = "#daily=359"
    assert sharer.shared() == ["Code Breaker: Daily #359", "1/10", "🟢🟢🟢🟢", sharer.url + link]

    friend = open_at("2026-12-24T23:00", link, config={"analytics": True}, script=NOTE_POSTS)
    expect(friend.name).to_have_text("Daily, 25 Dec 2026 (practice)")
    expect(friend.notices).to_contain_text("will not count on its day")
    win(friend, "2026-12-25")
    friend.follow("#date=2026-12-23")
    win(friend, "2026-12-23")
    assert friend.statistics("Played", "Daily streak") == ("0", "0")
    assert friend.page.evaluate("posts") == []

    come_back(friend, "2026-12-25T08:00")
    friend.press("Daily")
    expect(friend.name).to_have_text("Daily, 25 Dec 2026 (practice)")
    expect(friend.result).to_be_visible()
    assert friend.statistics("Played", "Fewest guesses") == ("0", NO_RECORD)


def test_a_friends_hard_daily_is_offered_and_not_imposed(open_at):
    player = open_at("2026-12-25T12:00", "#hard=true&daily=359")
    expect(player.notices).to_contain_text("shared in hard mode")
    expect(player.page.locator("#hard-tag")).to_be_hidden()
    player.press("Play it hard")
    expect(player.page.locator("#hard-tag")).to_be_visible()
    expect(player.open("Setup").get_by_label("Hard mode")).to_be_checked()


def test_a_win_shows_best_play_the_streak_and_the_time_to_the_next_daily(open_at):
    player = open_at("2026-12-24T12:00")
    win(player, "2026-12-24")
    come_back(player, "2026-12-25T21:30")
    player.guess(*misses(3), daily_code("2026-12-25"))
    ending = player.page.get_by_role("region", name="How you did")
    expect(ending).to_be_in_viewport(ratio=1)
    expect(ending).to_contain_text("Quicker than best play!You4Best play, on average4.3")
    expect(ending.locator(".tile")).to_have_text(
        ["2 days in a row", "2 h 30 min to the next daily"]
    )
    player.page.clock.fast_forward("31:00")
    expect(ending).to_contain_text("1 h 59 min")
    player.page.clock.fast_forward("02:00:00")
    player.press("Play today\u2019s daily")
    expect(player.name).to_have_text("Daily, 26 Dec 2026")


def test_tomorrows_link_left_untouched_becomes_that_days_daily(open_at):
    player = open_at("2026-12-24T23:00", "#date=2026-12-25")
    come_back(player, "2026-12-25T08:00")
    expect(player.name).to_have_text("Daily, 25 Dec 2026")


def test_the_calendar_shows_what_was_played_and_opens_a_missed_day_as_practice(open_at):
    player = open_at("2028-03-30T12:00")
    win(player, "2028-03-30")
    come_back(player, "2028-03-31T12:00")
    player.follow("#date=2028-03-01").guess("1111")
    player.press("Daily")

    def open_calendar():
        player.open("More").locator("#earlier-dailies").click()
        return player.dialog.get_by_role("grid").get_by_role("button")

    days = open_calendar()
    expect(days).to_have_count(31)
    expect(days.first).to_have_accessible_name("1 Mar 2028: unfinished, as practice")
    expect(days.nth(29)).to_have_accessible_name("30 Mar 2028: won")
    expect(player.button("Next month")).to_be_disabled()
    days.last.focus()
    for key, day in [("ArrowDown", "31 Mar"), ("PageUp", "29 Feb"), ("Home", "28 Feb")]:
        player.keys(key)
        expect(player.button(f"{day} 2028: not played")).to_be_focused()
    player.keys("Enter")
    expect(player.name).to_have_text("Daily, 28 Feb 2028 (practice)")
    player.settle()
    win(player, "2028-02-28")
    expect(open_calendar().nth(27)).to_have_accessible_name("28 Feb 2028: won, as practice")
    player.press("Previous month")
    expect(player.dialog.get_by_role("grid")).to_have_accessible_name("January 2028")
    player.close()
    assert player.statistics("Played", "Daily streak") == ("1", "1")


def test_a_game_across_midnight_belongs_to_its_own_day(open_at):
    player = open_at("2026-12-30T23:59")
    player.guess("1111")
    player.page.clock.run_for(120_000)
    come_back(player, "2026-12-31T00:05")
    expect(player.notices).to_contain_text("daily is ready.")
    player.expect_guesses("1111")
    player.reload().expect_guesses()
    player.press("Finish it")
    expect(player.page).to_have_url(f"{player.url}#mode=daily&date=2026-12-30")
    win(player, "2026-12-30")
    player.button("Open today\u2019s").press("Enter")
    expect(player.peg(1)).to_be_focused()
    win(player, "2026-12-31")
    assert streak(player) == 2


def test_a_finished_daily_outlasts_midnight_and_can_still_be_shared_and_reviewed(open_at):
    player = open_at("2026-12-30T23:59", config={})
    win(player, "2026-12-30")
    player.page.clock.run_for(120_000)
    expect(player.result).to_be_visible()
    player.button("Dismiss").press("Enter")
    expect(player.result).to_be_focused()
    come_back(player, "2026-12-31T08:00")
    expect(player.name).to_have_text("Daily, 31 Dec 2026")
    expect(player.peg(1)).to_be_focused()
    player.press("See it")
    assert player.shared()[:2] == ["Code Breaker: Daily #364", "1/10"]
    player.press("Daily")
    player.press("More")
    player.press("Open Daily, 30 Dec 2026")
    expect(player.button("Review")).to_be_enabled()


def test_a_daily_with_no_guess_on_its_day_is_practice_afterwards(open_at):
    player = open_at("2026-12-20T12:00")
    win(player, "2026-12-20")
    come_back(player, "2026-12-21T12:00")
    player.type("1")
    come_back(player, "2026-12-28T12:00")
    expect(player.name).to_have_text("Daily, 28 Dec 2026")
    expect(player.button("More")).to_have_attribute("title", "More ways to play")
    player.open("More").locator("#earlier-dailies").click()
    player.press("21 Dec 2026: not played")
    player.settle()
    player.give_up()
    assert player.statistics("Played", "Win streak") == ("1", "1")


def test_the_streak_crosses_a_new_year_and_survives_a_clock_that_jumps(open_at):
    player = open_at("2026-12-31T12:00")
    seen = []
    for date in ("2026-12-31", "2027-01-01", "2031-06-01", "2027-01-02", "2027-01-04"):
        come_back(player, f"{date}T12:00")
        win(player, date)
        seen.append(streak(player))
    assert seen == [1, 2, 1, 3, 1]
    come_back(player, "2027-01-01T12:00")
    expect(player.result).to_be_visible()
    assert player.statistics("Daily streak", "Longest daily streak") == ("3", "3")


def test_playing_to_the_last_guess_builds_the_streak_and_giving_up_does_not(open_at):
    player = open_at("2026-12-30T12:00")
    player.guess(*misses(10))
    expect(player.result).to_have_text("Out of guesses")
    assert streak(player) == 1
    come_back(player, "2026-12-31T12:00")
    player.give_up()
    assert streak(player) == 0


def test_a_daily_counts_once_however_it_is_reopened(open_at):
    player = open_at("2026-12-25T12:00")
    win(player, "2026-12-25")
    player.press("Classic")
    player.press("Daily")
    player.keys("Enter")
    expect(player.result).to_have_text("Cracked in 1 guess!")
    player.overwrite({"game:2026-12-25": "{"})
    player.press("Daily")
    win(player, "2026-12-25")
    expect(player.name).to_contain_text("(practice)")
    assert player.statistics("Played", "Wins") == ("1", "1")
