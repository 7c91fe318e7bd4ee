"""A few fixed seeds. `python -m benchmarks.calendar` runs many more."""

import pytest

from tests.simulation import history


@pytest.mark.parametrize("seed", [1, 2, 3])
async def test_a_bad_month_changes_no_result(seed, tmp_path):
    lived = await history.run(seed, 30, f"{tmp_path}/bot.db", tmp_path)
    assert lived.counts["month closed"] and lived.counts["promises kept: Next post"] > 10


async def test_one_seed_gives_one_history(tmp_path):
    first, second = [await history.run(4, 5, f"{tmp_path}/{n}.db", tmp_path) for n in (1, 2)]
    assert first.events == second.events and len(first.events) > 20
