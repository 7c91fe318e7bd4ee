"""Members who play every feature impatiently: twice over, out of turn, and on stale messages."""

import asyncio
import random
import re
from contextlib import suppress

from tests.support.messages import buttons_of, choices_of, text_of
from tests.support.payloads import BOT_ID, User

STALE, DOUBLE = 0.08, 0.06  # The shares of presses that are on an old copy, and made twice.
_PATIENCE = 2.5  # Seconds for which a member waits to see an answer.
_ERRANDS = {
    "solitaire": 3,
    "daily": 3,
    "duel": 3,
    "party": 2,
    "browse": 2,
    "study": 1,
    "face_off": 2,
    "cup": 2,
}
# How tempting a button is, where 1 is usual. Slots are many, and quitting ends the fun.
_APPEAL = {
    "sol.ask": 0.15,
    "sol.rules": 0.1,
    "learn.open": 0.1,
    "sol.warn": 0.4,
    "sol.hint": 0.4,
    "daily.share": 8,
    "friends.ask": 8,
    "friends.play": 4,
    "face.play": 6,
    "face.decline": 0.3,
    "cup.join": 8,
    "cup.play": 8,
    "cup.leave": 0.3,
    "cup.quit": 0.3,
    "cup.ask": 0.1,
    "duel.accept": 6,
    "duel.agree": 6,
    "duel.next": 2,
    "duel.hit": 3,
    "duel.stand": 3,
    "duel.rematch": 3,
    "duel.twelve": 3,
    "duel.ask": 0.3,
    "duel.enough": 0.3,
    "duel.rules": 0.2,
    "party.join": 3,
    "party.leave": 0.3,
    "party.board": 0.5,
}


def kind_of(custom_id):
    return custom_id.partition(":")[0]


def numbers_of(custom_id):
    return tuple(map(int, re.findall(r":(\d+)", custom_id)))


def ids_on(message):
    return list(buttons_of(message["components"]).values())


class Member:
    def __init__(self, standin, seed, user_id, place, company, *, is_forgetful=False):
        self.id, self.place = user_id, place
        self._standin, self._company = standin, company
        self._rng = random.Random(f"{seed} {user_id}")
        self._errands = _ERRANDS | {"forget": 3 if is_forgetful else 0}

    async def play(self):
        """Run errands until cancelled."""
        await asyncio.sleep(self._rng.random())
        while True:
            [errand] = self._rng.choices(list(self._errands), list(self._errands.values()))
            await getattr(self, f"_{errand}")()

    async def _solitaire(self):
        await self._follow(await self._command("solitaire", private=self._rng.random() < 0.5), 26)

    async def _daily(self):
        await self._follow(await self._command("daily"), 24)

    async def _study(self):
        name = self._rng.choice(["puzzle", "leaderboard", "history", "stats", "help"])
        await self._follow(await self._command(name), 4)

    async def _forget(self):
        await self._follow(await self._command("forget-me"), 1)

    async def _browse(self):
        if public := [message for message in self._in_sight() if not message["owner"]]:
            await self._follow(self._rng.choice(public[-12:]), 1)
        await self._wander(("friends.play", "sol.place", "review.", "sol.review"), 8)

    async def _duel(self):
        if not self._showing(("duel.accept", "duel.agree")) or self._rng.random() < 0.3:
            rival = self._rng.choice([None, None, BOT_ID, self._rng.choice(self._company)])
            options = {"opponent": User(rival)} if rival else {}
            options["first_to"] = self._rng.choice([1, 2, 3])
            await self._command("duel", rules=self._rng.choice(["Classic", "Casino"]), **options)
        for invitation in self._showing(("duel.withdraw",))[-1:]:
            terms = list(choices_of(invitation["components"]))[:3]  # The shorter Classic ones.
            if terms and self._rng.random() < 0.3:
                choice = self._rng.choice(terms)
                await self._answer_to(
                    await self._standin.choose(self.id, invitation, choice, wait=False)
                )
        await self._wander(("duel.",), 14)

    async def _face_off(self):
        mine = [
            m for m in self._showing(("face.play",)) if f"{self.id}" in text_of(m["components"])
        ]
        if not mine:
            rival = User(self._rng.choice(self._company))
            mine = [await self._command("solitaire", against=rival)]
        if mine[-1] and ids_on(mine[-1]):
            await self._follow(await self._press(mine[-1]), 1)
        await self._wander(("friends.place",), 22)

    async def _cup(self):
        if self.place.has_bot and not self._showing(("cup.join", "cup.play")):
            await self._command("cup")
        await self._wander(("cup.",), 3)
        await self._wander(("friends.place",), 22)

    async def _party(self):
        if not self._showing(("party.join",)) or self._rng.random() < 0.15:
            await self._command("party", deals=2, minutes=2)
        await self._wander(("party.",), 30)

    async def _follow(self, message, presses):
        """Keep pressing one message, and sometimes turn to one that a press has opened."""
        for _ in range(presses):
            if message is None or not ids_on(message):
                return
            opened = await self._press(message)
            if opened and ids_on(opened) and self._rng.random() < 0.3:
                message = opened

    async def _wander(self, kinds, presses):
        """Press the latest messages of a feature, the member's own more than others'."""
        for _ in range(presses):
            found = self._showing(kinds)
            own = [message for message in found if message["owner"]]
            if not found:
                await asyncio.sleep(0.2)
                return
            is_own = own and self._rng.random() < 0.75
            await self._press(own[-1] if is_own else self._rng.choice(found[-3:]))

    def _in_sight(self):
        return [
            message
            for message in self._standin.messages.values()
            if message["channel_id"] == str(self.place.channel_id)
            and message["owner"] in (None, self.id)
        ]

    def _showing(self, kinds):
        recent = self._in_sight()[-40:]
        return [m for m in recent if any(custom_id.startswith(kinds) for custom_id in ids_on(m))]

    async def _command(self, name, **options):
        sent = await self._standin.command(self.id, name, self.place, wait=False, **options)
        return await self._answer_to(sent)

    async def _press(self, message):
        if self._rng.random() < STALE:
            past = self._standin.history[message["id"]][-4:]
            message = self._rng.choice([copy for copy in past if ids_on(copy)])
        ids = ids_on(message)
        appeal = [_APPEAL.get(kind_of(custom_id), 1) for custom_id in ids]
        for _ in range(2 if self._rng.random() < DOUBLE else 1):
            [custom_id] = self._rng.choices(ids, appeal)
            sent = await self._standin.press(self.id, message, custom_id, wait=False)
        return await self._answer_to(sent)

    async def _answer_to(self, exchange):
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE):
                await exchange.shown.wait()
        await asyncio.sleep(self._rng.uniform(0.1, 0.4))
        return exchange.message
