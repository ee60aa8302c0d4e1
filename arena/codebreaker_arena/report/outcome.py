"""All that the reports are made from."""

import functools
from collections import defaultdict
from pathlib import Path

from codebreaker_arena.config.terms import Event
from codebreaker_arena.play.schedule import Cards
from codebreaker_arena.standings.losses import Reviews
from codebreaker_arena.standings.overall import OverallResults
from codebreaker_arena.standings.points import rule_of
from codebreaker_arena.standings.ranks import RoundResults
from codebreaker_arena.store.folder import EventFolder
from codebreaker_arena.store.terms_file import Register


class Outcome:
    def __init__(
        self,
        event: Event,
        register: Register,
        cards: Cards,
        folder: EventFolder,
        *,
        review: bool = False,
    ) -> None:
        self.event = event
        self.register = register
        self.folder = folder
        playing = [name for name, one in register.items() if not one.withdrawn]
        self.rounds = [
            RoundResults(
                round_,
                [cards[index, name] for name in playing],
                rule_of(event),
                review=review,
                reviews=Reviews(round_.setup, folder.of_round(event, index) / "reviews.json"),
            )
            for index, round_ in enumerate(event.rounds)
        ]
        self.overall = OverallResults(self.rounds)

    @functools.cached_property
    def feedback_folders(self) -> dict[str, Path]:
        return self.folder.feedback_folders(self.event)

    @property
    def twins(self) -> list[list[str]]:
        """Each group of entries whose own files are identical, but for their bot.toml."""
        groups = defaultdict(list)
        for name, one in self.register.items():
            files = {item for item in (one.files or {}).items() if item[0].lower() != "bot.toml"}
            if files and not one.withdrawn:
                groups[frozenset(files)].append(name)
        return [names for names in groups.values() if len(names) > 1]
