"""A hand of a duel as a picture. A player's own cards come last, and are the largest."""

import math
from collections.abc import Mapping
from functools import lru_cache

from bot.engine import Action, Card, DuelView, Ending
from bot.engine.cards import RANKS, SUITS
from bot.engine.duel import other
from bot.language import Language
from bot.render import sprites
from bot.render.canvas import CHALK, GOLD, PAPER, RED, Canvas, Pixels, felt, paste
from bot.render.labels import name_label
from bot.render.names import rank_name, total_name
from bot.render.png import png

_WIDTH, _MARGIN, _LABEL = 620, 24, 46
_ROOM = _WIDTH - 2 * _MARGIN
_NAME, _STATUS = (310, 44), (250, 44)
NAME = (26, 220)  # The size of a name's letters, and its room, where that is least.
_SIZES = ((106, 140), (81, 108), (52, 70), (40, 54))
# The height of each row of cards.
_EVEN_ROWS, _OWN_ROWS = (140, 140), (70, 140)
Names = Mapping[int, str | None]


def picture(lang: Language, view: DuelView, names: Names, is_on: bool, top: int = 1) -> bytes:
    """`names` are by player. A duel that was called off is not on, though it has no outcome."""
    lit = view.outcome.winner if view.outcome else view.turn
    heights = _OWN_ROWS if view.player else _EVEN_ROWS
    image, y = felt(_WIDTH, sum(heights) + 2 * _LABEL + (42 if view.player else 56)).copy(), 18
    for (player, fallback), height in zip(players_from(lang, view, top), heights, strict=True):
        is_lit = player == lit and (is_on or view.outcome is not None)
        name = name_label(names[player], fallback.upper(), 32, _NAME[0])
        status = status_of(lang, view, player, is_on)
        for text, size, align, x in (
            (name, _NAME, "l", _MARGIN + 4),
            (status, _STATUS, "r", _WIDTH - _MARGIN - _STATUS[0] - 4),
        ):
            plain = CHALK if align == "l" else PAPER
            words = sprites.lettering(text, size, 32, GOLD if is_lit else plain, align)
            if align == "r" and view.total(player).bust:
                words = _bust_plaque(text)
            paste(image, words, (x, y))
        _paste_hand(image, view, player, y + _LABEL, height)
        if is_on and player == view.player == view.turn and not view.hand(player):
            advice = lang.say_as("picture", "Hit for your first card")
            prompt = sprites.lettering(advice, (_ROOM - 126, 44), 32, PAPER, "l")
            paste(image, prompt, (_MARGIN + 126, y + _LABEL + height // 2 - 22))
        y += _LABEL + height + (4 if view.player else 12)
    return png(image)


@lru_cache(64)
def _bust_plaque(text: str) -> Pixels:
    canvas = Canvas(*_STATUS)
    canvas.box((0, 0, *_STATUS), 8, RED)
    canvas.text((_STATUS[0] / 2, _STATUS[1] / 2), text, 32, PAPER, room=_STATUS[0] - 16)
    return canvas.finish()


def description(lang: Language, view: DuelView, names: Names, top: int = 1) -> str:
    """The picture in sentences, as its alt text."""
    return " ".join(
        lang.say(
            "{name}: {cards}.", name=names[player] or fallback, cards=_holding(lang, view, player)
        )
        for player, fallback in players_from(lang, view, top)
    )


def players_from(lang: Language, view: DuelView, top: int) -> list[tuple[int, str]]:
    """Each player from the top down, with what to call one whose name cannot be shown."""
    if view.player:
        return [(other(view.player), lang.say("Opponent")), (view.player, lang.say("You"))]
    return [
        (player, lang.say("Player {number}", number=number))
        for number, player in enumerate((top, other(top)), 1)
    ]


def _holding(lang: Language, view: DuelView, player: int) -> str:
    hand = view.hand(player)
    parts = [rank_name(lang, RANKS[card - 1]) for card in hand if card]
    if hidden := hand.count(None):
        parts.append(lang.plural("{count} card face down", "{count} cards face down", hidden))
    cards = ", ".join(parts) or lang.say("no cards")
    if view.outcome is None and player != view.player:
        if view.actions_of(player)[-1:] == (Action.STAND,):
            # Translators: like "2 cards face down; stood".
            return lang.say("{cards}; stood", cards=cards)
        return cards
    return f"{cards}; {lang.say('total {total}', total=total_name(lang, view.total(player)))}"


def status_of(lang: Language, view: DuelView, player: int, is_on: bool) -> str:
    total = view.total(player)
    if view.outcome and view.outcome.winner == player != view.player:
        return lang.say_as("picture", "WINS · {total}", total=total.value)
    if view.outcome and view.outcome.winner is None:
        return lang.say_as("picture", "TIE · {total}", total=total.value)
    if total.bust:
        return lang.say_as("picture", "BUST · {total}", total=total.value)
    if view.outcome:
        return str(total.value)
    if view.turn == player and is_on:
        return lang.say_as("picture", "TO PLAY")
    actions = view.actions_of(player)
    if not actions:
        return ""
    if actions[-1] is Action.HIT:
        # Translators: what the player did last.
        return lang.say_as("picture", "HIT")
    return lang.say_as("picture", "STAND")


def _paste_hand(image: Pixels, view: DuelView, player: int, top: int, height: int) -> None:
    hand = view.hand(player)
    count = max(len(hand), 1)
    size = next((size for size in _SIZES if _capacity(size, height) >= count), _SIZES[-1])
    in_a_row = max(_ROOM // size[0], math.ceil(count / (height // size[1])))
    step = min(size[0], (_ROOM - size[0]) // (in_a_row - 1))  # The very longest hands overlap.
    if not hand:
        paste(image, sprites.space("", size), (_MARGIN, top))
    for position in reversed(range(len(hand))):
        row, column = divmod(position, in_a_row)
        sprite = card_sprite(view, player, position, size)
        paste(image, sprite, (_MARGIN + column * step, top + row * size[1]))


def card_sprite(view: DuelView, player: int, position: int, size: sprites.Size) -> Pixels:
    number = view.hand(player)[position]
    if number is None:
        return sprites.back(size)
    # A duel's cards have no suits; these are decoration and follow the position.
    card = Card(RANKS[number - 1], SUITS[(position + player) % 4])
    worth = "1" if number == 1 and not view.rules.soft_aces else ""
    return sprites.face(card, size, deciding_card(view) == (player, position), worth)


def deciding_card(view: DuelView) -> tuple[int, int] | None:
    """The player and position of the card that went bust, or that put the winner ahead for good."""
    if view.outcome is None or view.outcome.winner is None or view.outcome.ending is Ending.FORFEIT:
        return None
    winner, loser = view.outcome.winner, other(view.outcome.winner)
    if view.outcome.ending is Ending.BUST:
        return loser, len(view.hand(loser)) - 1
    cards, to_beat = tuple(filter(None, view.hand(winner))), view.total(loser).value
    not_yet_ahead = [n for n in range(len(cards)) if view.rules.total(cards[:n]).value <= to_beat]
    return winner, not_yet_ahead[-1]


def _capacity(size: sprites.Size, height: int) -> int:
    return (_ROOM // size[0]) * (height // size[1])
