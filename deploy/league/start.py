"""The arena image's command: give an empty folder a starter league, and then run the desk."""

import os
import secrets
import shutil
from pathlib import Path

EXAMPLE = Path(__file__).with_name("example")
# The event's file comes last, so a start that is killed halfway is finished by the next.
PARTS = ("harness", "submissions", "hidden.txt", "event.toml")
DRAFT = ".starter"
# People type the word on their phones, so it has no letter that looks like another.
WORD_LETTERS = "abcdefghjkmnpqrstuvwxyz"


def is_new(folder: Path) -> bool:
    """A disk of its own comes with lost+found."""
    return {path.name for path in folder.iterdir()} <= {*PARTS[:-1], DRAFT, "lost+found"}


def lay_starter(example: Path, folder: Path) -> str:
    """Returns the join word. The example's hidden codes are public, so new ones are drawn."""
    shutil.rmtree(draft := folder / DRAFT, ignore_errors=True)
    shutil.copytree(example, draft)
    codes = (example / "hidden.txt").read_text().split()
    colours = sorted(set("".join(codes)))
    (draft / "hidden.txt").write_text("".join(f"{_drawn(colours, len(one))}\n" for one in codes))
    word = _drawn(list(WORD_LETTERS), 10)
    joining = f'# Whoever has this word can join at /join.\njoin_word = "{word}"\n\n'
    (draft / "event.toml").write_text(joining + (example / "event.toml").read_text())
    for name in PARTS:
        if not (folder / name).exists():
            (draft / name).rename(folder / name)
    shutil.rmtree(draft)
    return word


def _drawn(letters: list[str], length: int) -> str:
    return "".join(secrets.choice(letters) for _ in range(length))


def main() -> None:
    if not os.access(".", os.W_OK):
        raise SystemExit(f"User {os.getuid()} cannot write in {Path.cwd()}, the league's folder.")
    if is_new(Path()):
        word = lay_starter(EXAMPLE, Path())
        print(f"This is a new league. Entrants join at /join, with the word {word}", flush=True)
    # The image holds no compiled solver for some processors, such as Arm. There it is kept in /tmp.
    if "NUMBA_CPU_NAME" not in os.environ:
        os.environ["NUMBA_CACHE_DIR"] = "/tmp/kernels"
    address = ["--host", os.environ["CODEBREAKER_HOST"], "--port", os.environ["CODEBREAKER_PORT"]]
    os.execvp("codebreaker", ["codebreaker", "arena", "serve", "event.toml", *address])


if __name__ == "__main__":
    main()
