"""A tab that is lent again keeps nothing of the test before."""

from tests.client.player import PHONE, SEED_7, Player

OPTIONS = {"service_workers": "block", "viewport": PHONE}


def test_a_tab_comes_back_with_no_storage_script_or_other_tab(site, spare_tabs):
    site.config = None
    with spare_tabs.lend(OPTIONS, "window.scripted = true") as first:
        player = Player(first.page, site.url).visit(SEED_7)
        assert first.page.evaluate("window.scripted")
        player.guess("1122")
        first.context.new_page()
    with spare_tabs.lend(OPTIONS, "") as second:
        assert second is first
        assert second.context.pages == [second.page]
        player.visit(SEED_7).expect_guesses()
        assert second.page.evaluate("window.scripted") is None
        second.page.route("**/v1/**", lambda route: route.abort())
    assert second.page.is_closed()
