"""The catalogues that `python -m scripts.catalogues` compiles from the PO files in `locales/`."""

import functools
import gettext
from pathlib import Path

FOLDER = Path(__file__).parent
LANGUAGES = tuple(sorted(path.stem for path in FOLDER.glob("*.mo")))


@functools.cache
def _catalogue(language: str) -> gettext.GNUTranslations:
    with (FOLDER / f"{language}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


def text_of(language: str, name: str, count: int = 1) -> str:
    """A message with its `{values}` still to be filled in. `count` chooses among plural forms."""
    catalogue = _catalogue(language)
    plural = catalogue.ngettext(name, name, count)
    return catalogue.gettext(name) if plural == name else plural
