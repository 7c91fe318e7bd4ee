"""Playing a game of solitaire in any mode, and beginning a free one."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.denials import Denial, Denied
from bot.core.members import Member, Player
from bot.core.store import people, places
from bot.core.visit import Visit
from bot.db.database import Transaction, lock
from bot.engine import Deck
from bot.engine.board import SLOTS
from bot.features.solitaire import store
from bot.features.solitaire.model import (
    Board,
    Comparison,
    Posting,
    SolitaireDenial,
    SolitaireGame,
    Status,
    completed,
)
from bot.features.solitaire.modes import FREE_MODE, Mode, WhenLate
from bot.features.solitaire.usual import new_high, usual


def start(
    tx: Transaction,
    visit: Visit,
    as_text: bool | None = None,
    private: bool | None = None,
    mode: Mode = FREE_MODE,
) -> tuple[Board, bool]:
    """The member's unfinished game of that mode here, or else a new one; and if it is private."""
    lock(tx, visit.user_id)
    if as_text is not None:
        people.choose_text(tx, visit.user_id, as_text)
    board = _open_or_new(tx, visit, mode, bool(private))
    if private is None:
        private = board.game.is_private or places.get(tx, visit.place_id).is_private
    private = private or visit.is_muted
    if private != board.game.is_private:
        board = replace(board, game=store.save(tx, replace(board.game, is_private=private)))
    return board, private


def _open_or_new(tx: Transaction, visit: Visit, mode: Mode, is_private: bool) -> Board:
    board = store.open_game(tx, visit.place_id, visit.user_id, mode)
    if board is None:
        # A repeated request finds its own game, even if that has ended.
        board = store.get(tx, visit.request_id)
    if board is None:
        owner = visit.request_id, visit.place_id, visit.user_id
        game = SolitaireGame(*owner, fresh_deck(), mode, is_private=is_private)
        store.add(tx, game)
        board = Board(game, people.player(tx, visit.user_id), Member(visit.user_id))
    return replace(board, owner=Member.of(visit))


def play_again(tx: Transaction, visit: Visit, game_id: int) -> tuple[SolitaireGame, Board]:
    """The game that has ended, and the one to play now, which takes its message unless private."""
    lock(tx, visit.user_id)
    last = own_board(tx, visit, game_id).game
    mode = last.mode if last.mode.is_practice else FREE_MODE
    board = _open_or_new(tx, visit, mode, is_private=visit.public_message_id is None)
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
    """The board has been shown, so from now on it counts as the member's one try."""
    game.mode.on_seen(tx, game, now)
    return store.save(tx, replace(game, is_unseen=False))


def note_covered(tx: Transaction, visit: Visit, game_id: int, message_id: int) -> None:
    game = own_board(tx, visit, game_id).game
    store.save(tx, replace(game, shown_in=game.shown_apart_from(message_id)))


def load(tx: Transaction, visit: Visit, game_id: int) -> Board:
    """The member's game, with all that its mode shows of it."""
    return _whole(tx, visit, own_board(tx, visit, game_id))


def _whole(tx: Transaction, visit: Visit, board: Board) -> Board:
    if board.game.status is not Status.PLAYING:
        return board.game.mode.on_reload(tx, visit, board)
    if not board.game.mode.is_loaded:
        raise Denied(Denial.SWITCHED_OFF)
    return board


def load_completed(tx: Transaction, visit: Visit, game_id: int) -> Board:
    board = own_board(tx, visit, game_id)
    if board.game.score is None:
        raise Denied(SolitaireDenial.NOT_FINISHED)
    return board


def place_card(tx: Transaction, visit: Visit, game_id: int, version: int, slot: int) -> Board:
    """The one way in which a card is placed, in every mode."""
    board = load(tx, visit, game_id)
    if board.game.is_unseen:
        board = replace(board, game=_seen(tx, board.game, visit.now))
    game, mode = board.game, board.game.mode
    if not game.awaits(version):
        is_repeat = game.moves[version : version + 1] == (slot,)
        return replace(board, was_outdated=not is_repeat)
    is_late = board.deadline is not None and board.deadline <= visit.now
    if is_late and mode.when_late is WhenLate.ENDS_UNSCORED:
        return replace(board, game=store.save(tx, replace(game, status=Status.QUIT)))
    if is_late and mode.when_late is WhenLate.COMPLETES:
        return _finish(tx, visit, replace(board, game=completed(game, visit.now)))
    moved_at = visit.now if mode.has_clock else None
    shown_in = _shown_in(visit, game)
    game = replace(game, moves=(*game.moves, slot), moved_at=moved_at, shown_in=shown_in)
    if game.state.is_over:
        game = _scored(game, board.past_scores, board.best_before, visit.now)
        people.count_game(tx, visit.user_id)
        return _finish(tx, visit, replace(board, game=game))
    save = store.save_moves if shown_in == board.game.shown_in else store.save
    return replace(board, game=save(tx, game))


def _scored(game: SolitaireGame, past: Sequence[int], best: int | None, now: int) -> SolitaireGame:
    score = game.view.score
    game = replace(game, status=Status.FINISHED, score=score, ended_at=now)
    if game.hinted:
        return game
    if game.mode.sets_records:
        is_best = best is not None and score > best
        game = replace(game, is_best=is_best, new_usual=new_high([*past, score]))
    return replace(game, usual=usual(past))


def _finish(tx: Transaction, visit: Visit, board: Board) -> Board:
    store.save(tx, board.game)
    return board.game.mode.on_finish(tx, visit, replace(board, has_just_ended=True))


def _shown_in(visit: Visit, game: SolitaireGame) -> tuple[Posting, ...]:
    """The public messages that a challenge would have to cover, counting the pressed one."""
    if not game.mode.is_practice or visit.public_message_id is None:
        return game.shown_in
    return game.shown_at(Posting(visit.channel_id, visit.public_message_id)).shown_in


def give_up(tx: Transaction, visit: Visit, game_id: int, version: int) -> Board:
    board = load(tx, visit, game_id)
    if board.game.awaits(version) and board.game.mode.may_quit:
        ended = store.save(tx, replace(board.game, status=Status.QUIT))
        return _whole(tx, visit, replace(board, game=ended))
    return replace(board, was_outdated=board.game.status is not Status.QUIT)


def player(tx: Transaction, visit: Visit) -> Player:
    return people.player(tx, visit.user_id)


def own_board(tx: Transaction, visit: Visit, game_id: int) -> Board:
    """Load and hold a game, if it is the member's own."""
    board = store.get(tx, game_id)
    if board is None:
        raise Denied(Denial.NO_SUCH_GAME)
    if board.game.user_id != visit.user_id:
        raise Denied(SolitaireDenial.NOT_YOUR_GAME)
    return replace(board, owner=Member.of(visit))


def fresh_deck() -> str:
    """As much of a new shuffle as a game can use."""
    return str(Deck(Deck.shuffled().cards[: len(SLOTS)]))


def compare(tx: Transaction, visit: Visit, game_id: int) -> Comparison:
    board = load_completed(tx, visit, game_id)
    rival = store.best_rival(tx, board.game)
    if rival is None:
        return Comparison(board, None, None)
    member = people.named(tx, rival.place_id, [rival.user_id])[rival.user_id]
    return Comparison(board, rival, member, people.namesakes(tx, rival.place_id, [member]))


def compare_in_contest(tx: Transaction, visit: Visit, contest_id: int, number: int) -> Comparison:
    """The same, for the member's own game in one round of a contest."""
    board = store.boards_in(tx, contest_id, number, [visit.user_id]).get(visit.user_id)
    if board is None:
        raise Denied(SolitaireDenial.NOT_FINISHED)
    return compare(tx, visit, board.game.id)
