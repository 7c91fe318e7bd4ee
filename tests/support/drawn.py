"""What a screen's pictures really draw."""

from unittest.mock import patch

from bot.chat.components import pictures_of
from bot.render import sprites


def cards_drawn(screen):
    """Every card that is drawn face up. There is no other way to draw one."""
    with patch.object(sprites, "face", wraps=sprites.face) as face:
        for picture in pictures_of(screen):
            picture.draw()
    return [call.args[0] for call in face.call_args_list]
