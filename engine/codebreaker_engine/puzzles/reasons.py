"""The reason for a step as plain data, which `wording` or a front end puts into words."""

from typing import NamedTuple

from codebreaker_engine.counting.candidates import Candidates
from codebreaker_engine.puzzles.notes import Fact, Facts, Sheet, each
from codebreaker_engine.puzzles.proofs import Proof
from codebreaker_engine.puzzles.sums import About, Finding, Misplaced, Move, OfColour, Sum
from codebreaker_engine.rules.scoring import Row

_MAX_CODES_SHOWN = 12
# These findings count what could still be true, and the others what is known to be.
_FROM_POSSIBLE = ("needed", "too_few", "at_least")


class Link(NamedTuple):
    """One sentence of a reason: `number` things of some kind are true, and so these facts are.

    docs/puzzles.md describes each `about` and `finding`.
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
    """Links in order. If any one of `suppose` holds, they end in a clash, or in cases that do."""

    suppose: tuple[Fact, ...]
    links: tuple[Link, ...]
    cases: tuple["Reason", ...] = ()


def reason_by_listing(codes: Candidates, shown: tuple[Fact, ...]) -> Reason:
    few = tuple(codes) if len(codes) <= _MAX_CODES_SHOWN else ()
    return Reason((), (Link("codes", "needed", None, len(codes), (), shown, codes=few),))


def reason_of(sheet: Sheet, notes: Facts, proof: Proof, unsaid: Facts = 0) -> Reason:
    """Within a supposition the reader has no notes to look at, so bookkeeping is told as well.

    A peg that is left with one colour is told at once. A count that is lowered stays `unsaid`
    until a move relies on it.
    """
    links: list[Link] = []

    def learn(facts: Facts) -> None:
        nonlocal notes, unsaid
        stated, notes = notes | facts, sheet.after(notes, facts)
        if settled := notes & ~stated & sheet.of_pegs:
            links.append(Link("peg", "needed", None, 1, (), sheet.read_all(settled)))
        unsaid = (unsaid | notes & ~stated) & sheet.opposites(sheet.of_counts)

    if proof.suppose:
        learn(proof.suppose)
    for move in proof.moves:
        if lowered := unsaid & sheet.strongest(notes) & sheet.opposites(_relied_on(move)):
            links.append(Link("total", "full", None, sheet.pegs, (), sheet.read_all(lowered)))
            unsaid ^= lowered
        links += _links_of(sheet, notes, move)
        if move.so and move.finding != "one_of":
            learn(move.so)
    cases = [reason_of(sheet, notes, case, unsaid) for case in proof.cases]
    cases.sort(key=lambda case: _by_peg(case.suppose[0]))
    return Reason(sheet.read_all(proof.suppose), tuple(links), tuple(cases))


def _by_peg(fact: Fact) -> int:
    return fact.peg or 0


def _relied_on(move: Move) -> Facts:
    """The terms whose being ruled out matters to the move."""
    if move.finding in _FROM_POSSIBLE:
        return 0 if isinstance(move.sum, Misplaced) else move.sum.terms
    if isinstance(move.sum, OfColour):
        return move.sum.counts
    return move.beside.terms if move.beside else 0


def _links_of(sheet: Sheet, notes: Facts, move: Move) -> list[Link]:
    yes, no = notes & sheet.positive, notes >> sheet.half
    shared = move.sum.terms & move.beside.terms & ~(yes | no) if move.beside else 0

    def link_of(one: Sum, finding: Finding, so: Facts) -> Link:
        from_possible = finding in _FROM_POSSIBLE
        terms = each(one.terms & ~shared & (~no if from_possible else yes))
        counted = tuple(sheet.read(term) for term in terms for _ in range(one.count(term)))
        link = Link(one.about, finding, one.turn, one.number, counted, sheet.read_all(so))
        if isinstance(one, Misplaced):
            return link._replace(counted=one.sure(yes, no))
        if isinstance(one, OfColour):
            least, most = one.bounds(yes, no)
            number = least if from_possible or finding == "one_of" else most
            return link._replace(number=number, colour=sheet.read(one.terms).colour)
        return link._replace(peg=sheet.read(one.terms).peg) if one.about == "peg" else link

    link = link_of(move.sum, move.finding, sheet.strongest(move.so))
    if move.finding == "one_of":
        return [link._replace(so=tuple(sorted(link.so, key=_by_peg)))]
    if not move.beside:
        return [link]
    limit: Finding = "at_most" if move.finding in _FROM_POSSIBLE else "at_least"
    return [link_of(move.beside, limit, shared), link]
