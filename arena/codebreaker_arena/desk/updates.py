"""Running `update` whenever the league's files change, and at the deadline."""

import asyncio
import subprocess
import time
from collections.abc import Sequence

from codebreaker_arena.desk.hand_ins import Tray
from codebreaker_arena.desk.league import League, log

_LOOK_SECONDS = 0.25
# Resting this long keeps the search for changes to a tenth of a core in a league of any size.
_REST_FOR_EACH_SECOND_OF_LOOKING = 10
# Update this often even if no file changes, since a try may fall due or a full disk may clear.
_SECONDS_AFTER_SUCCESS, _SECONDS_AFTER_FAILURE = 300, 30


async def keep_up_to_date(league: League, tray: Tray, command: Sequence[str]) -> None:
    """Each update is a process of its own, so nothing that it does can hold up a page."""
    process, updated_for, due = None, None, 0.0
    try:
        while True:
            seen, spent = await asyncio.to_thread(_timed_look, league)
            if process and process.poll() is not None:
                if process.returncode:
                    log.error("The update failed, so the pages stay as they were.")
                rest = _SECONDS_AFTER_FAILURE if process.returncode else _SECONDS_AFTER_SUCCESS
                process, due = None, time.monotonic() + rest
            is_wanted = not process and (seen != updated_for or time.monotonic() > due)
            # The final must wait for the hand-ins that arrived just before the deadline.
            is_held = tray.arrived and league.is_closed
            # `is_busy` takes the lock for a moment, which would turn away an update as it starts.
            if is_wanted and not is_held and not league.terms.folder.is_busy:
                process, updated_for = subprocess.Popen(command, stdout=subprocess.DEVNULL), seen
            await asyncio.sleep(max(_LOOK_SECONDS, _REST_FOR_EACH_SECOND_OF_LOOKING * spent))
    finally:
        if process:
            process.kill()  # An update loses nothing by this, and its bots end with it.
            process.wait()


def _timed_look(league: League) -> tuple[object, float]:
    began = time.thread_time()
    return league.look(), time.thread_time() - began
