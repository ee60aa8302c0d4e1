"""A visit in a real browser, to a game that a proxy serves under a sub-path."""

from playwright.sync_api import expect

from tests.client.player import SEED_7, Player


def play_and_open_the_docs(browser, site):
    replies, home = [], str(site.base_url).rstrip("/")
    with browser.new_page(service_workers="block", reduced_motion="reduce") as page:
        page.set_default_timeout(120_000)
        page.on("response", lambda reply: replies.append((reply.url, reply.status)))

        player = Player(page, home).visit(SEED_7)
        player.press("Best move")
        player.press("Ask the solver")
        player.expect_row("1123")
        player.guess("")
        with page.expect_response("**/v1/events"):
            player.guess("6214")
        expect(player.result).to_be_visible()

        page.goto(f"{home}/docs")
        page.get_by_text("Play a game", exact=True).click()
        page.get_by_role("button", name="Execute").click()
        answer = page.locator(".live-responses-table")
        expect(answer).to_contain_text('"remaining": 36', timeout=60_000)

    [(first, moved), *rest] = [(url, status) for url, status in replies if url.startswith("http")]
    assert (first, moved // 100) == (home, 3)
    assert [(url, status) for url, status in rest if status >= 400 or home not in url] == []
