"""From each release to today's schema."""

from contextlib import closing

import pytest
import sqlalchemy as sa

from bot.db.database import Database
from tests.support.databases import migrated, released
from tests.support.games import DECK, at, stored

MOVED_TO_OWED = {"timers", "clocks", "claims"}
DROPPED = {"as_text", "has_hinted", "next_id", "was_refused", "last_day", "problem"}
DROPPED |= {"recap_retry_at", "retry_at", "month", "skipped"}
REWRITTEN = {"mode", "rules", "since", "topic"}


def run(address, *statements):
    with closing(Database(address)) as database, database.transaction() as tx:
        results = [tx.execute(sa.text(statement)) for statement in statements]
        return [result.mappings().all() for result in results if result.returns_rows]


@pytest.mark.parametrize("release", ["1.0", "1.1", "1.2", "2.0"])
def test_the_migration_keeps_every_value(release, address):
    with closing(Database(released(release, address))) as database, database.transaction() as tx:
        tables = set(sa.inspect(tx).get_table_names()) - {"alembic_version", *MOVED_TO_OWED}
    old_rows_only = {"owed": "WHERE kind <> 'roll call'", "sent_posts": "WHERE channel_id <> 0"}
    keys = {"cup_pairs": "1, 2, 3"}
    queries = [
        f"SELECT * FROM {t} {old_rows_only.get(t, '')} ORDER BY {keys.get(t, '1, 2')}"
        for t in sorted(tables)
    ]
    before = run(address, *queries)
    assert sum(map(bool, before)) >= 6
    for old_rows, new_rows in zip(before, run(migrated(address), *queries), strict=True):
        for old, new in zip(old_rows, new_rows, strict=True):
            for column in old.keys() - (DROPPED - new.keys()):
                assert new[column] == old[column] or column in REWRITTEN, column
            assert new.get("rules", "") == old.get("rules", "").removesuffix(" match")


@pytest.mark.parametrize("release", ["1.0", "1.1", "1.2", "2.0"])
def test_every_live_game_and_every_servers_work_is_owed(release, address):
    after = stored(migrated(released(release, address)))
    live = [duel["id"] for duel in after["duels"] if duel["status"] in ("open", "playing")]
    games = [*after["cups"], *(row for row in after["contests"] if row["mode"] != "cup pair")]
    live += [game["id"] for game in games if game["phase"] in ("lobby", "playing", "reveal")]
    live += [night["guild_id"] for night in after["game_nights"]]
    assert live and set(live) <= {row["subject"] for row in after["owed"]}


def test_a_skipped_night_stays_skipped_and_a_cups_round_stays_announced(address):
    friday = at("2027-01-08 19:00")
    run(released("2.0", address), f"UPDATE game_nights SET skipped = {friday}")
    after = stored(migrated(address))
    assert str(after["game_nights"][0]["skipped_week"]) == "2027-01-04"
    [cup] = after["cups"]
    assert f"round 1 in {cup['channel_id']}" in [post["topic"] for post in after["sent_posts"]]


def test_a_recap_in_doubt_is_owed_again_and_marked_as_tried(address):
    columns = "id, recap_channel_id, recap_day, recap_retry_at"
    run(released("1.2", address), f"INSERT INTO guilds ({columns}) VALUES (5, 6, '2026-03-02', 9)")
    after = stored(migrated(address))
    assert str(after["guilds"][0]["recap_day"]) == "2026-03-01"
    assert (5, "first") in [(post["subject"], post["topic"]) for post in after["sent_posts"]]
    assert ("recap", 5) in [(row["kind"], row["subject"]) for row in after["owed"]]


def test_the_migration_keeps_text_mode_and_rescues_servers_that_have_only_the_commands(address):
    game_id = (at("2026-03-02") - 1_420_070_400) * 1000 << 22
    games = [(game_id, 5, 21, "true"), (game_id + 1, 6, 22, "true"), (game_id + 2, 7, 22, "false")]
    run(
        released("1.0", address),
        "INSERT INTO solitaires (id, guild_id, user_id, as_text, deck, moves, status, hinted)"
        " VALUES "
        + ", ".join(f"({i}, {g}, {u}, {t}, '{DECK}', '', 'quit', false)" for i, g, u, t in games),
        f"INSERT INTO guilds (id, left_at) VALUES (5, {at('2026-03-01')}), (6, {at('2026-03-03')})",
    )
    after = stored(migrated(address))
    assert [player["user_id"] for player in after["players"] if player["as_text"]] == [21]
    places = {place["id"]: (place["has_bot"], bool(place["left_at"])) for place in after["guilds"]}
    assert [places[number] for number in (5, 6, 7)] == [
        (False, False),
        (True, True),
        (False, False),
    ]


def test_a_server_whose_private_games_hid_its_scores_keeps_them_hidden(address):
    run(released("2.0", address), "UPDATE guilds SET is_private = true, wants_daily_card = true")
    [places] = run(migrated(address), "SELECT wants_daily_card FROM guilds")
    assert places and not any(place["wants_daily_card"] for place in places)
