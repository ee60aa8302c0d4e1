"""The `codebreaker` command, run in the test's own process.

A new process spends a second on imports, and two more on loading the solver. So start one, with
`support.CODEBREAKER`, only to test a process: its signals, limits, locale, terminal or imports.
"""

import contextlib
import io
import os
import signal
import subprocess
import sys
from unittest import mock

from codebreaker_cli.app import main


def run_command(*arguments, cwd=".", typed="", env=None):
    """Returns what `subprocess.run` would. An error that would print a traceback is raised."""
    words = ["codebreaker", *map(str, arguments)]
    stdin, stdout, stderr = _stream(typed), _stream(), _stream()
    status = 0
    with (
        contextlib.chdir(cwd),
        mock.patch.dict(os.environ, env or {}),
        mock.patch.multiple(sys, argv=words, stdin=stdin, stdout=stdout, stderr=stderr),
        _signal_handlers_restored(),
    ):
        try:
            main()
        except SystemExit as end:
            status = end.code or 0
    printed = (stream.buffer.getvalue().decode() for stream in (stdout, stderr))
    return subprocess.CompletedProcess(words, status, *printed)


def _stream(text=""):
    return io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", write_through=True)


@contextlib.contextmanager
def _signal_handlers_restored():
    handlers = {number: signal.getsignal(number) for number in signal.valid_signals()}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            if signal.getsignal(number) != handler:
                signal.signal(number, handler)
