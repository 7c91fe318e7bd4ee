"""Every kind of request that the bot sends by itself, and what comes back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum

from bot.transport.components import Json

_TOKEN = "/webhooks/{application}/{token}"
_MEMBER = "/guilds/{server}/members/{user}"


class Endpoint(Enum):
    """A method and a path. A test holds each to what discord.py sends there."""

    ANSWER = "POST", "/interactions/{interaction}/{token}/callback?with_response=1"
    FOLLOW_UP = "POST", _TOKEN + "?wait=1&with_components=1"
    GET_ORIGINAL = "GET", _TOKEN + "/messages/@original"
    EDIT_ORIGINAL = "PATCH", _TOKEN + "/messages/@original"
    EDIT_FOLLOW_UP = "PATCH", _TOKEN + "/messages/{message}?with_components=1"
    DELETE = "DELETE", _TOKEN + "/messages/{message}"
    POST_IN_CHANNEL = "POST", "/channels/{channel}/messages"
    EDIT_IN_CHANNEL = "PATCH", "/channels/{channel}/messages/{message}"
    DELETE_IN_CHANNEL = "DELETE", "/channels/{channel}/messages/{message}"
    GET_CHANNEL = "GET", "/channels/{channel}"
    GET_SERVER = "GET", "/guilds/{server}?with_counts=0"
    GET_MEMBER = "GET", _MEMBER
    GIVE_ROLE = "PUT", _MEMBER + "/roles/{role}"
    TAKE_ROLE = "DELETE", _MEMBER + "/roles/{role}"
    WHOAMI = "GET", "/users/@me"


@dataclass(frozen=True)
class Request:
    endpoint: Endpoint
    names: Mapping[str, int | str] = field(repr=False)  # They fill the path, a token among them.
    body: Json | None = None
    files: tuple[bytes, ...] = ()  # PNG pictures.

    @property
    def method(self) -> str:
        return self.endpoint.value[0]

    @property
    def path(self) -> str:
        return self.endpoint.value[1].format_map(self.names)

    @property
    def is_by_bot(self) -> bool:
        """Any other request is authorised by the interaction's token in its path."""
        return "token" not in self.names

    @property
    def owner(self) -> int | str | None:
        """The token, channel or server whose rate limits it counts against."""
        return self.names.get("token") or self.names.get("channel") or self.names.get("server")


@dataclass(frozen=True)
class Response:
    status: int
    body: Json  # Empty for no content, and for a page of HTML.
    headers: Mapping[str, str] = field(default_factory=dict)

    def number(self, header: str) -> float | None:
        """A header's value, if it is there and is a number."""
        text = self.headers.get(header, "")
        return float(text) if text.replace(".", "", 1).isdecimal() else None
