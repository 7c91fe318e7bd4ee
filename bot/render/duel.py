"""A duel's table as a picture. It holds no names, so any name is safe."""

from PIL import Image

from bot.engine import Card, DuelView
from bot.engine.cards import RANKS, SUITS
from bot.engine.duel import PLAYERS
from bot.render import sprites, words
from bot.render.canvas import CHALK, GOLD, PAPER, table
from bot.render.png import png

_WIDTH, _SEAT, _MARGIN = 620, 196, 24
_ROOM = _WIDTH - 2 * _MARGIN
_SIZES = ((106, 140), (81, 108), (52, 70))  # The largest that fits; the last wraps to two rows.


def picture(view: DuelView) -> bytes:
    image = table(_WIDTH, 2 * _SEAT + 36).copy()
    for player in PLAYERS:
        _seat(image, view, player, 20 + (player - 1) * _SEAT)
    return png(image)


def description(view: DuelView) -> str:
    """The table in sentences, as the picture's alt text."""
    return " ".join(f"Player {player}: {_holding(view, player)}." for player in PLAYERS)


def _holding(view: DuelView, player: int) -> str:
    hand = view.hand(player)
    parts = [words.rank_name(card) for card in hand if card]
    if hidden := hand.count(None):
        parts.append(f"{words.count(hidden, 'card')} face down")
    total = f"; score {words.score(view.total(player))}" if view.outcome else ""
    return (", ".join(parts) or "no cards") + total


def _status(view: DuelView, player: int) -> str:
    if not view.outcome:
        last = view.actions_of(player)[-1:]
        return "TO PLAY" if view.turn == player else last[0].name if last else ""
    total = view.total(player)
    verdict = {player: "WINS", None: "TIE"}.get(view.outcome.winner, "BUST" * total.bust)
    return f"{verdict} · {total.value}" if verdict else str(total.value)


def _seat(image: Image.Image, view: DuelView, player: int, top: int) -> None:
    lit = player == (view.outcome.winner if view.outcome else view.turn)
    half = (_ROOM // 2 - 4, 44)
    name = sprites.lettering(f"PLAYER {player}", half, 32, GOLD if lit else CHALK, "l")
    status = sprites.lettering(_status(view, player), half, 34, GOLD if lit else PAPER, "r")
    image.paste(name, (_MARGIN + 4, top))
    image.paste(status, (_WIDTH // 2, top))
    hand, top = view.hand(player), top + 46
    if not hand:
        image.paste(sprites.space("", _SIZES[0]), (_MARGIN, top))
    size = next((size for size in _SIZES if size[0] * len(hand) <= _ROOM), _SIZES[-1])
    for position, number in enumerate(hand):
        row, column = divmod(position, _ROOM // size[0])
        # A duel's cards have no suits; these are decoration and follow the position.
        card = Card(RANKS[number - 1], SUITS[(position + player) % 4]) if number else None
        sprite = sprites.face(card, size) if card else sprites.back(size)
        image.paste(sprite, (_MARGIN + column * size[0], top + row * size[1]))
