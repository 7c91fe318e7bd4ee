"""Recaps, champion roles and game nights, with several real processes on one database."""

import time
from contextlib import closing
from datetime import UTC, datetime

import pytest

from bot.core.calendar import DAY, Calendar, month_after
from bot.core.store import owed, places
from bot.db import schema
from bot.db.database import Database
from bot.features.daily import places as daily_places
from bot.features.daily import role_store as champions
from bot.features.daily.model import CHAMPION_ROLE, POST_SCHEDULE, DailyPlace
from bot.features.night import store as nights
from bot.features.night.model import GAME_NIGHT, Night, Weekday
from tests.samples.made_up import PARTS
from tests.support import payloads
from tests.support.dailies import store_dailies
from tests.support.process import eventually

SERVERS = [payloads.GUILD_ID, payloads.GUILD_ID + (1 << 22)]


def make_everything_due(tx, server, role, now):
    last_day = month_after(Calendar().last_closed_month(now)) - DAY
    channel, start = payloads.channel_id_of(server), datetime.fromtimestamp(now + 500, UTC)
    places.note_joined(tx, [server])
    daily_places.save(
        tx, DailyPlace(server, recap_channel_id=channel, recap_day=last_day - DAY, post_hour=0)
    )
    # Played so long ago that the post rests, or early in a month today's would be due as well.
    store_dailies(tx, str(last_day.replace(day=1)), {1: 50, 2: 40}, place=server)
    champions.set_role(tx, server, role.id)
    when = Weekday(start.weekday()), start.hour * 60 + start.minute
    nights.save(tx, Night(server, channel, *when, deals=1, minutes=2, role_id=role.id))
    for kind in POST_SCHEDULE, CHAMPION_ROLE, GAME_NIGHT:
        owed.add(tx, kind, server, server, now)


@pytest.mark.parametrize("shards", [["0,1", "0,1"], ["0", "1"]], ids=["overlapping", "sharded"])
async def test_two_processes_do_each_thing_once(launch, standin, postgres, shards):
    address, standin.gateway.guild_ids = postgres.new_database(), SERVERS
    roles = {server: standin.add_role(server, mentionable=True) for server in SERVERS}
    with closing(Database(address)) as database:
        schema.migrate(database)
        with database.transaction() as tx:
            PARTS.attach_to(tx)
            for server, role in roles.items():
                make_everything_due(tx, server, role, int(time.time()))
    bots = [await launch(DATABASE_URL=address, SHARD_COUNT="2", SHARD_IDS=ids) for ids in shards]
    for bot in bots:
        await bot.ready()
    await eventually(lambda: len(standin.messages) >= 4)
    await eventually(lambda: all(role.id in standin.roles_of(1, s) for s, role in roles.items()))
    for bot in bots:  # Stopping finishes whatever is in flight.
        bot.process.terminate()
        assert await bot.ended() == 0
    assert len(standin.messages) == 4
    pinged = [str(who) for copies in standin.history.values() for who in copies[0]["pinged"]]
    assert sorted(pinged) == sorted(["1", "1", *(f"&{role.id}" for role in roles.values())])
