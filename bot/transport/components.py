"""A screen as the JSON of a Components V2 message.

A screen is plain data already, so this is shorter than building discord.py's items from it. A test
holds the result to what those items would give.
"""

from typing import Any

from bot.transport.screen import Button, Divider, Menu, Picture, Screen

Json = dict[str, Any]
EPHEMERAL, LOADING, COMPONENTS_V2 = 1 << 6, 1 << 7, 1 << 15
_ROW, _BUTTON, _MENU, _TEXT, _GALLERY, _SEPARATOR, _CONTAINER = 1, 2, 3, 10, 12, 14, 17
_PLAIN = {"spoiler": False}
_CHOOSE_ONE = {"min_values": 1, "max_values": 1, "disabled": False, "required": True}


def pictures_of(screen: Screen) -> list[Picture]:
    return [part for part in screen.parts if isinstance(part, Picture)]


def message(screen: Screen, *, with_pictures: bool) -> Json:
    """The body of a post or an edit. Both must always say whom they may ping."""
    items: list[Json] = []
    attachments: list[Json] = []
    for row, part in enumerate(screen.parts):
        if isinstance(part, Picture) and with_pictures:
            name = f"picture{len(attachments)}.png"
            attachments.append({"id": len(attachments), "filename": name, "description": part.alt})
            media = {"media": {"url": f"attachment://{name}"}, "description": part.alt, **_PLAIN}
            items += [{"type": _GALLERY, "items": [media]}, *_text(part.caption)]
        elif isinstance(part, Picture):
            items += _text(part.instead())
        elif isinstance(part, Divider):
            items.append({"type": _SEPARATOR, "divider": True, "spacing": 1})
        elif isinstance(part, Menu):
            items.append({"type": _ROW, "components": [_menu(part, f"menu:{row}")]})
        elif isinstance(part, str):
            items += _text(part)
        elif part:
            buttons = [_button(button, f"off:{row}:{n}") for n, button in enumerate(part)]
            items.append({"type": _ROW, "components": buttons})
    box = {"type": _CONTAINER, "accent_color": screen.accent, "components": items, **_PLAIN}
    return {
        "tts": False,
        "flags": COMPONENTS_V2,
        "components": [box],
        "attachments": attachments,
        "allowed_mentions": {
            "parse": [],
            "users": list(screen.pings.users),
            "roles": list(screen.pings.roles),
        },
    }


def look_alike(first: Screen, second: Screen) -> bool:
    """Whether nobody could tell two screens apart. A picture is known by its description."""
    if first.as_text != second.as_text:
        return False
    return message(first, with_pictures=True) == message(second, with_pictures=True)


def _text(content: str) -> list[Json]:
    return [{"type": _TEXT, "content": content}] if content else []


def _menu(menu: Menu, custom_id: str) -> Json:
    options = [
        {"label": label, "value": press.id, "default": press == menu.chosen}
        for label, press, _ in menu.choices
        if press
    ]
    return {"type": _MENU, "custom_id": custom_id, "options": options, **_CHOOSE_ONE}


def _button(button: Button, spare_id: str) -> Json:
    return {
        "type": _BUTTON,
        "label": button.label,
        "style": button.style,
        "custom_id": button.press.id if button.press else spare_id,
        "disabled": button.press is None,
    }
