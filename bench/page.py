"""The page's first load, and how soon a guess is painted on a slow processor.

.venv/bin/python -m bench.page [--games N]
"""

import argparse
import random
import statistics

from playwright.sync_api import Browser, Page, ViewportSize

from codebreaker_engine.languages.catalogues import LANGUAGES
from scripts.browser import chromium, served_page

CPU_SLOWDOWN = 4
GUESSES = 5
PHONE: ViewportSize = {"width": 360, "height": 640}

# The browser may fetch an icon and the manifest when it likes, so these are always counted.
BYTES_LOADED = """async () => {
  for (const file of ["sw.js", "manifest.webmanifest", "icons/icon.svg"]) {
    await (await fetch(file, { cache: "reload" })).text();
  }
  const links = document.getElementById("later").content.querySelectorAll("link");
  const later = [...links].map((link) => new URL(link.getAttribute("href"), location).href);
  later.push(new URL(`languages/${document.documentElement.lang}.later.json`, location).href);
  const entries = ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind));
  const sizes = { "First load": {}, "Loaded once the board is drawn": {} };
  for (const { name, encodedBodySize } of entries) {
    Object.values(sizes)[Number(later.includes(name))][name] ||= encodedBodySize;
  }
  return sizes;
}"""

# A message posted from an animation frame is delivered once that frame has been painted.
TIME_NEXT_GUESS = """() => {
  window.painted = new Promise((resolve) => {
    let pressed;
    addEventListener("keydown", (event) => { pressed = event.timeStamp; }, { once: true });
    new MutationObserver((_, observer) => {
      observer.disconnect();
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now() - pressed);
      requestAnimationFrame(() => port2.postMessage(null));
    }).observe(document.getElementById("turns"), { childList: true });
  });
}"""
ANIMATIONS_DONE = "Promise.allSettled(document.getAnimations().map((each) => each.finished))"


def bytes_loaded(browser: Browser, url: str) -> dict[str, dict[str, int]]:
    # Once a service worker answers for the page, the sizes that it reports are uncompressed.
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.goto(url)
        page.wait_for_selector(".slot")
        page.click("#help")
        page.wait_for_selector("dialog[open]")
        sizes: dict[str, dict[str, int]] = page.evaluate(BYTES_LOADED)
        return sizes


def open_game(browser: Browser, url: str, seed: int) -> Page:
    page = browser.new_page(viewport=PHONE, service_workers="block")
    page.goto(f"{url}#mode=random&pegs=5&colours=8&max_guesses=12&seed={seed}")
    page.wait_for_selector(".slot")
    page.click("#setup")
    page.get_by_label("Show how many codes still fit").check()
    page.keyboard.press("Escape")
    return page


def guess_time(page: Page, guess: str) -> float:
    """Milliseconds from Enter to the painted clue."""
    page.keyboard.type(guess)
    page.evaluate(ANIMATIONS_DONE)
    page.evaluate(TIME_NEXT_GUESS)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    page.keyboard.press("Enter")
    time: float = page.evaluate("painted")
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    page.evaluate(ANIMATIONS_DONE)
    return time


def game_times(browser: Browser, url: str, seed: int) -> list[float]:
    """The page has only just loaded."""
    colours = random.Random(seed)
    with open_game(browser, url, seed) as page:
        return [guess_time(page, "".join(colours.choices("12345678", k=5))) for _ in range(GUESSES)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=8, help="games to time")
    seeds = range(parser.parse_args().games)
    with chromium() as browser, served_page() as url:
        for language in LANGUAGES:
            for part, sizes in bytes_loaded(browser, f"{url}#language={language}").items():
                print(
                    f"{language}: {part}: {sum(sizes.values()) / 1000:.1f} kB in {len(sizes)} files"
                )
        games = [game_times(browser, url, seed) for seed in seeds]

    print(f"5x8 guess to paint, counter on, processor {CPU_SLOWDOWN}x slower, medians:")
    for label, count in {"first guesses": 1, "all guesses": GUESSES}.items():
        median = statistics.median(time for game in games for time in game[:count])
        print(f"  {label}: {median:.0f} ms")


if __name__ == "__main__":
    main()
