"""Every link between the README, the docs and the project's files leads somewhere."""

import re
import subprocess

import pytest

from tests.support import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
EXAMPLE_PAGES = sorted((ROOT / "examples").rglob("*.md"))
CODE_BLOCK = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
LOCAL_LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")


def prose(page):
    return CODE_BLOCK.sub("", page.read_text())


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page", [*PAGES, *EXAMPLE_PAGES], ids=lambda page: str(page.relative_to(ROOT))
)
def test_links_lead_to_files_and_headings(page):
    for file, anchor in LOCAL_LINK.findall(prose(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_readme_lists_every_page():
    linked = {ROOT / file for file, _ in LOCAL_LINK.findall(prose(PAGES[0]))}
    assert linked >= set(PAGES[1:])


def test_every_doc_that_a_file_names_exists():
    # The data of earlier releases names the docs as they were then.
    search = ["git", "grep", "-IohE", r"docs/[a-z/-]+\.(md|png)", "--", ":!tests/releases/data"]
    named = set(subprocess.check_output(search, cwd=ROOT, text=True).split())
    assert named
    assert [path for path in named if not (ROOT / path).exists()] == []
