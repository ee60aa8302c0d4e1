"""Facts and amounts in English.

Amounts are spelt out, so a figure is always a colour, a peg or a guess. A colour is written `<3>`
until the text is cut into words. A front end may put a name in its place, so no sentence may start
with a colour, and none may have "a" or "an" just before one.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from codebreaker_engine.puzzles.notes import Fact

AMOUNTS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_ORDINALS = ("", "first", "second", "third", "fourth", "fifth", "sixth")


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def amount(count: int, thing: str) -> str:
    """As in "no peg", "one peg" and "two pegs". A wrong supposition can make any amount."""
    return f"{AMOUNTS[count] if count < len(AMOUNTS) else count} {thing}{'s' * (count > 1)}"


def copies(colour: int | None, count: int) -> str:
    return f"<{colour}>" if count == 1 else amount(count, f"<{colour}>")


def numbered(thing: str, plural: str, indexes: Iterable[int | None]) -> str:
    """As in "peg 1" and "pegs 1 and 3", from indexes that count from 0."""
    numbers = [str(index + 1) for index in sorted(index or 0 for index in indexes)]
    return f"{plural if len(numbers) > 1 else thing} {listed(numbers)}"


def pegs(facts: Iterable[Fact]) -> str:
    return numbered("peg", "pegs", (fact.peg for fact in facts))


def colours(facts: Iterable[Fact], ending: str = "", last: str = "and") -> str:
    return listed([f"<{each}>{ending}" for each in sorted({fact.colour for fact in facts})], last)


def things(facts: Sequence[Fact], *further: str) -> str:
    """What a sum counts: "pegs 1 and 3", or "4, two 5s and a second 6"."""
    if facts and facts[0].kind == "is":
        return listed([pegs(facts), *further], "plus")
    parts = []
    for colour, count in Counter(fact.colour for fact in facts).items():
        first = next(fact for fact in facts if fact.colour == colour)
        if first.count == 1:
            parts.append(copies(colour, count))
        else:
            parts.append(amount(count, f"more <{colour}>") if count > 1 else one_by_one([first]))
    return listed([*parts, *further])


def one_by_one(facts: Sequence[Fact], last: str = "and") -> str:
    """Things to choose among: "4, 5 and a second 5"."""
    if facts[0].kind == "is":
        return pegs(facts)
    nth = ["" if fact.count == 1 else f"a {_ORDINALS[fact.count or 0]} " for fact in facts]
    return listed([f"{which}<{fact.colour}>" for which, fact in zip(nth, facts, strict=True)], last)


def stated(facts: Sequence[Fact]) -> str:
    """As in "pegs 1 and 2 are not 6, and 3 is in the code"."""
    placed = {fact.peg for fact in facts if fact.kind == "is"}
    by_peg = defaultdict(list)
    for fact in facts:
        if fact.kind == "is" or (fact.kind == "is_not" and fact.peg not in placed):
            by_peg[fact.peg or 0].append(fact)
    alike = defaultdict(list)
    for peg, its in sorted(by_peg.items()):
        alike["not " * (peg not in placed) + colours(its, last="or")].append(its[0])
    parts = [f"{pegs(some)} {_are(some)} {what}" for what, some in alike.items()]

    least = [fact for fact in facts if fact.kind == "at_least"]
    if any(fact.count != 1 for fact in least):
        parts.append(f"the code has at least {_amounts(least)}")
    elif least:
        parts.append(f"{colours(least)} {_are(least)} in the code")
    if absent := [fact for fact in facts if fact.kind == "at_most" and not fact.count]:
        parts.append(f"{colours(absent)} {_are(absent)} not in the code")
    if most := [fact for fact in facts if fact.kind == "at_most" and fact.count]:
        parts.append(f"the code has at most {_amounts(most)}")
    return listed(parts) if len(parts) < 2 else f"{', '.join(parts[:-1])}, and {parts[-1]}"


def either(facts: Sequence[Fact]) -> str:
    """Facts of which one is true: "peg 1 is 3 or 5", or "peg 1 is 3 or peg 2 is 4"."""
    if facts[0].kind == "is" and len({fact.peg for fact in facts}) == 1:
        return f"{pegs(facts[:1])} is {colours(facts, last='or')}"
    return listed([stated([fact]) for fact in facts], "or")


def imagined(facts: Sequence[Fact]) -> str:
    return either(facts).replace(" is ", " were ").replace(" has ", " had ")


def left_alone(settled: Sequence[Fact]) -> str:
    by_colour = defaultdict(list)
    for fact in sorted(settled, key=lambda fact: fact.peg or 0):
        by_colour[fact.colour].append(fact)
    parts = [f"<{colour}> for {pegs(some)}" for colour, some in by_colour.items()]
    return f"That leaves only {listed(parts)}."


def _are(facts: Sequence[Fact]) -> str:
    return "are" if len(facts) > 1 else "is"


def _amounts(facts: Sequence[Fact]) -> str:
    by_count = sorted(facts, key=lambda fact: fact.count or 0)
    return listed([amount(fact.count or 0, f"<{fact.colour}>") for fact in by_count])
