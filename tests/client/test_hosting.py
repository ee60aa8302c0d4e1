import graphlib
import json
import os
import re
import shutil
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from scripts.name_release import name_release, release_name
from tests.client.player import COMPILING, SEED_7
from tests.releases.catalogue import RELEASE_1, RELEASE_2, RELEASE_3
from tests.support import ROOT

CLIENT = ROOT / "client"
UNTIL_STORED = """async ([file, text]) => {
  const stored = async () => (await caches.match(file))?.text();
  while (!navigator.serviceWorker.controller || !(await stored())?.includes(text)) {
    await new Promise((again) => setTimeout(again, 20));
  }
}"""
UNTIL_IN_CONTROL = """async () => {
  const worker = await navigator.serviceWorker.ready;
  while (worker.installing || worker.waiting || worker.active.state !== "activated") {
    await new Promise((again) => setTimeout(again, 20));
  }
}"""


def wait_until_stored(player, text="", file="stored-copy"):
    player.page.evaluate(UNTIL_STORED, [file, text])


def forget_cached_files(player):
    player.page.context.new_cdp_session(player.page).send("Network.clearBrowserCache")


def scripts_in(folder):
    return [path for path in (folder / "js").rglob("*.js") if path.name != "types.js"]


def release(folder):
    """Change every file in a way that shows in the running page."""
    sheets = list((folder / "css").iterdir())
    additions = dict.fromkeys(scripts_in(folder), "(globalThis.renewed ??= []).push(1);")
    additions |= {path: f"html {{ --new-{path.stem}: new; }}" for path in sheets}
    additions[folder / "index.html"] = '<p id="new-release"></p>'
    for path, addition in additions.items():
        path.write_text(path.read_text() + addition)
    name_release(folder)
    for path in additions:
        os.utime(path, (time.time() + 60,) * 2)


def expect_released(player, folder):
    expect(player.page.locator("html")).to_have_css("--new-theme", "new")
    expect(player.page.locator("#new-release")).to_be_attached()
    player.ready().open("More")
    player.page.locator("#earlier-dailies").click()
    expect(player.dialog.get_by_role("grid")).to_be_visible()
    player.close()
    # Parts that have not been opened are still in their templates.
    linked = player.page.locator("link").evaluate_all("(all) => all.map((link) => link.href)")
    for sheet in (Path(url) for url in linked if "/css/" in url):
        expect(player.page.locator("html")).to_have_css(f"--new-{sheet.stem}", "new")
    scripts = [url for url in linked if url.endswith(".js")]
    player.page.evaluate(
        "(all) => Promise.all(all.map((url) => import(url))).then(() => 0)", scripts
    )
    assert player.page.evaluate("renewed.length") == len(scripts)


def test_the_page_links_every_module_and_sheet():
    linked = set(re.findall(r'<link [^>]*href="([^"]+)"', (CLIENT / "index.html").read_text()))
    files = [*scripts_in(CLIENT), *CLIENT.glob("css/*"), *CLIENT.glob("html/*")]
    expected = {path.relative_to(CLIENT).as_posix() for path in files}
    assert linked == expected | {"custom.css", "icons/icon.svg", "manifest.webmanifest"}


def test_no_modules_import_each_other_in_a_circle():
    imported = re.compile(r'(?:^import [^;]*?from |\bimport\()"([^"]+)"', re.MULTILINE)
    graph = {
        path: {(path.parent / name).resolve() for name in imported.findall(path.read_text())}
        for path in scripts_in(CLIENT)
    }
    assert list(graphlib.TopologicalSorter(graph).static_order())[-1].name == "main.js"


def test_the_page_names_its_release():
    name = f'<meta name="release" content="{release_name(CLIENT)}">'
    assert name in (CLIENT / "index.html").read_text(), "Run python3 scripts/name_release.py"


def test_a_daily_needs_nothing_that_is_loaded_later(open_page, static_host):
    player = open_page()
    later = re.search(r"<template.*</template>", (CLIENT / "index.html").read_text(), re.DOTALL)[0]
    for path in re.findall(r'href="([^"]+)"', later):
        (static_host.files / path).unlink()
    player.page.goto(static_host.url + "#date=2026-12-25")
    player.press("Hint")
    player.keys("Enter")
    player.expect_guesses("1122")
    for colour in "2422":
        player.colour(colour).click()
    player.press("Guess")
    expect(player.result).to_have_text("Cracked in 2 guesses!")
    player.press("Share")
    expect(player.notices).to_contain_text("did not load")


def test_it_plays_without_what_safari_15_lacks(open_page):
    script = """
      for (const name of ["timeout", "any"]) delete AbortSignal[name];
      for (const name of ["toSorted", "toReversed", "with"]) delete Array.prototype[name];
      delete Object.groupBy, delete Promise.withResolvers, delete Response.json;
      delete URL.canParse, delete URLSearchParams.prototype.size, delete window.requestIdleCallback;
    """
    player = open_page(SEED_7, config={"scorer": "server"}, script=script)
    player.press("Best move")
    player.press("Ask the solver")
    expect(player.status).to_contain_text("Best move", timeout=COMPILING)
    player.keys("Enter")
    player.expect_guesses("1123")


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
    player.open("Setup")
    assert not re.search("Scorer|host count", player.dialog.inner_text())
    player.close()
    player.guess("1122", "6214")
    expect(player.button("Review")).to_be_hidden()
    player.press("Share")
    expect(player.dialog).to_contain_text("Copied")
    player.close()
    player.open("Setup")
    number = player.dialog.get_by_label("Code number")
    number.press("ControlOrMeta+v")
    expect(number).to_have_value(re.compile(re.escape(f"{static_host.insecure_url}#seed=7")))
    assert [url for url in requests if "/v1/" in url] == []


def test_a_static_host_can_name_an_api_on_another_origin(open_page, static_host, server_url):
    config = {"api": server_url, "scorer": "server"}
    (static_host.files / "config.json").write_text(json.dumps(config))
    player = open_page(SEED_7, url=static_host.url)
    with player.page.expect_response(f"{server_url}/v1/hint"):
        player.press("Hint")
    player.expect_row("1122")


def test_a_bad_field_of_the_config_is_named_and_the_others_hold(open_page, static_host):
    (static_host.files / "config.json").write_text('{"api": "./",}')
    player = open_page(SEED_7, url=static_host.url)
    expect(player.notices).to_contain_text("JSON")
    player.guess("6214")
    bad = {"scorer": "cloud", "analytics": "false", "API": "./", "series": "", "language": "xx"}
    static_host.config = {**bad, "title": "Ours"}
    expect(player.reload().notices).to_contain_text(
        "Its scorer must be device or server. Its analytics must be true or false. "
        "There is no field “API”. Its series must be text of 1 to 100 characters. "
        "Its language must be de, en,"
    )
    expect(player.page).to_have_title("Ours")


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
        wait_until_stored(player)
    else:
        # A reload makes the page check every file. It would reload itself if one changed meanwhile.
        player.reload().page.wait_for_load_state("networkidle")
    saved = player.storage()
    release(static_host.files)
    if address == "url":
        wait_until_stored(player.reload(), "renewed")
    player.page.reload(wait_until="commit")
    expect_released(player, static_host.files)
    player.expect_guesses("1123")
    player.expect_row("45..")
    assert player.storage() == saved


def test_offline_play_uses_the_latest_release_that_was_loaded(open_page, static_host):
    player = open_page(SEED_7, url=static_host.url, service_workers="allow")

    def go_offline(stored_text):
        wait_until_stored(player, stored_text)
        static_host.is_down = True
        forget_cached_files(player)
        player.visit(SEED_7)

    go_offline("")
    player.guess("1122")
    static_host.is_down = False
    release(static_host.files)
    player.reload()
    go_offline("renewed")
    expect_released(player, static_host.files)
    player.guess("6214")
    expect(player.result).to_have_text("Cracked in 2 guesses!")


def test_only_a_whole_release_is_stored_and_an_open_page_takes_no_part_of_another(
    open_page, static_host
):
    files = static_host.files
    for path in files.glob("css/*"):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    player = open_page(SEED_7, url=static_host.url, service_workers="allow")
    wait_until_stored(player)
    early = player.second_tab()
    script = files / "js" / "app.js"
    old_script = script.read_text()
    release(files)
    new_script = script.read_text()

    def upload(text, seconds_later):
        script.write_text(text)
        os.utime(script, (time.time() + seconds_later,) * 2)

    for late, stand_in in enumerate([old_script, (files / "index.html").read_text()]):
        upload(stand_in, 100 + 10 * late)
        player.reload().guess(f"111{late + 1}")
        assert player.page.evaluate("window.renewed") is None
    upload(new_script, 200)
    # A slow machine may outlast the worker's patience, and then the next visit gets the release.
    wait_until_stored(player.reload(), "renewed")
    expect_released(player.reload(), files)

    early.open("More").locator("#earlier-dailies").click()
    expect(early.notices).to_contain_text("The page has been updated")


@pytest.mark.parametrize("missing", ["app.js", "release.js main.js"])
def test_a_page_that_cannot_start_says_so(browser, static_host, missing):
    for name in missing.split():
        (static_host.files / "js" / name).write_text((CLIENT / "index.html").read_text())
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.goto(static_host.url)
        # With no script left to say it, the words show when their animation ends.
        waiting = page.evaluate("document.getAnimations().map((each) => each.finish()).length")
        assert waiting == ("release.js" in missing)
        expect(page.get_by_role("alert")).to_contain_text("The page could not start")


def test_a_host_that_stalls_after_index_html_gets_the_stored_copy_whole(open_page, static_host):
    player = open_page(SEED_7, url=static_host.url, service_workers="allow")
    wait_until_stored(player)
    release(static_host.files)
    static_host.stalls_on = lambda path: "/js/state/" in path
    player.reload().guess("6214")
    player.open("Share")
    expect(player.page.locator("#new-release")).to_have_count(0)
    assert player.page.evaluate("window.renewed") is None


def test_a_browser_that_has_release_1s_worker_moves_on_and_plays_offline(open_page, static_host):
    shutil.rmtree(static_host.files)
    RELEASE_1.unpack("page", static_host.files)
    player = open_page(SEED_7, url=static_host.url, service_workers="allow")
    player.guess("1122")
    wait_until_stored(player, file="js/main.js")
    shutil.rmtree(static_host.files)
    shutil.copytree(CLIENT, static_host.files, copy_function=shutil.copy)
    player.reload().expect_guesses("1122")
    wait_until_stored(player)
    while player.page.evaluate("caches.match('js/main.js').then(Boolean)"):
        pass
    static_host.is_down = True
    forget_cached_files(player)
    player.reload().guess("6214")
    player.open("More")


@pytest.mark.parametrize("earlier", [RELEASE_2, RELEASE_3], ids=str)
def test_a_browser_with_a_later_worker_moves_on_and_plays_offline(open_page, static_host, earlier):
    shutil.rmtree(static_host.files)
    earlier.unpack("page", static_host.files)
    player = open_page(SEED_7, url=static_host.url, service_workers="allow")
    player.guess("1122")
    wait_until_stored(player)
    shutil.rmtree(static_host.files)
    release(shutil.copytree(CLIENT, static_host.files, copy_function=shutil.copy))
    player.reload()
    # No earlier worker stores the host's style sheet, so this waits for the new one.
    wait_until_stored(player, "For the host")
    player.page.evaluate(UNTIL_IN_CONTROL)
    static_host.is_down = True
    forget_cached_files(player)
    expect_released(player.reload(), static_host.files)
    player.expect_guesses("1122")


def test_the_page_has_a_sound_manifest_and_leaves_the_api_docs_alone(open_page, server_url):
    player = open_page(url=f"{server_url}/", service_workers="allow")
    wait_until_stored(player)
    # Without this a browser sends no cookie for it, and a login would refuse it.
    link = player.page.locator('[rel="manifest"]')
    expect(link).to_have_attribute("crossorigin", "use-credentials")
    manifest = player.page.context.new_cdp_session(player.page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    icons = json.loads(manifest["data"])["icons"]
    assert {"192x192", "512x512"} <= {icon["sizes"] for icon in icons}
    for icon in icons:
        assert player.page.request.get(player.url + icon["src"]).ok
    response = player.page.reload()
    assert response.from_service_worker
    assert "frame-ancestors" in response.headers["content-security-policy"]
    assert not player.page.goto(f"{player.url}openapi.json").from_service_worker
