"""A list of codes as JSON: the fields `among` and `guess_among`, which stand beside `setup`."""

import functools
import marshal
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
    setup: Setup,
    listed: int | None,
    among: object,
    guess_among: object,
    budget: Budget | None,
    *,
    remember: bool = False,
) -> Setup:
    """The setup with the list that these fields give, if they give one. None means left out.

    A game sends its list again with every guess. With `remember`, it is read only the first time.
    """
    if among is not None or guess_among is not None:
        setup = _with_rows(setup, among, guess_among, budget, remember)
    check_listed(setup, listed)
    return setup


def check_listed(setup: Setup, listed: int | None) -> None:
    """Refuse a listed setup that is sent back without its list, since it would allow any code."""
    if listed is not None and listed != len(setup.among or ()):
        found = f"among has {len(setup.among):,}" if setup.among else "there is no among"
        raise InvalidRequestError(
            f"This setup is for a list of {listed:,} different rows, but {found}. Send that list "
            "as among, or take listed out of the setup.",
            ("setup", "listed"),
        )


def _with_rows(
    setup: Setup, among: object, guess_among: object, budget: Budget | None, remember: bool
) -> Setup:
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
    if remember:
        # Unlike `==`, marshal tells 1 from true. Its version 2 gives equal lists equal bytes.
        return _remembered(setup, marshal.dumps(among, 2), bool(guess_among))
    return with_list(setup, _read_rows(setup, among), guess_among=bool(guess_among))


# The list of the largest body takes 3 MB here.
@functools.lru_cache(maxsize=4)
def _remembered(setup: Setup, among: bytes, guess_among: bool) -> Setup:
    return with_list(setup, _read_rows(setup, marshal.loads(among)), guess_among=guess_among)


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
