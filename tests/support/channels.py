"""What the bot may do through a channel, with its own token."""

from tests.support import payloads
from tests.support.store import snapshot
from tests.support.wire import Refusal


class Channels:
    """The routes under `/channels`."""

    def __init__(self, store, gateway):
        self._store, self._gateway = store, gateway
        self.places, self.nonces = {}, {}

    def post(self, request, body, uploads):
        place = self._reachable(request)
        needed = payloads.SEND_MESSAGES
        if uploads:
            needed |= payloads.ATTACH_FILES
        if place.guild_id is not None and place.app_permissions & needed != needed:
            raise Refusal(50013)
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
            self._store.edit(message, body, uploads)
        return snapshot(message)

    def _reachable(self, request):
        channel_id = int(request.match_info["channel"])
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
