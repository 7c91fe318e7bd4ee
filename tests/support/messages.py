"""Reading a Components V2 message as a player does."""

from bot.chat import components

ROW, BUTTON, MENU, TEXT, GALLERY = 1, 2, 3, 10, 12


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", []))
        if "accessory" in component:
            yield component["accessory"]


def text_of(components):
    return "\n".join(part["content"] for part in walk(components) if part["type"] == TEXT)


def buttons_of(components):
    """The id of each button that can be pressed, by label."""
    buttons = (part for part in walk(components) if part["type"] == BUTTON)
    return {b["label"]: b["custom_id"] for b in buttons if not b.get("disabled")}


def choices_of(components):
    """The id of its menu and the value of each option that can be chosen, by label."""
    menus = (part for part in walk(components) if part["type"] == MENU and not part.get("disabled"))
    return {o["label"]: (menu["custom_id"], o["value"]) for menu in menus for o in menu["options"]}


def alt_texts_of(components):
    galleries = (part for part in walk(components) if part["type"] == GALLERY)
    return [item["description"] for gallery in galleries for item in gallery["items"]]


def components_of(screen, with_pictures=True):
    """A screen as Discord is sent it."""
    return components.view(screen, with_pictures=with_pictures).to_components()


def body_of(screen, with_pictures=True):
    pictures = components.pictures_of(screen) if with_pictures else []
    return {
        "flags": 1 << 15,
        "components": components_of(screen, with_pictures),
        "attachments": [{"id": n, "filename": f"picture{n}.png"} for n in range(len(pictures))],
        "allowed_mentions": components.mentions(screen).to_dict(),
    }


class Message(dict):
    """A message's JSON, as the stand-in holds it."""

    @property
    def text(self):
        return text_of(self["components"])

    @property
    def buttons(self):
        return buttons_of(self["components"])

    @property
    def is_private(self):
        return bool(self["owner"])

    def copy(self):
        return Message(self)
