"""Tabs that serve one test after another.

A new profile starts a process and fetches some sixty files, which takes three times the work of
loading the page in a tab that has shown it before.
"""

import contextlib
from unittest import mock

BLANK = "blank.html"
# These calls leave something behind that clearing the storage does not undo.
_LASTING = {
    "page": "on once route add_init_script add_locator_handler emulate_media set_viewport_size "
    "expose_function expose_binding set_default_timeout close",
    "context": "on once route add_init_script new_cdp_session grant_permissions set_offline "
    "expose_function expose_binding set_default_timeout close",
    "clock": "install pause_at set_fixed_time set_system_time run_for fast_forward",
    "keyboard": "down",
    "mouse": "down",
}


class Tab:
    """A tab in a profile of its own. `faults` are its uncaught errors and breaches of policy."""

    def __init__(self, browser, options):
        self.faults = []
        self.context = browser.new_context(**options)
        self.context.set_default_timeout(60_000)
        self.context.on("weberror", lambda error: self.faults.append(error.error))
        self.context.on("console", self._note_breach)
        self.page = self.context.new_page()

    def _note_breach(self, message):
        if "Content Security Policy" in message.text or "Trusted" in message.text:
            self.faults.append(message.text)


class SpareTabs:
    """Lends tabs for the site at `url`, each with empty storage."""

    def __init__(self, browser, url):
        self._browser = browser
        self._blank = url + BLANK
        self._spare = {}

    @contextlib.contextmanager
    def lend(self, options, script):
        kind = repr(sorted({**options, "viewport": None}.items()))
        spare = self._spare.setdefault(kind, [])
        tab = spare.pop() if spare else Tab(self._browser, options)
        tab.page.set_viewport_size(options["viewport"])
        added = tab.context.add_init_script(script) if script else None
        with contextlib.ExitStack() as stack:
            spies = [stack.enter_context(spy) for spy in _spies_on(tab.page)]
            yield tab
        if tab.faults or any(spy.called for spy in spies):
            tab.context.close()
            return
        if added:
            added.close()
        self._clear(tab)
        spare.append(tab)

    def _clear(self, tab):
        for other in tab.context.pages[1:]:
            other.close()
        # The page saves as it is left, so the storage is cleared from the next one.
        tab.page.goto(self._blank)
        tab.page.evaluate("localStorage.clear(), sessionStorage.clear()")


def _spies_on(page):
    for owner, names in _LASTING.items():
        target = page if owner == "page" else getattr(page, owner)
        for name in names.split():
            yield mock.patch.object(target, name, wraps=getattr(target, name))
