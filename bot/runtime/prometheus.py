"""The metrics in Prometheus's format, on METRICS_PORT."""

import logging
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager
from itertools import accumulate

from aiohttp import web
from prometheus_client import CollectorRegistry, ProcessCollector
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    InfoMetricFamily,
    Metric,
)
from prometheus_client.exposition import choose_encoder
from prometheus_client.utils import floatToGoString

from bot import __version__
from bot.core.metrics import DELAY_BOUNDS, Metrics
from bot.runtime.web import listening

log = logging.getLogger(__name__)


@asynccontextmanager
async def serving(port: int, metrics: Metrics) -> AsyncIterator[None]:
    """Serve `/metrics`. The metrics are read on the event loop, so they need no lock."""
    registry = CollectorRegistry()
    registry.register(_Collector(metrics))
    ProcessCollector(registry=registry)

    async def page(request: web.Request) -> web.Response:
        encode, content_type = choose_encoder(request.headers.get("Accept", ""))
        return web.Response(body=encode(registry), headers={"Content-Type": content_type})

    async with listening("METRICS_PORT", port, {"/metrics": page}):
        log.info("Serving /metrics on port %d.", port)
        yield


class _Collector:
    def __init__(self, metrics: Metrics) -> None:
        self._metrics = metrics

    def collect(self) -> Iterator[Metric]:
        metrics = self._metrics
        yield InfoMetricFamily("blackjack", "The release.", {"version": __version__})
        yield _counter("blackjack_answers", "Interactions answered.", "outcome", metrics.answers)
        yield _counter("blackjack_errors", "Errors.", "kind", metrics.errors)
        yield _counter("blackjack_games", "Games finished.", "kind", metrics.games)
        counts = accumulate(metrics.delays[bound] for bound in DELAY_BOUNDS)
        yield HistogramMetricFamily(
            "blackjack_answer_seconds",
            "How long members waited for an answer.",
            buckets=list(zip(map(floatToGoString, DELAY_BOUNDS), counts, strict=True)),
            sum_value=metrics.total_delay,
        )
        queues = GaugeMetricFamily("blackjack_queue_length", "Work waiting.", labels=["queue"])
        for name, length in metrics.queues.items():
            queues.add_metric([name], length())
        yield queues


def _counter(name: str, meaning: str, label: str, counts: Mapping[str, int]) -> Metric:
    family = CounterMetricFamily(name, meaning, labels=[label])
    for value, count in counts.items():
        family.add_metric([value], count)
    return family
