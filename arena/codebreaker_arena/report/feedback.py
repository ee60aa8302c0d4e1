"""feedback/NAME/: what one entrant may know of its own play.

A bot could print the codes that it met. So for a secret round, the page gets only the score and the
count of each kind of fault, and shows practice games instead. A bot that made no legal guess was
given no clue, so all its output is safe to show.
"""

import itertools
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from codebreaker_arena.bots.protocol import written
from codebreaker_arena.play.scorecard import Scorecard
from codebreaker_arena.report import pages, sheets, words
from codebreaker_arena.report.outcome import Outcome
from codebreaker_arena.report.public import Row
from codebreaker_arena.standings.losses import WeakMove
from codebreaker_arena.standings.rounds import RoundResults
from codebreaker_arena.store.bot_log import stderr_in
from codebreaker_arena.store.bouts import BUILD_LOG, LOG
from codebreaker_arena.text import counted

STATUS = "status.json"
_NEIGHBOURS = 2
_GAMES_IN_A_GROUP = 50
# A page that holds more than this is slow to open, so it leaves later games to games.csv.
_MOST_PEGS_ON_A_PAGE = 2_000_000


class Told(NamedTuple):
    """status.json, for the desk. `program` is that of the newest hand-in that was dealt with."""

    program: str | None = None
    refusal: str | None = None
    tries: Sequence[str] = ()
    rank: int | None = None
    points: float | None = None


class _Details(NamedTuple):
    card: Scorecard
    weak_moves: list[WeakMove]
    stderr: str
    groups: list[range]


class _Played(NamedTuple):
    name: str | None
    terms: str
    is_secret: bool
    facts: dict[str, str | None]
    advice: list[tuple[int, str]]
    details: _Details | None


def page(outcome: Outcome, name: str, rows: Sequence[Row], place: int) -> Iterator[str]:
    """`place` is the index of the entrant's own row."""
    seat, bouts = outcome.seats[name], outcome.bouts
    rounds = [_played(outcome, results, name) for results in outcome.rounds]
    to_fix = _most_urgent_first(rounds) if seat.tries else []
    to_fix[:0] = filter(None, [_why_not_played(outcome, name)])
    near = sorted({0, *range(max(0, place - _NEIGHBOURS), min(len(rows), place + _NEIGHBOURS + 1))})
    yield from pages.render(
        "feedback",
        title=outcome.event.options.title,
        name=name,
        own=rows[place],
        entries=len(rows),
        rows=[rows[index] for index in near],
        notices=list(_notices(outcome, name, rows[place])),
        to_fix=to_fix,
        rounds=rounds,
        refused_stderr=stderr_in(bouts.read_text(seat.refused.name, LOG)) if seat.refused else "",
        build_log=bouts.read_text(seat.last_built.name, BUILD_LOG),
        transcript=_transcript,
    )


def game_rows(outcome: Outcome, name: str) -> Iterator[Sequence[sheets.Cell]]:
    yield ["round", "game", "code", "guesses", "solved", "fault", "seconds", "turns", "practice"]
    for card in (results.reviewed[name] for results in outcome.rounds):
        round_name = sheets.as_text(card.round.name or "")
        for one in () if card.round.is_secret else card.results():
            turns = card.written_turns(one.game)
            played = sheets.as_text(" / ".join(f"{guess}={a},{b}" for guess, a, b in turns))
            code = sheets.code_as_text(one.code, card.symbols)
            figures = one.guesses, int(one.solved), int(one.had_fault), one.seconds
            yield [round_name, one.game + 1, code, *figures, played, int(card.round.is_practice)]


def status(outcome: Outcome, name: str, own: Row) -> Iterator[str]:
    seat = outcome.seats[name]
    tries, refusal = [at.isoformat() for at in seat.tries], _why_not_played(outcome, name)
    yield json.dumps(Told(seat.newest.program, refusal, tries, own.rank, own.points)._asdict())


def _why_not_played(outcome: Outcome, name: str) -> str | None:
    if outcome.seats[name].newest in outcome.plan.late:
        return "Your latest hand-in came after the final, so it was not played."
    failure = outcome.refusals.get(name)
    return failure and f"Your latest hand-in made no legal guess, and cost no try. {failure}"


def _notices(outcome: Outcome, name: str, own: Row) -> Iterator[str]:
    seat, plan = outcome.seats[name], outcome.plan
    if stage := words.describe_stage(plan):
        yield stage
    if seat.waits_until:
        until = words.moment(seat.waits_until)
        yield f"You have used your tries for the day, so your latest hand-in waits until {until}."
    if plan.event.options.anonymous and seat.entrant.nickname not in (None, own.name):
        yield "Your nickname is taken, so it is not used."


def _played(outcome: Outcome, results: RoundResults, name: str) -> _Played:
    row, shown = results.by_name[name], results.reviewed[name]
    card, round_ = row.card, row.card.round
    margin = "" if row.margin is None else f" ±{words.mean_guesses(row.margin)}"
    facts = {
        "Rank": f"{row.rank} of {len(results.standings)}",
        "Points": f"{float(row.points):.2f}",
        "Solved": f"{row.grade.solved} of {card.games}",
        "Average": f"{words.mean_guesses(row.grade.average)}{margin} guesses a code",
        "Best play": results.optimum
        and words.against_best_play(row.grade.average, results.optimum),
        "Faults": words.describe_faults(card) or "none",
    }
    terms = words.describe_stand_in(round_) if round_.is_stand_in else words.describe_round(round_)
    played = _Played(round_.name, terms, round_.is_secret, facts, [], None)
    if card.problem:
        return played._replace(advice=[(0, f"It could not play. {card.problem}")])
    advice = list(_advice_from_score(card)) if round_.is_secret else []
    if shown.round.is_secret:
        return played._replace(advice=advice)
    stderr = stderr_in(outcome.bouts.read_text(shown.bout, LOG))
    details = _Details(shown, results.weak_moves(name), stderr, _groups(shown))
    return played._replace(advice=advice + list(_advice(details)), details=details)


def _advice_from_score(card: Scorecard) -> Iterator[tuple[int, str]]:
    if faults := words.describe_faults(card):
        yield 2, f"It had faults: {faults}. Look for them with `codebreaker arena check`."
    elif missed := card.games - card.grade.solved:
        yield 4, f"It left {counted(missed, 'code')} uncracked."


def _advice(details: _Details) -> Iterator[tuple[int, str]]:
    """Yield each piece of advice with its urgency, where 0 is the most urgent."""
    card = details.card
    reasons = Counter(found.fault.reason or found.fault.kind for found in card.first_faults)
    for reason, count in reasons.most_common(3):
        first = next(
            one for one in card.first_faults if reason in (one.fault.reason, one.fault.kind)
        )
        times = "once," if count == 1 else f"{count} times, first"
        kind, place = first.fault.kind, words.place_of(card, first)
        yield 1, f"It had the fault `{kind}` {times} {place}. {first.fault.cause}"
    yield from ((3, remark) for remark in words.shortcomings(card))
    for move in details.weak_moves[:1]:
        which = f"Its weakest move was guess {move.turn + 1} of {words.game_of(card, move.game)}."
        better = written(move.better, card.symbols)
        yield 5, f"{which} `{better}` would have saved {move.loss:.2f} guesses on average."


def _most_urgent_first(rounds: list[_Played]) -> list[str]:
    by_round = ((each.name, advice) for each in rounds for advice in each.advice)
    in_order = sorted(by_round, key=lambda pair: pair[1][0])
    return words.with_their_rounds(((name, text) for name, (_, text) in in_order), len(rounds))


def _groups(card: Scorecard) -> list[range]:
    pegs = itertools.accumulate((1 + one.guesses) * card.setup.pegs for one in card.results())
    games = range(sum(so_far <= _MOST_PEGS_ON_A_PAGE for so_far in pegs))
    return [games[at : at + _GAMES_IN_A_GROUP] for at in games[::_GAMES_IN_A_GROUP]]


def _transcript(card: Scorecard, number: int) -> str:
    """Write a game as plain text, since markup for a million pegs would be too large."""
    width = len(str(card.guesses_in(number)))
    turns = enumerate(card.written_turns(number), 1)
    return "\n".join([f"{turn:>{width}}  {guess}  ({a},{b})" for turn, (guess, a, b) in turns])
