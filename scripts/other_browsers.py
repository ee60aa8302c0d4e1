"""Play, reload and finish a game and a puzzle in Firefox and WebKitGTK, through WebDriver.

    .venv/bin/python -m scripts.other_browsers [firefox] [webkit] [--screenshots FOLDER]

docs/internals/page.md says what to install. WebKitGTK needs a display, which `xvfb-run` can give.
"""

import argparse
import shutil
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException, WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

from scripts.browser import served_page

PATIENCE_SECONDS = 90
GAME = "#mode=random&seed=7"
GAME_CODE = "6214"
PUZZLE = "#mode=puzzle&level=1&seed=7"
PUZZLE_CODE = "1544"


def program(*names: str) -> str:
    """Find a program on the PATH. Without a path, Selenium would download one of its own."""
    for name in names:
        if path := shutil.which(name):
            return path
    raise FileNotFoundError(f"{names[0]} is not on the PATH.")


def firefox() -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit() -> WebDriver:
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


BROWSERS: dict[str, Callable[[], WebDriver]] = {"firefox": firefox, "webkit": webkit}


class Player:
    def __init__(self, driver: WebDriver) -> None:
        self.driver = driver
        self.wait = WebDriverWait(driver, PATIENCE_SECONDS, 0.1, [StaleElementReferenceException])

    def shown(self, selector: str) -> list[WebElement]:
        found = self.driver.find_elements(By.CSS_SELECTOR, selector)
        return [element for element in found if element.is_displayed()]

    def click(self, selector: str) -> None:
        self.wait.until(lambda _: self.shown(selector), f"Nothing shows {selector}.")[0].click()

    def type(self, keys: str) -> None:
        webdriver.ActionChains(self.driver).send_keys(keys).perform()

    def expect(self, selector: str, start: str) -> None:
        """Wait until the elements' text begins with `start`, ignoring white space."""

        def is_there(_: WebDriver) -> bool:
            text = "".join(element.text for element in self.shown(selector))
            return "".join(text.split()).startswith(start.replace(" ", ""))

        self.wait.until(is_there, f"{selector} never showed “{start}”.")


def play_game(player: Player, url: str) -> Iterator[str]:
    player.driver.get(url + GAME)
    player.expect("#game-name", "Random #7")
    for colour in "1122":
        player.click(f'#colours [data-pick="{colour}"]')
    player.click("#guess")
    player.expect("#status", "Guess 1: 0 exact, 2 misplaced")
    player.type(GAME_CODE[:2])
    player.expect("#slots", GAME_CODE[:2])
    player.driver.refresh()
    player.expect("#turns .pegs", "1122")
    player.expect("#slots", GAME_CODE[:2])
    yield "game-reloaded"
    player.type(GAME_CODE[2:] + webdriver.Keys.ENTER)
    player.expect("#result-title", "Cracked in 2 guesses!")
    player.driver.refresh()
    player.expect("#result-title", "Cracked in 2 guesses!")
    yield "game-won"


def play_puzzle(player: Player, url: str) -> Iterator[str]:
    player.driver.get(url + PUZZLE)
    player.expect("#puzzle-turns .pegs", "4115")
    player.click('[aria-label="Peg 1 may be 6 Purple"]')
    player.click("#puzzle-nudge")
    player.expect("#puzzle-stepper .reason", "Guess 1 got no exact")
    yield "puzzle-nudged"
    player.click("#puzzle-stepper .finish")
    player.expect("#puzzle-nudge", "Nudge")
    player.driver.refresh()
    # One is the player's own note, and the others came from the nudge.
    player.expect("#puzzle-notes .out", "11456")
    player.type("1344" + webdriver.Keys.ENTER)
    player.expect("#puzzle-remark", "Not this one. Guess 1")
    player.click('#puzzle-slots [data-peg="1"]')
    player.click(f'#puzzle-colours [data-pick="{PUZZLE_CODE[1]}"]')
    player.click("#puzzle-check")
    player.expect("#puzzle-ending", "Solved!")
    player.driver.refresh()
    player.expect("#puzzle-code .pegs", PUZZLE_CODE)
    player.click("#puzzle-walk")
    player.expect("#puzzle-stepper", "Step 1 of")
    yield "puzzle-solved"


def play_in(name: str, url: str, screenshots: Path | None) -> str:
    """Play a game and a puzzle in one browser, and return its version."""
    with BROWSERS[name]() as driver:
        for play in (play_game, play_puzzle):
            for stage in play(Player(driver), url):
                if screenshots:
                    driver.save_screenshot(screenshots / f"{name}-{stage}.png")
        return str(driver.capabilities["browserVersion"])


def main() -> None:
    parser = argparse.ArgumentParser(description="Play the page in Firefox and WebKitGTK.")
    parser.add_argument("browsers", nargs="*", help="firefox, webkit, or by default both")
    parser.add_argument("--screenshots", type=Path, metavar="FOLDER")
    arguments = parser.parse_args()
    if unknown := set(arguments.browsers) - set(BROWSERS):
        parser.error(f"there is no browser {unknown.pop()}")
    if arguments.screenshots:
        arguments.screenshots.mkdir(parents=True, exist_ok=True)
    has_failed = False
    with served_page() as url:
        for name in arguments.browsers or BROWSERS:
            try:
                version = play_in(name, url, arguments.screenshots)
                print(f"{name} {version}: a game and a puzzle were played, reloaded and finished.")
            except (FileNotFoundError, WebDriverException) as error:
                has_failed = True
                print(f"{name} failed: {error}", file=sys.stderr)
    sys.exit(has_failed)


if __name__ == "__main__":
    main()
