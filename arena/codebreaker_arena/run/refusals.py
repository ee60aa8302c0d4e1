"""What stops an event. A broken entry never does, as it harms nobody else."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from codebreaker_arena.bots.entrant import Entrant
from codebreaker_arena.config.options import Event, check_distinct
from codebreaker_arena.errors import ArenaError
from codebreaker_arena.play.plan import Plan
from codebreaker_arena.play.preparing import Inspection
from codebreaker_arena.store.bouts import Bouts
from codebreaker_arena.store.record import HandIn, Record
from codebreaker_arena.text import printable
from codebreaker_engine.errors import echo

Say = Callable[..., None]


def check_key(event: Event, bots: Sequence[Entrant]) -> None:
    check_distinct("bots", [bot.name for bot in bots])
    if event.options.key not in (None, event.key):
        raise ArenaError("This event has another key. For a new draw, choose another --out.")
    if any(event.key in repr(bot).lower() for bot in bots):
        raise ArenaError("A bot's name or SPEC holds the key, which no bot may know.")


def check_lineup(plan: Plan, edited: Sequence[HandIn], say: Say) -> None:
    """Refuse an empty event, or an edited bot of the organiser's, which has no snapshot to play."""
    if not plan.seats:
        entries = plan.event.options.entries
        raise ArenaError(
            printable(f"There are no bots in {entries}. Each needs a folder or an archive.")
            if entries
            else "There are no bots. Give --bot NAME=SPEC, --entries DIR, or a file with [bots]."
        )
    playing = {bout.entrant.name for bout in plan.missing}
    for hand_in in edited:
        change = f"{echo(hand_in.name)} has changed since it joined."
        if hand_in.name in playing and not hand_in.is_entry:
            raise ArenaError(f"{change} Put it back as it was, or give it a new try with --again.")
        say(f"{change} Its first files count, unless you use --again.")


def check_playable(
    plan: Plan, before: Record, found: Mapping[Entrant, Inspection], bouts: Bouts, say: Say
) -> None:
    """List the bots that cannot play, and stop if the organiser should mend one first.

    Every event stops for a mistyped built-in, URL or model. Only a league can drop a bot later, so
    other events also stop for a mistyped latecomer, for a bot that broke in the middle of its
    round, and when no bot at all can play.
    """
    lines = []
    for entrant, (problems, _) in found.items():
        by_round = {one.name: problems.get(one.setup) for one in plan.event.rounds}
        if len(set(by_round.values())) == 1:
            by_round = {None: next(iter(by_round.values()))}
        places = ((f", in {name}" if name else "", why) for name, why in by_round.items() if why)
        lines += [printable(f"  {entrant.name}{place}: {why}") for place, why in places]
    setups = {one.setup for one in plan.event.rounds}
    hopeless = [one for one in found if found[one].problems.keys() == setups]
    is_refused = any(one.is_organisers and not one.submitted for one in hopeless)
    if not plan.event.options.is_league:
        known = {one.name for one in before.hand_ins}
        broken = (one for one in plan.missing if one.round.setup in found[one.entrant].problems)
        is_refused |= any(bouts.has_attempts(bout.name) for bout in broken)
        is_refused |= any(one.name not in known and not one.submitted for one in hopeless if known)
        is_refused |= not known and len(hopeless) == len(found)
    if is_refused:
        raise ArenaError(
            "\n".join(["No bot was asked anything, because these cannot play:", *lines])
        )
    if lines:
        say("These cannot play:", *lines)


def check_machine(plan: Plan, bouts: Bouts) -> None:
    """Stop if most entries suddenly fail, so that a broken harness does not score everyone 0."""
    tried = [seat for seat in plan.seats if seat.hand_in.is_entry and seat.tries]
    by_program = defaultdict(list)
    for seat in tried:
        # A round on all codes is not played again in the final, so it shows nothing there.
        latest = [bout for bout in seat.final if bout.round.games] or seat.term
        ended = (bouts.summary(bout.name) for bout in latest)
        by_program[seat.entrant.spec.partition(" ")[0]].append(
            [one and one.failure for one in ended]
        )
    for failures in by_program.values():
        if 2 * len(failures) > len(tried) and all(map(all, failures)):
            raise ArenaError(
                "Most entries can make no guess now, though they could before, so the standings "
                f"are left as they were. Look at the harness and its language. {failures[0][0]}"
            )
