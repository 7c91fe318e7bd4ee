"""Playing a game of solitaire in any mode, and beginning a free one."""

from dataclasses import replace

from bot.model.denials import Denied, Why
from bot.model.people import Member, Player
from bot.model.rankings import PAGE
from bot.model.solitaires import Board, Comparison, History, Mode, SolitaireGame, Status
from bot.service import challenges, daily, dealing
from bot.service.ownership import own_board
from bot.storage import people, places, solitaires
from bot.storage.database import Transaction, lock
from bot.visit import Visit


def start(
    tx: Transaction, visit: Visit, as_text: bool | None = None, private: bool | None = None
) -> tuple[Board, bool]:
    """The member's unfinished free game here, or else a new one; and whether it is private."""
    lock(tx, visit.user_id)
    if as_text is not None:
        people.choose_text(tx, visit.user_id, as_text)
    if private is None:
        private = places.get(tx, visit.place_id).is_private
    board = solitaires.open_free_game(tx, visit.place_id, visit.user_id)
    if board is None:
        # Another process may have had the same request first, and its game may have ended.
        board = solitaires.get(tx, visit.request_id)
    if board is None:
        game = SolitaireGame(visit.request_id, visit.place_id, visit.user_id, dealing.fresh_deck())
        solitaires.add(tx, game)
        board = Board(game, people.player(tx, visit.user_id), Member(visit.user_id))
    return replace(board, owner=Member.of(visit)), private


def play_again(tx: Transaction, visit: Visit, game_id: int) -> tuple[SolitaireGame, Board]:
    """The game that has ended, and the one to play now."""
    lock(tx, visit.user_id)
    last = own_board(tx, visit, game_id).game
    board, _ = start(tx, visit, private=False)
    return last, board


def load(tx: Transaction, visit: Visit, game_id: int) -> Board:
    return _with_standing(tx, visit, own_board(tx, visit, game_id))


def load_completed(tx: Transaction, visit: Visit, game_id: int) -> Board:
    board = own_board(tx, visit, game_id)
    if board.game.score is None:
        raise Denied(Why.NOT_FINISHED)
    return board


def place(tx: Transaction, visit: Visit, game_id: int, version: int, slot: int) -> Board:
    board = own_board(tx, visit, game_id)
    game = board.game
    if not game.awaits(version):
        is_repeat = game.moves[version : version + 1] == (slot,)
        return _with_standing(tx, visit, replace(board, was_outdated=not is_repeat))
    if game.mode is Mode.CHALLENGE and board.deadline and board.deadline <= visit.now:
        return replace(board, game=solitaires.save(tx, replace(game, status=Status.QUIT)))
    moved_at = visit.now if game.mode is Mode.PARTY else None
    game = replace(game, moves=(*game.moves, slot), moved_at=moved_at)
    if not game.state.is_over:
        return replace(board, game=solitaires.save_moves(tx, game))
    game = replace(game, status=Status.FINISHED, score=game.view.score)
    board = replace(board, has_just_ended=True)
    if game.mode in (Mode.DAILY, Mode.CHALLENGE):
        game = replace(game, par=solitaires.par_of_deal(tx, game))
    if game.mode is Mode.DAILY:
        return daily.finish(tx, visit, replace(board, game=game))
    if game.mode is Mode.CHALLENGE:
        challenges.note_result(tx, visit, game)
    people.count_game(tx, visit.user_id)
    return replace(board, game=solitaires.save(tx, game))


def give_up(tx: Transaction, visit: Visit, game_id: int, version: int) -> Board:
    board = own_board(tx, visit, game_id)
    if board.game.awaits(version) and board.game.mode is not Mode.PARTY:
        board = replace(board, game=solitaires.save(tx, replace(board.game, status=Status.QUIT)))
    elif board.game.status is not Status.QUIT:
        board = replace(board, was_outdated=True)
    return _with_standing(tx, visit, board)


def load_for_hint(tx: Transaction, visit: Visit, game_id: int) -> Board:
    board = own_board(tx, visit, game_id)
    if board.game.mode is not Mode.FREE:
        raise Denied(Why.NO_HINTS)
    return board


def mark_hinted(tx: Transaction, visit: Visit, game_id: int) -> None:
    solitaires.save(tx, replace(own_board(tx, visit, game_id).game, hinted=True))
    people.note_hint(tx, visit.user_id)


def compare(tx: Transaction, visit: Visit, game_id: int) -> Comparison:
    board = load_completed(tx, visit, game_id)
    rival = solitaires.best_rival(tx, board.game)
    if rival is None:
        return Comparison(board, None, None)
    names = people.named(tx, rival.place_id, [rival.user_id])
    return Comparison(board, rival, names[rival.user_id])


def compare_in_contest(tx: Transaction, visit: Visit, contest_id: int, number: int) -> Comparison:
    """The same, for the member's own game in one round of a party or challenge."""
    for game in solitaires.of_contest(tx, contest_id):
        if (game.user_id, game.round) == (visit.user_id, number):
            return compare(tx, visit, game.id)
    raise Denied(Why.NOT_FINISHED)


def player(tx: Transaction, visit: Visit) -> Player:
    return people.player(tx, visit.user_id)


def history(tx: Transaction, visit: Visit, page: int) -> History:
    games = solitaires.completed(tx, visit.place_id, visit.user_id, page * PAGE, PAGE + 1)
    if page and not games:
        return history(tx, visit, 0)
    calendar = places.get(tx, visit.place_id).calendar
    return History(list(games[:PAGE]), page, has_more=len(games) > PAGE, calendar=calendar)


def _with_standing(tx: Transaction, visit: Visit, board: Board) -> Board:
    if board.game.mode is not Mode.DAILY:
        return board
    return daily.with_standing(tx, visit, board, places.get(tx, board.game.place_id))
