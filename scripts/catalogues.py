"""Check the PO files in locales/, and write all that is made from them.

python -m scripts.catalogues             after any change to a PO file
python -m scripts.catalogues LANGUAGE    to begin a new language, such as `it`

A message's `msgid` is its lasting name, and en.po says which messages there are. Each other file is
put in the same order, with the English above each message for the translator. The page's messages
follow, in the context `page`. They come from its source: see page_messages.py.
"""

import io
import re
import string
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from codebreaker_engine.languages.catalogues import FOLDER as COMPILED
from scripts.page_messages import add_page_messages, index_offering, page_files

LOCALES = Path(__file__).resolve().parent.parent / "locales"


def read_catalogues() -> dict[str, Catalog]:
    catalogues = {
        path.stem: read_po(io.BytesIO(path.read_bytes()), abort_invalid=True)
        for path in sorted(LOCALES.glob("*.po"))
    }
    add_page_messages(catalogues["en"])
    return catalogues


def name_of(message: Message) -> str:
    name = message.id if isinstance(message.id, str) else message.id[0]
    return f"{message.context}: {name}" if message.context else name


def forms_of(message: Message) -> list[str]:
    """A message's text, or each of its plural forms."""
    text = message.string or ""
    return [text] if isinstance(text, str) else list(text)


def messages_of(catalogue: Catalog) -> dict[str, Message]:
    return {name_of(message): message for message in catalogue if message.id}


def faults(catalogue: Catalog, english: Catalog) -> Iterator[str]:
    """Describe each message that is missing, or whose values or tags differ from the English."""
    messages = messages_of(catalogue)
    for name, original in messages_of(english).items():
        message = messages.get(name)
        forms = forms_of(message) if message and not message.fuzzy else []
        if len(forms) != (catalogue.num_plurals if original.pluralizable else 1) or not all(forms):
            yield f"{name} is not translated, or lacks a plural form"
            continue
        wanted = _values_in(forms_of(original)[-1])
        for number, form in enumerate(forms, 1):
            try:
                found = _values_in(form)
            except ValueError as fault:
                yield f"{name}: {fault}"
                continue
            # A form such as the singular may spell its count out.
            optional = {"count"} if number < len(forms) else set()
            yield from (f"{name} lacks {{{value}}}" for value in sorted(wanted - found - optional))
            yield from (f"{name} has no value {{{value}}}" for value in sorted(found - wanted))
            if _tags_in(form) != _tags_in(forms_of(original)[-1]):
                yield f"{name} has other tags than the English"


def _values_in(form: str) -> set[str]:
    return {name for _, name, _, _ in string.Formatter().parse(form) if name is not None}


def _tags_in(form: str) -> list[str]:
    return sorted(re.findall(r"</?\w+>", form))


def made_from(catalogues: dict[str, Catalog]) -> dict[Path, bytes]:
    """Each file that this command writes, with what it should hold."""
    files = index_offering(list(catalogues))
    for language, catalogue in catalogues.items():
        if language != "en":
            in_step = _in_step(catalogue, catalogues["en"])
            files[LOCALES / f"{language}.po"] = _as_po(in_step)
            files |= page_files(language, in_step)
        files[COMPILED / f"{language}.mo"] = _as_mo(catalogue)
    return files


def _in_step(catalogue: Catalog, english: Catalog) -> Catalog:
    result, messages = _empty_like(catalogue), messages_of(catalogue)
    for name, original in messages_of(english).items():
        old = messages.get(name, Message(name))
        english_forms = [] if original.context else forms_of(original)
        result.add(
            original.id,
            old.string if old.pluralizable == original.pluralizable else None,
            locations=original.locations,
            context=original.context,
            flags=old.flags & {"fuzzy"},
            auto_comments=[*original.auto_comments, *(f"en: {f}" for f in english_forms)],
            user_comments=old.user_comments,
        )
    return result


def _as_po(catalogue: Catalog) -> bytes:
    return _written(lambda file: write_po(file, catalogue, width=100))


def _as_mo(catalogue: Catalog) -> bytes:
    result = _empty_like(catalogue)
    for name, message in messages_of(catalogue).items():
        if not message.context:
            result[name] = message
    return _written(lambda file: write_mo(file, result))


def _empty_like(catalogue: Catalog) -> Catalog:
    result = Catalog(header_comment=catalogue.header_comment, fuzzy=False)
    result.mime_headers = catalogue.mime_headers
    return result


def _written(write: Callable[[io.BytesIO], None]) -> bytes:
    write(file := io.BytesIO())
    return file.getvalue()


def main() -> None:
    catalogues = read_catalogues()
    for language in sys.argv[1:]:
        new = Catalog(language, header_comment="", project="Code Breaker", version="")
        catalogues.setdefault(language, new)
    found = [
        f"locales/{language}.po: {fault}"
        for language, catalogue in catalogues.items()
        for fault in faults(catalogue, catalogues["en"])
    ]
    for path, content in made_from(catalogues).items():
        # While any fault remains only the PO files are written, so that an unfinished language is
        # never offered.
        if not found or path.suffix == ".po":
            path.write_bytes(content)
    sys.exit("\n".join(found) or None)


if __name__ == "__main__":
    main()
