"""Puts into messages why a move holds. The last message takes the conclusion as its value `so`."""

from typing import NamedTuple

from codebreaker_engine.languages.messages import Message, Value, message
from codebreaker_engine.puzzles import phrases
from codebreaker_engine.puzzles.notes import Fact, Facts, each
from codebreaker_engine.puzzles.phrases import amount, things, times
from codebreaker_engine.puzzles.sums import Misplaced, Move, Sum

# These findings come from counting the terms that could still be true. All others come from
# counting the terms that are known to be true.
_FROM_POSSIBLE = ("needed", "short", "too_few")


class Premise(NamedTuple):
    why: Message
    # This is an intermediate conclusion, for a move that takes two lines to tell.
    so: Message | None = None


def premises(move: Move, shown: Facts) -> list[Premise]:
    """Why the move holds. `shown` is the part of its conclusion that the reader will be told."""
    one = move.sum
    if isinstance(one, Misplaced):
        return [Premise(_misplaced(move, one, shown))]
    if one.is_comparison:
        return _comparison(move)
    if one.about == "room":
        return _room(move, shown)
    if one.about in ("colour", "peg"):
        return [Premise(_board(move))]
    return [Premise(_clue(one, move.finding, _counted(move), shown))]


def _read(one: Sum, facts: Facts) -> list[Fact]:
    """The facts as a list, in which each is repeated as often as the sum counts it."""
    return [one.sheet.read(term) for term in each(facts) for _ in range(one.count(term) or 1)]


def _counted(move: Move) -> list[Fact]:
    """The terms that the move counted: those still possible, or those known to be true.

    For the finding `short`, the colour that it is about is left out.
    """
    one, sheet = move.sum, move.sum.sheet
    if move.finding not in _FROM_POSSIBLE:
        return _read(one, one.terms & move.needs)
    own = sheet.of_colour(sheet.read(move.so).colour) if move.finding == "short" else 0
    return _read(one, one.terms & ~(move.needs >> sheet.half) & ~own)


def _guess(one: Sum) -> int:
    return one.turns[0] + 1


def _clue(one: Sum, finding: str, counted: list[Fact], shown: Facts, shared: int = 0) -> Message:
    """The message for a finding about one guess's exact pegs or markers.

    When two guesses are compared, `shared` of those are earned by pegs that both guesses have.
    """
    clue: dict[str, Value] = {"guess": _guess(one), "got": amount(one.about, one.number)}
    count = len(counted) + shared
    sources = things(counted) + (message("amount.shared", count=shared),) * bool(shared)
    if finding in ("too_many", "too_few"):
        if not count:
            return message("clue.none_left", **clue, would=amount(one.about, 0))
        return message(f"clue.{finding}", **clue, would=amount(one.about, count), things=sources)
    if not one.number:
        return message(f"clue.no_{one.about}", guess=_guess(one))
    if one.number == one.sheet.pegs:
        return message("clue.plain", **clue)
    if finding == "limit" and one.again:
        tried = one.sheet.read_all(shown)
        return message("clue.each_counts", **clue, colours=phrases.colours(tried))
    if finding == "short" and not count:
        finding, sources = "needed", (one.sheet.read(shown).colour,)
    if finding in ("full", "needed"):
        return message(f"clue.{finding}", **clue, things=sources, count=one.number)
    if shown and not count:
        return message("clue.repeats", **clue, colours=phrases.colours(one.sheet.read_all(shown)))
    if not count:
        return message("clue.only", **clue)
    return message(f"clue.{finding}", **clue, things=sources, count=count)


def _comparison(move: Move) -> list[Premise]:
    """Compare two guesses: say what their shared pegs earn in one, then apply it to the other."""
    both, sheet = move.sum, move.sum.sheet
    (one, other), counted = both.made_of, _counted(move)
    shared = things(_read(one, one.terms & other.terms))
    guesses = {"guess": _guess(one), "other": _guess(other)}
    if move.finding in _FROM_POSSIBLE:
        theirs = _read(other, both.others & move.needs)
        finding, bound = "limit", "share.at_most"
    else:
        theirs = _read(other, both.others & ~(move.needs >> sheet.half))
        finding, bound = "short", "share.at_least"
    if move.finding == "swap" or (move.finding == "needed" and not theirs):
        more = message(f"amount.more_{one.about}", count=both.number)
        if move.finding == "needed":
            said = message(
                "compare.gain", **guesses, more=more, shared=shared, things=things(counted)
            )
        elif one.about == "exact":
            said = message("compare.pegs", **guesses, more=more, pegs=phrases.pegs(theirs))
        else:
            new, old = (things(side, "name.extra") for side in (_read(one, both.terms), theirs))
            said = message("compare.colours", **guesses, more=more, colours=new, things=old)
        return [Premise(said)]

    count = other.number - len(theirs)
    second = Premise(_clue(one, move.finding, counted, 0, shared=count))
    if theirs or finding == "limit":
        so = message(bound, count=count, shared=shared, guess=_guess(one))
        return [Premise(_clue(other, finding, theirs, 0), so), second]
    clue: dict[str, Value] = {
        "guess": _guess(other),
        "got": amount(other.about, count),
        "count": count,
    }
    return [Premise(message("share.all", **clue, other=_guess(one), shared=shared)), second]


def _misplaced(move: Move, one: Misplaced, shown: Facts) -> Message:
    sheet, facts = one.sheet, move.needs
    sure = tuple(
        sheet.read(places).colour
        for colour, places in one.by_colour
        for _ in range(one.surplus(colour, places, facts, facts >> sheet.half)[0])
    )
    guess, got = _guess(one), amount("misplaced", one.number)
    if move.finding == "too_many":
        would = amount("misplaced", len(sure))
        return message("clue.too_many", guess=guess, got=got, would=would, things=sure)
    colour = sheet.read(shown).colour
    limits = facts & sheet.of_colour(colour) << sheet.half & ~sheet.crosses
    if move.finding == "elsewhere" and limits:
        limit: dict[str, Value] = {
            "colour": colour,
            "times": times(sheet.read(limits & -limits).count),
        }
        if not sure:
            return message("misplaced.none_too_few", guess=guess, **limit)
        return message("misplaced.too_few", guess=guess, got=got, **limit)
    is_other = colour in sure or (
        move.finding == "full" and colour in {f.colour for f in _counted(move)}
    )
    its = message("name.its", colour=colour)
    if is_other:
        its = message("name.its_other", colour=colour, count=1)
    values: dict[str, Value] = (
        {"colour": colour} if move.finding in ("elsewhere", "unpaired") else {"its": its}
    )
    if not sure:
        return message(f"misplaced.none_{move.finding}", guess=guess, **values)
    return message(f"misplaced.{move.finding}", guess=guess, got=got, things=sure, **values)


def _room(move: Move, shown: Facts) -> list[Premise]:
    """Say how many pegs of the code some clues account for, and then what can fill the rest."""
    one, counted = move.sum, _counted(move)
    values: dict[str, Value] = {"things": things(counted, "name.extra"), "count": len(counted)}
    colours = phrases.colours(one.sheet.read_all(shown))
    # A colour that is in none of the guesses can only be on the pegs that their clues do not
    # account for.
    are_lacking = all(one.terms & one.sheet.at_least(1, colour) for colour in colours)
    lacking = colours if are_lacking and not counted and move.finding in ("full", "limit") else ()
    said = _found(one, lacking) if one.turns else []
    if move.finding == "short" and counted:
        said.append(message("room.short", colour=colours[0], **values))
    elif move.finding == "short":
        said.append(message("room.needed", things=colours, count=1))
    elif move.finding == "limit" and counted:
        said.append(message("room.limit", room=amount("room", one.number - len(counted)), **values))
    elif move.finding == "full" and counted and one.turns:
        said.append(message("room.rest", **values))
    elif counted:
        said.append(message(f"room.{move.finding}", **values))
    elif move.finding == "too_few":
        said.append(message("room.none_left"))
    return list(map(Premise, said))


def _found(one: Sum, lacking: tuple[int, ...]) -> list[Message]:
    found, room = one.sheet.pegs - one.number, amount("room", one.number)
    if not one.made_of:
        got = amount("exact" if one.is_ceiling else "markers", found)
        if lacking:
            return [message("room.without", guess=_guess(one), got=got, colours=lacking, room=room)]
        return [message("room.one_guess", guess=_guess(one), got=got, count=found, room=room)]
    first, second = one.made_of
    guesses, got = (
        tuple(turn + 1 for turn in one.turns),
        amount("markers", first.number + second.number),
    )
    said = message("room.two_guesses", guesses=guesses, got=got, room=room)
    if shared := first.terms & second.terms:
        said = message(
            "room.overlap", **said.values, colour=one.sheet.read(shared).colour, count=found
        )
    return [said, message("room.neither", colours=lacking)] if lacking else [said]


def _board(move: Move) -> Message:
    one, counted = move.sum, _counted(move)
    first = one.sheet.read(one.terms)
    if one.about == "peg":
        return message(f"peg.{move.finding}", peg=(first.peg or 0) + 1)
    if move.finding in _FROM_POSSIBLE:
        count = (one.others & move.needs).bit_count()
    else:
        count = (one.others & ~(move.needs >> one.sheet.half)).bit_count()
    if not counted:
        return message("count.none_left", colour=first.colour)
    if not count:
        return message("count.absent", colour=first.colour, pegs=phrases.pegs(counted))
    pegs = phrases.pegs(counted)
    if move.finding == "needed" and count == 1:
        return message("count.one_place", colour=first.colour, pegs=pegs)
    return message(
        f"count.{move.finding}",
        colour=first.colour,
        times=times(count),
        pegs=pegs,
        count=len(counted),
    )
