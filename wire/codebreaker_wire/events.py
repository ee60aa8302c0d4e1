"""The two analytics events, which carry nothing but their name."""

from typing import Literal, get_args

from codebreaker_engine import InvalidRequestError
from codebreaker_wire.fields import read_object, require, show

Event = Literal["game_started", "game_won"]
EVENTS: tuple[Event, ...] = get_args(Event)


def read_event(value: object) -> Event:
    name = require(read_object(value, "An event", ("event",)), "event")
    for event in EVENTS:
        if name == event:
            return event
    raise InvalidRequestError(f"An event is {' or '.join(EVENTS)}, not {show(name)}.", ("event",))
