"""standings.csv, games.csv and moves.csv, written so that a spreadsheet takes text for text."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from types import SimpleNamespace

from codebreaker_arena.bots.protocol import written
from codebreaker_arena.forms import MAX_NAME_LENGTH
from codebreaker_arena.report import words
from codebreaker_arena.standings.moves import last_guess_fits, lines_of_play
from codebreaker_arena.standings.ranks import Standing, Standings
from codebreaker_arena.standings.rounds import RoundResults
from codebreaker_arena.text import printable
from codebreaker_engine import Position, Row, candidates
from codebreaker_wire.symbols import Symbols

Cell = str | float | None

# Without this mark, Excel reads the file in the system's old code page.
_UTF8_MARK = "\ufeff"
_MONTH = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    "|oct(ober)?|nov(ember)?|dec(ember)?"
)
# A spreadsheet turns these into values: true, false, 0123, 1e5, 3/4, March 7, 5 pm and the like.
_VALUE = re.compile(rf"true|false|(?=.*\d)(\d|\W|{_MONTH}|(?<=[\d ])([et]|[ap]m?))+", re.IGNORECASE)
# A spreadsheet writes these back unchanged. From 12 digits on, it shows a number as 1.2E+11.
_KEPT_AS_IT_IS = re.compile(r"|0|[1-9][0-9]{0,10}")
# Where the decimal mark is a comma, Excel splits lines at semicolons, even inside our quotes.
_FORMULA_AFTER_SEMICOLON = re.compile(r';(?=[ "]*[-=+@])')
# A row of up to three numbers can pass for a date.
_PARTS_OF_A_DATE = 3


def round_standings(results: RoundResults) -> Iterator[str]:
    def columns(row: Standing) -> dict[str, Cell]:
        grade, loss, fit = row.grade, results.losses.get(row.name), results.fits.get(row.name)
        fits = {"fits": fit.share if fit else None} if results.fits else {}
        return {
            "total": grade.total,
            "average": grade.average,
            "margin": row.margin,
            "worst": grade.worst,
            "faults": row.card.fault_count,
            "loss": loss.mean if loss else None,
            "notes": _notes(row),
            **fits,
        }

    return _standings(results, columns)


def event_standings(results: Standings) -> Iterator[str]:
    def columns(row: Standing) -> dict[str, Cell]:
        own: dict[str, Cell] = {}
        for card, points, _ in row.scores:
            figures = {
                "points": float(points),
                "solved": card.grade.solved,
                "total": card.grade.total,
            }
            own |= {as_text(f"{card.round.name}: {name}"): v for name, v in figures.items()}
        own["faults"] = sum(score.card.fault_count for score in row.scores)
        return own | {"notes": _notes(row), "share": float(row.share)}

    return _standings(results, columns)


def _standings(results: Standings, columns: Callable[[Standing], dict[str, Cell]]) -> Iterator[str]:
    """The last columns are there only if some bot is a model, or has a course system's number."""
    has_models = any(row.card.entrant.is_model for row in results.standings)
    has_numbers = any(row.card.number for row in results.standings)
    rows = []
    for row in results.standings:
        cells: dict[str, Cell] = {"rank": row.rank, "name": as_text(row.name)}
        cells |= {"points": float(row.points), "games": row.games, "solved": row.solved}
        cells |= columns(row)
        if has_models:
            cells["input_tokens"], cells["output_tokens"] = row.tokens or (None, None)
        rows.append(cells | ({"number": as_text(row.card.number or "")} if has_numbers else {}))
    yield from lines([rows[0], *(row.values() for row in rows)])


def _notes(row: Standing) -> str:
    return as_text(" ".join(words.remarks(row)))


def game_rows(rounds: Sequence[RoundResults]) -> Iterator[Sequence[Cell]]:
    yield ["round", "bot", "game", "code", "guesses", "solved", "seconds"]
    for each in rounds:
        for card in each.cards:
            names = as_text(each.round.name or ""), as_text(card.name)
            for game in card.results():
                code = code_as_text(game.code)
                yield [*names, game.game, code, game.guesses, int(game.solved), game.seconds]


def move_rows(rounds: Sequence[RoundResults]) -> Iterator[Sequence[Cell]]:
    """A large board has no reviews, and so no rows."""
    figures = ["exact", "misplaced", "remaining", "fits", "loss", "proven"]
    yield ["round", "bot", "game", "turn", "guess", *figures]
    for each in rounds:
        for card in each.cards if each.round.setup.is_solvable else ():
            names = as_text(each.round.name or ""), as_text(card.name)
            for game, turns in lines_of_play(card):
                turn, rating = turns[-1], each.reviews.rate(turns)
                yield [
                    *names,
                    game,
                    len(turns),
                    code_as_text(turn.guess),
                    turn.exact,
                    turn.misplaced,
                    len(candidates(Position(card.setup, turns))),
                    int(last_guess_fits(card.setup, turns)),
                    rating.loss,
                    int(rating.is_proven),
                ]


def code_as_text(code: Row, symbols: Symbols | None = None) -> str:
    if symbols:
        return as_text(symbols.write(code))
    return ("'" if len(code) <= _PARTS_OF_A_DATE else "") + written(code)


def as_text(text: str) -> str:
    """An apostrophe goes before what a spreadsheet would run as a formula, or turn into a value."""
    text = _FORMULA_AFTER_SEMICOLON.sub(";'", printable(text))
    is_value = len(text) <= MAX_NAME_LENGTH and _VALUE.fullmatch(text)
    is_safe = _KEPT_AS_IT_IS.fullmatch(text) or (text[0].isalnum() and not is_value)
    return text if is_safe else f"'{text}"


def lines(rows: Iterable[Iterable[Cell]]) -> Iterator[str]:
    yield _UTF8_MARK
    # All text is quoted, since an import may also split at semicolons, tabs or spaces.
    # `writerow` returns what `write` does, which here is the line.
    writer = csv.writer(SimpleNamespace(write=str), quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        yield writer.writerow([round(cell, 6) if type(cell) is float else cell for cell in row])
