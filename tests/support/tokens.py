"""What an interaction's token may do: the first response, follow-ups and edits."""

import time

from tests.support import payloads, validation
from tests.support.exchange import CHOICES, DEFERRED_UPDATE, MODAL, NEW_MESSAGE, THINKING, UPDATE
from tests.support.store import snapshot
from tests.support.wire import Refusal

TOKEN_SECONDS = 15 * 60
USER_INSTALL_FOLLOWUPS = 5
_RESPONSES = {
    payloads.COMMAND: (NEW_MESSAGE, THINKING, MODAL),
    payloads.FORM: (NEW_MESSAGE, THINKING, DEFERRED_UPDATE, UPDATE),
    payloads.PRESS: (NEW_MESSAGE, THINKING, DEFERRED_UPDATE, UPDATE, MODAL),
    payloads.AUTOCOMPLETE: (CHOICES,),
}


class Tokens:
    """The routes under `/interactions` and `/webhooks`."""

    def __init__(self, store):
        self._store = store
        self.exchanges = {}

    def respond(self, request, body, uploads, deadline):
        exchange = self.exchanges.get(request.match_info["token"])
        if exchange is None or exchange.is_expired:
            raise Refusal(10062)
        elapsed = time.monotonic() - exchange.began
        if deadline and elapsed > deadline:
            raise Refusal(10062)
        if exchange.kind:
            raise Refusal(40060)
        kinds = _RESPONSES.get(exchange.interaction.get("type"), _RESPONSES[payloads.COMMAND])
        if body["type"] not in kinds:
            error = {"code": "BASE_TYPE_CHOICES", "message": "Not valid for this interaction."}
            raise Refusal(50035, {"type": {"_errors": [error]}})
        if body["type"] == MODAL:
            validation.check_form(body["data"])
            exchange.form = body["data"]
            exchange.shown.set()
        else:
            exchange.original = self._apply(exchange, body["type"], body.get("data") or {}, uploads)
        exchange.kind, exchange.seconds = body["type"], elapsed
        if exchange.kind in (NEW_MESSAGE, UPDATE):
            exchange.show(exchange.original)
        if request.query.get("with_response", "").lower() in ("1", "true"):
            return _callback_result(exchange)
        return None

    def follow_up(self, request, body, uploads):
        exchange = self._acknowledged(request)
        if exchange.kind == THINKING and self._is_thinking(exchange.original):
            message = self._store.edit(exchange.original, body, uploads)
        else:
            is_limited = exchange.place.install == payloads.USER_INSTALL
            if is_limited and len(exchange.followups) >= USER_INSTALL_FOLLOWUPS:
                raise Refusal(40094)
            message = self._store.post(exchange.place, body, uploads, exchange)
            exchange.followups.append(message)
        exchange.show(message)
        return snapshot(message)

    def change(self, request, body, uploads):
        """Fetch, edit or delete the token's original or one of its follow-ups."""
        exchange, name = self._acknowledged(request), request.match_info["message"]
        if name == "@original":
            name = exchange.original["id"]
        if all(own["id"] != name for own in [exchange.original, *exchange.followups]):
            raise Refusal(10008)
        message = self._store.get(name)
        if request.method == "DELETE":
            return self._store.delete(message)
        if request.method == "PATCH":
            exchange.show(self._store.edit(message, body, uploads))
        return snapshot(message)

    def _apply(self, exchange, kind, data, uploads):
        """Carry out a first response, and return the message that is now the original."""
        if kind == NEW_MESSAGE:
            return self._store.post(exchange.place, data, uploads, exchange)
        if kind == THINKING:
            return self._store.post_thinking(data, exchange)
        if kind == UPDATE:
            return self._store.edit(exchange.pressed, data, uploads)
        if kind == CHOICES:
            if len(data["choices"]) > 25 or any(len(c["name"]) > 100 for c in data["choices"]):
                raise Refusal(50035)
            exchange.choices = data["choices"]
            exchange.shown.set()
        return exchange.pressed

    def _is_thinking(self, message):
        return message["flags"] & payloads.LOADING and message["id"] in self._store.messages

    def _acknowledged(self, request):
        exchange = self.exchanges.get(request.match_info["token"])
        if exchange is None or exchange.original is None:
            raise Refusal(10015)
        if exchange.is_expired or time.monotonic() - exchange.began > TOKEN_SECONDS:
            raise Refusal(50027)
        return exchange


def _callback_result(exchange):
    interaction = {key: exchange.interaction.get(key) for key in ("id", "type")}
    resource = {"type": exchange.kind}
    if message := exchange.original:
        interaction["response_message_id"] = message["id"]
        interaction["response_message_loading"] = bool(message["flags"] & payloads.LOADING)
        interaction["response_message_ephemeral"] = bool(message["flags"] & payloads.EPHEMERAL)
    if exchange.kind in (NEW_MESSAGE, UPDATE):
        resource["message"] = snapshot(message)
    return {"interaction": interaction, "resource": resource}
