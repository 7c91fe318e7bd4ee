"""The daily deal: one try for each member, and the same cards for the whole place."""

from dataclasses import replace
from datetime import date

from bot.core.calendar import DAY, month_of
from bot.core.denials import Denial, Denied
from bot.core.members import Member
from bot.core.places import Place
from bot.core.store import people, places, records
from bot.core.visit import BOT_DM, Visit, check_company
from bot.db.database import Transaction, lock
from bot.features.league.daily import store
from bot.features.league.post import service as daily_cards
from bot.features.league.season import leaders
from bot.features.league.stats import store as stats_store
from bot.features.league.stats.model import Streak, streak
from bot.features.league.tables import store as rankings
from bot.features.league.tables.model import NO_POSITIONS
from bot.features.solitaire import service as solitaire
from bot.features.solitaire import store as solitaires
from bot.features.solitaire import tries
from bot.features.solitaire.model import Board, SolitaireGame, Standing, Status
from bot.features.solitaire.modes import Mode


def start(tx: Transaction, visit: Visit, as_text: bool | None = None) -> Board:
    """Yesterday's game if it is unfinished, or else today's, begun now if need be."""
    if visit.place_id == BOT_DM:
        raise Denied(Denial.NEEDS_COMPANY)
    lock(tx, visit.user_id)
    if as_text is not None:
        people.choose_text(tx, visit.user_id, as_text)
    place = places.get(tx, visit.place_id)
    today = place.calendar.day_at(visit.now)
    recent = solitaires.dailies_since(tx, place.id, visit.user_id, today - DAY)
    board = recent.get(today - DAY)
    if board is None or board.game.status is not Status.PLAYING or board.game.is_unseen:
        board = recent.get(today) or _deal(tx, visit, today)
    return with_standing(tx, visit, replace(board, owner=Member.of(visit)), place)


def _deal(tx: Transaction, visit: Visit, today: date) -> Board:
    deck = store.deck_of(tx, visit.place_id, today, solitaire.fresh_deck())
    if tries.was_tried(tx, visit.place_id, deck, visit.user_id):
        raise Denied(Denial.TRY_SPENT)
    game = SolitaireGame(
        visit.request_id, visit.place_id, visit.user_id, deck, Mode.DAILY, today, is_unseen=True
    )
    solitaires.add(tx, game)
    return Board(game, people.player(tx, visit.user_id), Member.of(visit))


def load(tx: Transaction, visit: Visit, game_id: int) -> Board:
    """The member's game of any mode, with its standing if it is a daily. So are the next two."""
    return _in_its_place(tx, visit, solitaire.own_board(tx, visit, game_id))


def give_up(tx: Transaction, visit: Visit, game_id: int, version: int) -> Board:
    return _in_its_place(tx, visit, solitaire.give_up(tx, visit, game_id, version))


def place_card(tx: Transaction, visit: Visit, game_id: int, version: int, slot: int) -> Board:
    board = solitaire.place_card(tx, visit, game_id, version, slot)
    if board.game.day and board.has_just_ended:
        return _count(tx, visit, board)
    return _in_its_place(tx, visit, board)


def _in_its_place(tx: Transaction, visit: Visit, board: Board) -> Board:
    if board.game.day is None or board.game.status is Status.PLAYING:
        return board
    return with_standing(tx, visit, board, places.get(tx, board.game.place_id))


def _count(tx: Transaction, visit: Visit, board: Board) -> Board:
    """Put a game that has just been finished on the tables, if it is in time."""
    game = replace(board.game, par=solitaires.par_of_deal(tx, board.game))
    day, score, place = game.day, game.score, places.get(tx, game.place_id)
    assert day and score is not None
    if place.calendar.day_at(visit.now) > day + DAY:
        game = replace(game, status=Status.LATE)
    else:
        records.add_daily(tx, place.id, game.user_id, score)
        game = replace(game, missed_season=place.calendar.has_closed(month_of(day), visit.now))
    board = with_standing(tx, visit, replace(board, game=solitaires.save(tx, game)), place)
    if board.standing and board.standing.rank:
        daily_cards.note_result(tx, visit, place, day)
        if visit.is_server and visit.has_bot:
            leaders.owe_call(tx, place, visit.now)
    return board


def with_standing(tx: Transaction, visit: Visit, board: Board, place: Place) -> Board:
    game = board.game
    assert game.day
    if game.status is Status.PLAYING:
        return board
    mine = rankings.of_days(tx, place.id, game.day, game.day, NO_POSITIONS, game.user_id)
    next_deal = place.calendar.end_of(game.day)
    standing = Standing(
        rank=mine.entries[0].rank if mine.entries else None,
        players=mine.size,
        streak=streak_on(tx, place, game.user_id, game.day).current,
        next_deal=next_deal if visit.now < next_deal else None,
        locale=place.locale,
        has_try_left=visit.now >= next_deal and has_try_left(tx, place, game.user_id, visit.now),
        offers_recap=visit.is_manager and visit.has_bot and place.lacks_recap,
    )
    return replace(board, standing=standing)


def streak_on(tx: Transaction, place: Place, user_id: int, day: date) -> Streak:
    return streak(stats_store.days_finished(tx, place.id, user_id), day, place.calendar.short_days)


def has_try_left(tx: Transaction, place: Place, user_id: int, now: int) -> bool:
    today = place.calendar.day_at(now)
    if board := solitaires.dailies_since(tx, place.id, user_id, today).get(today):
        return board.game.status is Status.PLAYING
    return not store.was_day_tried(tx, place.id, today, user_id)


def claim_share(tx: Transaction, visit: Visit, game_id: int) -> tuple[Board, bool]:
    """The game, whose `shared_by` names the one request that may post; and if this call set it."""
    board = load(tx, visit, game_id)
    game = board.game
    if game.day is None or game.status is not Status.FINISHED:
        raise Denied(Denial.NOT_FINISHED)
    if game.shared_by is not None:
        return board, False
    check_company(visit)
    game = solitaires.save(tx, replace(game, shared_by=visit.request_id))
    return replace(board, game=game), True


def undo_share(tx: Transaction, visit: Visit, game_id: int) -> None:
    """The card could not be posted, so Share works again."""
    board = solitaire.load_completed(tx, visit, game_id)
    solitaires.save(tx, replace(board.game, shared_by=None))
