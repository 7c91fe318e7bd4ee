"""What the database holds after a run, and so what each game's messages should show."""

import importlib
import pkgutil
from contextlib import closing
from dataclasses import dataclass
from unittest.mock import AsyncMock, MagicMock

import cogs
from bot.core.games import Kind
from bot.db.database import Database
from bot.features.duel import store as duels
from bot.features.solitaire import store as solitaires
from tests.support.games import everything
from tests.support.messages import body_of


async def registered_kinds():
    """Each kind of shared game, as its cog registers it."""
    kinds, bot = {}, MagicMock(add_cog=AsyncMock())
    bot.kit.games.register = kinds.__setitem__
    for module in pkgutil.iter_modules(cogs.__path__):
        await importlib.import_module(f"cogs.{module.name}").setup(bot)
    return kinds


def _shared_games(rows):
    yield from ((Kind.DUEL, row["id"]) for row in rows["duels"])
    yield from ((Kind.DAILY_CARD, row["id"]) for row in rows["daily_cards"])
    yield from ((Kind.CUP, row["id"]) for row in rows["cups"])
    for row in (row for row in rows["contests"] if row["mode"] != Kind.CUP_PAIR):
        yield Kind.PARTY if row["mode"] == "night" else Kind(row["mode"]), row["id"]


@dataclass
class Truth:
    kinds: dict
    rows: dict
    solitaires: dict
    duels: dict
    games: dict  # Each shared game's snapshot by id. A duel's is that of its last rematch.

    @classmethod
    def read(cls, address, kinds):
        with closing(Database(address)) as database, database.transaction() as tx:
            rows = everything(tx)
            boards = (solitaires.get(tx, row["id"]) for row in rows["solitaires"])
            games = {n: kinds[kind].advance(tx, n, 0, None) for kind, n in _shared_games(rows)}
            truth = cls(
                kinds,
                rows,
                {board.game.id: board.game for board in boards if board},
                {row["id"]: found for row in rows["duels"] if (found := duels.get(tx, row["id"]))},
                {n: snapshot for n, snapshot in games.items() if snapshot},
            )
            tx.exec_driver_sql("ROLLBACK")  # Looking must not move a game on.
            tx.exec_driver_sql("BEGIN")
            return truth

    def addresses(self):
        """The id of each shared game, by the id of its public message."""
        refs = (snapshot.ref for snapshot in self.games.values())
        return {str(ref.message_id): ref.id for ref in refs if ref.message_id}

    def components(self, game_id, owner):
        """A shared game's public message, or a member's own. None if there should be none."""
        snapshot = self.games.get(game_id)
        if snapshot is None:
            return None
        update = self.kinds[snapshot.ref.kind].screens(snapshot)
        frame = update.private.get(owner) if owner else update.public
        return frame and body_of(frame.build(), with_pictures=True)["components"]
