"""The secret key of a sampled event: the draw, and keeping it from the bots."""

import ctypes
import hmac
import os
import re
import secrets
import sys
from pathlib import Path

from codebreaker_arena.errors import ArenaError
from codebreaker_engine import Row, Setup
from codebreaker_engine.rules.seeds import code_at, code_from_draws

_KEY_BYTES = 16
# These are arg_start and arg_end, counted from after the program's name. See proc_pid_stat(5).
_ARGUMENT_BOUNDS = slice(45, 47)


def new_key() -> str:
    return secrets.token_hex(_KEY_BYTES)


def read_key(value: object) -> str:
    """The error never quotes the value, since a mistyped key would give most of the key away."""
    if not isinstance(value, str) or not re.fullmatch("[0-9a-fA-F]{32}", value.strip()):
        raise ArenaError("key must be text of 32 hexadecimal digits, as results.json has it.")
    return value.strip().lower()


def draw_code(setup: Setup, key: str, name: str, game: int) -> Row:
    """The code of a bot's game, counted from 0. This never changes: published keys rely on it."""
    if setup.is_large:
        # 256 bits cannot reach all of 26**100 codes, so each peg has a draw of its own.
        return code_from_draws(
            setup, (_draw(key, f"{game}.{peg}:{name}") for peg in range(setup.pegs))
        )
    return code_at(setup, _draw(key, f"{game}:{name}") % setup.size)


def key_of_round(key: str, round_name: str | None) -> str:
    """Each round has its own key, or two rounds on the same board would have the same codes."""
    return key if round_name is None else derived_key(key, f"round:{round_name}")


def derived_key(key: str, label: str) -> str:
    """A key that gives away nothing of the one that it comes from."""
    return _draw(key, label).to_bytes(32)[:_KEY_BYTES].hex()


def _draw(key: str, label: str) -> int:
    return int.from_bytes(hmac.digest(bytes.fromhex(key), label.encode(), "sha256"))


def hide_from_bots(key: str) -> None:
    """Take the key out of our variables, such as sudo's SUDO_COMMAND, and our command line."""
    for name, value in list(os.environ.items()):
        if key in f"{name}={value}".lower():
            del os.environ[name]
    _hide_from_process_list(key)


def _hide_from_process_list(key: str) -> None:
    """Blank the key in this process's command line, which on Linux every user can read."""
    if sys.platform != "linux":
        return
    try:
        fields = Path("/proc/self/stat").read_bytes().rpartition(b")")[2].split()
        start, end = map(int, fields[_ARGUMENT_BOUNDS])
    except (OSError, ValueError):
        return
    if start:
        for found in re.finditer(key.encode(), ctypes.string_at(start, end - start).lower()):
            ctypes.memset(start + found.start(), ord("x"), len(key))
