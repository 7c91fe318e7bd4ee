"""Discord's limits on a message, refused as it refuses them: 50035 with each field's error."""

from tests.support.messages import BUTTON, GALLERY, ROW, TEXT
from tests.support.payloads import COMPONENTS_V2
from tests.support.wire import Refusal

_SIZES = {ROW: 5, 9: 3, 17: 40}  # The children of a row, a section and a container.


def check(message, body):
    """Refuse a message that would be invalid once the body had been applied to it."""
    errors = {}
    for path, code, text in _problems(message, body):
        field = errors
        for step in path:
            field = field.setdefault(str(step), {})
        field.setdefault("_errors", []).append({"code": code, "message": text})
    if errors:
        raise Refusal(50035, errors)
    if not any(message[field] for field in ("content", "embeds", "components", "attachments")):
        raise Refusal(50006)


def _problems(message, body):
    parts = list(_walk(message, ()))
    yield from _length(("nonce",), str(body.get("nonce", "")), 0, 25)
    yield from _length(("content",), message["content"], 0, 2000)
    if not message["flags"] & COMPONENTS_V2:
        for number, part in enumerate(message["components"]):
            if part["type"] != ROW:
                yield ("components", number), "UNION_TYPE_CHOICES", "Must be an action row."
    elif message["content"] or message["embeds"]:
        code = "MESSAGE_CANNOT_USE_LEGACY_FIELDS_WITH_COMPONENTS_V2"
        yield ("content",), code, "Content and embeds cannot be used with Components V2."
    if len(parts) > 40:
        yield ("components",), "COMPONENT_MAX_TOTAL_COMPONENTS_EXCEEDED", "More than 40 components."
    if sum(len(part["content"]) for _, part in parts if part["type"] == TEXT) > 4000:
        yield ("components",), "COMPONENT_DISPLAYABLE_TEXT_SIZE_EXCEEDED", "Text exceeds 4000."
    filenames, seen = {file["filename"] for file in message["attachments"]}, set()
    for path, part in parts:
        yield from _component_problems(path, part, filenames)
        if "custom_id" in part:
            if part["custom_id"] in seen:
                yield (*path, "custom_id"), "COMPONENT_CUSTOM_ID_DUPLICATED", "Must be unique."
            seen.add(part["custom_id"])


def _component_problems(path, part, filenames):
    if "custom_id" in part:
        yield from _length((*path, "custom_id"), part["custom_id"], 1, 100)
    if part["type"] in _SIZES:
        yield from _length((*path, "components"), part["components"], 1, _SIZES[part["type"]])
    elif part["type"] == BUTTON:
        shortest = 0 if part.get("emoji") else 1
        yield from _length((*path, "label"), part.get("label") or "", shortest, 80)
    elif part["type"] == TEXT:
        yield from _length((*path, "content"), part["content"], 1, 4000)
    elif part["type"] == GALLERY:
        yield from _length((*path, "items"), part["items"], 1, 10)
        for number, item in enumerate(part["items"]):
            yield from _picture_problems((*path, "items", number), item, filenames)
    elif "media" in part:
        yield from _picture_problems(path, part, filenames)


def _picture_problems(path, picture, filenames):
    yield from _length((*path, "description"), picture.get("description") or "", 0, 1024)
    scheme, _, filename = picture["media"]["url"].partition("://")
    if scheme == "attachment" and filename not in filenames:
        code = "UNFURLED_MEDIA_ITEM_REFERENCED_ATTACHMENT_NOT_FOUND"
        yield (*path, "media", "url"), code, "The referenced attachment was not found."


def _length(path, value, shortest, longest):
    if not shortest <= len(value) <= longest:
        yield path, "BASE_TYPE_BAD_LENGTH", f"Must be between {shortest} and {longest} in length."


def _walk(parent, path):
    for number, part in enumerate(parent.get("components", [])):
        here = (*path, "components", number)
        yield here, part
        yield from _walk(part, here)
    if "accessory" in parent:
        yield (*path, "accessory"), parent["accessory"]
