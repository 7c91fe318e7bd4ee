"""Reading a Components V2 message as a player does."""

ROW, BUTTON, TEXT, GALLERY = 1, 2, 10, 12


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


def alt_texts_of(components):
    galleries = (part for part in walk(components) if part["type"] == GALLERY)
    return [item["description"] for gallery in galleries for item in gallery["items"]]
