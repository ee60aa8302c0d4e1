"""The page as a player uses it."""

import datetime
import json

from playwright.sync_api import expect

from codebreaker_engine.rules.seeds import code_for_date

V1, V2 = "code-breaker:v1:", "code-breaker:v2:"
SEED_7 = "#mode=random&seed=7"  # Its code is 6214.
LARGE = "#mode=random&pegs=5&colours=8&max_guesses=12&seed=7"  # 56348
CLASSIC = "#mode=classic&seed=7"  # 6321
PHONE = {"width": 360, "height": 640}
PATIENCE = 60_000
COMPILING = 180_000
NO_RECORD = "\N{EN DASH}"
COUNTER = "Show how many codes still fit"

# Noted inside the page, so that a request is known to be absent and not merely late.
NOTE_POSTS = """{
  const send = fetch;
  window.posts = [];
  window.fetch = (url, options) => {
    if (options?.method === "POST") posts.push(options.body);
    return send(url, options);
  };
}"""
FILL_STORAGE = """(spare) => {
  localStorage.setItem("spare", "x".repeat(spare));
  for (let size = 1 << 22; size >= 1; size >>= 1) {
    try {
      localStorage.setItem(`other app ${size}`, "x".repeat(size));
    } catch {}
  }
  try {
    for (;;) localStorage.setItem("spare", `${localStorage.getItem("spare")}x`);
  } catch {}
  localStorage.setItem("spare", localStorage.getItem("spare").slice(spare));
}"""

expect.set_options(timeout=PATIENCE)


def as_text(row):
    return "".join(map(str, row))


def daily_code(date):
    return as_text(code_for_date(datetime.date.fromisoformat(date)))


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Player:
    def __init__(self, page, url):
        self.page = page
        self.url = url
        self.turns = page.locator("#turns > li")
        self.status = page.locator("#status")
        self.notices = page.locator("#notices")
        self.name = page.locator("#game-name")
        self.result = page.locator("#result:visible #result-title")
        self.announcements = page.locator("#announcements p")
        self.dialog = page.locator("dialog[open]")

    def visit(self, link=""):
        """Load the page afresh."""
        # From the page itself, a change of the # alone would load nothing.
        if self.page.url != "about:blank":
            self.settle()
            self.page.goto("about:blank")
        self.page.goto(self.url + link)
        return self.ready()

    def follow(self, link):
        """Open a link in the page as it is, which is much cheaper."""
        self.settle()
        self.page.evaluate(
            """(link) => new Promise((done) => {
              addEventListener("hashchange", done, { once: true });
              if (location.hash === link) done();
              location.hash = link;
            })""",
            link,
        )
        return self

    def reload(self):
        self.settle()
        self.page.reload()
        return self.ready()

    def ready(self):
        """Setup's languages are the last thing to load. Earlier releases have none."""
        last = '[name="language"] [lang], html[lang="en-GB"] .slot'
        self.page.locator(last).first.wait_for(state="attached")
        return self

    def settle(self):
        """Wait until a closed dialog has left the history."""
        expect(self.dialog).to_have_count(0)
        while self.page.evaluate("history.state") == "dialog":
            pass

    def second_tab(self, link=None):
        page = self.page.context.new_page()
        page.goto(self.page.url if link is None else self.url + link)
        return Player(page, self.url).ready()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.page.mouse.move(0, 0)  # Two quick clicks in one place would be a double click.
        self.button(name).click()

    def tap(self, locator):
        self.page.mouse.move(0, 0)
        locator.tap()

    def open(self, name):
        """Press a button, and wait for its dialog."""
        self.press(name)
        expect(self.dialog).to_be_visible()
        return self.dialog

    def close(self):
        self.keys("Escape")
        self.settle()

    def colour(self, colour):
        return self.page.locator(f'#colours [data-pick="{colour}"]')

    def peg(self, peg):
        return self.page.locator("#slots .slot").nth(peg - 1)

    def type(self, text):
        self.page.keyboard.type(text)

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def submit(self, row, way="keys"):
        if way == "keys":
            self.type(row + "\n")
        else:
            for colour in row:
                self.colour(colour).tap()
            self.tap(self.page.locator("#guess"))

    def guess(self, *rows, way="keys"):
        made = self.turns.count()
        for count, row in enumerate(rows, made + 1):
            self.submit(row, way)
            expect(self.turns.locator(".markers")).to_have_count(count)

    def give_up(self):
        self.press("Give up")
        self.press("Show the code")
        expect(self.result).to_have_text("You gave up")

    def choose(self, *labels):
        """Tick options in Setup."""
        self.open("Setup")
        for label in labels:
            self.dialog.get_by_label(label).click()
        self.close()

    def shared(self):
        """The lines that Share offers."""
        text = self.open("Share").locator("textarea").input_value()
        self.close()
        return text.splitlines()

    def expect_row(self, row):
        """`row` is like "12..", with a dot for an empty peg."""
        expect(self.page.locator("#slots .slot")).to_have_text([peg.strip(".") for peg in row])

    def expect_selected(self, peg):
        expect(self.peg(peg)).to_have_attribute("aria-current", "true")

    def expect_guesses(self, *rows):
        expect(self.turns.locator(".pegs")).to_have_text(list(rows))

    def expect_clues(self, *clues):
        names = [f"{exact} exact, {misplaced} misplaced" for exact, misplaced in clues]
        markers = self.turns.locator(".markers")
        assert markers.evaluate_all("(all) => all.map((each) => each.ariaLabel)") == names

    def facts(self, within="#result"):
        names, values = (self.page.locator(f"{within} {tag}") for tag in ("dt", "dd"))
        return dict(zip(names.all_text_contents(), values.all_text_contents(), strict=True))

    def statistics(self, *names):
        self.open("Statistics")
        facts = self.facts("dialog[open]")
        self.close()
        return tuple(facts[name] for name in names)

    def export_record(self):
        self.open("Statistics")
        with self.page.expect_download() as download:
            self.press("Export")
        self.close()
        return download.value.path().read_bytes()

    def import_record(self, content, message):
        self.open("Statistics")
        with self.page.expect_file_chooser() as chooser:
            self.press("Import")
        file = {"name": "a.json", "mimeType": "application/json", "buffer": content}
        chooser.value.set_files(file)
        expect(self.dialog.get_by_role("status")).to_contain_text(message)
        self.close()

    def todays_code(self):
        return daily_code(self.call("state/daily.js", "({ today }) => today()"))

    def storage(self):
        return self.page.evaluate(
            "Object.fromEntries(Object.entries(localStorage).filter(([key]) => key < 'other'))"
        )

    def saved(self, name, prefix=V2):
        return json.loads(self.storage()[prefix + name])

    def overwrite(self, values, prefix=V2):
        """A string is stored as it is, and anything else as JSON."""
        texts = [
            [prefix + name, value if isinstance(value, str) else json.dumps(value)]
            for name, value in values.items()
        ]
        self.page.evaluate("(all) => all.forEach((each) => localStorage.setItem(...each))", texts)

    def fill_storage(self, spare=0):
        """Use up the browser's real quota, but for so many characters."""
        self.page.evaluate(FILL_STORAGE, spare)

    def free_storage(self):
        self.page.evaluate("localStorage.removeItem('other app 4194304')")

    def call(self, module, function, argument=None):
        """Run `function(exports, argument)` on one of the page's modules."""
        source = f"async (given) => ({function})(await import('{self.url}js/{module}'), given)"
        return self.page.evaluate(source, argument)

    def hold(self, pattern):
        """Keep the next request that matches from its server. The result gives its route."""
        held = []
        self.page.route(pattern, lambda route: held.append(route), times=1)

        def route():
            while not held:
                self.page.evaluate("0")  # Playwright delivers routes only during a call.
            return held[0]

        return route
