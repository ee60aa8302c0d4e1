"""What the arena's commands share."""

import contextlib
import os
import signal
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from codebreaker_arena.errors import ArenaError
from codebreaker_arena.limits import MODEL_MOVE_TIME, Limits, SandboxTerms
from codebreaker_cli.options import read_scoring

if TYPE_CHECKING:
    from codebreaker_arena.config.files import EventFile
    from codebreaker_arena.config.options import Options
    from codebreaker_arena.store.folder import EventFolder

DEFAULT_LIMITS = Limits()
DEFAULT_SANDBOX = SandboxTerms()
SPEC_FORMS = "builtin:NAME, file:PATH, an http(s) URL or a command line"


def _limit(help_text: str, metavar: str) -> Any:  # noqa: ANN401 (what typer.Option returns)
    return typer.Option(help=help_text, metavar=metavar, rich_help_panel="Limits")


MoveTime = Annotated[
    float,
    _limit(f"Time for each reply. Unless it is set, a model has {MODEL_MOVE_TIME}.", "SECONDS"),
]
StartTime = Annotated[float, _limit("Extra time for a new process's first reply.", "SECONDS")]
Retries = Annotated[int, _limit("Further attempts at a question after a fault.", "N")]
MaxFaults = Annotated[int, _limit("The faults at which a bot is out.", "N")]
GameTime = Annotated[float | None, _limit("Thinking time for a whole game.", "SECONDS")]
RoundTime = Annotated[float | None, _limit("Thinking time for a whole round.", "SECONDS")]
Out = Annotated[Path | None, typer.Option(metavar="DIR", help="The folder for results and logs.")]
Jobs = Annotated[int, typer.Option(metavar="N", help="Bots that play at the same time.")]
MemoryMb = Annotated[int, _limit("Memory for each build and bot in the sandbox.", "MB")]
Sandbox = Annotated[
    bool, typer.Option(help="Run builds and bots in the sandbox. Without it, they run as you.")
]


def suit_the_machine() -> None:
    if os.name != "posix":
        raise ArenaError("The arena needs Linux or macOS. On Windows, run it under WSL.")
    # In an ASCII locale, no name with an accent could be a path, an argument or a variable.
    if sys.getfilesystemencoding() == "ascii":
        os.execv(sys.executable, [sys.executable, "-Xutf8", *sys.orig_argv[1:]])


def read_options(context: typer.Context, file: Path | None) -> "EventFile":
    """The event's file, overridden by the flags that were typed but not by flags' defaults."""
    from codebreaker_arena.config.files import read_event_file
    from codebreaker_arena.config.options import Options

    found = read_event_file(file)
    typed = {
        name: value
        for name, value in context.params.items()
        if name in Options.model_fields
        and (source := context.get_parameter_source(name))
        and source.name == "COMMANDLINE"
    }
    if "scoring" in typed:
        typed["scoring"] = read_scoring(typed["scoring"])
    return found._replace(options=found.options.with_flags(typed))


def folder_of(typed: Path | None, options: "Options") -> "EventFolder":
    """A folder that was typed is named in messages as it was typed."""
    from codebreaker_arena.store.folder import EventFolder

    if not options.out:
        raise ArenaError("Name a folder for the results with --out.")
    return EventFolder(typed if typed and typed.absolute() == options.out else options.out)


@contextlib.contextmanager
def stopping_cleanly(farewell: str | Callable[[], str]) -> Iterator[None]:
    """Treat SIGTERM and a closed terminal like Ctrl-C, and exit as a shell expects."""
    caught = signal.SIGINT.value

    def interrupt(number: int, _: object) -> None:
        nonlocal caught
        caught = number
        raise KeyboardInterrupt

    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:  # as it is under nohup
            signal.signal(number, interrupt)
    try:
        yield
    except KeyboardInterrupt:
        with contextlib.suppress(OSError):
            print(farewell() if callable(farewell) else farewell, file=sys.stderr)
        raise typer.Exit(128 + caught) from None
