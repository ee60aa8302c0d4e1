import io

import pytest
from babel.messages.pofile import read_po

from codebreaker_engine.languages.catalogues import LANGUAGES
from scripts.catalogues import faults, made_from, read_catalogues

CATALOGUES = read_catalogues()
ENGLISH = """
msgid "won"
msgstr "{name} won."

msgid "left"
msgid_plural "left"
msgstr[0] "{name} has one guess left."
msgstr[1] "{name} has {count} guesses left."
"""


@pytest.mark.parametrize("language", CATALOGUES)
def test_a_catalogue_has_every_message_and_value(language):
    assert list(faults(CATALOGUES[language], CATALOGUES["en"])) == []


def test_what_is_made_from_the_catalogues_is_up_to_date():
    stale = [path for path, made in made_from(CATALOGUES).items() if path.read_bytes() != made]
    assert not stale, "Run: python -m scripts.catalogues"
    assert tuple(CATALOGUES) == LANGUAGES


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('msgid "won"', 'msgid "other"', "won is not translated"),
        ("{name} won.", "", "won is not translated"),
        ('msgid "won"', '#, fuzzy\nmsgid "won"', "won is not translated"),
        ("{name} has one guess left.", "", "left is not translated"),
        ("{name} won.", "Won.", "won lacks {name}"),
        ("{name} has one", "One", "left lacks {name}"),
        ("{count} guesses", "guesses", "left lacks {count}"),
        ("{name} won.", "{name} won {prize}.", "won has no value {prize}"),
        ("{name} won.", "{name won.", "won: "),
    ],
)
def test_a_fault_in_a_catalogue_is_found(old, new, fault):
    english, other = (read_po(io.StringIO(text)) for text in (ENGLISH, ENGLISH.replace(old, new)))
    [found] = faults(other, english)
    assert found.startswith(fault)
