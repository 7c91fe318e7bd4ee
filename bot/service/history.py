"""Looking back over one's own games."""

from bot.model.history import History, opponent_in
from bot.model.rankings import PAGE
from bot.storage import history, people, places
from bot.storage.database import Transaction
from bot.visit import Visit


def page_of(tx: Transaction, visit: Visit, page: int) -> History:
    """A page of the member's finished games here; the first if there is no longer such a page."""
    games = history.finished(tx, visit.place_id, visit.user_id, page * PAGE, PAGE + 1)
    if page and not games:
        return page_of(tx, visit, 0)
    calendar = places.get(tx, visit.place_id).calendar
    namesakes = people.namesakes(tx, visit.place_id, filter(None, map(opponent_in, games)))
    return History(games[:PAGE], page, len(games) > PAGE, calendar, namesakes)
