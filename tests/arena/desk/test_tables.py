"""Rosters, as course systems and spreadsheets save them."""

import pytest

from codebreaker_arena.desk.links import Links
from codebreaker_arena.desk.tables import read_table
from codebreaker_arena.errors import ArenaError
from codebreaker_arena.store.folder import EventFolder


def read(tmp_path, text):
    (tmp_path / "class.csv").write_bytes(text.encode())
    return read_table(tmp_path / "class.csv")


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nZoë Berg\n",
        '\ufeffName\r\n"Ann Lee"\r\n\r\n Zoe\u0308 Berg ',
        "Autumn class,,\n,,\nID,Full Name,Email\n1,Ann Lee,a@x\n,,\n2,Zoë Berg,z@x\n,,\n,,",
        '"First name","Last name","ID number"\nAnn,Lee,1\nZoë,Berg,2',
        "Surname;First name\nLee;Ann\nBerg;Zoë",
        "Student\tID\n    Points Possible\t\nAnn Lee\t1\nZoë Berg\t2\nStudent, Test\t3",
    ],
    ids=range(6),
)
def test_a_roster_means_the_same_however_it_is_saved(tmp_path, text):
    assert list(read(tmp_path, text)) == ["Ann Lee", "Zoë Berg"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("Ann,a@x\nBo,b@x", 'head the one with the names "name"'),
        ("Wer;Post\nAnn;a@x", 'head the one with the names "name"'),
        ("name\nAnn Lee\nann  lee", "'ann  lee' twice"),
    ],
)
def test_a_roster_that_could_be_misread_is_refused(tmp_path, text, complaint):
    with pytest.raises(ArenaError, match=f"class.csv: .*{complaint}"):
        read(tmp_path, text)


def test_links_last_whatever_the_names_and_however_a_spreadsheet_saves_them(tmp_path):
    links = Links(EventFolder(tmp_path))
    roster = read(tmp_path, 'Name,Link,ID\n"Lee, Ann",x,007\n=SUM(A1),y,8\nMarch 7,z,9\n\'t Hart,,')
    first = links.give_out(roster, ["Bo"])
    assert (len(first), links.give_out(roster, ["Bo"])) == (5, first)
    text = links.path.read_text()
    assert '"\'=SUM(A1)","/e/' in text
    links.path.write_text(text.replace('","', ";").replace('"', "").replace("/e/", "https://x/e/"))
    assert links.give_out(roster, ["Bo"]) == first
