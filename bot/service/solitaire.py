"""Playing solitaire. A stale request changes nothing and returns the game as it stands."""

from datetime import timedelta

from bot.engine import Deck
from bot.engine.board import SLOTS
from bot.service.denials import Denied, Why
from bot.storage import guilds, records, solitaires
from bot.storage.database import Transaction, lock
from bot.storage.solitaires import SolitaireGame


def fresh_deck() -> str:
    """As much of a new shuffle as a game can use."""
    return str(Deck(Deck.shuffled().cards[: len(SLOTS)]))


def start(
    tx: Transaction, game_id: int, guild_id: int, user_id: int, as_text: bool | None = None
) -> SolitaireGame:
    """The member's unfinished free game in this server, or else a new one with this id."""
    lock(tx, user_id)
    game = solitaires.open_free_game(tx, guild_id, user_id) or solitaires.get(tx, game_id)
    if game is None:
        game = solitaires.add(tx, SolitaireGame(game_id, guild_id, user_id, fresh_deck()))
    return shown_as(tx, game, as_text)


def play_again(tx: Transaction, game_id: int, user_id: int, new_id: int) -> SolitaireGame:
    last = load(tx, game_id, user_id)
    return start(tx, new_id, last.guild_id, user_id, last.as_text)


def shown_as(tx: Transaction, game: SolitaireGame, as_text: bool | None) -> SolitaireGame:
    """Switch between picture and text, if a choice was made."""
    return game if as_text in (None, game.as_text) else solitaires.update(tx, game, as_text=as_text)


def load(tx: Transaction, game_id: int, user_id: int) -> SolitaireGame:
    game = solitaires.get(tx, game_id)
    if game is None:
        raise Denied(Why.NO_SUCH_GAME)
    if game.user_id != user_id:
        raise Denied(Why.NOT_YOUR_GAME)
    return game


def awaits(game: SolitaireGame, version: int) -> bool:
    """Whether the game is waiting for the move that a button of this version offers."""
    return game.status == "playing" and game.version == version


def place(
    tx: Transaction, game_id: int, user_id: int, version: int, slot: int, now: int
) -> SolitaireGame:
    game = load(tx, game_id, user_id)
    if not awaits(game, version):
        return game
    state, moves = game.state.place(slot), f"{game.moves} {slot}".lstrip()
    if not state.is_over:
        return solitaires.update(tx, game, moves=moves)
    late = game.day and guilds.get(tx, game.guild_id).day_at(now) > game.day + timedelta(1)
    if game.day and not late:
        records.add(tx, game.guild_id, user_id, daily_games=1, daily_points=state.score)
    status = "late" if late else "finished"
    return solitaires.update(tx, game, moves=moves, status=status, score=state.score)


def give_up(tx: Transaction, game_id: int, user_id: int, version: int) -> SolitaireGame:
    game = load(tx, game_id, user_id)
    return solitaires.update(tx, game, status="quit") if awaits(game, version) else game


def mark_hinted(tx: Transaction, game_id: int, user_id: int, version: int) -> SolitaireGame:
    game = load(tx, game_id, user_id)
    if game.day:
        raise Denied(Why.NO_DAILY_HINTS)
    return solitaires.update(tx, game, hinted=True) if awaits(game, version) else game


def save_par(tx: Transaction, game: SolitaireGame, par: int) -> SolitaireGame:
    return solitaires.update(tx, game, par=par)


def without_par(tx: Transaction) -> list[SolitaireGame]:
    """A few games that ended while the coach was busy or the bot was stopping."""
    return solitaires.without_par(tx, 20)
