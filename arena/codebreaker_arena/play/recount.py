"""A finished bout's card, counted again from its log by the same referee that played it."""

from codebreaker_arena.bots.base import Bot
from codebreaker_arena.bots.faults import FAULT_KINDS, Fault, Reason
from codebreaker_arena.config.codes import codes_of
from codebreaker_arena.errors import ArenaError
from codebreaker_arena.limits import SandboxTerms
from codebreaker_arena.play.modes import play_round
from codebreaker_arena.play.plan import Bout
from codebreaker_arena.play.referee import Referee
from codebreaker_arena.play.scorecard import Scorecard
from codebreaker_arena.store.answer_log import AnswerLog
from codebreaker_arena.store.bouts import ANSWERS, Bouts, Summary
from codebreaker_arena.text import printable
from codebreaker_engine import Position

CUT = "Part of its answer log was cut and played again, so it could have known those codes."


def summary_of(card: Scorecard, sandbox: SandboxTerms | None, *, was_cut: bool = False) -> Summary:
    remembers = bool(card.round.games and card.entrant.lasting_state(sandbox))
    first = card.first_faults[0].fault.cause if card.first_faults else "It was asked nothing."
    return Summary(
        histogram={str(cost): count for cost, count in card.grade.histogram.items()},
        faults={kind: card.faults[kind] for kind in FAULT_KINDS},
        failure=None if card.has_guessed else card.problem or first,
        is_unplayable=bool(card.problem),
        plays_at_random=card.plays_at_random,
        caveats=(CUT,) if was_cut and remembers else (),
        sandboxed=bool(sandbox),
    )


def recount(bout: Bout, bouts: Bouts) -> Scorecard:
    """Replay a finished bout's log. It must match the stored summary, so that edits are noticed."""
    summary, path = bouts.summary(bout.name), bouts.folder / bout.name / ANSWERS
    assert summary
    changed = ArenaError(
        printable(
            f"{path}, the answer log of {bout.entrant.name}, has changed since it was finished. "
            "Nothing was overwritten. Restore it, or delete its folder to have it played again."
        )
    )

    def make_bot() -> Bot:
        raise changed

    if summary.is_unplayable:
        return forfeit(bout, str(summary.failure))
    card = Scorecard(bout.entrant, bout.round, codes_of(bout.round))
    answers = AnswerLog(card.entrant, bouts.logged(bout.name), path=str(path))
    remembers = bout.entrant.lasting_state(SandboxTerms() if summary.sandboxed else None)
    play_round(Referee(make_bot, card, answers, is_recount=True), remembers=bool(remembers))
    recounted = summary_of(card, None)
    if (recounted.histogram, recounted.faults) != (summary.histogram, summary.faults):
        raise changed
    return card


def forfeit(bout: Bout, problem: str) -> Scorecard:
    """Score a bot that cannot be started as if it crashed at each question."""
    card = Scorecard(bout.entrant, bout.round, codes_of(bout.round), problem=problem)
    play_round(Referee(lambda: _Unplayable(problem), card, AnswerLog(card.entrant)))
    return card


class _Unplayable(Bot):
    def __init__(self, problem: str) -> None:
        self._problem = problem

    def ask(self, position: Position, allowed: float) -> Fault:
        return Reason.UNPLAYABLE.fault(detail=self._problem)
