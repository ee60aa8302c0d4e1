"""kit.zip: what `arena check --event` needs, and nothing that is secret."""

import io
import stat
import zipfile
from pathlib import Path

import tomli_w

from codebreaker_arena.config.options import SETUP_OPTIONS, Event
from codebreaker_arena.sandbox.folders import LITTER, read_folder

_HOW_TO_USE_IT = "# Test your bot with: codebreaker arena check YOUR-BOT --event event.toml\n"


def make_kit(event: Event, hidden: list[Path]) -> bytes:
    """The kit's event.toml is built from the rules alone, so no comment or secret gets into it."""
    options, rounds = event.options, []
    for own, round_ in zip(options.rounds, event.rounds, strict=True):
        told = own.model_dump(
            exclude_unset=True, exclude_none=True, exclude={"codes", "listed", "code_symbols"}
        )
        setup = {name: told.pop(name) for name in SETUP_OPTIONS if name in told}
        rounds.append(told | {"setup": setup} | ({"games": round_.games} if round_.games else {}))
    entry = options.entry.fields | {"needs": options.entry.needs}
    entry |= {"common": "common"} if options.entry.common else {}
    top = options.model_dump(include={"title", "memory_mb", "deadline"}, exclude_none=True)
    top |= {"entry": entry} | ({"rounds": rounds} if event.has_rounds else rounds[0])
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as kit:
        kit.writestr("event.toml", _HOW_TO_USE_IT + tomli_w.dumps(top))
        for path, status, data in (
            read_folder(options.entry.common, hidden) if options.entry.common else ()
        ):
            if stat.S_ISREG(status.st_mode) and not LITTER.search(path.as_posix()):
                kit.writestr(f"common/{path.as_posix()}", data)
    return packed.getvalue()
