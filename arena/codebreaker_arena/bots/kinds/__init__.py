"""The kinds of entrant. A new one is a file in this folder, and a line in `KINDS`."""

from pathlib import Path
from typing import Any

from codebreaker_arena.bots.entrant import Entrant
from codebreaker_arena.bots.kinds import builtin, model, program, strategy_file, url

# An entrant is of the first kind that claims its fields. `Program` claims anything, so it is last.
KINDS: tuple[type[Entrant], ...] = (
    model.Model,
    builtin.Builtin,
    strategy_file.StrategyFile,
    url.Url,
    program.Program,
)


def read_entrant(name: str, folder: Path, **fields: Any) -> Entrant:  # noqa: ANN401
    """Make an entrant of the kind that the fields describe. A blank field counts as left out."""
    fields = {key: value for key, value in fields.items() if value is not None and value != ""}
    kind = next(kind for kind in KINDS if kind.claims(fields))
    return kind.read({"name": name, "folder": folder, **fields}, folder)
