"""How a release is observed. The recording and the tests share it, so they see alike."""


def holds(found, recorded):
    """Whether `found` differs from `recorded` only by having more fields, at any depth."""
    if isinstance(recorded, dict) and isinstance(found, dict):
        return all(name in found and holds(found[name], recorded[name]) for name in recorded)
    if isinstance(recorded, list) and isinstance(found, list):
        return len(found) == len(recorded) and all(map(holds, found, recorded))
    return found == recorded


def on_the_board(page):
    """What a browser's tab shows of the game that is open."""
    return {
        "guesses": page.locator("#turns > li .pegs").all_text_contents(),
        "row": page.locator("#slots .slot").all_text_contents(),
        "is_over": page.locator("#result").is_visible(),
    }


def on_the_screen(page, link):
    """The same for a puzzle, or for Solve my board."""
    if "mode=solver" in link:
        return {"guesses": page.locator("#solver-turns .pegs").all_text_contents()}
    notes = page.locator("#puzzle-notes [aria-pressed]")
    return {
        "guesses": page.locator("#puzzle-turns .pegs").all_text_contents(),
        "notes": notes.evaluate_all(
            "(all) => all.map((each) => +(each.ariaPressed === 'true')).join('')"
        ),
        "is_over": page.locator("#puzzle-ending").is_visible(),
    }


def in_the_puzzles_record(page):
    page.get_by_role("button", name="More", exact=True).click()
    page.locator("dialog[open]").get_by_role("button", name="Puzzles").click()
    page.wait_for_selector("#puzzles-record dd")
    record = _facts(page, "#puzzles-record")
    page.keyboard.press("Escape")
    page.wait_for_function("() => history.state !== 'dialog'")
    return record


def in_the_statistics(page):
    page.click("#statistics")
    page.wait_for_selector("dialog[open]")
    return _facts(page, "dialog[open]")


def _facts(page, within):
    names, values = (page.locator(f"{within} {tag}").all_text_contents() for tag in ("dt", "dd"))
    return dict(zip(names, values, strict=True))
