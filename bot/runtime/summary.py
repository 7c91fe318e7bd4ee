"""The daily log line that says how much was played."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.core.metrics import Metrics

log = logging.getLogger(__name__)
_DAY = 24 * 60 * 60


class _Summary:
    def __init__(self, metrics: Metrics) -> None:
        self._metrics = metrics
        self._games: Counter[str] = Counter()
        self._answers = self._errors = 0

    def has_news(self) -> bool:
        return self._metrics.answers.total() > self._answers

    def log(self, period: str) -> None:
        metrics = self._metrics
        games = metrics.games - self._games
        finished = f"{games.total():,}"
        if games:
            finished += f" ({', '.join(f'{kind} {n:,}' for kind, n in games.most_common())})"
        answers, errors = metrics.answers.total(), metrics.errors.total()
        log.info(
            "%s: games finished %s, answers %s, errors %s.",
            period,
            finished,
            f"{answers - self._answers:,}",
            f"{errors - self._errors:,}",
        )
        self._games, self._answers, self._errors = metrics.games.copy(), answers, errors


@asynccontextmanager
async def daily(metrics: Metrics) -> AsyncIterator[None]:
    """Log a line every 24 hours, and one at the end, since some hosts restart sooner than that."""
    summary = _Summary(metrics)

    async def every_day() -> None:
        while True:
            await asyncio.sleep(_DAY)
            summary.log("In the last 24 hours")

    task = asyncio.create_task(every_day())
    try:
        yield
    finally:
        task.cancel()
        if summary.has_news():
            summary.log("In this last part of a day")
