"""The public card that shows who has played a day's deal."""

from dataclasses import dataclass
from datetime import date

from bot.model.rankings import Ranking
from bot.model.shared import GameRef, Kind


@dataclass(frozen=True)
class DailyCard:
    id: int
    place_id: int
    day: date
    channel_id: int
    message_id: int | None = None
    revision: int = 0


@dataclass(frozen=True)
class CardSnapshot:
    card: DailyCard
    ranking: Ranking
    locale: str

    @property
    def ref(self) -> GameRef:
        card = self.card
        where = card.channel_id, card.message_id
        return GameRef(Kind.DAILY_CARD, card.id, card.place_id, card.revision, *where, self.locale)
