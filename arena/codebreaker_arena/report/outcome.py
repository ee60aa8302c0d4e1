"""All that the reports are made from: the plan, and a card for each of its bouts."""

import copy
import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from codebreaker_arena.play.plan import Bout, Plan, Seat
from codebreaker_arena.play.recount import recount
from codebreaker_arena.play.scorecard import Scorecard
from codebreaker_arena.standings.losses import Reviews
from codebreaker_arena.standings.ranks import Standings
from codebreaker_arena.standings.rounds import RoundResults
from codebreaker_arena.store.bouts import Bouts
from codebreaker_arena.store.folder import EventFolder
from codebreaker_arena.store.record import Record
from codebreaker_arena.text import file_stem

_LATE = "It joined after the results were published, so it could have known its codes."
_AGAIN = "It played again after meeting its codes, so it could have known them."
# Windows forbids these characters and names. Names like "07-ann" are reserved for `file_stem`.
_SAFE_NAME = re.compile(
    r'(?!\.|\d\d+-|(con|prn|aux|nul|com\d|lpt\d)(\.|$))[^<>:"/\\|?*]+(?<![. ])', re.IGNORECASE
)


class Outcome:
    """`played` has the cards of the bouts just played. The others are rebuilt from their logs.

    After the final, `overall` and `rounds` are the final's, and `term` has the term's standings.
    """

    def __init__(
        self, plan: Plan, folder: EventFolder, bouts: Bouts, played: Mapping[str, Scorecard]
    ) -> None:
        self.plan, self.event, self.folder, self.bouts = plan, plan.event, folder, bouts
        self.seats = {seat.name: seat for seat in plan.seats}
        self._counted = dict(played)
        self.rounds = []
        setups = {one.setup for one in plan.term}
        self.reviews = {setup: Reviews(setup, folder.path / "reviews") for setup in setups}
        for index, round_ in enumerate(plan.final or plan.term):
            cards = [self.card(seat, seat.counted[index]) for seat in plan.seats]
            practice = [self.card(one, bout) for one in plan.seats if (bout := one.practice[index])]
            review, reviews = self.event.options.review, self.reviews[round_.setup]
            self.rounds.append(
                RoundResults(round_, cards, practice, review=review, reviews=reviews)
            )
        self.overall = Standings([results.cards for results in self.rounds])
        term = ([self.card(seat, bout) for bout in seat.term] for seat in plan.seats)
        self.term = Standings(list(zip(*term, strict=True))) if plan.final else None
        self.feedback_folders = feedback_folders(plan.record, folder)
        refused = (
            (seat.name, bouts.summary(seat.refused.name)) for seat in plan.seats if seat.refused
        )
        # For each entrant whose newest hand-in made no legal guess, this says why.
        self.refusals = {name: summary.failure for name, summary in refused if summary}

    def card(self, seat: Seat, bout: Bout) -> Scorecard:
        """Entrants with the same files share a bout, so each gets a copy under its own name."""
        if bout.name not in self._counted:
            self._counted[bout.name] = recount(bout, self.bouts)
        card, summary = copy.copy(self._counted[bout.name]), self.bouts.summary(bout.name)
        assert summary
        card.entrant, card.round = bout.entrant, bout.round
        card.file_stem, card.bout = file_stem(seat.number, seat.name), bout.name
        card.number = seat.hand_in.number
        card.caveats = [*card.caveats, *summary.caveats]
        if not card.problem and self._could_know(seat, bout):
            card.caveats.append(_AGAIN if len(seat.tries) > 1 else _LATE)
        return card

    @property
    def twins(self) -> list[list[str]]:
        """Each group of entries whose own files are identical, but for their bot.toml."""
        groups = defaultdict(list)
        for seat in self.plan.seats:
            groups[seat.hand_in.work].append(seat.name)
        return [names for work, names in groups.items() if work and len(names) > 1]

    @property
    def was_sandboxed(self) -> bool:
        bouts = (bout for seat in self.plan.seats for bout in seat.counted)
        ended = [self.bouts.summary(one.name) for one in bouts if one.entrant.runs_a_program]
        return bool(ended) and all(summary and summary.sandboxed for summary in ended)

    def _could_know(self, seat: Seat, bout: Bout) -> bool:
        """Whether it was handed in after results or feedback had shown codes that it shares."""
        round_ = bout.round
        if not (round_.games and round_.shares_codes and bout.entrant.can_be_told_codes):
            return False
        if not self.event.options.is_league:
            return bool(seat.hand_in.key)
        is_later = len(seat.tries) > 1 or seat.hand_in.at > self.plan.record.hand_ins[0].at
        return is_later and not round_.is_secret and not round_.is_practice


def feedback_folders(record: Record, folder: EventFolder) -> dict[str, Path]:
    """Name each folder after its entrant, or like its logs if that name is unsafe or taken."""
    folders, taken = {}, set()
    for number, name in enumerate({one.who: one.name for one in record.hand_ins}.values(), 1):
        is_safe = _SAFE_NAME.fullmatch(name) and name.isprintable() and len(name.encode()) < 250
        own = name if is_safe and name.casefold() not in taken else file_stem(number, name)
        taken.add(own.casefold())
        folders[name] = folder.feedback / own
    return folders
