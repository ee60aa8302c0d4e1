"""A reason in English, for a reader of twelve who has the board and the notes in view."""

import re
from collections.abc import Iterator, Sequence

from codebreaker_engine.puzzles import phrases
from codebreaker_engine.puzzles.notes import Fact
from codebreaker_engine.puzzles.phrases import AMOUNTS, amount, colours, listed, stated, things
from codebreaker_engine.puzzles.reasons import Link, Reason
from codebreaker_engine.rules.setup import Setup

# Text and colours in turn: every number is a colour.
Words = tuple[str | int, ...]

_COLOUR = re.compile(r"<(\d+)>")
_MARKS = {"exact": "exact peg", "misplaced": "misplaced peg", "matches": "right colour"}


class Wording:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup

    def words(self, turns: Sequence[int], reason: Reason, settled: Sequence[Fact]) -> Words:
        """`settled` are the pegs that are left with one colour once a supposition has failed."""
        if reason.suppose:
            text = self._supposing(reason, "")
            text += "\nNo case works, so" if reason.cases else " So"
            text += f" {stated([reason.suppose.opposite])}."
            text += f" {phrases.left_alone(settled)}" if settled else ""
        elif reason.links[0].about == "codes":
            text = self._listing(turns, reason.links[0])
        else:
            text = " ".join(self._sentences(reason.links))
        return tuple(int(part) if n % 2 else part for n, part in enumerate(_COLOUR.split(text)))

    def _supposing(self, reason: Reason, indent: str) -> str:
        assert reason.suppose
        if len(reason.links) == 1 and not reason.cases:
            return f"If {phrases.imagined(reason.suppose)}, {self._clash(reason.links[0])}."
        sentences = [f"Suppose {stated([reason.suppose])}.", *self._sentences(reason.links)]
        if reason.cases and not (reason.links and reason.links[-1].finding == "one_of"):
            sentences.append("There are two cases.")
        cases = (f"\n{indent}- {self._supposing(case, indent + '  ')}" for case in reason.cases)
        return " ".join(sentences) + "".join(cases)

    def _sentences(self, links: Sequence[Link]) -> Iterator[str]:
        for before, link in zip([None, *links], links, strict=False):
            limit = before if before and before.finding in ("at_least", "at_most") else None
            if not link.so:
                sentence = f"then {self._clash(link, limit)}."
            elif limit:
                sentence = self._within(link, limit)
            elif link.finding in ("at_least", "at_most"):
                sentence = self._limit(link)
            elif link.finding == "one_of":
                lead = "now" if link.about == "peg" else f"{self._known(link)}, so"
                sentence = f"{lead} {phrases.either(link.so)}."
            elif link.about == "misplaced":
                sentence = self._misplaced(link)
            else:
                sentence = self._full(link) if link.finding == "full" else self._needed(link)
            yield sentence[0].upper() + sentence[1:]

    def _got(self, link: Link) -> str:
        """The number that a link rests on."""
        match link.about:
            case "total":
                return f"the code has {amount(link.number, 'peg')}"
            case "colour":
                return f"the code has at least {amount(link.number, f'<{link.colour}>')}"
            case "leftover" if not link.number:
                return f"{_guess(link)} got all {AMOUNTS[self._setup.pegs]} colours right"
            case "leftover":
                got = amount(self._setup.pegs - link.number, _MARKS["matches"])
                rest = amount(link.number, "peg")
                return (
                    f"{_guess(link)} got {got}, which leaves {rest} of the code for anything else"
                )
            case "matches" if not link.number:
                return f"{_guess(link)} got nothing"
        return f"{_guess(link)} got {amount(link.number, _MARKS[link.about])}"

    def _known(self, link: Link) -> str:
        """The number, and how much of it the notes already account for."""
        counted, count = things(link.counted), len(link.counted)
        if not count:
            return self._got(link)
        if count == link.number and link.about in _MARKS:
            return f"{_guess(link)} already has its {amount(count, _MARKS[link.about])} ({counted})"
        if count == link.number:
            return f"{self._got(link)} (taken by {counted})"
        return f"{self._got(link)} ({counted} and {AMOUNTS[link.number - count]} more)"

    def _full(self, link: Link) -> str:
        counted, so = things(link.counted), stated(link.so)
        if link.about == "colour":
            only = amount(link.number, f"<{link.colour}>")
            return f"the code has only {only} ({counted}), so {so}."
        if link.about == "total":
            return f"all {amount(link.number, 'peg')} are taken by {counted}, so {so}."
        if link.about == "leftover":
            return f"{self._known(link)}. So {so}."
        if self._setup.scorer.reuses_pegs and len(link.counted) < link.number:
            many = f"its {colours(link.so, 's', 'or')} would all count, which is too many"
            return f"{self._known(link)}, and {many}. So {so}."
        return f"{self._known(link)}, so {so}."

    def _needed(self, link: Link) -> str:
        if link.about == "peg":
            return phrases.left_alone(link.so)
        counted, so = things(link.counted), stated(link.so)
        if link.about == "colour":
            held = phrases.copies(link.colour, link.number)
            return f"only {counted} can hold the code's {held}, so {so}."
        got, spare = self._got(link), len(link.counted) - link.number
        if link.about not in _MARKS:
            if len({fact.colour for fact in link.counted}) == 1:
                more = "more " * (link.counted[0].count != 1)
                counted = f"{more}{colours(link.counted, 's')}"
            them = "it" if link.number == 1 else "them"
            return f"{got}, and there is nothing to fill {them} but {counted}. So {so}."
        if link.number == self._setup.pegs:
            return f"{got}, so {so}."
        if spare:
            among = listed([f"<{fact.colour}>" for fact in link.counted])
            return f"{got}, so only {AMOUNTS[spare]} of its {among} can be wrong. So {so}."
        if link.about == "exact":
            return f"{got}, and only {counted} can be exact. So {so}."
        return f"{got}, and only its {counted} can be right. So {so}."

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
            known += f", and the code has no more {colours(link.so, 's', 'or')} than that guess"
        return f"{known}. So any {colours(link.so, last='or')} in the code is exact there: {so}."

    def _limit(self, link: Link) -> str:
        """The first half of a comparison: what one guess says of the things that two share."""
        some = f"{link.finding.replace('_', ' ')} {AMOUNTS[_limit_of(link)]} of"
        shared = phrases.one_by_one(link.so)
        if link.about == "exact":
            claim = f"{some} its {shared} {'is' if _limit_of(link) == 1 else 'are'} exact"
        else:
            claim = f"the code has {some} {shared}"
        if link.finding == "at_most":
            return f"{self._known(link)}, so {claim}."
        besides = f"even with {things(link.counted)}, " if link.counted else ""
        return f"{self._got(link)}, so {besides}{claim}."

    def _within(self, link: Link, limit: Link) -> str:
        """The second half: what that leaves for the rest of the other guess."""
        got, counted, so = self._got(link), things(link.counted), stated(link.so)
        if link.about == "exact":
            got = got.replace(" got ", " is the same at those pegs and got ")
        if link.finding == "needed":
            return f"{got}, so it needs {counted} as well. So {so}."
        alone = "that one" if _limit_of(limit) == 1 else f"those {AMOUNTS[_limit_of(limit)]}"
        verb = "uses" if link.number == 1 else "use"
        using = f"{alone} and {counted}" if counted else alone
        return f"{got}, and {using} {verb} {'it' if link.number == 1 else 'them'} up. So {so}."

    def _clash(self, link: Link, limit: Link | None = None) -> str:
        """What would go wrong. After a limit, the things that it is about count as well."""
        counted, count, number = things(link.counted), len(link.counted), link.number
        if limit:
            counted = listed(
                [f"{AMOUNTS[_limit_of(limit)]} of those", *filter(None, [counted])], "plus"
            )
            count += _limit_of(limit)
        only = f"only {counted}" if count else "nothing"
        match link.about, link.finding:
            case "peg", finding:
                fault = "have no colour left" if finding == "too_few" else "need two colours"
                return f"peg {(link.peg or 0) + 1} would {fault}"
            case "colour", "too_few":
                held = phrases.copies(link.colour, number)
                return f"{only if count else 'no peg'} would be left for the code's {held}"
            case "colour", _:
                most = amount(number, f"<{link.colour}>")
                return f"{counted} would be <{link.colour}>, but the code has at most {most}"
            case "total", "too_few":
                return f"{only} would be left to fill {amount(number, 'peg')}"
            case "total", _:
                return f"the code would need {amount(count, 'peg')}, for {counted}"
            case "leftover", finding:
                matches = self._setup.pegs - count
                if finding == "too_many":
                    room = amount(max(0, matches), "peg")
                    lead = f"{counted} would leave {'only ' * (matches > 0)}{room} to match"
                    got = amount(self._setup.pegs - number, _MARKS["matches"])
                    return f"{lead} {_guess(link)}, but it got {got}"
                lead = f"apart from {counted}, " if count else ""
                got = AMOUNTS[self._setup.pegs - number]
                lead += f"every peg of the code would match {_guess(link)}"
                return f"{lead}, but it got only {got} right"
        marks = amount(count, _MARKS[link.about]) + f" ({counted})" * bool(count)
        if link.finding == "too_many":
            got = f"only {AMOUNTS[number]}" if number else "none"
            return f"{_guess(link)} would have {marks}, but it got {got}"
        marks = "at most " * bool(count) + marks
        return f"{_guess(link)} would have {marks}, but it got {AMOUNTS[number]}"

    def _listing(self, turns: Sequence[int], link: Link) -> str:
        fit = "the notes" + f" and {phrases.numbered('guess', 'guesses', turns)}" * bool(turns)
        where = " on the list" * bool(self._setup.among)
        rows = listed([" ".join(f"<{colour}>" for colour in code) for code in link.codes])
        if link.number == 1:
            return f"Only one code{where} fits {fit}: {rows}."
        lead = f"Look through the {link.number:,} codes{where} that fit {fit}"
        if rows:
            lead = f"Only these codes{where} fit {fit}: {rows}"
        return f"{lead}. In each, {stated(link.so)}."


def _guess(link: Link) -> str:
    return f"guess {(link.turn or 0) + 1}"


def _limit_of(link: Link) -> int:
    return link.number - len(link.counted)
