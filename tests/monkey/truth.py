"""What the database holds after a run, and so what each game's messages should show."""

import importlib
import pkgutil
import time
from contextlib import closing
from dataclasses import dataclass
from unittest.mock import AsyncMock, MagicMock

import cogs
from bot.core.parts import Parts
from bot.db.database import Database
from bot.features.contests.model import PARTY
from bot.features.cup.model import CUP, CUP_PAIR
from bot.features.daily.model import DAILY_POST
from bot.features.duel import store as duels
from bot.features.duel.model import DUEL
from bot.features.solitaire import store as solitaires
from tests.samples.made_up import PARTS
from tests.support.games import everything
from tests.support.messages import body_of


async def registered_kinds():
    """Each kind of shared game, as its cog registers it."""
    kinds, bot = {}, MagicMock(add_cog=AsyncMock())
    bot.kit.games.register, bot.kit.parts = kinds.__setitem__, Parts()
    for module in pkgutil.iter_modules(cogs.__path__):
        await importlib.import_module(f"cogs.{module.name}").setup(bot)
    return kinds


def _shared_games(rows):
    yield from ((DUEL, row["id"]) for row in rows["duels"])
    yield from ((DAILY_POST, row["id"]) for row in rows["daily_cards"])
    yield from ((CUP, row["id"]) for row in rows["cups"])
    for row in (row for row in rows["contests"] if row["mode"] != CUP_PAIR):
        yield PARTY if row["mode"] == "night" else str(row["mode"]), row["id"]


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
            PARTS.attach_to(tx)
            rows = everything(tx)
            boards = (solitaires.get(tx, row["id"]) for row in rows["solitaires"])
            # At time 0 no deadline has passed. The day's post has none, and needs today's date.
            games = {
                n: kinds[kind].advance(tx, n, int(time.time()) if kind == DAILY_POST else 0, None)
                for kind, n in _shared_games(rows)
            }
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
