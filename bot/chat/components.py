"""A screen or a form as discord.py's items."""

import io
import secrets
from typing import Any

import discord
from discord import ui

from bot.core.screen import Button, Divider, Field, Form, Menu, Pick, Picker, Picture, Screen

REDRAW_MARK = "~"  # In a picker's id, what follows this differs at each redraw.
_CHANNELS = [
    *(discord.ChannelType.text, discord.ChannelType.news, discord.ChannelType.voice),
    *(discord.ChannelType.public_thread, discord.ChannelType.private_thread),
    *(discord.ChannelType.news_thread, discord.ChannelType.stage_voice),
]


def chat_types() -> list[discord.ChannelType]:
    """Every kind of channel that takes messages."""
    return _CHANNELS.copy()


def pictures_of(screen: Screen) -> list[Picture]:
    return [part for part in screen.parts if isinstance(part, Picture)]


def files(pictures: list[Picture]) -> list[discord.File]:
    """This draws them."""
    return [
        discord.File(io.BytesIO(picture.draw()), f"picture{number}.png", description=picture.alt)
        for number, picture in enumerate(pictures)
    ]


def mentions(screen: Screen) -> discord.AllowedMentions:
    """Every post and edit must say whom it may ping."""
    return discord.AllowedMentions(
        everyone=False,
        users=[discord.Object(user_id) for user_id in screen.pings.users],
        roles=[discord.Object(role_id) for role_id in screen.pings.roles],
        replied_user=False,
    )


def view(screen: Screen, *, with_pictures: bool) -> ui.LayoutView:
    items: list[ui.Item[Any]] = []
    pictures = 0
    for row, part in enumerate(screen.parts):
        if isinstance(part, Picture) and with_pictures:
            address, pictures = f"attachment://picture{pictures}.png", pictures + 1
            items.append(ui.MediaGallery(discord.MediaGalleryItem(address, description=part.alt)))
            items += _text(part.caption)
        elif isinstance(part, Picture):
            items += _text(part.instead())
        elif isinstance(part, Divider):
            items.append(ui.Separator())
        elif isinstance(part, Menu):
            items.append(ui.ActionRow(_menu(part, f"menu:{row}")))
        elif isinstance(part, Picker):
            items.append(ui.ActionRow(_picker(part)))
        elif isinstance(part, str):
            items += _text(part)
        elif part:
            items.append(ui.ActionRow(*(_button(b, f"off:{row}:{n}") for n, b in enumerate(part))))
    layout = ui.LayoutView(timeout=None).add_item(ui.Container(*items, accent_colour=screen.accent))
    layout.stop()  # So that the library does not keep it. The router hears its buttons.
    return layout


def modal(form: Form) -> ui.Modal:
    built = ui.Modal(title=form.title, custom_id=form.press.id)
    for field in form.fields:
        built.add_item(ui.Label(text=field.label, component=_input(field)))
    built.stop()
    return built


def look_alike(first: Screen, second: Screen) -> bool:
    """Whether nobody could tell two screens apart. A picture is known by its description."""

    def looks(screen: Screen) -> list[object]:
        parts = [(p.alt, p.caption) if isinstance(p, Picture) else p for p in screen.parts]
        return [screen.as_text, screen.accent, *filter(None, parts)]

    return looks(first) == looks(second)


def _text(content: str) -> list[ui.Item[Any]]:
    return [ui.TextDisplay(content)] if content else []


def _button(button: Button, spare_id: str) -> ui.Button[Any]:
    return ui.Button(
        label=button.label,
        style=discord.ButtonStyle(button.style),
        custom_id=button.press.id if button.press else spare_id,
        disabled=button.press is None,
    )


def _menu(menu: Menu, custom_id: str) -> ui.Select[Any]:
    options = [
        discord.SelectOption(label=label, value=press.id, default=press == menu.chosen)
        for label, press, _ in menu.choices
        if press
    ]
    return ui.Select(custom_id=custom_id, options=options, placeholder=menu.placeholder or None)


def _picker(picker: Picker) -> ui.Item[Any]:
    """On desktop, a picker that keeps its id keeps a refused choice, and cannot send it again."""
    options: dict[str, Any] = {
        "custom_id": f"{picker.press.id}{REDRAW_MARK}{secrets.token_hex(4)}",
        "placeholder": picker.placeholder,
        "min_values": 0 if picker.may_clear else 1,
        "default_values": [discord.Object(picker.chosen)] if picker.chosen else [],
    }
    if picker.pick is Pick.CHANNEL:
        return ui.ChannelSelect(channel_types=_CHANNELS, **options)
    return ui.RoleSelect(**options) if picker.pick is Pick.ROLE else ui.UserSelect(**options)


def _input(field: Field) -> ui.Item[Any]:
    if field.choices:
        options = [
            discord.SelectOption(label=label, value=value, default=value == field.value)
            for value, label in field.choices.items()
        ]
        return ui.Select(custom_id=field.name, options=options)
    return ui.TextInput(
        custom_id=field.name,
        default=field.value or None,
        placeholder=field.example or None,
        max_length=100,
    )
