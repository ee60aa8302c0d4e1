import contextlib
import itertools
import threading

import pytest

from codebreaker_arena.bots.base import Conditions
from codebreaker_arena.bots.builds import build
from codebreaker_arena.limits import Limits
from tests.arena.support import ENVIRONMENT, SMALL, entrant_of


@pytest.fixture
def folder(tmp_path):
    """A bot's own folder."""
    (tmp_path / "mine").mkdir()
    return tmp_path / "mine"


@pytest.fixture
def bot(tmp_path):
    """Makes a bot as an event does. Further keywords describe the entrant."""
    copies = (tmp_path / f"copy{number}" for number in itertools.count())
    with contextlib.ExitStack() as stack:

        def make(spec, setup=SMALL, sandbox=None, hidden=(), environment=None, **fields):
            entrant = entrant_of("Bot", spec, **{"folder": tmp_path, **fields})
            entrant = entrant.changed(own_folder="folder" in fields)
            stop, stderr = threading.Event(), bytearray()
            if entrant.own_folder:
                entrant = build(entrant, sandbox, next(copies), stderr.extend, stop, hidden)
            environment = ENVIRONMENT | (environment or {})
            conditions = Conditions(
                Limits(60, 60), environment, stderr.extend, stop, "Final", tuple(hidden)
            )
            made = entrant.maker(setup, sandbox)(conditions)
            made.stderr = stderr
            return stack.enter_context(contextlib.closing(made))

        yield make
