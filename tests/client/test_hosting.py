import json
import os
import re
import time

import pytest
from playwright.sync_api import expect

from tests.client.player import SEED_7
from tests.support import ROOT

CLIENT = ROOT / "client"
UNTIL_STORED = """async (text) => {
  await navigator.serviceWorker.ready;
  while (!(await (await caches.match("js/main.js"))?.text())?.includes(text)) {
    await new Promise((again) => setTimeout(again, 20));
  }
}"""


def modules(folder):
    return [path for path in (folder / "js").rglob("*.js") if path.name != "types.js"]


def release(folder):
    """Change every file in a way that shows in the running page."""
    sheets = list((folder / "css").iterdir())
    additions = dict.fromkeys(modules(folder), "(globalThis.renewed ??= []).push(1);")
    additions |= {path: f"html {{ --new-{path.stem}: new; }}" for path in sheets}
    additions[folder / "index.html"] = '<p id="new-release"></p>'
    for path, addition in additions.items():
        path.write_text(path.read_text() + addition)
        os.utime(path, (time.time() + 60,) * 2)


def expect_released(player, folder):
    for sheet in (folder / "css").iterdir():
        expect(player.page.locator("html")).to_have_css(f"--new-{sheet.stem}", "new")
    expect(player.page.locator("#new-release")).to_be_attached()
    player.ready()
    assert player.page.evaluate("renewed.length") == len(modules(folder))


def test_the_page_links_every_module_and_sheet():
    linked = set(re.findall(r'<link [^>]*href="([^"]+)"', (CLIENT / "index.html").read_text()))
    files = [*modules(CLIENT), *(CLIENT / "css").iterdir()]
    expected = {path.relative_to(CLIENT).as_posix() for path in files}
    assert linked == expected | {"icons/icon.svg", "manifest.webmanifest"}


def test_everything_works_on_plain_http_with_no_api(open_page, static_host):
    player = open_page(SEED_7, url=static_host.insecure_url, service_workers="allow")
    assert player.page.evaluate("[crypto.subtle, navigator.clipboard, isSecureContext]") == [
        None,
        None,
        False,
    ]
    requests = []
    player.page.on("request", lambda request: requests.append(request.url))
    expect(player.button("Best move")).to_be_hidden()
    player.press("Setup")
    assert not re.search("Scorer|host count", player.dialog.inner_text())
    player.keys("Escape")
    player.guess("1122", "6214")
    expect(player.button("Review")).to_be_hidden()
    player.press("Share")
    expect(player.dialog).to_contain_text("Copied")
    player.keys("Escape")
    player.press("Setup")
    number = player.dialog.get_by_label("Code number")
    number.press("ControlOrMeta+v")
    expect(number).to_have_value(re.compile(re.escape(f"{static_host.insecure_url}#mode=random")))
    assert [url for url in requests if "/v1/" in url] == []


def test_a_static_host_can_name_an_api_on_another_origin(open_page, static_host, server_url):
    config = {"api": server_url, "scorer": "server"}
    (static_host.files / "config.json").write_text(json.dumps(config))
    player = open_page(SEED_7, url=static_host.url)
    with player.page.expect_response(f"{server_url}/v1/hint"):
        player.press("Hint")
    player.expect_row("1122")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"api": "./",}', "JSON"),
        ('{"api": "./", "scorer": "cloud"}', "scorer must be"),
        ('{"api": "./", "analytics": "false"}', "analytics must be true or false"),
        ('{"API": "./"}', "no field “API”"),
    ],
)
def test_a_bad_config_is_named_and_ignored(open_page, static_host, text, cause):
    (static_host.files / "config.json").write_text(text)
    player = open_page(SEED_7, url=static_host.url)
    expect(player.notices).to_contain_text(cause)
    player.guess("6214")


def test_the_pages_own_policy_refuses_markup(browser, static_host):
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.goto(static_host.url)
        with pytest.raises(Exception, match="TrustedHTML"):
            page.evaluate("document.body.innerHTML = '<b>'")
        with pytest.raises(Exception, match="Content Security Policy"):
            page.add_style_tag(content="body { color: red }")


@pytest.mark.parametrize("address", ["url", "insecure_url"])
def test_a_reload_brings_all_of_a_new_release_and_keeps_the_game(open_page, static_host, address):
    player = open_page(SEED_7, url=getattr(static_host, address), service_workers="allow")
    player.guess("6214")
    player.press("Classic")
    player.guess("1123")
    player.type("45")
    if address == "url":
        player.page.evaluate(UNTIL_STORED, "")
    player.reload()
    saved = player.storage()
    release(static_host.files)
    player.page.reload(wait_until="commit")
    expect_released(player, static_host.files)
    player.expect_guesses("1123")
    player.expect_row("45..")
    assert player.storage() == saved


def test_offline_play_uses_the_latest_release_that_was_loaded(open_page, static_host):
    player = open_page(SEED_7, url=static_host.url, service_workers="allow")
    devtools = player.page.context.new_cdp_session(player.page)

    def go_offline(stored_text):
        player.page.evaluate(UNTIL_STORED, stored_text)
        static_host.server.is_down = True
        devtools.send("Network.clearBrowserCache")
        player.visit(SEED_7)

    go_offline("")
    player.guess("1122")
    static_host.server.is_down = False
    release(static_host.files)
    player.reload()
    go_offline("renewed")
    expect_released(player, static_host.files)
    player.guess("6214")
    expect(player.result).to_have_text("Cracked in 2 guesses!")


def test_the_page_is_installable_and_leaves_the_api_docs_alone(open_page):
    player = open_page(service_workers="allow")
    player.page.evaluate(UNTIL_STORED, "")
    devtools = player.page.context.new_cdp_session(player.page)
    errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
    for icon in json.loads(devtools.send("Page.getAppManifest")["data"])["icons"]:
        assert player.page.request.get(player.url + icon["src"]).ok
    assert not player.page.goto(f"{player.url}openapi.json").from_service_worker
