"""A round's standings, with what the solver can say of its games."""

import functools
from collections.abc import Sequence

from codebreaker_arena.config.terms import Round
from codebreaker_arena.play.scorecard import Scorecard
from codebreaker_arena.standings import losses, luck, optima
from codebreaker_arena.standings.losses import Loss, Reviews, WeakMove
from codebreaker_arena.standings.moves import Fit, fit_of
from codebreaker_arena.standings.ranks import Standings


class RoundResults(Standings):
    """Figures that need the solver are worked out on demand, and only if `review` is set.

    A bot that has a card in `practice` is reviewed by those games, which its feedback may show.
    """

    def __init__(
        self,
        round_: Round,
        cards: Sequence[Scorecard],
        practice: Sequence[Scorecard] = (),
        *,
        review: bool = True,
        reviews: Reviews | None = None,
    ) -> None:
        super().__init__([cards])
        self.round = round_
        self.cards = cards
        self.reviews = reviews or Reviews(round_.setup)
        self.reviewed = {card.name: card for card in (*cards, *practice)}
        self._review = review
        for card in (card for card in cards if card.round.key):
            floor = self.optimum.average if self.optimum else optima.floor_by_counting(card.setup)
            if luck.is_unbelievable(card, floor):
                card.caveats.append(
                    f"Its average of {card.grade.average:.2f} is not believable: no strategy can "
                    f"expect under {floor:.2f}, and luck does not explain the gap. It may have "
                    "known its codes."
                )

    @functools.cached_property
    def optimum(self) -> optima.Optimum | None:
        """There is none for the organiser's own codes, whose pattern a bot may rightly exploit."""
        find = optima.known_optimum if self._review else optima.listed_optimum
        return None if self.round.codes else find(self.round.setup)

    @functools.cached_property
    def losses(self) -> dict[str, Loss]:
        cards = self.reviewed.values() if self._review else ()
        found = {
            c.name: losses.mean_loss(c, self.optimum, self._moves.get(c.name, ())) for c in cards
        }
        return {name: loss for name, loss in found.items() if loss}

    @functools.cached_property
    def fits(self) -> dict[str, Fit]:
        """How often each model's guesses fitted its clues, in the order of the standings."""
        return {row.name: fit_of(row.card) for row in self.standings if row.card.entrant.is_model}

    def weak_moves(self, name: str) -> list[WeakMove]:
        return losses.weakest(self.reviewed[name], self._moves.get(name, ()))

    @functools.cached_property
    def _moves(self) -> dict[str, list[WeakMove]]:
        cards = list(self.reviewed.values()) if self._review else []
        return losses.review_round(cards, self.optimum, self.reviews)
