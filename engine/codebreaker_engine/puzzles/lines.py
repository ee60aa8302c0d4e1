"""A reason in lines of one inference each, for a reader who has the board and the notes in view."""

import copy
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from codebreaker_engine import prices
from codebreaker_engine.budget import Budget
from codebreaker_engine.languages.messages import ENGLISH, Message, Value, Voice, Words, message
from codebreaker_engine.puzzles import phrases
from codebreaker_engine.puzzles.notes import Facts
from codebreaker_engine.puzzles.proofs import FEW_CODES, Link, Listing, Proof, Prover
from codebreaker_engine.puzzles.reasons import premises
from codebreaker_engine.puzzles.sums import Move, Turns

_MAX_WORDS = 30
# These limits keep a line that lists codes or guesses short.
_CODES_ON_A_LINE = 3
_MAX_GUESSES_NAMED = 6


class Line(NamedTuple):
    """One inference. `pegs` and `counts` are the notes after it, as supposed at its `depth`."""

    message: str
    values: Mapping[str, Value]
    words: Words
    detail: str
    turns: Turns
    depth: int
    pegs: tuple[tuple[int, ...], ...]
    counts: tuple[tuple[int, int], ...]


class Narrator:
    """Puts each link of a chain into words, and tracks the notes that the reader has so far."""

    def __init__(self, prover: Prover, notes: Facts, voice: Voice, budget: Budget) -> None:
        self._prover = prover
        self._sheet = prover.sheet
        self._voice = voice
        self._budget = budget
        self._depth = 0
        # The message that opens a supposition is named with this prefix, as in `suppose.is_not`.
        self._frame = "suppose"
        self.notes = notes

    def tell(self, link: Link) -> Iterator[Line]:
        reason, facts, settled = link
        before = self.notes
        if isinstance(reason, Move):
            left = self._sheet.left_by(before, facts) & settled if facts else 0
            yield from self._move(reason, facts, left)
            facts |= left
        elif isinstance(reason, Proof):
            # If a peg has two colours left, "it is 3" is plainer than "it is not 5".
            facts = self._sheet.left_by(before, facts) or facts
            yield from self._proof(reason, facts)
        elif isinstance(reason, Listing):
            yield from (self._line(said, reason.turns) for said in _listed(reason))
            yield from self.conclude(facts, reason.turns)
        else:
            self.notes = self._prover.after(before, facts)
            yield self._line(phrases.claim(self._frame, self._sheet.read(facts)), ())
        settled &= self.notes & ~before & ~facts
        if placed := self._sheet.read_all(settled & self._sheet.of_pegs):
            yield self._line(phrases.left_alone(placed), ())
        if absent := self._sheet.read_all(settled & self._sheet.absent):
            yield self._line(message("peg.none_for", colours=phrases.colours(absent)), ())

    def _move(self, move: Move, facts: Facts, left: Facts) -> Iterator[Line]:
        """The lines for one move. `facts` is empty if the move is a clash.

        If the move crosses out all but one colour of a peg, `left` is the fact that it has that
        one.
        """
        *first, last = premises(move, facts)
        for why, so in first:
            yield from self._lines(why, so, move.turns, self.notes)
        if facts:
            yield from self.conclude(facts | left, move.turns, last.why)
        else:
            yield self._line(last.why, move.turns)

    def _proof(self, proof: Proof, shown: Facts) -> Iterator[Line]:
        yield self._line(phrases.claim("show", self._sheet.read(shown)), proof.turns)
        within = copy.copy(self)
        within._depth += 1
        within._frame = "case" if self._depth else "suppose" if shown == proof.so else "instead"
        for link in proof.links:
            yield from within.tell(link)
        yield from self.conclude(shown, proof.turns)

    def conclude(self, facts: Facts, turns: Turns, why: Message | None = None) -> Iterator[Line]:
        """A line for each kind of fact. The first begins with why they hold, if that is given."""
        sheet = self._sheet
        new = sheet.read_all(sheet.strongest(facts & ~self.notes or facts))
        for so, stated in phrases.conclusions(new, why):
            before, self.notes = self.notes, self._prover.after(self.notes, sheet.write_all(stated))
            yield from self._lines(why, so, turns, before) if why else [self._line(so, turns)]
            why = None

    def _lines(self, why: Message, so: Message | None, turns: Turns, before: Facts) -> list[Line]:
        """A reason and what follows from it are one line, unless that would be too long."""
        if so is None:
            return [self._line(why, turns)]
        line = self._line(both := Message(why.name, {**why.values, "so": so}), turns)
        # The length is measured in English, so that every language gets the same lines.
        if (line.detail if self._voice == ENGLISH else ENGLISH.say(both)).count(" ") < _MAX_WORDS:
            return [line]
        return [self._line(why, turns, before), self._line(so, turns)]

    def _line(self, said: Message, turns: Turns, notes: Facts | None = None) -> Line:
        self._budget.spend(prices.WORDING)
        words, notes = self._voice.words(said), self.notes if notes is None else notes
        pegs, counts = self._sheet.colours_by_peg(notes), self._sheet.counts(notes)
        return Line(
            *said, words, self._voice.spell(words), tuple(sorted(turns)), self._depth, pegs, counts
        )


def _listed(listing: Listing) -> Iterator[Message]:
    codes, guesses = listing.codes, tuple(turn + 1 for turn in listing.turns)
    fit = [message("name.notes")] + [message("name.list")] * listing.is_of_a_list
    if len(guesses) > _MAX_GUESSES_NAMED:
        fit.append(message("name.clues"))
    elif guesses:
        fit.append(message("name.guesses", guesses=guesses, count=len(guesses)))
    is_few = len(codes) <= FEW_CODES
    yield message("codes.few" if is_few else "codes.many", count=len(codes), fit=tuple(fit))
    rows = tuple(message("name.row", row=code) for code in codes) if is_few else ()
    for start in range(0, len(rows), _CODES_ON_A_LINE):
        yield message("codes.rows", rows=rows[start : start + _CODES_ON_A_LINE])
