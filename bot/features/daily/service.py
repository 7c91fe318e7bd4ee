"""The daily deal: one try for each member, and the same cards for the whole place."""

from dataclasses import replace
from datetime import date
from typing import Any

from bot.coach import reviews
from bot.core.calendar import DAY, month_of
from bot.core.denials import Denial, Denied
from bot.core.members import Member
from bot.core.places import Place
from bot.core.store import people, records
from bot.core.visit import BOT_DM, Visit, check_company
from bot.db.database import Transaction, lock
from bot.features.admin.model import RankChange
from bot.features.daily import champions, leaders, rankings, seasons, store
from bot.features.daily import places as daily_places
from bot.features.daily import post as daily_cards
from bot.features.daily.model import (
    DAILY,
    DailyBoard,
    DailyPlace,
    MonthSoFar,
    Standing,
    Streak,
    streak,
)
from bot.features.daily.season_model import Scores, standings, total_of
from bot.features.records.model import NO_POSITIONS
from bot.features.solitaire import service as solitaire
from bot.features.solitaire import store as solitaires
from bot.features.solitaire import tries
from bot.features.solitaire.model import Board, SolitaireDenial, SolitaireGame, Status
from bot.features.solitaire.modes import mode_named


def start(tx: Transaction, visit: Visit, as_text: bool | None = None) -> Board:
    """Yesterday's game if it is unfinished, or else today's, begun now if need be."""
    if visit.place_id == BOT_DM:
        raise Denied(Denial.NEEDS_COMPANY)
    lock(tx, visit.user_id)
    if as_text is not None:
        people.choose_text(tx, visit.user_id, as_text)
    place = daily_places.get(tx, visit.place_id)
    today = place.calendar.day_at(visit.now)
    recent = solitaires.dailies_since(tx, place.id, visit.user_id, today - DAY)
    board = recent.get(today - DAY)
    if board is None or board.game.status is not Status.PLAYING or board.game.is_unseen:
        board = recent.get(today) or _deal(tx, visit, today)
    return with_standing(tx, visit, replace(board, owner=Member.of(visit)), place)


def _deal(tx: Transaction, visit: Visit, today: date) -> Board:
    deck = store.deck_of(tx, visit.place_id, today, solitaire.fresh_deck())
    if tries.was_tried(tx, visit.place_id, deck, visit.user_id):
        raise Denied(SolitaireDenial.TRY_SPENT)
    game = SolitaireGame(
        visit.request_id,
        visit.place_id,
        visit.user_id,
        deck,
        mode_named(tx, DAILY),
        today,
        is_unseen=True,
    )
    solitaires.add(tx, game)
    return Board(game, people.player(tx, visit.user_id), Member.of(visit))


def reload(tx: Transaction, visit: Visit, board: Board) -> Board:
    return with_standing(tx, visit, board, daily_places.get(tx, board.game.place_id))


def count(tx: Transaction, visit: Visit, board: Board) -> Board:
    """Put a game that has just been finished on the tables, if it is in time."""
    game = replace(board.game, par=_par(tx, board))
    day, score, place = game.day, game.score, daily_places.get(tx, game.place_id)
    assert day and score is not None
    if place.calendar.day_at(visit.now) > day + DAY:
        game = replace(game, status=Status.LATE)
    else:
        records.add(tx, place.id, game.user_id, daily_games=1, daily_points=score)
        game = replace(game, missed_season=place.calendar.has_closed(month_of(day), visit.now))
    board = with_standing(tx, visit, replace(board, game=solitaires.save(tx, game)), place)
    if isinstance(board, DailyBoard) and board.standing and board.standing.rank:
        daily_cards.note_result(tx, visit, place, day)
        if visit.is_server and visit.has_bot:
            leaders.owe_call(tx, place, visit.now)
    return board


def _par(tx: Transaction, board: Board) -> int:
    """Month points depend on par, so the day's first finisher does not leave it to the coach."""
    if board.days_par is not None:
        return board.days_par
    par = reviews.par(board.game.state.deck)
    solitaires.save_par_of_deal(tx, board.game, par)
    return par


def with_standing(tx: Transaction, visit: Visit, board: Board, place: DailyPlace) -> Board:
    game = board.game
    assert game.day
    if game.status is Status.PLAYING:
        return board
    rank, players, month = _ranks(tx, game)
    next_deal = place.calendar.end_of(game.day)
    standing = Standing(
        rank=rank,
        players=players,
        streak=streak_on(tx, place, game.user_id, game.day).current,
        next_deal=next_deal if visit.now < next_deal else None,
        locale=place.locale,
        has_try_left=visit.now >= next_deal and has_try_left(tx, place, game.user_id, visit.now),
        offers_recap=visit.is_manager and visit.has_bot and place.lacks_recap,
        month=month,
    )
    fields: dict[str, Any] = vars(board) | {"standing": standing}
    return DailyBoard(**fields)


def _ranks(tx: Transaction, game: SolitaireGame) -> tuple[int | None, int, MonthSoFar | None]:
    """The game's rank on its day, that day's number of players, and what it did for the month."""
    assert game.day
    if game.missed_season or game.score is None:
        day = rankings.of_days(tx, game.place_id, game.day, game.day, NO_POSITIONS, game.user_id)
        return day.entries[0].rank if day.entries else None, day.size, None
    deals = rankings.deals_of_month(tx, game.place_id, month_of(game.day))
    scores, _ = deals.get(game.day, ({}, None))
    players = sum(map(len, scores.values()))
    if game.user_id not in scores.get(game.score, ()):
        return None, players, None
    ahead = sum(len(members) for score, members in scores.items() if score > game.score)
    return ahead + 1, players, _month_so_far(tx, game, deals)


def _month_so_far(
    tx: Transaction, game: SolitaireGame, deals: dict[date, tuple[Scores, int | None]]
) -> MonthSoFar:
    table = standings(deals.values())
    own = next(placing for placing in table if placing.user_id == game.user_id)
    without = total_of(game.user_id, (deal for day, deal in deals.items() if day != game.day))
    found = MonthSoFar(own.points.total - without, own.rank)
    if own.rank == 1:
        return found
    ahead = table[own.rank - 2]
    member = people.named(tx, game.place_id, [ahead.user_id])[ahead.user_id]
    return replace(found, next_up=member, gap=ahead.points.total - own.points.total)


def streak_on(tx: Transaction, place: Place, user_id: int, day: date) -> Streak:
    return streak(store.days_finished(tx, place.id, user_id), day, place.calendar.short_days)


def has_try_left(tx: Transaction, place: Place, user_id: int, now: int) -> bool:
    today = place.calendar.day_at(now)
    if board := solitaires.dailies_since(tx, place.id, user_id, today).get(today):
        return board.game.status is Status.PLAYING
    return not store.was_day_tried(tx, place.id, today, user_id)


def claim_share(tx: Transaction, visit: Visit, game_id: int) -> tuple[DailyBoard, bool]:
    """The game, whose `shared_by` names the one request that may post; and if this call set it."""
    board = solitaire.load(tx, visit, game_id)
    game = board.game
    if not isinstance(board, DailyBoard) or game.status is not Status.FINISHED:
        raise Denied(SolitaireDenial.NOT_FINISHED)
    if game.shared_by is not None:
        return board, False
    check_company(visit)
    game = solitaires.save(tx, replace(game, shared_by=visit.request_id))
    return replace(board, game=game), True


def leave_all(tx: Transaction, user_id: int, now: int) -> None:
    """A member is being forgotten. Their tries stay spent, and their scores leave the posts."""
    for game in solitaires.dailies_anywhere(tx, user_id, tries.oldest_open_day(now)):
        if game.day and not game.is_unseen:
            tries.remember_try(tx, game.place_id, game.day, game.deck, user_id)
    daily_cards.revise_for(tx, user_id, now)
    champions.leave_all(tx, user_id, now)


def note_ranking(tx: Transaction, change: RankChange, now: int) -> None:
    """A month that has ended is closed first, so that an admin cannot change its results."""
    if not change.has_left:
        seasons.close_due(tx, change.place, now, can_wait=False)
    daily_cards.revise_for(tx, change.user_id, now, change.place.id)
    champions.look_again(tx, change.place.id, now)


def undo_share(tx: Transaction, visit: Visit, game_id: int) -> None:
    """The card could not be posted, so Share works again."""
    board = solitaire.load_completed(tx, visit, game_id)
    solitaires.save(tx, replace(board.game, shared_by=None))
