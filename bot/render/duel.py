"""A duel's table as a picture."""

from collections.abc import Mapping

from bot.engine import Action, Card, DuelView
from bot.engine.cards import RANKS, SUITS
from bot.engine.duel import PLAYERS
from bot.language import Language
from bot.render import sprites
from bot.render.canvas import CHALK, GOLD, PAPER, Pixels, felt, paste
from bot.render.labels import name_label
from bot.render.names import rank_name, total_name
from bot.render.png import png

_WIDTH, _SEAT, _MARGIN = 620, 196, 24
_ROOM = _WIDTH - 2 * _MARGIN
_NAME, _STATUS = (310, 44), (250, 44)
_SIZES = ((106, 140), (81, 108), (52, 70))  # The largest that fits; the last wraps to two rows.


def picture(lang: Language, view: DuelView, names: Mapping[int, str | None], is_on: bool) -> bytes:
    """`names` are by seat. A duel that was called off is not on, though it has no outcome."""
    image = felt(_WIDTH, 2 * _SEAT + 36).copy()
    lit = view.outcome.winner if view.outcome else view.turn
    for player in PLAYERS:
        top = 20 + (player - 1) * _SEAT
        is_lit = player == lit and (is_on or view.outcome is not None)
        fallback = lang.say_as("picture", "PLAYER {number}", number=player)
        name = name_label(names[player], fallback, 32, _NAME[0])
        status = _status(lang, view, player, is_on)
        for text, size, align, x in (
            (name, _NAME, "l", _MARGIN + 4),
            (status, _STATUS, "r", _WIDTH - _MARGIN - _STATUS[0] - 4),
        ):
            plain = CHALK if align == "l" else PAPER
            words = sprites.lettering(text, size, 32, GOLD if is_lit else plain, align)
            paste(image, words, (x, top))
        _paste_hand(image, view, player, top + 46)
    return png(image)


def description(lang: Language, view: DuelView) -> str:
    """The table in sentences, as the picture's alt text."""
    return " ".join(
        lang.say("Player {number}: {cards}.", number=player, cards=_holding(lang, view, player))
        for player in PLAYERS
    )


def _holding(lang: Language, view: DuelView, player: int) -> str:
    hand = view.hand(player)
    parts = [rank_name(lang, RANKS[card - 1]) for card in hand if card]
    if hidden := hand.count(None):
        parts.append(lang.plural("{count} card face down", "{count} cards face down", hidden))
    cards = ", ".join(parts) or lang.say("no cards")
    if view.outcome is None:
        return cards
    return f"{cards}; {lang.say('total {total}', total=total_name(lang, view.total(player)))}"


def _status(lang: Language, view: DuelView, player: int, is_on: bool) -> str:
    total = view.total(player)
    if view.outcome and view.outcome.winner == player:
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


def _paste_hand(image: Pixels, view: DuelView, player: int, top: int) -> None:
    hand = view.hand(player)
    if not hand:
        paste(image, sprites.space("", _SIZES[0]), (_MARGIN, top))
    size = next((size for size in _SIZES if size[0] * len(hand) <= _ROOM), _SIZES[-1])
    for position, number in enumerate(hand):
        row, column = divmod(position, _ROOM // size[0])
        # A duel's cards have no suits; these are decoration and follow the position.
        card = Card(RANKS[number - 1], SUITS[(position + player) % 4]) if number else None
        sprite = sprites.face(card, size) if card else sprites.back(size)
        paste(image, sprite, (_MARGIN + column * size[0], top + row * size[1]))
