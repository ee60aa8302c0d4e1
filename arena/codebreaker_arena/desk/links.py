"""links.csv, which has each entrant's private address, and joined.txt, which has who joined."""

import re
import secrets
from collections.abc import Collection, Iterable, Iterator

from codebreaker_arena.desk.tables import Table, key_of, read_table
from codebreaker_arena.report import sheets
from codebreaker_arena.store.folder import EventFolder
from codebreaker_wire.files import read_text, write_atomically

_TOKEN_BYTES = 18
# A mail merge may have put the desk's own address in front.
_LINK = re.compile(r".*/e/([\w-]{22,})/", re.ASCII)


class Links:
    def __init__(self, folder: EventFolder) -> None:
        self.path = folder.path / "links.csv"
        self.joined = folder.path / "joined.txt"

    def joiners(self) -> list[str]:
        lines = read_text(self.joined).splitlines() if self.joined.exists() else ()
        return [line.strip() for line in lines if line.strip()]

    def add_joiner(self, name: str) -> None:
        lines = (f"{one}\n".encode() for one in [*self.joiners(), name])
        write_atomically(self.joined, lines, private=True)

    def give_out(self, roster: Table, others: Iterable[str]) -> dict[str, str]:
        """Give each entrant a link if it has none, and return the entrants' names by their tokens.

        The rows of former entrants are kept, so that their links work again if they come back.
        """
        before = read_table(self.path) if self.path.exists() else {}
        rows = {key_of(name): row | {"name": name} for name, row in before.items()}
        entrants = {key_of(name): name for name in [*others, *roster]}
        names: dict[str, str] = {}
        for key, name in entrants.items():
            found = _LINK.fullmatch(rows.get(key, {}).get("link", ""))
            token = (
                found[1] if found and found[1] not in names else secrets.token_urlsafe(_TOKEN_BYTES)
            )
            own = {"name": name, "link": f"/e/{token}/"}
            rows[key], names[token] = rows.get(key, {}) | roster.get(name, {}) | own, name
        data = "".join(sheets.lines(_as_sheet(rows.values()))).encode()
        if not self.path.exists() or self.path.read_bytes() != data:
            write_atomically(self.path, [data], private=True)
        return names


def _as_sheet(rows: Collection[dict[str, str]]) -> Iterator[list[str]]:
    headings = (heading for row in rows for heading in row)
    others = dict.fromkeys(one for one in headings if one.lower() not in ("name", "link", ""))
    yield ["name", "link", *map(sheets.as_text, others)]
    for row in rows:
        link = row["link"] if _LINK.fullmatch(row.get("link", "")) else ""
        yield [
            sheets.as_text(row["name"]),
            link,
            *(sheets.as_text(row.get(one, "")) for one in others),
        ]
