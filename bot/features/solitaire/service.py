"""Playing a game of solitaire in any mode, and beginning a free one."""

from dataclasses import replace

from bot.core.denials import Denial, Denied
from bot.core.members import Member, Player
from bot.core.store import people, places
from bot.core.visit import Visit
from bot.db.database import Transaction, lock
from bot.engine import Deck
from bot.engine.board import SLOTS
from bot.features.solitaire import store
from bot.features.solitaire.model import Board, Posting, SolitaireGame, Status, completed
from bot.features.solitaire.modes import RivalScore, WhenLate


def start(
    tx: Transaction, visit: Visit, as_text: bool | None = None, private: bool | None = None
) -> tuple[Board, bool]:
    """The member's unfinished free game here, or else a new one; and whether it is private."""
    lock(tx, visit.user_id)
    if as_text is not None:
        people.choose_text(tx, visit.user_id, as_text)
    board = _open_or_new(tx, visit, bool(private))
    if private is None:
        private = board.game.is_private or places.get(tx, visit.place_id).is_private
    private = private or visit.is_muted
    if private != board.game.is_private:
        board = replace(board, game=store.save(tx, replace(board.game, is_private=private)))
    return board, private


def _open_or_new(tx: Transaction, visit: Visit, is_private: bool) -> Board:
    board = store.open_free_game(tx, visit.place_id, visit.user_id)
    if board is None:
        # A repeated request finds its own game, even if that has ended.
        board = store.get(tx, visit.request_id)
    if board is None:
        owner = visit.request_id, visit.place_id, visit.user_id
        game = SolitaireGame(*owner, fresh_deck(), is_private=is_private)
        store.add(tx, game)
        board = Board(game, people.player(tx, visit.user_id), Member(visit.user_id))
    return replace(board, owner=Member.of(visit))


def play_again(tx: Transaction, visit: Visit, game_id: int) -> tuple[SolitaireGame, Board]:
    """The game that has ended, and the one to play now, which takes its message unless private."""
    lock(tx, visit.user_id)
    last = own_board(tx, visit, game_id).game
    board = _open_or_new(tx, visit, is_private=visit.public_message_id is None)
    if visit.public_message_id and not board.game.is_private:
        store.save(tx, replace(last, shown_in=last.shown_apart_from(visit.public_message_id)))
        shown = board.game.shown_at(Posting(visit.channel_id, visit.public_message_id))
        board = replace(board, game=store.save(tx, shown))
    return last, board


def note_shown(tx: Transaction, game_id: int, public: Posting | None, now: int) -> None:
    """Discord has confirmed a board. A challenge would have to cover one that is `public`."""
    if board := store.get(tx, game_id):
        game = _seen(tx, board.game, now) if board.game.is_unseen else board.game
        if public:
            store.save(tx, game.shown_at(public))


def _seen(tx: Transaction, game: SolitaireGame, now: int) -> SolitaireGame:
    """The member's one try begins. A message that keeps its scores secret shows that instead."""
    if game.rules.rival is RivalScore.SECRET:
        _tell_contest(tx, game, now)
    return store.save(tx, replace(game, is_unseen=False))


def _tell_contest(tx: Transaction, game: SolitaireGame, now: int) -> None:
    if game.rules.at_finish and game.contest_id:
        store.note_contest_change(tx, game.rules.at_finish, game.contest_id, game.place_id, now)


def note_covered(tx: Transaction, visit: Visit, game_id: int, message_id: int) -> None:
    game = own_board(tx, visit, game_id).game
    store.save(tx, replace(game, shown_in=game.shown_apart_from(message_id)))


def load_completed(tx: Transaction, visit: Visit, game_id: int) -> Board:
    board = own_board(tx, visit, game_id)
    if board.game.score is None:
        raise Denied(Denial.NOT_FINISHED)
    return board


def place_card(tx: Transaction, visit: Visit, game_id: int, version: int, slot: int) -> Board:
    """A daily game also goes on the tables, so its presses come through `daily.place_card`."""
    board = own_board(tx, visit, game_id)
    if board.game.is_unseen:
        board = replace(board, game=_seen(tx, board.game, visit.now))
    game, rules = board.game, board.game.rules
    if not game.awaits(version):
        is_repeat = game.moves[version : version + 1] == (slot,)
        return replace(board, was_outdated=not is_repeat)
    is_late = board.deadline is not None and board.deadline <= visit.now
    if is_late and rules.when_late is WhenLate.ENDS_UNSCORED:
        return replace(board, game=store.save(tx, replace(game, status=Status.QUIT)))
    if is_late and rules.when_late is WhenLate.COMPLETES:
        return _finish(tx, replace(board, game=completed(game, visit.now)), visit.now)
    moved_at = visit.now if rules.notes_idling else None
    shown_in = _shown_in(visit, game)
    game = replace(game, moves=(*game.moves, slot), moved_at=moved_at, shown_in=shown_in)
    if game.state.is_over:
        game = _scored(game, board.best_so_far, visit.now)
        people.count_game(tx, visit.user_id)
        return _finish(tx, replace(board, game=game), visit.now)
    save = store.save_moves if shown_in == board.game.shown_in else store.save
    return replace(board, game=save(tx, game))


def _scored(game: SolitaireGame, best_so_far: int | None, now: int) -> SolitaireGame:
    score, counts = game.view.score, game.rules.sets_records and not game.hinted
    is_best = counts and best_so_far is not None and score > best_so_far
    return replace(game, status=Status.FINISHED, score=score, ended_at=now, is_best=is_best)


def _finish(tx: Transaction, board: Board, now: int) -> Board:
    game, rival = store.save(tx, board.game), board.rival
    _tell_contest(tx, game, now)  # This holds the contest, so of two last moves one is the later.
    if game.rules.rival is RivalScore.SECRET and game.contest_id:
        rival = store.boards_in(tx, game.contest_id, game.round, [game.user_id])[game.user_id].rival
        if rival and rival.score is None and game.status is Status.FINISHED:
            game = store.save(tx, replace(game, awaits_result=True))
        elif rival and rival.score is not None and game.view.score > rival.score:
            game = store.note_win(tx, game)
    return replace(board, game=game, rival=rival, has_just_ended=True)


def _shown_in(visit: Visit, game: SolitaireGame) -> tuple[Posting, ...]:
    """The public messages that a challenge would have to cover, counting the pressed one."""
    if not game.rules.is_practice or visit.public_message_id is None:
        return game.shown_in
    return game.shown_at(Posting(visit.channel_id, visit.public_message_id)).shown_in


def give_up(tx: Transaction, visit: Visit, game_id: int, version: int) -> Board:
    board = own_board(tx, visit, game_id)
    if board.game.awaits(version) and board.game.rules.may_quit:
        board = replace(board, game=store.save(tx, replace(board.game, status=Status.QUIT)))
    elif board.game.status is not Status.QUIT:
        board = replace(board, was_outdated=True)
    return board


def load_for_hint(tx: Transaction, visit: Visit, game_id: int) -> Board:
    board = own_board(tx, visit, game_id)
    if not board.game.rules.is_practice:
        raise Denied(Denial.NO_HINTS)
    return board


def take_hint(tx: Transaction, visit: Visit, game_id: int, version: int) -> Board:
    """Mark the game as hinted, unless it has moved on. A hint is saved before it is shown."""
    board = load_for_hint(tx, visit, game_id)
    if not board.game.awaits(version):
        return board
    return replace(board, game=store.save(tx, replace(board.game, hinted=True)))


def player(tx: Transaction, visit: Visit) -> Player:
    return people.player(tx, visit.user_id)


def own_board(tx: Transaction, visit: Visit, game_id: int) -> Board:
    """Load and hold a game, if it is the member's own."""
    board = store.get(tx, game_id)
    if board is None:
        raise Denied(Denial.NO_SUCH_GAME)
    if board.game.user_id != visit.user_id:
        raise Denied(Denial.NOT_YOUR_GAME)
    return replace(board, owner=Member.of(visit))


def fresh_deck() -> str:
    """As much of a new shuffle as a game can use."""
    return str(Deck(Deck.shuffled().cards[: len(SLOTS)]))
