"""A walk through every screen. It finds its way by ids, so it works in any language."""

from playwright.sync_api import expect

from tests.client.player import CLASSIC, COMPILING, LARGE, SEED_7


class Walker:
    def __init__(self, player):
        self.player = player
        self.find = player.page.locator

    def click(self, selector):
        self.player.page.mouse.move(0, 0)
        self.find(selector).first.click()

    def open(self, selector, dialog):
        self.click(selector)
        expect(self.find(f"#{dialog}-dialog")).to_be_visible()

    def agree(self):
        self.click('dialog[open] [value="yes"]')

    def see(self, selector):
        expect(self.find(selector).first).to_be_visible(timeout=COMPILING)


def game_states(player):
    """The page has just been opened for the first time, with an API."""
    go = Walker(player)
    yield "first visit"
    player.follow(SEED_7)
    go.open("#setup", "setup")
    yield "setup"
    go.click('[name="show_remaining"]')
    player.close()
    player.guess("1122")
    yield "first clue"
    player.type("1122\n")
    go.see("#repeat-dialog")
    yield "repeat"
    go.agree()
    player.settle()
    player.expect_row("....")
    player.type("62m355")
    yield "marking"
    for button, dialog in [("give-up", "give-up"), ("best-move", "solver"), ("help", "help")]:
        go.open(f"#{button}", dialog)
        yield dialog
        player.close()
    player.keys("m", "ArrowUp")
    yield "undo"
    player.keys("ArrowDown")
    player.guess("14")
    yield "won"
    go.open("#review", "solver")
    go.agree()
    go.see("#review-turns .button")
    yield "review"
    go.open("#review-turns .button", "know")
    yield "overlooked"
    player.keys("Escape")
    go.see("#review-dialog")
    player.close()
    player.follow(f"{CLASSIC}&hard=true").guess("1256")
    player.type("m5m1234\n")
    yield "classic, refused"
    go.open("#help", "help")
    yield "classic help"
    player.close()
    player.follow(LARGE).guess("45678")
    player.follow("#mode=adversary&pegs=5&colours=8&hard=true").guess("45678")
    player.type("45678\n")
    yield "adversary, refused"
    go.open("#give-up", "give-up")
    go.agree()
    go.see("#result")
    player.settle()
    yield "lost"
    go.click("#daily")
    player.guess("1122", player.todays_code())
    yield "daily won"
    go.open("#share", "share")
    yield "shared"
    player.close()
    go.open("#statistics", "statistics")
    yield "statistics"
    go.find("#record-file").set_input_files(__file__)
    go.see("#record-status:not(:empty)")
    yield "import refused"
    player.close()
    player.follow("#date=2020-01-01&0=1")
    yield "notices"
    go.open("#more", "more")
    yield "more"
    go.open("#earlier-dailies", "calendar")
    yield "calendar"
    player.close()
    go.open("#more", "more")
    go.open("#challenge", "challenge")
    player.type("123\n")
    yield "challenge"
    player.close()
    go.open("#setup", "setup")
    go.find('[name="seed"]').fill("?")
    player.keys("Enter")
    yield "bad number"
    player.close()


def screen_states(player):
    """What do I know?, puzzles and Solve my board. The player has not yet agreed to the solver."""
    go = Walker(player)
    player.follow(SEED_7).guess("1122", "3344", "1536")
    go.open("#know", "solver")
    go.agree()
    go.see("#know-turns li")
    yield "what do I know"
    go.click("#know-stepper .next")
    yield "what do I know, a line"
    player.close()
    player.follow("#mode=puzzle&level=3&seed=7")
    go.see("#puzzle-nudge")
    yield "puzzle"
    while not go.find("#puzzle-notes .pencilled").count():
        player.keys("n")
    yield "supposition"
    player.keys("Escape")
    player.follow("#mode=puzzle&pegs=5&colours=8&level=1&seed=7")
    go.see('#puzzle-colours [data-pick="8"]')
    go.click("#puzzle-nudge")
    go.see("#puzzle-stepper")
    yield "nudge"
    go.click("#puzzle-stepper .finish")
    player.type("11111\n")
    yield "wrong answer"
    go.open("#puzzle-give-up", "puzzle-give-up")
    yield "give up a puzzle"
    go.agree()
    player.settle()
    yield "ended"
    go.click("#puzzle-walk")
    go.see("#puzzle-stepper")
    yield "walk"
    player.keys("Escape")
    go.open("#puzzle-menu", "puzzles")
    yield "puzzles"
    player.close()
    player.follow("#mode=solver")
    go.see("#solver-use")
    yield "own board"
    player.type("1123\n12\n1415\n21\n1314\n21\n")
    go.see("#solver-remark.fault #solver-remedy")
    yield "contradiction"
    go.click("#solver-turns button")
    yield "correcting"
    go.open("#solver-rules", "solver-rules")
    yield "board's setup"
