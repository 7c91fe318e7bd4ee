"""A duel as the channel sees it: low and wide, with the players side by side."""

from bot.engine import DuelView
from bot.language import Language
from bot.render import sprites
from bot.render.canvas import CHALK, GOLD, PAPER, Pixels, felt, paste
from bot.render.duel import NAME, Names, card_sprite, players_from, status_of
from bot.render.labels import name_label
from bot.render.png import png

_WIDTH, _HEIGHT, _MARGIN, _HALF = 620, 192, 24, 250
_CARD = (66, 88)


def picture(lang: Language, view: DuelView, names: Names, left: int, score: str) -> bytes:
    """`names` are by player, and `left` is a player. `score` is a match's, or empty."""
    image = felt(_WIDTH, _HEIGHT).copy()
    sides = (_MARGIN, _WIDTH - _MARGIN - _HALF)
    for (player, fallback), x in zip(players_from(lang, view, left), sides, strict=True):
        is_to_play = view.turn == player
        name = name_label(names[player], fallback.upper(), *NAME)
        lettering = sprites.lettering(name, (NAME[1], 40), 30, GOLD if is_to_play else CHALK)
        paste(image, lettering, (x + (_HALF - NAME[1]) // 2, 16))
        _paste_hand(image, view, player, x)
        status = status_of(lang, view, player, is_on=True)
        lettering = sprites.lettering(status, (_HALF, 36), 26, GOLD if is_to_play else PAPER)
        paste(image, lettering, (x, 144))
    if score:
        paste(image, sprites.lettering(score, (100, 44), 40, PAPER), (_WIDTH // 2 - 50, 14))
    return png(image)


def _paste_hand(image: Pixels, view: DuelView, player: int, left: int) -> None:
    """Cards overlap when there are many. The first, which may be face up, lies on top."""
    count, (width, _) = len(view.hand(player)), _CARD
    if not count:
        paste(image, sprites.space("", _CARD), (left + (_HALF - width) // 2, 58))
        return
    step = min(width, (_HALF - width) // max(count - 1, 1))
    start = left + (_HALF - width - step * (count - 1)) // 2
    for position in reversed(range(count)):
        paste(image, card_sprite(view, player, position, _CARD), (start + position * step, 58))
