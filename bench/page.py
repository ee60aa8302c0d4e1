"""The page's first load, and how soon a 5x8 guess is painted on a slow processor.

.venv/bin/python -m bench.page
"""

import random
import statistics

from playwright.sync_api import Browser

from scripts.browser import chromium, served_page

CPU_SLOWDOWN = 4
GAMES = 8
GUESSES = 5

# The browser may fetch an icon and the manifest when it likes, so these are always counted.
BYTES_LOADED = """async () => {
  for (const file of ["sw.js", "manifest.webmanifest", "icons/icon.svg"]) {
    await (await fetch(file, { cache: "reload" })).text();
  }
  const entries = ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind));
  const sizes = {};
  for (const entry of entries) sizes[entry.name] ||= entry.encodedBodySize;
  return Object.values(sizes);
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


def first_load(browser: Browser, url: str) -> list[int]:
    with browser.new_context() as context:
        page = context.new_page()
        # Once a service worker answers for the page, the sizes that it reports are uncompressed.
        page.add_init_script("navigator.serviceWorker.register = async () => {};")
        page.goto(url)
        page.wait_for_selector(".slot")
        sizes: list[int] = page.evaluate(BYTES_LOADED)
        return sizes


def guess_times(browser: Browser, url: str, seed: int) -> list[float]:
    """Milliseconds from Enter to the painted clue, in a page that has only just loaded."""
    colours = random.Random(seed)
    with browser.new_context(viewport={"width": 360, "height": 640}) as context:
        page = context.new_page()
        page.goto(f"{url}#mode=random&pegs=5&colours=8&max_guesses=12&seed={seed}")
        page.wait_for_selector(".slot")
        page.click("#setup")
        page.get_by_label("Show how many codes still fit").check()
        page.keyboard.press("Escape")
        devtools = context.new_cdp_session(page)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
        times = []
        for _ in range(GUESSES):
            page.keyboard.type("".join(colours.choices("12345678", k=5)))
            page.evaluate(ANIMATIONS_DONE)
            page.evaluate(TIME_NEXT_GUESS)
            page.keyboard.press("Enter")
            times.append(page.evaluate("painted"))
        return times


def main() -> None:
    with served_page() as url, chromium() as browser:
        sizes = first_load(browser, url)
        print(
            f"First load: {sum(sizes) / 1000:.1f} kB compressed in {len(sizes)} files (target 60)"
        )
        games = [guess_times(browser, url, seed) for seed in range(GAMES)]
    print(f"5x8 guess to paint, counter on, processor {CPU_SLOWDOWN}x slower (target 100 ms):")
    for name, times in {
        "first guesses": [game[0] for game in games],
        "all guesses": [time for game in games for time in game],
    }.items():
        print(f"  {name}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")


if __name__ == "__main__":
    main()
