"""feedback/NAME/: what one entrant may know of its own play.

A bot could print the codes that it met. So a secret round gives its score and its count of each
kind of fault, and `_Played` gets nothing else of it for the page to show.
"""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from codebreaker_arena.bots.protocol import written
from codebreaker_arena.play.scorecard import Scorecard
from codebreaker_arena.report import pages, sheets, words
from codebreaker_arena.report.outcome import Outcome
from codebreaker_arena.report.public import Row
from codebreaker_arena.standings.losses import WeakMove
from codebreaker_arena.standings.overall import OverallStanding
from codebreaker_arena.standings.ranks import RoundResults, Standing
from codebreaker_arena.store.bot_log import stderr_in
from codebreaker_arena.text import counted

_NEIGHBOURS = 2
_GAMES_IN_A_GROUP = 50
# A page that holds more than this is slow to open, so it leaves later games to games.csv.
_MOST_PEGS_ON_A_PAGE = 2_000_000


class _Details(NamedTuple):
    card: Scorecard
    weak_moves: list[WeakMove]
    stderr: str
    groups: list[range]


class _Played(NamedTuple):
    name: str | None
    terms: str
    is_secret: bool
    facts: dict[str, str]
    advice: list[tuple[int, str]]
    details: _Details | None


def page(outcome: Outcome, place: int, rows: dict[str, Row]) -> Iterator[str]:
    """`place` is the entrant's index in the overall standings."""
    event, own = outcome.event, outcome.overall.standings[place]
    stem, refused = own.rounds[0].card.file_stem, outcome.register[own.name].refused
    rounds = [
        _played(results, row, outcome.folder.of_round(event, index) / "logs" / f"{stem}.log")
        for index, (results, row) in enumerate(zip(outcome.rounds, own.rounds, strict=True))
    ]
    first = f"Your latest hand-in could not play, and cost no try. {refused and refused.problem}"
    at = list(rows).index(own.name)
    near = {0, *range(at - _NEIGHBOURS, at + _NEIGHBOURS + 1)}
    yield from pages.render(
        "feedback",
        title=event.terms.title,
        name=own.name,
        own=rows[own.name],
        entries=len(rows),
        rows=[row for index, row in enumerate(rows.values()) if index in near],
        to_fix=[first] * bool(refused) + _most_urgent_first(rounds),
        rounds=rounds,
        build_log=outcome.folder.read_build_log(stem),
        transcript=_transcript,
    )


def sheet(own: OverallStanding) -> Iterator[str]:
    def rows() -> Iterator[Sequence[sheets.Cell]]:
        yield ["round", "game", "code", "guesses", "solved", "fault", "seconds", "turns"]
        for round_, card, *_ in (row.score for row in own.rounds if not row.score.round.is_secret):
            name, symbols = sheets.as_text(round_.name or ""), card.symbols
            for one in card.results():
                turns = card.written_turns(one.game)
                played = " / ".join(f"{guess}={a},{b}" for guess, a, b in turns)
                code = sheets.code_as_text(one.code, symbols)
                figures = one.guesses, int(one.solved), int(one.had_fault), one.seconds
                yield [name, one.game + 1, code, *figures, sheets.as_text(played)]

    return sheets.lines(rows())


def _played(results: RoundResults, row: Standing, log: Path) -> _Played:
    round_, card = results.round, row.card
    margin = "" if row.margin is None else f" ±{words.mean_guesses(row.margin)}"
    facts = {
        "Rank": f"{row.rank} of {len(results.standings)}",
        "Points": f"{float(row.points):.2f}",
        "Solved": f"{row.grade.solved} of {card.games}",
        "Average": f"{words.mean_guesses(row.grade.average)}{margin} guesses a code",
        "Faults": words.describe_faults(card) or "none",
    }
    played = _Played(round_.name, words.describe_round(round_), round_.is_secret, facts, [], None)
    if card.problem:
        return played._replace(advice=[(0, f"It could not play. {card.problem}")])
    if round_.is_secret:
        return played._replace(advice=list(_advice_from_score(row)))
    details = _Details(card, results.weak_moves(card), stderr_in(log), _groups(card))
    return played._replace(advice=list(_advice(details)), details=details)


def _advice_from_score(row: Standing) -> Iterator[tuple[int, str]]:
    if faults := words.describe_faults(row.card):
        yield 2, f"It had faults: {faults}. Look for them with `codebreaker arena check`."
    elif missed := row.card.games - row.grade.solved:
        yield 4, f"It left {counted(missed, 'code')} uncracked."


def _advice(details: _Details) -> Iterator[tuple[int, str]]:
    """Each with its urgency, where 0 is the highest."""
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
        which = f"Its weakest move was guess {move.turn + 1} of game {move.game + 1}."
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
    """As plain text, since a page may hold a million pegs."""
    width = len(str(card.guesses_in(number)))
    turns = enumerate(card.written_turns(number), 1)
    return "\n".join([f"{turn:>{width}}  {guess}  ({a},{b})" for turn, (guess, a, b) in turns])
