"""The reason for a step as plain data, which `wording` or a front end puts into words."""

from typing import NamedTuple

from codebreaker_engine.puzzles.notes import Fact, Facts, Sheet, each
from codebreaker_engine.puzzles.proofs import Proof
from codebreaker_engine.puzzles.sums import About, Finding, Misplaced, Move, OfColour, Sum
from codebreaker_engine.rules.scoring import Row


class Link(NamedTuple):
    """One sentence of a reason: `number` things of some kind are true, and so these facts are.

    `counted` are those known to be true for `full`, `too_many`, `at_most` and `one_of`, and
    otherwise those that still could be. docs/puzzles.md has each `about` and `finding`.
    """

    about: About
    finding: Finding
    turn: int | None
    number: int
    counted: tuple[Fact, ...]
    so: tuple[Fact, ...]
    colour: int | None = None
    peg: int | None = None
    codes: tuple[Row, ...] = ()


class Reason(NamedTuple):
    """Links in order. After a supposition they end in a clash, or in cases that all do."""

    suppose: Fact | None
    links: tuple[Link, ...]
    cases: tuple["Reason", ...] = ()


def reason_of(sheet: Sheet, notes: Facts, proof: Proof) -> Reason:
    links: list[Link] = []
    notes = _after(sheet, notes, proof.suppose, links)
    for move in proof.moves:
        links += _links_of(sheet, notes, move)
        if move.so and move.finding != "one_of":
            notes = _after(sheet, notes, move.so, links)
    cases = tuple(reason_of(sheet, notes, case) for case in proof.cases)
    return Reason(sheet.read(proof.suppose) if proof.suppose else None, tuple(links), cases)


def _after(sheet: Sheet, notes: Facts, facts: Facts, links: list[Link]) -> Facts:
    """The tidied notes. A link tells of each peg that is thereby left with one colour."""
    tidy = sheet.tidied(notes | facts)
    if settled := tidy & ~(notes | facts) & sheet.of_pegs:
        links.append(Link("peg", "needed", None, 1, (), sheet.read_all(settled)))
    return tidy


def _links_of(sheet: Sheet, notes: Facts, move: Move) -> list[Link]:
    yes, no = notes & sheet.positive, notes >> sheet.half
    one, other, finding, so = move.sum, move.beside, move.finding, move.so
    from_above = finding in ("needed", "too_few")
    counted = one.terms & (~no if from_above else yes)
    found = sheet.read_all(so if finding == "one_of" else sheet.strongest(so))
    if other:
        shared = one.terms & other.terms & ~(yes | no)
        others = _counted(other, (yes if from_above else ~no) & ~shared)
        limit: Finding = "at_most" if from_above else "at_least"
        return [
            Link(other.about, limit, other.turn, other.number, others, sheet.read_all(shared)),
            Link(one.about, finding, one.turn, one.number, _counted(one, counted & ~shared), found),
        ]
    link = Link(one.about, finding, one.turn, one.number, _counted(one, counted), found)
    if isinstance(one, Misplaced):
        colours = (sheet.read(places).colour for _, places in one.by_colour)
        surplus = zip(colours, one.surplus(yes, no), strict=True)
        misplaced = [Fact("at_least", c, count=n + 1) for c, count in surplus for n in range(count)]
        return [link._replace(counted=tuple(misplaced))]
    if isinstance(one, OfColour):
        number = (one.counts & (~no if finding in ("full", "too_many") else yes)).bit_count()
        return [link._replace(number=number, colour=sheet.read(one.terms).colour)]
    return [link._replace(peg=sheet.read(one.terms).peg) if one.about == "peg" else link]


def _counted(one: Sum, facts: Facts) -> tuple[Fact, ...]:
    """The terms among the facts, each as often as it counts."""
    terms = each(facts & one.terms)
    return tuple(one.sheet.read(term) for term in terms for _ in range(one.count(term)))
