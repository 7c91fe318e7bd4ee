"""Taking up stored tokens, from before a restart or from another process."""

from collections.abc import Iterable

from bot.live.messages import EVERYONE, GameMessages
from bot.transport import clock
from bot.transport.rest import Rest
from bot.transport.routes import TokenRoute
from bot.transport.screen import Address
from bot.transport.senders import Sealer
from bot.transport.tasks import Tasks
from bot.visit import SealedToken

_SURELY_ANSWERED = 3  # Seconds. A token is stored before its first answer, and works only after.
_MOST_ROUTES = 3  # To one message.


def adopt(
    game: GameMessages, stored: Iterable[SealedToken], sealer: Sealer, rest: Rest, tasks: Tasks
) -> None:
    """A stored token names its message by id, so it can never write to another."""
    heard = {interaction_id for interaction_id, _ in game.known}
    by_message: dict[int, list[SealedToken]] = {}
    for token in sorted(stored, key=_used_at, reverse=True):
        key = (token.interaction_id, token.message_id)
        if key in game.known:
            continue
        if token.interaction_id not in heard and clock.age_of(key[0]) < _SURELY_ANSWERED:
            game.elsewhere[token.user_id] = clock.now() + _SURELY_ANSWERED
            continue
        game.known.add(key)
        by_message.setdefault(token.message_id, []).append(token)
    for tokens in by_message.values():
        # A public message needs few routes, but each member's token is also a way to that member.
        wanted = tokens[:_MOST_ROUTES] if tokens[0].is_private else tokens
        for token in reversed(wanted):
            _adopt_one(game, token, sealer, rest, tasks)


def _used_at(token: SealedToken) -> int:
    return max(token.interaction_id, token.message_id)


def _adopt_one(
    game: GameMessages, stored: SealedToken, sealer: Sealer, rest: Rest, tasks: Tasks
) -> None:
    sender = sealer.unseal(stored)
    if sender is None:
        return
    seat, route = game.seat(stored.user_id), TokenRoute(rest, sender.token, stored.message_id)
    seat.add_sender(sender)
    if stored.is_private:
        former = seat.message
        message = seat.use(stored.message_id, stored.interaction_id, stored.page)
        message.add_token(route)
        if message is not seat.message:
            tasks.start(message.delete())
        elif message is not former:
            game.elsewhere.pop(stored.user_id, None)
    elif (address := game.public.address) and stored.message_id <= address.message_id:
        found = Address(address.place_id, sender.public_in or address.channel_id, stored.message_id)
        game.public.at(found).add_token(route)
        if found == address and stored.message_id > stored.interaction_id:
            game.elsewhere.pop(EVERYONE, None)
            game.elsewhere.pop(stored.user_id, None)
    else:  # A ping's button was pressed, or this process has yet to learn of a new address.
        game.known.discard((stored.interaction_id, stored.message_id))
