"""Write the digest of the page's files into its index.html. It needs only Python.

python3 scripts/name_release.py [FOLDER]

A browser stores the page for offline play only if its files match that digest, so run this after
changing anything in css/, html/ or js/.
"""

import argparse
import hashlib
import re
from pathlib import Path

CLIENT = Path(__file__).resolve().parent.parent / "client"
_LINKED_FILE = re.compile(r'<link [^>]*href="((?:css|html|js)/[^"]+)"')
_NAME = re.compile(r'(?<=name="release" content=")\w*')


def _text(path: Path) -> str:
    """The text as a browser reads it, and the same for a checkout with Windows line endings."""
    return path.read_bytes().decode("utf-8-sig").replace("\r", "")


def release_name(folder: Path) -> str:
    """client/sw.js works out the same digest."""
    paths = sorted(_LINKED_FILE.findall(_text(folder / "index.html")))
    files = "".join(f"{path}\n{_text(folder / path)}\n" for path in paths)
    return hashlib.sha256(files.encode()).hexdigest()[:16]


def name_release(folder: Path) -> str:
    page, name = folder / "index.html", release_name(folder)
    page.write_bytes(_NAME.sub(name, page.read_bytes().decode()).encode())
    return name


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=CLIENT, help="a copy of client/")
    try:
        print(name_release(parser.parse_args().folder))
    except OSError as error:
        parser.error(f"{error.filename}: {error.strerror}")


if __name__ == "__main__":
    main()
