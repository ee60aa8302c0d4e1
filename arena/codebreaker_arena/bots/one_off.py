"""Running a program that is asked nothing, such as a build."""

import contextlib
import re
import threading
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from codebreaker_arena.bots.pipes import Pipes
from codebreaker_arena.errors import EntryError, EventStoppedError
from codebreaker_arena.sandbox.launch import Launch
from codebreaker_arena.sandbox.process import BotProcess
from codebreaker_arena.text import printable_lines

_KEPT_BYTES = 2**16
_QUOTED_CHARACTERS = 500
_COMPILER_ERROR = re.compile(r"\berror(\[\w+\])?:|undefined reference")


@contextlib.contextmanager
def run_to_end(
    launch: Launch,
    environment: Mapping[str, str],
    seconds: float,
    on_stderr: Callable[[bytes], None],
    stop: threading.Event,
) -> Iterator[Path | None]:
    """Yield the working folder that a sandbox has left, or raise `EntryError` on any failure."""
    start = bytearray()

    def hear(data: bytes) -> None:
        start.extend(data[: _KEPT_BYTES - len(start)])
        on_stderr(data)

    process = BotProcess(launch, environment)
    with contextlib.closing(Pipes(process, hear, stop)) as pipes:
        ending = process.ending(0) if pipes.await_exit(seconds) else None
        # Nothing may still be writing to the folder when it is read.
        process.kill()
        if stop.is_set():
            raise EventStoppedError
        if not ending or ending.status != 0:
            last_words = pipes.last_words()
            # A compiler's first error says more than its last.
            errors = filter(_COMPILER_ERROR.search, printable_lines(bytes(start)))
            line = next(errors, last_words)
            said = f" It said: {line[:_QUOTED_CHARACTERS]}" if line else ""
            raise EntryError(f"{ending or f'It took over {seconds:g} s.'}{said}")
        yield process.sandbox_folder
