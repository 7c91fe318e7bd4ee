"""Discord's limits on messages and commands, refused with 50035 and each field's error."""

import re

from tests.support.messages import BUTTON, GALLERY, MENU, ROW, TEXT
from tests.support.payloads import COMPONENTS_V2
from tests.support.wire import Refusal

_SIZES = {ROW: 5, 9: 3, 17: 40}  # The children of a row, a section and a container.


def check(message, body):
    """Refuse a message that would be invalid once the body had been applied to it."""
    _refuse(_problems(message, body))
    if not any(message[field] for field in ("content", "embeds", "components", "attachments")):
        raise Refusal(50006)


def check_commands(commands, installs):
    """Refuse a whole sync for any fault in one command."""
    _refuse(
        problem
        for number, command in enumerate(commands)
        for problem in _command_problems((number,), command, installs)
    )


def _refuse(problems):
    errors = {}
    for path, code, text in problems:
        field = errors
        for step in path:
            field = field.setdefault(str(step), {})
        field.setdefault("_errors", []).append({"code": code, "message": text})
    if errors:
        raise Refusal(50035, errors)


def _command_problems(path, command, installs):
    if not set(map(str, command.get("integration_types") or [])) <= installs.keys():
        yield (*path, "integration_types"), "BASE_TYPE_CHOICES", "Not a supported install."
    if command.get("type", 1) == 1:
        yield from _option_problems(path, command)
    else:
        yield from _length((*path, "name"), command["name"], 1, 32)


def _option_problems(path, option):
    """Those of a slash command, or of one of its options."""
    if (
        not re.fullmatch(r"[-\w']{1,32}", option["name"])
        or option["name"] != option["name"].lower()
    ):
        yield (*path, "name"), "APPLICATION_COMMAND_INVALID_NAME", "Command name is invalid."
    yield from _wording_problems(path, option, "description")
    for field in "choices", "options":
        yield from _length((*path, field), option.get(field, []), 0, 25)
    for number, choice in enumerate(option.get("choices", [])):
        yield from _wording_problems((*path, "choices", number), choice, "name")
    for number, inner in enumerate(option.get("options", [])):
        yield from _option_problems((*path, "options", number), inner)


def _wording_problems(path, part, field):
    yield from _length((*path, field), part[field], 1, 100)
    for locale, text in (part.get(f"{field}_localizations") or {}).items():
        yield from _length((*path, f"{field}_localizations", locale), text, 1, 100)


def _problems(message, body):
    parts = list(_walk(message, ()))
    yield from _length(("nonce",), str(body.get("nonce", "")), 0, 25)
    yield from _length(("content",), message["content"], 0, 2000)
    allowed = body.get("allowed_mentions") or {}
    for kind in "users", "roles":
        yield from _length(("allowed_mentions", kind), allowed.get(kind, []), 0, 100)
        if allowed.get(kind) and kind in allowed.get("parse", []):
            code = "MESSAGE_ALLOWED_MENTIONS_PARSE_EXCLUSIVE"
            yield ("allowed_mentions",), code, f"Both parse and a list name {kind}."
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
    if part["type"] == ROW and any(child["type"] == MENU for child in part["components"]):
        yield from _length((*path, "components"), part["components"], 1, 1)
    elif part["type"] == MENU:
        yield from _menu_problems(path, part)
    elif part["type"] in _SIZES:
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


def _menu_problems(path, menu):
    options = menu["options"]
    yield from _length((*path, "options"), options, 1, 25)
    yield from _length((*path, "placeholder"), menu.get("placeholder") or "", 0, 150)
    if len({option["value"] for option in options}) < len(options):
        yield (*path, "options"), "SELECT_COMPONENT_OPTION_VALUE_DUPLICATED", "Must be unique."
    if sum(bool(option.get("default")) for option in options) > menu.get("max_values", 1):
        yield (*path, "options"), "SELECT_COMPONENT_TOO_MANY_DEFAULT_VALUES", "Too many defaults."
    for number, option in enumerate(options):
        for field, shortest in ("label", 1), ("value", 1), ("description", 0):
            here = (*path, "options", number, field)
            yield from _length(here, option.get(field) or "", shortest, 100)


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


def check_form(form):
    labels = [part["label"] for part in form["components"]]
    if not 1 <= len(labels) <= 5 or any(len(text) > 45 for text in (form["title"], *labels)):
        raise Refusal(50035)
