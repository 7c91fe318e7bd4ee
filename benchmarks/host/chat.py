"""One server's channel, in which members use the newest button of a kind that they can see."""

from benchmarks.host.players import buttons, slot_order
from benchmarks.host.rig import until, until_still
from bot.features.duel import presses
from bot.features.party import presses as party_presses
from bot.features.solitaire import presses as solitaire_presses
from tests.support import messages
from tests.support.payloads import GUILD_ID, channel_id_of

SLOTS = (
    solitaire_presses.PlaceCard,
    party_presses.PlaceInParty,
    solitaire_presses.PlaceInChallenge,
)


async def until_shown(name, send):
    """The plainest `watch`: it waits for the answer, and for any follow-up to a named action."""
    exchange = await send()
    await until(exchange.shown.is_set, pause=0.002, limit=10)
    if name:
        await until_still(lambda: len(exchange.followups), 0.1)


class Chat:
    """`watch(name, send)` is awaited for each action, and must await `send()` and its effects.

    The moves in the middle of a game have no name.
    """

    def __init__(self, standin, server_id=GUILD_ID, watch=until_shown):
        self.standin, self.server_id, self._watch = standin, server_id, watch
        self.pressed = set()

    async def command(self, user_id, name, note="", **options):
        def send():
            return self.standin.command(user_id, name, self.server_id, wait=False, **options)

        await self._watch(f"/{name}{note}", send)

    async def press(self, user_id, *kinds, note=""):
        for kind in kinds:
            message = await self.showing(user_id, kind)
            await self._send_press(kind.name + note, user_id, message, buttons(message, kind)[0])

    async def press_id(self, user_id, press):
        """Press a button that only a longer history would show, on the newest message."""
        await self._send_press(press.name, user_id, next(self._visible(user_id)), press.id)

    async def game(self, user_id, mode, ending="the last move"):
        """Play the member's newest board to its end."""
        board, labels = await self.showing(user_id, *SLOTS), slot_order(user_id)
        names = {labels[1]: f"{mode}, a move", labels[-1]: f"{mode}, {ending}"}
        for label in labels:
            button = messages.buttons_of(board["components"])[label]
            await self._send_press(names.get(label), user_id, board, button)

    async def play_out_duel(self, *players):
        """Both hit to 12 and then stand."""
        while turns := [(user, hand) for user in players if (hand := self._hand_to_play(user))]:
            [(user_id, hand)] = turns
            kind = presses.HitTo12 if buttons(hand, presses.HitTo12) else presses.Stand
            await self._send_press(kind.name, user_id, hand, buttons(hand, kind)[0])

    def _hand_to_play(self, user_id):
        newest = next(m for m in self._visible(user_id) if m["owner"])
        return newest if buttons(newest, presses.Stand) else None

    def find(self, user_id, *kinds):
        """The newest message in which the member can see such a button, if there is one."""
        return next((m for m in self._visible(user_id) if buttons(m, *kinds)), None)

    async def showing(self, user_id, *kinds):
        try:
            await until(lambda: self.find(user_id, *kinds), limit=10)
        except TimeoutError:
            newest = messages.text_of(next(self._visible(user_id))["components"])
            raise AssertionError(f"There is no {kinds[0].name} button after: {newest}") from None
        return self.find(user_id, *kinds)

    async def _send_press(self, name, user_id, message, button):
        self.pressed.add(button.partition(":")[0])
        await self._watch(name, lambda: self.standin.press(user_id, message, button, wait=False))

    def _visible(self, user_id):
        channel_id = str(channel_id_of(self.server_id))
        for message in reversed(self.standin.messages.values()):
            if message["channel_id"] == channel_id and message["owner"] in (None, user_id):
                yield message
