"""The figures in Prometheus's format, on METRICS_PORT."""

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
from bot.core.metrics import DELAY_BOUNDS, Figures
from bot.runtime.web import listening

log = logging.getLogger(__name__)


@asynccontextmanager
async def serving(port: int, figures: Figures) -> AsyncIterator[None]:
    """Serve `/metrics`. The figures are read on the event loop, so they need no lock."""
    registry = CollectorRegistry()
    registry.register(_Collector(figures))
    ProcessCollector(registry=registry)

    async def metrics(request: web.Request) -> web.Response:
        encode, content_type = choose_encoder(request.headers.get("Accept", ""))
        return web.Response(body=encode(registry), headers={"Content-Type": content_type})

    async with listening("METRICS_PORT", port, {"/metrics": metrics}):
        log.info("Serving /metrics on port %d.", port)
        yield


class _Collector:
    def __init__(self, figures: Figures) -> None:
        self._figures = figures

    def collect(self) -> Iterator[Metric]:
        figures = self._figures
        yield InfoMetricFamily("blackjack", "The release.", {"version": __version__})
        yield _counter("blackjack_answers", "Interactions answered.", "outcome", figures.answers)
        yield _counter("blackjack_errors", "Errors.", "kind", figures.errors)
        yield _counter("blackjack_games", "Games finished.", "kind", figures.games)
        counts = accumulate(figures.delays[bound] for bound in DELAY_BOUNDS)
        yield HistogramMetricFamily(
            "blackjack_answer_seconds",
            "How long members waited for an answer.",
            buckets=list(zip(map(floatToGoString, DELAY_BOUNDS), counts, strict=True)),
            sum_value=figures.total_delay,
        )
        queues = GaugeMetricFamily("blackjack_queue_length", "Work waiting.", labels=["queue"])
        for name, length in figures.queues.items():
            queues.add_metric([name], length())
        yield queues


def _counter(name: str, meaning: str, label: str, counts: Mapping[str, int]) -> Metric:
    family = CounterMetricFamily(name, meaning, labels=[label])
    for value, count in counts.items():
        family.add_metric([value], count)
    return family
