from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.client.player import daily_code

NEW_YORK = "America/New_York"


def at(time, zone=NEW_YORK):
    return datetime.fromisoformat(time).replace(tzinfo=ZoneInfo(zone))


def come_back(player, time):
    """The tab was asleep, so no timer has run."""
    player.page.clock.set_system_time(time)
    player.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def win(player, date):
    player.guess(daily_code(date))
    expect(player.result).to_contain_text("Cracked")


def streak(player):
    return int(player.statistics("Daily streak")[0])


@pytest.mark.parametrize("odd_day", ["2027-03-14", "2027-11-07"])
def test_the_daily_turns_at_local_midnight_on_days_of_23_and_25_hours(open_page, odd_day):
    days = [at(f"{odd_day}T23:59") + timedelta(days=step) for step in (-1, 0, 1)]
    player = open_page(time=days[0], timezone_id=NEW_YORK)
    for count, day in enumerate(days, 1):
        player.page.clock.pause_at(day)
        expect(player.name).to_have_text(f"Daily, {day.day} {day:%b %Y}")
        win(player, f"{day:%F}")
        assert streak(player) == count
        player.page.clock.run_for(59_000)
        expect(player.result).to_be_visible()
        player.page.clock.run_for(61_000)
        player.expect_guesses()


@pytest.mark.parametrize(
    ("zone", "time"), [("Pacific/Kiritimati", "00:30"), ("Pacific/Pago_Pago", "23:30")]
)
def test_a_local_date_has_the_same_code_everywhere(open_with_each_scorer, zone, time):
    player = open_with_each_scorer(time=at(f"2026-12-25T{time}", zone), timezone_id=zone)
    player.guess("2422")
    assert player.facts(player.page.locator("#result"))["Daily"] == "25 Dec 2026"


def test_a_game_across_midnight_belongs_to_its_own_day(open_with_each_scorer):
    player = open_with_each_scorer(time=at("2026-12-30T23:59"), timezone_id=NEW_YORK)
    player.guess("1111")
    player.page.clock.run_for(120_000)
    expect(player.notices).to_contain_text("daily is ready.")
    win(player, "2026-12-30")
    player.reload()
    assert player.saved("stats")["dailies"] == {"2026-12-30": "won"}
    player.expect_guesses()
    win(player, "2026-12-31")
    assert streak(player) == 2


def test_yesterdays_unfinished_daily_is_offered_after_a_reload(open_page):
    player = open_page(time=at("2026-12-30T23:59"), timezone_id=NEW_YORK)
    player.guess("1111")
    player.page.clock.run_for(120_000)
    player.reload().press("Finish it")
    player.expect_guesses("1111")
    player.press("Play it")
    expect(player.name).to_have_text("Daily, 31 Dec 2026")


def test_the_streak_crosses_a_new_year_and_ends_at_a_missed_day(open_page):
    player = open_page(time=at("2026-12-30T12:00"), timezone_id=NEW_YORK)
    seen = []
    for date in ("2026-12-30", "2026-12-31", "2027-01-01", "2027-01-03"):
        come_back(player, at(f"{date}T12:00"))
        before = streak(player)
        win(player, date)
        seen.append((before, streak(player)))
    assert seen == [(0, 1), (1, 2), (2, 3), (0, 1)]
    assert player.statistics("Longest daily streak") == ("3",)


def test_a_clock_that_jumps_damages_no_streak(open_page):
    player = open_page(time=at("2027-01-01T12:00"), timezone_id=NEW_YORK)
    for date in ("2027-01-01", "2031-06-01", "2027-01-02"):
        come_back(player, at(f"{date}T12:00"))
        win(player, date)
    come_back(player, at("2027-01-01T12:00"))
    expect(player.result).to_be_visible()
    assert streak(player) == 2


def test_playing_to_the_last_guess_builds_the_streak_and_giving_up_does_not(open_page):
    player = open_page(time=at("2026-12-30T12:00"), timezone_id=NEW_YORK)
    player.guess(*["1111"] * 10)
    assert streak(player) == 1
    come_back(player, at("2026-12-31T12:00"))
    player.give_up()
    assert streak(player) == 0


def test_a_daily_counts_once_however_it_is_reopened(open_with_each_scorer):
    player = open_with_each_scorer(time=at("2026-12-25T12:00"), timezone_id=NEW_YORK)
    win(player, "2026-12-25")
    player.reload().press("Classic")
    player.press("Daily")
    player.keys("Enter")
    expect(player.result).to_have_text("Cracked in 1 guess!")
    assert player.statistics("Played", "Wins") == ("1", "1")

    player.overwrite({"game:2026-12-25": "{"})
    win(player.reload(), "2026-12-25")
    expect(player.name).to_contain_text("(practice)")
    assert player.statistics("Played", "Wins") == ("1", "1")


def test_the_focus_moves_from_the_result_to_the_new_daily_at_midnight(open_page):
    player = open_page(time=at("2026-12-30T23:59"), timezone_id=NEW_YORK)
    win(player, "2026-12-30")
    player.page.clock.run_for(120_000)
    expect(player.peg(1)).to_be_focused()


@pytest.mark.parametrize(("button", "focused"), [("Play it", ".slot"), ("Dismiss", "#result h2")])
def test_a_notice_over_a_finished_game_hands_the_focus_on(open_page, button, focused):
    player = open_page(time=at("2026-12-30T23:59"), timezone_id=NEW_YORK)
    player.guess("1111")
    player.page.clock.run_for(120_000)
    win(player, "2026-12-30")
    player.button(button).press("Enter")
    expect(player.page.locator(focused).first).to_be_focused()
