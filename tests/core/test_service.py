import threading
import time
from contextlib import closing

import psycopg
import pytest
import sqlalchemy as sa

from bot.core.owed import Shards
from bot.core.service import Service
from bot.core.store import owed
from bot.db.database import Unavailable
from bot.engine import Action
from bot.features.daily import service as daily
from bot.features.duel import invitations
from bot.features.duel import service as duels
from bot.features.solitaire import service as solitaire
from bot.loading import parts_without_a_bot
from tests.support.games import everything, visit
from tests.support.requests import fight, fill


async def test_a_request_that_was_given_up_on_is_not_saved_later(sqlite_service, monkeypatch):
    release = threading.Event()

    def stall(tx):
        solitaire.start(tx, visit(1))
        release.wait(30)

    with monkeypatch.context() as patch, pytest.raises(Unavailable):
        patch.setattr("bot.core.service.PATIENCE", 0.05)
        await sqlite_service.run(stall)
    release.set()
    assert not (await sqlite_service.run(everything))["solitaires"]


async def test_a_mistake_in_our_sql_is_a_bug_and_not_an_outage(service):
    with pytest.raises(sa.exc.DBAPIError):
        await service.run(lambda tx: tx.exec_driver_sql("SELECT * FROM nowhere"))


async def test_writes_that_waited_are_dropped_with_their_transaction(service):
    def fail(tx):
        solitaire.start(tx, visit(1))
        fight(tx, 1, 2)
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        await service.run(fail)
    assert not any((await service.run(everything)).values())


async def test_any_name_is_stored_as_it_is(service):
    name = "'); DROP TABLE members; -- %s %(x)s :y \\"
    await service.visit(solitaire.start, visit(1, name=name))
    assert (await service.run(everything))["members"][0]["name"] == name


async def test_a_move_is_two_round_trips_to_postgresql(postgres, monkeypatch):
    trips, execute = [], psycopg.ClientCursor.execute

    async def count(job, *arguments):
        trips.clear()
        await service.visit(job, *arguments)
        return len(trips)

    with closing(Service(postgres.new_database())) as service:
        service.parts = parts_without_a_bot()
        await service.migrate()
        game = (await service.run(daily.start, visit(1))).game
        duel = await service.run(fight, 2, 1, finish=False)
        monkeypatch.setattr(
            psycopg.ClientCursor, "execute", lambda *call: trips.append(call) or execute(*call)
        )
        assert await count(solitaire.place_card, visit(1), game.id, 0, 1) == 2
        assert await count(duels.play, visit(1), duel, 0, Action.HIT) == 2
        await service.run(fill, 1, game, 0, range(1, 16))
        assert await count(solitaire.place_card, visit(1), game.id, 15, 16) == 6
        trips.clear()
        await service.run(owed.first, Shards(1, frozenset({0})))
        assert len(trips) == 1


async def test_a_write_is_committed_with_the_last_read(service):
    def add_and_look(tx):
        owed.add(tx, "chore", 1, 1, due_at=5)
        return owed.first(tx, Shards(1, frozenset({0})))

    assert (await service.run(add_and_look)).due_at == 5
    assert [row["kind"] for row in (await service.run(everything))["owed"]] == ["chore"]


async def test_only_a_database_that_was_idle_is_given_time_to_wake(postgres, monkeypatch):
    def waking(tx):
        time.sleep(0.2)
        return "played"

    with closing(Service(postgres.new_database())) as service:
        service.parts = parts_without_a_bot()
        await service.migrate()
        await service.run(everything)
        monkeypatch.setattr("bot.core.service.PATIENCE", 0.05)
        with pytest.raises(Unavailable):
            await service.run(waking)
        monkeypatch.setattr("bot.core.transactions._MAY_SLEEP_AFTER", 0)
        assert await service.run(waking) == "played"


async def test_an_old_button_after_forty_rematches_takes_a_few_queries(service):
    def rematch_often(tx):
        first = latest = fight(tx, 1, 2, finish=False)
        for _ in range(40):
            duels.resign(tx, visit(1), latest)
            invitations.rematch(tx, visit(1), latest)
            latest = invitations.rematch(tx, visit(2), latest).duel.id
        queries = []
        sa.event.listen(tx, "before_execute", lambda *_: queries.append(1))
        return duels.load_dealt(tx, visit(1), first).duel.id == latest, len(queries)

    assert await service.run_behind(rematch_often) == (True, 3)
