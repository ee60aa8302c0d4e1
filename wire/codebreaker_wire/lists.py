"""A list of codes as JSON: the fields `among` and `guess_among`, which stand beside `setup`."""

from collections.abc import Iterator

from codebreaker_engine import (
    Budget,
    InvalidGuessError,
    InvalidRequestError,
    Row,
    Setup,
    prices,
    with_list,
)
from codebreaker_engine.rules.lists import fault_in_row
from codebreaker_wire.fields import JsonObject, show
from codebreaker_wire.rows import parse_row

LIST_FIELDS = ("among", "guess_among")


def read_list(
    setup: Setup, listed: int | None, among: object, guess_among: object, budget: Budget | None
) -> Setup:
    """The setup with the list that these fields give, if they give one. None means left out."""
    if among is not None or guess_among is not None:
        setup = _with_rows(setup, among, guess_among, budget)
    check_listed(setup, listed)
    return setup


def check_listed(setup: Setup, listed: int | None) -> None:
    """A reply's setup that came back without its list would mean all of the board's codes."""
    if listed is not None and listed != len(setup.among or ()):
        found = f"among has {len(setup.among):,}" if setup.among else "there is no among"
        raise InvalidRequestError(
            f"This setup is for a list of {listed:,} different rows, but {found}. Send that list "
            "as among, or take listed out of the setup.",
            ("setup", "listed"),
        )


def _with_rows(setup: Setup, among: object, guess_among: object, budget: Budget | None) -> Setup:
    if guess_among is not None and not isinstance(guess_among, bool):
        detail = f"guess_among must be true or false, not {show(guess_among)}."
        raise InvalidRequestError(detail, ("guess_among",))
    if among is None:
        if guess_among:
            raise InvalidRequestError("guess_among needs a list: send among too.", ("guess_among",))
        return setup
    if not isinstance(among, list):
        raise InvalidRequestError(f"among must be a list of rows, not {show(among)}.", ("among",))
    if budget:
        budget.spend(prices.listing_steps(setup, len(among)))
    return with_list(setup, _read_rows(setup, among), guess_among=bool(guess_among))


def list_to_json(setup: Setup) -> JsonObject:
    """The fields for a file. No reply has them."""
    if not setup.among:
        return {}
    return {"among": list(setup.among)} | ({"guess_among": True} if setup.guess_among else {})


def _read_rows(setup: Setup, among: list[object]) -> Iterator[Row]:
    for index, row in enumerate(among):
        try:
            yield parse_row(row, (), setup)
        except InvalidGuessError as fault:
            raise fault_in_row(index, fault) from None
