"""What /metrics counts. Every label comes from a fixed list, and none from a request's text."""

import functools
from typing import get_args

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from codebreaker_api.limits.scheduler import Scheduler
from codebreaker_wire.requests import Event

FORWARDING_OUTCOMES = ("sent", "failed", "dropped")
_BUCKETS = (0.001, 0.005, 0.025, 0.1, 0.25, 1, 3, 10)


class Metrics:
    def __init__(self, scheduler: Scheduler) -> None:
        registry = self.registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.events = Counter(
            "codebreaker_events", "Events that the page reported.", ["event"], registry=registry
        )
        self.forwarded = Counter(
            "codebreaker_forwarded_events",
            "Events meant for Google Analytics, by what became of them.",
            ["outcome"],
            registry=registry,
        )
        seconds = Histogram(
            "codebreaker_request_seconds",
            "Requests, by the time that they took to answer.",
            ["route", "status"],
            buckets=_BUCKETS,
            registry=registry,
        )
        # `labels` takes a lock and is slower than all the rest of counting a request.
        self.requests = functools.cache(seconds.labels)

        for event in get_args(Event):
            self.events.labels(event)
        for outcome in FORWARDING_OUTCOMES:
            self.forwarded.labels(outcome)
        solver, bodies = scheduler.solver, scheduler.bodies
        for name, meaning, read in (
            ("slots_taken", "Heavy requests being worked on.", lambda: solver.taken),
            ("slots_waiting", "Heavy requests waiting for a slot.", scheduler.count_waiting),
            ("body_bytes", "Bytes of large bodies in memory.", bodies.bytes_by_route.total),
        ):
            Gauge(f"codebreaker_{name}", meaning, registry=registry).set_function(read)
