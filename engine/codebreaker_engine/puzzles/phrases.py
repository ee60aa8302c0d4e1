"""Facts and amounts as messages. Pegs and guesses count from 1 in them, as people read them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from codebreaker_engine.languages.messages import Message, Value, message
from codebreaker_engine.puzzles.notes import Fact

_MAX_PLACES_IN_A_SENTENCE = 4


def amount(kind: str, count: int) -> Message:
    """A phrase such as "no markers", "one exact" or "two misplaced"."""
    return message(f"amount.{kind}", count=count) if count else message(f"amount.no_{kind}")


def times(count: int | None) -> Message:
    return message("amount.twice") if count == 2 else message("amount.times", count=count or 0)


def pegs(facts: Sequence[Fact]) -> Message:
    numbers = tuple(sorted({_peg(fact) + 1 for fact in facts}))
    return message("name.pegs", pegs=numbers, count=len(numbers))


def colours(facts: Sequence[Fact]) -> tuple[int, ...]:
    return tuple(sorted({fact.colour for fact in facts}))


def things(facts: Sequence[Fact], again: str = "name.its_other") -> tuple[int | Message, ...]:
    """Name the facts that a sum counts, as in "pegs 1 and 3" or "4, 4 and its other 6".

    "Its other 6" is used when the facts have a second 6 but not the first.
    """
    if facts and facts[0].peg is not None:
        return (pegs(facts),)
    firsts = {fact.colour for fact in facts if fact.count == 1}
    found: list[int | Message] = []
    for colour, count in Counter(fact.colour for fact in facts).items():
        found += (
            [colour] * count if colour in firsts else [message(again, colour=colour, count=count)]
        )
    return tuple(found)


def claim(frame: str, fact: Fact) -> Message:
    """One fact in a sentence that begins a proof, with a frame such as `show` or `suppose`."""
    name, colour = f"{frame}.{fact.kind}", fact.colour
    if fact.peg is not None:
        return message(name, colour=colour, peg=fact.peg + 1)
    if fact.count == (fact.kind == "at_least"):
        return message(f"{frame}.{'present' if fact.count else 'absent'}", colour=colour)
    return message(name, colour=colour, times=times(fact.count))


def conclusions(
    facts: Sequence[Fact], why: Message | None
) -> Iterator[tuple[Message, Sequence[Fact]]]:
    """Sentences that begin with "So", each with the facts that it states."""
    placed = [fact for fact in facts if fact.kind == "is"]
    is_swap = why and why.name == "compare.pegs"
    if len(placed) == 1 < len(facts) and len({fact.peg for fact in facts}) == 1 and not is_swap:
        [left], others = placed, colours([fact for fact in facts if fact not in placed])
        yield message("so.leaves", peg=_peg(left) + 1, colours=others, colour=left.colour), facts
    elif placed:
        yield from _about_pegs("so.is", "so.places", placed)
    if least := [fact for fact in facts if fact.kind == "at_least"]:
        held = tuple([fact.colour for fact in least for _ in range(fact.count or 0)])
        if len(least) == 1 < len(held):
            yield message("so.at_least", colour=held[0], times=times(len(held))), least
        else:
            yield message("so.present", colours=held, count=len(held)), least
    most, frame = [fact for fact in facts if fact.kind == "at_most"], "also" if least else "so"
    for count in sorted({fact.count or 0 for fact in most}):
        some = [fact for fact in most if fact.count == count]
        values: dict[str, Value] = {"colours": colours(some), "count": len(some)}
        if count:
            yield message(f"{frame}.at_most", times=times(count), **values), some
        else:
            yield message(f"{frame}.absent", **values), some
        frame = "also"
    taken = {fact.peg for fact in placed}
    if crossed := [fact for fact in facts if fact.kind == "is_not" and fact.peg not in taken]:
        if why and why.name == "clue.no_exact" and len(colours(crossed)) > 1:
            in_order = dict.fromkeys(fact.colour for fact in sorted(crossed, key=_peg))
            yield message("so.where_they_stand", colours=tuple(in_order)), crossed
        else:
            yield from _about_pegs("so.is_not", "so.cross_out", crossed)


def _about_pegs(alike: str, mixed: str, facts: list[Fact]) -> Iterator[tuple[Message, list[Fact]]]:
    """ "Pegs 1 and 2 are not 5" if the same holds for each peg, or else a list of places."""
    count = len({fact.peg for fact in facts})
    if len(facts) == count * len(its := colours(facts)):
        yield message(alike, pegs=pegs(facts), colours=its, count=count), facts
        return
    facts.sort(key=_peg)
    if len(facts) > _MAX_PLACES_IN_A_SENTENCE:
        yield from _about_pegs(alike, mixed, facts[: len(facts) // 2])
        yield from _about_pegs(alike, mixed, facts[len(facts) // 2 :])
    else:
        places = [message("name.place", colour=f.colour, peg=_peg(f) + 1) for f in facts]
        yield message(mixed, places=tuple(places)), facts


def left_alone(placed: Sequence[Fact]) -> Message:
    by_colour = defaultdict(list)
    for fact in sorted(placed, key=_peg):
        by_colour[fact.colour].append(fact)
    places = [message("name.left", colour=each, pegs=pegs(its)) for each, its in by_colour.items()]
    return message("peg.settled", places=tuple(places))


def _peg(fact: Fact) -> int:
    return fact.peg or 0
