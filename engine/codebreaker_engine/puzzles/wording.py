"""A reason in English, for a reader of twelve who has the board and the notes in view."""

import re
from collections.abc import Iterator, Sequence

from codebreaker_engine.puzzles import phrases
from codebreaker_engine.puzzles.notes import Fact
from codebreaker_engine.puzzles.phrases import AMOUNTS, amount, colours, listed, stated, things
from codebreaker_engine.puzzles.reasons import Link, Reason
from codebreaker_engine.puzzles.sums import LEFTOVERS
from codebreaker_engine.rules.scoring import Turn
from codebreaker_engine.rules.setup import Setup

# Text and colours in turn: every number is a colour.
Words = tuple[str | int, ...]

_COLOUR = re.compile(r"<(\d+)>")
_MARKS = {"exact": "exact peg", "misplaced": "misplaced peg", "matches": "right colour"}
_LIMITS = ("at_least", "at_most")
_MAX_LINKS_ON_A_LINE = 3
_MAX_FACTS_TOLD = 4


class Narrator:
    def __init__(self, setup: Setup, turns: Sequence[Turn]) -> None:
        self._setup = setup
        self._turns = turns

    def words(self, turns: Sequence[int], reason: Reason, settled: Sequence[Fact]) -> Words:
        """`settled` are the pegs that are left with one colour once a supposition has failed."""
        if reason.suppose:
            text = self._supposing(reason, "")
            text += "\nNo case works, so" if reason.cases else " So"
            text += f" {stated([fact.opposite for fact in reason.suppose])}."
            text += f" {phrases.left_alone(settled)}" if settled else ""
        elif reason.links[0].about == "codes":
            text = self._listing(turns, reason.links[0])
        else:
            text = " ".join(self._sentences(reason.links))
        return tuple(int(part) if n % 2 else part for n, part in enumerate(_COLOUR.split(text)))

    def _supposing(self, reason: Reason, indent: str) -> str:
        if len(reason.links) == 1 and not reason.cases:
            return f"If {phrases.imagined(reason.suppose)}, {self._clash(reason.links[0])}."
        supposed = phrases.either(reason.suppose)
        sentences = [f"Suppose {supposed}.", *self._sentences(reason.links)]
        if reason.links and reason.links[0].about == "colour":  # it may start by saying that again
            sentences[1] = sentences[1].replace(f"{supposed.capitalize()}, so", "That means")
        if reason.cases and not (reason.links and reason.links[-1].finding == "one_of"):
            sentences.append("There are two cases.")
        gap = "\n" if len(reason.links) > _MAX_LINKS_ON_A_LINE and not indent else " "
        return gap.join(sentences) + "".join(
            f"\n{indent}- {self._supposing(case, indent + '  ')}" for case in reason.cases
        )

    def _sentences(self, links: Sequence[Link]) -> Iterator[str]:
        for before, link in zip([None, *links], links, strict=False):
            limit = before if before and before.finding in _LIMITS else None
            if not link.so:
                sentence = f"then {self._clash(link, limit)}."
            elif limit:
                sentence = self._within(link, limit)
            elif link.finding in _LIMITS:
                sentence = self._limit(link)
            elif link.finding == "one_of":
                lead = "now" if link.about == "peg" else f"{self._known(link)}, so"
                sentence = f"{lead} {phrases.either(link.so)}."
            elif link.about == "misplaced":
                sentence = self._misplaced(link)
            else:
                sentence = self._full(link) if link.finding == "full" else self._needed(link)
            yield sentence[0].upper() + sentence[1:]

    def _got(self, link: Link, only: str = "") -> str:
        """The number that a link rests on."""
        match link.about:
            case "colour":
                bound = "at most" if link.finding == "at_most" else "at least"
                return f"the code has {bound} {amount(link.number, f'<{link.colour}>')}"
            case "leftover" if not link.number:
                return f"{_guess(link)} got all {AMOUNTS[self._setup.pegs]} colours right"
            case "leftover":
                missed = f"{only}{amount(link.number, 'peg')} of the code"
                return f"{_guess(link)} got {self._right(link)} and so misses {missed}"
            case "inexact":
                missed = f"at most {amount(link.number, 'peg')}" if link.number else "no peg"
                return f"{_guess(link)} got {self._right(link)} and so misses {missed} of the code"
            case "matches" if not link.number:
                return f"{_guess(link)} got nothing"
        return f"{_guess(link)} got {only}{amount(link.number, _MARKS[link.about])}"

    def _right(self, leftover: Link) -> str:
        mark = _MARKS["matches" if leftover.about == "leftover" else "exact"]
        return amount(self._setup.pegs - leftover.number, mark)

    def _known(self, link: Link) -> str:
        """The number, and how much of it the notes already account for."""
        is_ceiling = link.number and link.finding != "one_of"
        got, count = self._got(link, "only " if is_ceiling else ""), len(link.counted)
        if not count:
            return got
        if count == link.number and link.about in _MARKS:
            got = f"{_guess(link)} already has its {amount(count, _MARKS[link.about])}"
        more = [f"{AMOUNTS[link.number - count]} more"] if count < link.number else []
        return f"{got} ({things(link.counted, *more)})"

    def _full(self, link: Link) -> str:
        counted, so = things(link.counted), stated(link.so)
        if link.about == "colour":
            only = amount(link.number, f"<{link.colour}>")
            return f"the code has only {only} ({counted}), so {so}."
        if link.about == "total" and not counted:
            ruled_out = phrases.one_by_one([fact.opposite for fact in link.so], "or")
            return f"now no peg is left for {ruled_out}."
        if link.about == "total":
            return f"all {amount(link.number, 'peg')} are taken by {counted}, so {so}."
        if link.about in LEFTOVERS:
            guess = self._turns[link.turn or 0].guess
            if its := colours([fact for fact in link.so if fact.colour in guess]):
                so += f", counting the {its} in that guess"
            return f"{self._known(link)}. So {so}."
        if self._setup.scorer.reuses_pegs and len(link.counted) < link.number:
            many = f"its {colours(link.so, 's', 'or')} would all count, which is too many"
            return f"{self._known(link)}, and {many}. So {so}."
        return f"{self._known(link)}, so {so}."

    def _needed(self, link: Link) -> str:
        if link.about == "peg":
            return phrases.left_alone(link.so)
        counted, so = things(link.counted), stated(link.so)
        spare = len(link.counted) - link.number
        if link.about == "colour":
            held = phrases.copies(link.colour, link.number)
            return f"only {counted} can hold the code's {held}, so {so}."
        if link.about == "total":
            most = "at most" if spare else "only"
            pegs = amount(link.number, "peg")
            return f"the notes leave {most} {counted} to fill the {pegs}, so {so}."
        got = self._got(link)
        verdict = {"exact": "be exact", "matches": "be right", "leftover": "be missed"}[link.about]
        if link.about == "leftover" and not spare:
            return f"{got}, which can only be {counted}. So {so}."
        if link.number == self._setup.pegs:
            return f"{got}, so {so}."
        if not spare:
            its = "its " * (link.about == "matches")
            return f"{got}, and only {its}{counted} can {verdict}. So {so}."
        if len(link.so) > 1:
            among = listed([f"<{fact.colour}>" for fact in link.counted])
            return f"{got}, so all but {AMOUNTS[spare]} of {among} must {verdict}. So {so}."
        its = colours(link.so, "s")
        if others := things([fact for fact in link.counted if fact.colour != link.so[0].colour]):
            return f"{got}, and apart from {its} only {others} can {verdict}. So {so}."
        return f"{got}, and only {its} can {verdict}. So {so}."

    def _misplaced(self, link: Link) -> str:
        known, so = self._known(link), stated(link.so)
        if link.finding == "needed":
            are = "are" if len({fact.colour for fact in link.so}) > 1 else "is"
            its = f"its {colours(link.so)}, which {are} in the code,"
            return f"{known}, so {its} must be exact. So {so}."
        if link.so[0].kind == "at_most":
            its = listed([f"{'other ' * bool(fact.count)}<{fact.colour}>" for fact in link.so])
            return f"{known}, and its {its} cannot be exact. So {so}."
        if self._setup.repeats:
            known += f", and has at least as many {colours(link.so, 's')} as the code"
        return f"{known}. So the code can have {colours(link.so)} only where that guess does: {so}."

    def _limit(self, link: Link) -> str:
        """The first half of a comparison: what one sum says of the things that two share."""
        some = f"{link.finding.replace('_', ' ')} {AMOUNTS[_limit_of(link)]} of"
        shared, are = phrases.one_by_one(link.so), "is" if _limit_of(link) == 1 else "are"
        claim = {
            "exact": f"{some} {shared} {are} exact",
            "colour": f"{some} {shared} {are} <{link.colour}>",
        }.get(link.about, f"the code has {some} {shared}")
        if link.finding == "at_most":
            return f"{self._known(link)}, so {claim}."
        besides = f"even counting {things(link.counted)}, " if link.counted else ""
        return f"{self._got(link)}, so {besides}{claim}."

    def _within(self, link: Link, limit: Link) -> str:
        """The second half: what that leaves for the rest of a guess."""
        got = self._got(link, "only " if link.finding == "full" else "")
        if link.about == "exact" or link.about == limit.about:
            same = {"exact": "is the same there", "colour": f"has <{limit.colour}> there"}
            got = got.replace(" got ", f" {same.get(limit.about, 'has those too')} and got ")
        if link.finding == "needed":
            return f"{got}, so it needs {things(link.counted)} as well. So {stated(link.so)}."
        return f"{got}: {_counted_with(link, limit)}. So {stated(link.so)}."

    def _clash(self, link: Link, limit: Link | None = None) -> str:
        """What would go wrong. After a limit, the things that it is about count as well."""
        counted = _counted_with(link, limit) if limit else things(link.counted)
        count, number = len(link.counted) + (_limit_of(limit) if limit else 0), link.number
        too_many = link.finding == "too_many"
        match link.about:
            case "peg":
                fault = "need two colours" if too_many else "have no colour left"
                return f"peg {(link.peg or 0) + 1} would {fault}"
            case "colour" if too_many:
                most = amount(number, f"<{link.colour}>")
                return f"{counted} would be <{link.colour}>, but the code has at most {most}"
            case "colour":
                places = f"only {counted}" if count else "no peg"
                return (
                    f"{places} would be left for the code's {phrases.copies(link.colour, number)}"
                )
            case "total" if too_many:
                return f"the code would need {amount(count, 'peg')}, for {counted}"
            case "total":
                rest = f"only {counted}" if count else "nothing"
                return f"{rest} would be left to fill {amount(number, 'peg')}"
        marks = amount(count, _MARKS.get(link.about, "peg"))
        if link.about in LEFTOVERS:
            marks += " of the code"
        if count:
            marks = f"{'' if too_many else 'at most '}{marks} ({counted})"
        only = "at most " if link.about == "inexact" else "only " * too_many
        truth = f"{only}{AMOUNTS[number]}" if number else "none"
        if link.about in LEFTOVERS:
            truth = f"with {self._right(link)} it misses {truth}"
            return f"{_guess(link)} would miss {marks}, but {truth}"
        return f"{_guess(link)} would have {marks}, but it got {truth}"

    def _listing(self, turns: Sequence[int], link: Link) -> str:
        fit = "the notes" + f" and {phrases.numbered('guess', 'guesses', turns)}" * bool(turns)
        where = " on the list" * bool(self._setup.among)
        rows = listed([" ".join(f"<{colour}>" for colour in code) for code in link.codes])
        if link.number == 1:
            return f"Only one code{where} fits {fit}: {rows}."
        lead = f"Look through the {link.number:,} codes{where} that fit {fit}"
        if rows:
            lead = f"Only these codes{where} fit {fit}: {rows}"
        if rows and len(link.so) > _MAX_FACTS_TOLD:
            return f"{lead}. Cross out all that none of them has."
        return f"{lead}. In each, {stated(link.so)}."


def _guess(link: Link) -> str:
    return f"guess {(link.turn or 0) + 1}"


def _limit_of(limit: Link) -> int:
    return limit.number - len(limit.counted)


def _counted_with(link: Link, limit: Link) -> str:
    those = f"{AMOUNTS[_limit_of(limit)]} of those"
    return f"{those} plus {things(link.counted)}" if link.counted else those
