import logging

import pytest

from tests.support.stage import staged
from tests.support.standin import StandIn


@pytest.fixture
async def standin():
    async with StandIn() as standin:
        yield standin


@pytest.fixture
def database(request, tmp_path):
    """SQLite, unless a test is parametrised with "postgres"."""
    if getattr(request, "param", None) == "postgres":
        return request.getfixturevalue("postgres").new_database()
    return f"sqlite:///{tmp_path}/test.db"


@pytest.fixture
async def stage(standin, database, monkeypatch, complaints, caplog):
    caplog.set_level(logging.INFO, "bot")
    async with staged(standin, database, monkeypatch) as stage:
        yield stage
