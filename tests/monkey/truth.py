"""What the database holds after a run, and so what each game's messages should show."""

from contextlib import closing
from dataclasses import dataclass

from bot.language import ENGLISH
from bot.model.solitaires import Mode
from bot.screens import challenge, duel, party
from bot.service import duels as playing
from bot.storage import contests, duels, solitaires
from bot.storage.database import Database
from bot.transport import components
from tests.support.games import everything


@dataclass
class Truth:
    records: list
    solitaires: dict
    duels: dict
    contests: dict

    @classmethod
    def read(cls, address):
        with closing(Database(address)) as database, database.transaction() as tx:
            rows = everything(tx)
            ids = {name: [row.get("id") for row in table] for name, table in rows.items()}
            return cls(
                rows["records"],
                {n: board.game for n in ids["solitaires"] if (board := solitaires.get(tx, n))},
                {
                    n: playing.with_record(tx, found)
                    for n in ids["duels"]
                    if (found := duels.get(tx, n))
                },
                {n: found for n in ids["contests"] if (found := contests.get(tx, n))},
            )

    def latest(self, game_id):
        """The id of the game that now has this one's messages."""
        while game_id in self.duels and self.duels[game_id].duel.rematch_id:
            game_id = self.duels[game_id].duel.rematch_id
        return game_id

    def addresses(self):
        """The id of each shared game, by the id of its public message."""
        games = [found.duel for found in self.duels.values() if not found.duel.rematch_id]
        games += [found.contest for found in self.contests.values()]
        return {str(game.message_id): game.id for game in games if game.message_id}

    def components(self, game_id, owner):
        """A shared game's public message, or a member's own. None if there should be none."""
        if game_id in self.duels:
            update = duel.update(self.duels[game_id])
        elif game_id not in self.contests:
            return None
        elif self.contests[game_id].contest.mode is Mode.PARTY:
            update = party.update(self.contests[game_id])
        else:
            card = challenge.card(ENGLISH, self.contests[game_id])
            return components.message(card, with_pictures=True)["components"]
        frame = update.private.get(owner) if owner else update.public
        return frame and components.message(frame.build(), with_pictures=True)["components"]
