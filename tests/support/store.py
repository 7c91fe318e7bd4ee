"""The messages that the stand-in holds, with their files and their past."""

import re

from tests.support import messages, payloads, validation
from tests.support.payloads import COMPONENTS_V2, EPHEMERAL, LOADING
from tests.support.wire import Refusal

_MENTION = re.compile(r"<@!?(\d+)>")
_ROLE_MENTION = re.compile(r"<@&(\d+)>")
_SILENT = 1 << 12


def snapshot(message):
    """The message as Discord sends it. An edit replaces fields whole, so a shallow copy lasts."""
    return {key: value for key, value in message.items() if key not in ("owner", "pinged")}


class Store:
    """Messages by id. Each is one dictionary for life, so whoever holds it sees every edit."""

    def __init__(self, strict, servers):
        self._strict, self._servers = strict, servers
        self.messages, self.files, self.history, self.places = {}, {}, {}, {}
        self._deleted = set()
        self.reading_seconds = 1

    def clear(self):
        for kept in self.messages, self.files, self.history, self.places, self._deleted:
            kept.clear()

    def post(self, place, body, uploads, exchange=None):
        """A new message, from an interaction's token or else through the channel."""
        message = self._blank(place, body, exchange)
        changed = self._changed(message, body, uploads)
        # Without `allowed_mentions`, an interaction's message pings users only.
        kinds = ["users"] if exchange else ["users", "roles", "everyone"]
        allowed = body.get("allowed_mentions")
        wanted = _pinged(changed, {"parse": kinds} if allowed is None else allowed)
        changed["pinged"] = [whom for whom in wanted if self._may_ping(place, whom)]
        self.places[message["id"]] = place
        return self._save(message, changed, uploads)

    def post_thinking(self, body, exchange):
        """The placeholder that a deferred command shows."""
        message = self._blank(exchange.place, body, exchange)
        self.places[message["id"]] = exchange.place
        return self._save(message, {"flags": message["flags"] & EPHEMERAL | LOADING}, {})

    def edit(self, message, body, uploads):
        """Change a message, which pings nobody."""
        return self._save(self.get(message["id"]), self._changed(message, body, uploads), uploads)

    def get(self, message_id):
        if message_id not in self.messages:
            raise Refusal(10008)
        return self.messages[message_id]

    def delete(self, message):
        self.messages.pop(message["id"], None)
        self._deleted.add(message["id"])

    def adopt(self, message, place, user_id):
        """The stored message that was pressed. One from before the stand-in's time is added."""
        if message["id"] not in self.messages and message["id"] not in self._deleted:
            message.setdefault("owner", user_id if message["flags"] & EPHEMERAL else None)
            message.setdefault("pinged", [])
            self.places[message["id"]] = place
            self._save(message, {"channel_id": str(place.channel_id)}, {})
        return self.messages.get(message["id"], message)

    def _may_ping(self, place, whom):
        """Without the right to, a mention is still shown, and notifies nobody."""
        if isinstance(whom, int):
            return True
        may_ping_all = bool(place.app_permissions & payloads.MENTION_EVERYONE)
        if whom == "everyone":
            return may_ping_all
        role = self._servers.roles(place.guild_id).get(int(whom[1:])) if place.guild_id else None
        return role is not None and (role["mentionable"] or may_ping_all)

    def _blank(self, place, body, exchange):
        blank = payloads.message(body, place.channel_id, self.reading_seconds)
        message = messages.Message(blank, owner=None, pinged=[])
        if exchange is None:
            message["flags"] &= ~EPHEMERAL
            return message
        if exchange.is_forced_private or message["flags"] & EPHEMERAL:
            message["flags"] |= EPHEMERAL
            message["owner"] = exchange.user_id
        shared = ("id", "type", "authorizing_integration_owners")
        metadata = {key: exchange.interaction.get(key) for key in shared}
        message["interaction_metadata"] = metadata | {"user": payloads.user(exchange.user_id)}
        message["webhook_id"] = message["application_id"] = str(payloads.BOT_ID)
        return message

    def _changed(self, message, body, uploads):
        """A checked copy of the message with the body applied."""
        changed = dict(message)
        for field, empty in ("content", ""), ("embeds", []), ("components", []):
            if field in body:
                changed[field] = body[field] or empty
        changed["flags"] = message["flags"] & ~LOADING | (body.get("flags") or 0) & COMPONENTS_V2
        changed["attachments"] = _attachments(message, body, uploads)
        if self._strict:
            validation.check(changed, body)
        return changed

    def _save(self, message, changed, uploads):
        message.update(changed)
        key = message["id"]
        self.messages[key] = message
        if self._strict:
            known = self.files.get(key, {}) | dict(uploads.values())
            names = [file["filename"] for file in message["attachments"]]
            self.files[key] = {name: known[name] for name in names if name in known}
            self.history.setdefault(key, []).append(messages.Message(message))
        return message


def _attachments(message, body, uploads):
    """Uploads join the old files, unless the body lists the final set."""
    kept = message["attachments"]
    if "attachments" in body:
        listed = {str(file["id"]) for file in body["attachments"] or []}
        kept = [file for file in kept if file["id"] in listed]
    added = [payloads.attachment(name, len(content)) for name, content in uploads.values()]
    return kept + added


def _pinged(message, allowed):
    """User ids, then `&id` for each role, then `everyone`."""
    if message["flags"] & _SILENT:
        return []
    text = message["content"] + "\n" + messages.text_of(message["components"])
    kinds, pinged = allowed.get("parse", []), []
    for user_id in dict.fromkeys(_MENTION.findall(text)):
        if "users" in kinds or user_id in map(str, allowed.get("users", [])):
            pinged.append(int(user_id))
    for role_id in dict.fromkeys(_ROLE_MENTION.findall(text)):
        if "roles" in kinds or role_id in map(str, allowed.get("roles", [])):
            pinged.append(f"&{role_id}")
    if "everyone" in kinds and ("@everyone" in text or "@here" in text):
        pinged.append("everyone")
    return pinged
