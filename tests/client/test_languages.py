"""The page in the player's language."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.client.player import SEED_7
from tests.client.states import game_states, screen_states
from tests.client.test_hosting import forget_cached_files, wait_until_stored
from tests.support import ROOT

# Hidden parts count too. The names of languages, and of keys, are the same in every language.
ALL_TEXT = """() => [...document.querySelectorAll("body *:not(noscript, option[lang], kbd)")]
  .flatMap((node) => [
    ...[...node.childNodes].filter((child) => child instanceof Text).map((text) => text.data),
    ...["aria-label", "title", "placeholder", "abbr"].map((name) => node.getAttribute(name) ?? ""),
    node instanceof HTMLTextAreaElement ? node.value.replace(/http.*/, "") : "",
  ])"""


def made_up(message):
    """Its values and tags stay, and every other letter becomes a block."""
    if isinstance(message, dict):
        return {category: made_up(form) for category, form in message.items()}
    return re.sub(r"({\w+}|</?\w+>)|[A-Za-z]", lambda found: found[1] or "▒", message)


@pytest.mark.parametrize("states", [game_states, screen_states])
def test_in_a_made_up_language_no_screen_shows_a_latin_word(
    open_page, static_host, server_url, states
):
    """It stands in for Japanese, in which neither dates nor the API have such letters."""
    for file in static_host.files.glob("languages/ja*.json"):
        messages = json.loads(file.read_text())
        file.write_text(json.dumps({text: made_up(each) for text, each in messages.items()}))
    static_host.config = {"api": server_url, "analytics": True, "title": "▒"}
    player = open_page(url=static_host.url, locale="ja")
    found = {
        text
        for _ in states(player)
        for text in player.page.evaluate(ALL_TEXT)
        if re.search("[A-Za-z]", text)
    }
    assert found == set()


def test_every_message_in_the_source_is_a_literal_that_the_catalogues_can_collect():
    sources = [path.read_text() for path in (ROOT / "client" / "js").rglob("*.js")]
    calls = [call for text in sources for call in re.findall(r'\b(?:t|plural)\(\s*[^"\s]\w*', text)]
    # These are the definition of `plural`, and the markup's texts, which are collected from it.
    assert sorted(calls) == ["plural(one", "t(it", "t(node", "t(text"]


def test_the_link_then_setup_then_the_browser_and_then_the_host_choose(open_page, static_host):
    def expect_language(code, guess):
        expect(player.page.locator("html")).to_have_attribute("lang", code)
        expect(player.page.locator("#guess")).to_have_text(guess)

    static_host.config = {"language": "fr"}
    player = open_page(url=static_host.url, locale="pt-BR")
    expect_language("fr", "Valider")
    player = open_page(SEED_7, url=static_host.url, locale="de-AT")
    expect_language("de", "Raten")
    player.guess("1122")
    expect(player.status).to_have_text("Versuch 1: 0 Volltreffer, 2 Halbtreffer.")
    player.open("Einstellungen").get_by_label("Sprache").select_option(label="Español")
    expect_language("es", "Probar")
    player.visit(f"{SEED_7}&language=ja").press("その他")
    loaded = player.page.evaluate("performance.getEntriesByType('resource').map((it) => it.name)")
    assert {url.rpartition("/")[2] for url in loaded if "/languages/" in url} == {
        "ja.json",
        "ja.later.json",
    }
    player.close()
    player.press("定番")
    player.reload()
    expect_language("ja", "予想する")
    player.open("設定").get_by_label("言語").select_option(label="English")
    expect_language("en", "Guess")
    assert "language" not in player.page.url


def test_a_language_can_be_chosen_with_no_storage(open_page):
    script = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('no'); } })"
    player = open_page(script=script)
    player.open("Setup").get_by_label("Language").select_option(label="Français")
    expect(player.button("Valider")).to_be_visible()


def test_a_language_works_offline(open_page, static_host):
    player = open_page(SEED_7, url=static_host.url, locale="de", service_workers="allow")
    wait_until_stored(player, "Tagesserie")
    static_host.is_down = True
    forget_cached_files(player)
    player.reload().guess("6214")
    expect(player.result).to_have_text("Mit 1 Versuch geknackt!")
    expect(player.open("Statistik")).to_contain_text("Tagesserie")
