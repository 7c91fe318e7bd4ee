"""What the bot may do through a channel, with its own token."""

from tests.support import payloads
from tests.support.store import snapshot
from tests.support.wire import Refusal


class Channels:
    """The routes under `/channels`."""

    def __init__(self, store, gateway):
        self._store, self._gateway = store, gateway
        self.places, self.nonces = {}, {}
        self.deleted, self.archived, self.locked = set(), set(), set()  # Channels' ids.
        self.overwrites = {}  # Each channel's list of them, by id. They are told, not enforced.

    def get(self, request, *_):
        place = self._reachable(request)
        channel = payloads.channel(place.channel_id, place.channel_type, place.guild_id)
        if place.channel_type != payloads.THREAD:
            return channel | {
                "permission_overwrites": self.overwrites.get(place.channel_id, []),
                "bitrate": 1,
                "user_limit": 0,
            }
        channel["thread_metadata"]["archived"] = place.channel_id in self.archived
        channel["thread_metadata"]["locked"] = place.channel_id in self.locked
        return channel | {"owner_id": "1", "message_count": 0, "member_count": 1}

    def reopen(self, request, body, _):
        """Anyone who may post in an archived thread may open it again, unless it is locked."""
        place = self._reachable(request)
        _require(place, payloads.SEND_IN_THREADS, {})
        if place.channel_id in self.locked or body != {"archived": False}:
            raise Refusal(50013)
        self.archived.discard(place.channel_id)
        return self.get(request)

    def post(self, request, body, uploads):
        place = self._reachable(request)
        is_thread = place.channel_type == payloads.THREAD
        _require(place, payloads.SEND_IN_THREADS if is_thread else payloads.SEND_MESSAGES, uploads)
        if place.channel_id in self.locked:
            raise Refusal(160005)
        self.archived.discard(place.channel_id)  # A post opens an archived thread again.
        nonce = body.get("nonce")
        if body.get("enforce_nonce") and nonce in self.nonces:
            return snapshot(self.nonces[nonce])
        message = self._store.post(place, body, uploads)
        if nonce is not None:
            self.nonces[nonce] = message
        return snapshot(message)

    def change(self, request, body, uploads):
        """Fetch, edit or delete a public message of this channel."""
        place = self._reachable(request)
        message = self._store.get(request.match_info["message"])
        if message["flags"] & payloads.EPHEMERAL or message["channel_id"] != str(place.channel_id):
            raise Refusal(10008)
        if request.method == "DELETE":
            return self._store.delete(message)
        if request.method == "PATCH":
            if place.channel_id in self.archived:
                raise Refusal(50083)
            _require(place, 0, uploads)
            self._store.edit(message, body, uploads)
        return snapshot(message)

    def _reachable(self, request):
        channel_id = int(request.match_info["channel"])
        if channel_id in self.deleted:
            raise Refusal(10003)
        place = self.places.get(channel_id) or self._unused(channel_id)
        is_hidden = place.guild_id is not None and not place.app_permissions & payloads.VIEW_CHANNEL
        if is_hidden or not place.has_bot:
            raise Refusal(50001)
        return place

    def _unused(self, channel_id):
        """A channel that no interaction has named is taken for one in a server with the bot."""
        guild_id = channel_id - payloads.CHANNEL_ID
        if guild_id not in self._gateway.guild_ids:
            guild_id = payloads.GUILD_ID
        return payloads.Place.server(guild_id, channel_id)


def _require(place, needed, uploads):
    if uploads:
        needed |= payloads.ATTACH_FILES
    if place.guild_id is not None and place.app_permissions & needed != needed:
        raise Refusal(50013)
