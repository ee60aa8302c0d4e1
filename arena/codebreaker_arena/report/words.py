"""What the terminal, the report and the spreadsheets say, so that they all say the same."""

import math
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta, timezone
from fractions import Fraction
from typing import NamedTuple

from codebreaker_arena.bots.completions import Tokens
from codebreaker_arena.bots.faults import FAULT_KINDS, Fault, Reason
from codebreaker_arena.bots.protocol import written
from codebreaker_arena.config.terms import Round
from codebreaker_arena.play.plan import Plan
from codebreaker_arena.play.scorecard import FaultAt, Scorecard
from codebreaker_arena.report.outcome import Outcome
from codebreaker_arena.standings.optima import Optimum
from codebreaker_arena.standings.ranks import Standing, Standings
from codebreaker_arena.standings.rounds import RoundResults
from codebreaker_arena.text import counted
from codebreaker_engine import Setup, Turn
from codebreaker_wire.symbols import Symbols

NO_FOLDER = (
    "In the sandbox, a command has the system's languages and the files that it names. For more, "
    "give it a `folder` or `sandbox_reads` in an event's file, or trust it with --no-sandbox."
)
_MOST_NAMES_IN_A_HEADLINE = 3
_MOST_PEGS_TO_QUOTE = 40


class Headline(NamedTuple):
    """A headline is printed as its `words`, followed by any `names`."""

    words: str
    names: Sequence[str] = ()


def headline(results: Standings, *, is_provisional: bool = False) -> Headline:
    leaders = results.leaders
    names = [row.name for row in leaders]
    if not leaders:
        return Headline("No bot cracked a code")
    if any(row.is_in_doubt for row in leaders if row.rank == 1):
        return Headline("First place is in doubt")
    if leaders[-1].rank > 1:
        if len(names) > _MOST_NAMES_IN_A_HEADLINE:
            return Headline(f"The first {len(names)} are too close to call")
        return Headline("Too close to call:", names)
    if len(names) > 1:
        return Headline(f"{len(names)} bots share first place")
    return Headline("In the lead:" if is_provisional else "Winner:", names)


def remarks(row: Standing) -> list[str]:
    """What to know before trusting a bot's score, or to understand a bad one."""
    cards = [score.card for score in row.scores]
    said = ((card.round.name, remark) for card in cards for remark in _remarks_on(card))
    return with_their_rounds(said, len(cards))


def _remarks_on(card: Scorecard) -> list[str]:
    if card.problem:
        return [f"It could not play. {card.problem}"]
    said = list(card.caveats)
    if card.round.is_stand_in:
        said.append(describe_stand_in(card.round))
    if card.first_faults:
        first = card.first_faults[0]
        faults = "a fault" if card.fault_count == 1 else f"{card.fault_count} faults, the first"
        said.append(
            f"It had {faults} {place_of(card, first)} ({first.fault.kind}). {first.fault.cause}"
        )
    return said + shortcomings(card)


def shortcomings(card: Scorecard) -> list[str]:
    said = []
    if card.out_after:
        said.append(f"It was out after {game_of(card, card.out_after - 1)} of {card.games}.")
    if lost := card.out_of_guesses:
        said.append(f"It ran out of guesses in {counted(lost, 'game')}.")
    if card.missing_branches:
        where = describe_position(card.missing_branches[0], card.symbols)
        more = ", among others" if len(card.missing_branches) > 1 else ""
        said.append(f"Its strategy file has no branch {where}{more}.")
    if may_lack_its_folder(card, card.first_faults[0].fault if card.first_faults else None):
        said.append(NO_FOLDER)
    return said


def may_lack_its_folder(card: Scorecard, first: Fault | None) -> bool:
    has_ended = first is not None and first.reason is Reason.ENDED
    return has_ended and not (card.has_guessed or card.entrant.own_folder)


def describe_stand_in(round_: Round) -> str:
    return f"It plays at random, so it gets {round_.games} drawn codes in place of all the codes."


def place_of(card: Scorecard, found: FaultAt) -> str:
    turns = card.game(found.game).turns[: found.turns]
    return f"in {game_of(card, found.game)} {describe_position(turns, card.symbols)}"


def game_of(card: Scorecard, number: int) -> str:
    """People count games from 1."""
    return f"{'practice ' * card.round.is_practice}game {number + 1}"


def with_their_rounds(said: Iterable[tuple[str | None, str]], rounds: int) -> list[str]:
    """Each remark once, with the names of the rounds that it is about, unless that is them all."""
    names_by_remark: dict[str, list[str]] = {}
    for name, remark in said:
        names_by_remark.setdefault(remark, []).append(str(name))
    return [
        remark if len(names) == rounds else f"In {', '.join(names)}: {remark}"
        for remark, names in names_by_remark.items()
    ]


def describe_points(outcome: Outcome) -> str:
    rule, event = outcome.overall.rule, outcome.event
    order = rule.overall_wording if event.has_rounds else rule.round_wording
    return f"{rule.wording(event.rounds)} {order}"


def describe_stage(plan: Plan) -> str | None:
    """Say whether a league's standings are provisional or final. Other events get None."""
    deadline = plan.event.options.deadline
    if plan.final:
        return (
            "These are the final standings: each last try played codes that the term had not used."
        )
    when = f"after the deadline, {moment(deadline)}" if deadline else "at the end of the term"
    said = f"These standings are provisional. The final is played {when}, on new codes."
    return said if plan.is_provisional else None


def moment(at: datetime) -> str:
    """Write a moment in the time zone that it was given in."""
    return f"{at.day} {at:%b %Y, %H:%M} {timezone(at.utcoffset() or timedelta())}"


def describe_luck(round_: Round) -> str | None:
    if round_.games is None:
        return None
    if round_.games == 1:
        return "One game each says nothing of how good a bot is. Play more with --games."
    if round_.shares_codes:
        return "The bots shared their codes, so gaps are judged game by game."
    return "Each bot had its own codes. With --same-codes, equal bots get equal scores."


def options_to_repeat(plan: Plan) -> str:
    """Give the flags that repeat the draw, leaving out any that would change some round."""
    rounds, drawn = plan.term, [round_ for round_ in plan.term if round_.key]
    games = drawn[0].games_each
    is_alike = all(one.games == games or (one.codes and len(one.codes) < games) for one in rounds)
    flags = [f"--games {games}"] * is_alike + ["--same-codes"] * all(r.same_codes for r in drawn)
    return " ".join([*flags, f"--key {plan.event.key}"])


def describe_optimum(results: RoundResults) -> str | None:
    if (optimum := results.optimum) is None:
        return None
    size = results.round.setup.size
    solved = "" if optimum.solved == size else f"{optimum.solved} solved with a total of "
    return (
        f"The known optimum over all {size} codes is {solved}{optimum.total}, "
        f"or {optimum.average:.3f} a code."
    )


def against_best_play(average: float, optimum: Optimum) -> str:
    gap, best = average - optimum.average, mean_guesses(optimum.average)
    return f"{best} guesses a code, so yours takes {abs(gap):.3f} {'fewer' if gap < 0 else 'more'}"


def describe_setup(setup: Setup) -> str:
    words = [f"{setup.pegs} pegs", f"{setup.colours} colours"]
    if not setup.repeats:
        words.append("no repeats in the code" + ("" if setup.guess_repeats else " or the guesses"))
    if setup.hard:
        words.append("hard mode")
    if not setup.is_ordinary:
        words.append(f"{setup.scoring} scoring")
    guesses = "guess" if setup.max_guesses == 1 else "guesses"
    return ", ".join([*words, f"{setup.max_guesses} {guesses} at most"])


def describe_round(round_: Round) -> str:
    if round_.games is None:
        games = f"all {round_.setup.size} codes"
    elif round_.codes:
        games = f"{counted(round_.games, 'code')} of the organiser's"
    else:
        sample = counted(round_.games, "sampled code")
        games = f"the same {sample}" if round_.shares_codes else f"{sample} of its own"
    return f"Each bot plays {games}: {describe_setup(round_.setup)}."


def describe_tokens(tokens: Tokens) -> str:
    return f"{tokens.input:,} input and {tokens.output:,} output tokens"


def describe_faults(card: Scorecard) -> str:
    return ", ".join(f"{card.faults[kind]} {kind}" for kind in FAULT_KINDS if card.faults[kind])


def describe_position(turns: Sequence[Turn], symbols: Symbols | None = None) -> str:
    if not turns:
        return "at the opening"
    if len(turns) * len(turns[0].guess) > _MOST_PEGS_TO_QUOTE:
        return f"at guess {len(turns) + 1}"
    quoted = (
        f"{written(guess, symbols)} ({exact},{misplaced})" for guess, exact, misplaced in turns
    )
    return f"after {', '.join(quoted)}"


def percent(share: Fraction) -> str:
    """It is rounded down, so that 100% means every code."""
    return f"{math.floor(1000 * share) / 10:g}%"


def mean_guesses(guesses: float) -> str:
    """Round to about four significant figures, as in 4.340, 23.50 and 398.5."""
    return f"{guesses:.{3 if guesses < 10 else 2 if guesses < 100 else 1}f}"
