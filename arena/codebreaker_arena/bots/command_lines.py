"""A command line: its words, the files that they name, and what is wrong with it."""

# os.path is used because pathlib raises on a name that is too long, and follows links.
# ruff: noqa: PTH100, PTH110, PTH113

import os
import re
import shlex
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from codebreaker_arena.bots.entrant import Entrant
from codebreaker_arena.errors import EntryError
from codebreaker_arena.forms import expand_home
from codebreaker_arena.limits import SandboxTerms
from codebreaker_arena.sandbox.bubblewrap import is_in_sight, search_path
from codebreaker_engine.errors import echo

_FORMS = "A SPEC is builtin:NAME, file:PATH, an http(s) URL or a command line."
_SHELL_WORDS = {"|", "||", "&", "&&", ";", "<", ">", ">>", "2>", "2>&1", "2>/dev/null"}
_INTERPRETER = re.compile(
    r"(python|pypy|node|nodejs|bun|ruby|perl|php|lua|julia|java|Rscript|bash|sh)[0-9.]*"
)
_SCRIPT = re.compile(r"[^:=*]+\.(py|[cm]?js|ts|rb|pl|php|lua|jl|jar|java|R|sh)")
_INLINE_PROGRAM_FLAGS = {"-c", "-e", "-m", "-r"}
_LINES = re.compile(r"lines:\s*", re.IGNORECASE)
_MAX_SUBMITTED_CHARACTERS = 4000


class CommandLine(NamedTuple):
    """`files` lie outside the bot's own folder, and the sandbox must let the bot read them."""

    words: list[str]
    files: list[Path]


def read_command(entrant: Entrant, sandbox: SandboxTerms | None) -> CommandLine:
    words = _split(entrant)
    if not entrant.folder.is_dir():
        raise EntryError(f"The folder that it runs in is gone: {entrant.folder}.")
    if entrant.submitted:
        _check_confined(words, entrant.folder, sandbox or SandboxTerms())
        # An entrant cannot know whether this machine calls it python or python3.
        if words[0] == "python" and not _find("python", sandbox):
            words[0] = "python3"
    _check_program(words[0], entrant, sandbox)
    script = _script_of(words)
    if script and not os.path.exists(entrant.folder / script):
        place = "its folder" if entrant.own_folder else entrant.folder
        raise EntryError(f"There is no file {echo(script, 200)} in {place}.")
    if not sandbox or entrant.submitted:
        return CommandLine(words, [])
    outside = {word: path for word, path in _outside(words, entrant) if os.path.isfile(path)}
    files = [path for path in outside.values() if not is_in_sight(sandbox, path)]
    return CommandLine([str(outside.get(word, word)) for word in words], files)


def anchored(entrant: Entrant) -> str:
    """Return the spec with paths like `../tools/run` made absolute, to work in a copied folder."""
    if entrant.submitted or "../" not in entrant.spec:
        return entrant.spec
    if entrant.spec.lower().startswith("file:"):
        name = entrant.spec.partition(":")[2].strip()
        return f"file:{entrant.folder / name}" if name.startswith("../") else entrant.spec
    words = _split(entrant)
    outside = dict(_outside(words, entrant.changed(own_folder=True)))
    scheme = "lines:" if _LINES.match(entrant.spec) else ""
    return scheme + shlex.join(str(outside.get(word, word)) for word in words)


def script_in(entrant: Entrant) -> Path | None:
    """The file that holds the bot itself, where its command line shows which that is."""
    words = _split(entrant)
    script = _script_of(words) or (words[0] if "/" in words[0] else None)
    if not script or _INTERPRETER.fullmatch(Path(script).name):
        return None
    return entrant.folder / script


def check_passable(line: str, entrant: Entrant) -> None:
    """Refuse a line that the system cannot run, since that error would stop the whole event."""
    if "\0" in line:
        raise EntryError("A command line cannot hold a NUL character.")
    if entrant.submitted and len(line) > _MAX_SUBMITTED_CHARACTERS:
        raise EntryError(f"A command line has at most {_MAX_SUBMITTED_CHARACTERS:,} characters.")


def _split(entrant: Entrant) -> list[str]:
    line = entrant.spec[scheme.end() :] if (scheme := _LINES.match(entrant.spec)) else entrant.spec
    check_passable(line, entrant)
    try:
        words = [expand_home(word) for word in shlex.split(line)]
    except ValueError as error:
        raise EntryError(f"The command line cannot be split into words: {error}.") from None
    if not words:
        raise EntryError(f"This is not a command line. {_FORMS}")
    if unquoted := _SHELL_WORDS.intersection(words, line.split()):
        raise EntryError(f"No shell reads the command, so {min(unquoted)} needs one: sh -c '...'.")
    return words


def _outside(words: list[str], entrant: Entrant) -> Iterator[tuple[str, Path]]:
    """The words that name something which is not in a folder of the bot's own."""
    folder = Path(os.path.abspath(entrant.folder))
    for index, word in enumerate(words):
        path = Path(os.path.abspath(folder / word))
        is_own = entrant.own_folder and not word.startswith("/") and path.is_relative_to(folder)
        is_on_the_path = index == 0 and "/" not in word
        if not is_own and not is_on_the_path and os.path.exists(path):
            yield word, path


def _check_confined(words: list[str], folder: Path, sandbox: SandboxTerms) -> None:
    """Refuse a command that names a file outside the entrant's folder and the system's."""
    folder = folder.resolve()
    for index, word in enumerate(words):
        path = Path(os.path.realpath(folder / word))
        if word.startswith("/"):
            is_run = index == 0 or word == _script_of(words)
            is_outside = (is_run or os.path.isfile(path)) and not is_in_sight(sandbox, Path(word))
        else:
            climbs = ".." in Path(word).parts
            is_outside = not path.is_relative_to(folder) and (
                climbs or not is_in_sight(sandbox, path)
            )
        if is_outside:
            raise EntryError(
                f"{echo(word, 200)} is outside its folder, which a bot.toml may not be."
            )


def _find(program: str, sandbox: SandboxTerms | None) -> str | None:
    return shutil.which(program, path=search_path(sandbox) if sandbox else None)


def _check_program(program: str, entrant: Entrant, sandbox: SandboxTerms | None) -> None:
    place = os.path.abspath(entrant.folder / program) if "/" in program else program
    is_inside = Path(os.path.realpath(place)).is_relative_to(entrant.folder.resolve())
    if "/" in program and entrant.own_folder and is_inside and os.path.isfile(place):
        return  # It runs from a copy of its folder, where every file is executable.
    found = _find(place, sandbox)
    if not found and not shutil.which(place):
        raise EntryError(_why_no_program(program, entrant))
    # The sandbox admits a lone file that a command names, but an installation needs its folder.
    is_installed = "/" not in program or _INTERPRETER.fullmatch(Path(place).name)
    if sandbox and is_installed and not (found and is_in_sight(sandbox, Path(found))):
        advice = "Use python3, or the" if program == "python" else "The"
        raise EntryError(
            f"The sandbox cannot see {echo(program, 200)}. {advice} organiser can list the folder "
            "that it is installed in under sandbox_reads, or trust every bot with --no-sandbox."
        )


def _script_of(command: list[str]) -> str | None:
    """The file that a well-known interpreter is told to run."""
    if not _INTERPRETER.fullmatch(Path(command[0]).name):
        return None
    for word in command[1:]:
        if word in _INLINE_PROGRAM_FLAGS:
            return None
        if not word.startswith("-"):
            return word if _SCRIPT.fullmatch(word) else None
    return None


def _why_no_program(program: str, entrant: Entrant) -> str:
    shown = echo(program, 200)
    if os.path.isfile(entrant.folder / program):
        return f"To run the file {shown}, name its interpreter first, or ./ and make it executable."
    advice = "It must be installed here, handed in or built." if entrant.own_folder else _FORMS
    return f"There is no program {shown}. {advice}"
