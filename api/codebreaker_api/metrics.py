"""What /metrics counts. Every label comes from a fixed list, and none from a request's text."""

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)

from codebreaker_api.workers import Workers
from codebreaker_wire.events import EVENTS

MEDIA_TYPE = "text/plain; version=0.0.4; charset=utf-8"
FORWARDING_OUTCOMES = ("sent", "failed", "dropped")
_BUCKETS = (0.001, 0.005, 0.025, 0.1, 0.25, 1, 3, 10)


class Metrics:
    def __init__(self, workers: Workers) -> None:
        registry = self._registry = CollectorRegistry()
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
        self._seconds = Histogram(
            "codebreaker_request_seconds",
            "Requests, by the time that they took to answer.",
            ["route", "status"],
            buckets=_BUCKETS,
            registry=registry,
        )
        # `labels` takes a lock and is slower than all the rest of counting a request.
        self._seconds_by_labels: dict[tuple[str, int], Histogram] = {}

        for event in EVENTS:
            self.events.labels(event)
        for outcome in FORWARDING_OUTCOMES:
            self.forwarded.labels(outcome)
        for name, meaning, read in (
            ("slots_taken", "Heavy requests being worked on.", lambda: workers.solver.taken),
            ("slots_waiting", "Heavy requests waiting for a slot.", lambda: workers.solver.waiting),
            ("body_bytes", "Bytes of large bodies in memory.", lambda: workers.bodies.bytes_held),
        ):
            Gauge(f"codebreaker_{name}", meaning, registry=registry).set_function(read)

    def count_request(self, route: str, status: int, seconds: float) -> None:
        histogram = self._seconds_by_labels.get((route, status))
        if histogram is None:
            histogram = self._seconds_by_labels[route, status] = self._seconds.labels(route, status)
        histogram.observe(seconds)

    def text(self) -> bytes:
        return generate_latest(self._registry)
