"""All that goes wrong. Outages are often timed to fall across a deadline."""

import asyncio
import copy
from contextlib import chdir, closing
from datetime import UTC, datetime
from functools import partial

from bot.db import backups
from bot.db.database import Database
from bot.db.restoring import restore
from bot.features.admin import privacy
from tests.samples.made_up import PARTS
from tests.simulation.model import DAY, HOUR, MEMBERS
from tests.support import payloads
from tests.support.payloads import Place

_POSTS = r"/channels/\d+/messages$"
_LENGTHS = (20, 150, 150, 900, 58 * 60, 58 * 60, 5 * HOUR, 30 * HOUR, 4 * DAY)


class Trouble:
    def __init__(self, history):
        self._history, self._rng, self._standin = history, history.rng, history.standin
        self._model = history.model
        self.is_killed = False
        self._since = None  # When the present outage began. There is one at a time.
        self._fatal_post = None

    @property
    def can_be_reached(self):
        return not (self.is_killed or self._standin.rest_down)

    @property
    def seconds_down(self):
        return self._history.now - self._since if self._standin.rest_down else 0

    def plan_a_day(self):
        chances = {
            self.outage: 0.15,
            self.lose_a_reply: 0.1,
            self.die_after_a_post: 0.04,
            self.delete_a_message: 0.1,
            self.delete_a_channel: 0.03,
            self.archive_the_thread: 0.5,
            self.back_up: 0.03,
        }
        for action, chance in chances.items():
            if self._rng.random() < chance:
                self._history.plan(self._history.now + self._rng.randrange(DAY), action)

    def aim_at(self, deadline):
        """Perhaps plan an outage that ends just before a deadline, or falls across it."""
        if self._rng.random() < 0.15:
            seconds = self._rng.choice(_LENGTHS[:6])
            start = deadline - seconds + self._rng.choice([-30, 0, seconds - 5])
            self._history.plan(start, self.outage, seconds)

    async def outage(self, seconds=None):
        history, rng = self._history, self._rng
        seconds = seconds or rng.choice(_LENGTHS)
        kind = rng.choice(["kill", "discord down", "posts fail", "permission lost"])
        if self._since or self._fatal_post:
            return
        self._begin(kind, seconds)
        if kind == "kill":
            await self._kill()
        elif kind == "discord down":
            self._standin.rest_down = True
        elif kind == "posts fail":
            self._standin.fail(_POSTS, 503, method="POST", times=100_000)
        else:
            self._deny(rng.choice([number for number in history.channels if number != 31]))
        history.plan(history.now + min(60, seconds - 1), self._look_in)

    async def die_after_a_post(self):
        """Discord takes the next post, and the bot is killed before it hears of that."""
        if not (self._since or self._fatal_post or self._standin.faults):
            self._fatal_post = self._standin.delay_reply(_POSTS, method="POST")

    async def unless_killed_first(self, work):
        if self._fatal_post is None:
            return await work
        waits = [asyncio.ensure_future(one) for one in (work, self._fatal_post.caught.wait())]
        await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        for wait in waits:
            wait.cancel()
        if self._fatal_post.caught.is_set():
            self._begin("kill", self._rng.choice([5, 600]))
            await self._kill()
            self._fatal_post.release()
            self._fatal_post = None
        return None

    async def lose_a_reply(self):
        self._standin.lose_reply(_POSTS, self._rng.choice(["reset", "502"]), method="POST")

    async def delete_a_message(self):
        public = self._history.stage.public()[-4:]
        if public and not any("cup.play" in str(message["components"]) for message in public):
            self._history.note("message deleted")
            self._standin.delete(self._rng.choice(sorted(public, key=lambda m: m.text)))

    async def delete_a_channel(self):
        history = self._history
        if self._since is None:
            number = self._rng.choice([n for n in history.channels if n not in (31, 77)])
            history.note("channel deleted", number)
            self._standin.delete_channel(number)
            del history.channels[number]
            new = 100 + history.counts["channel deleted"]
            history.channels[new] = self._standin.channels.places[new] = Place.server(
                channel_id=new
            )
            self._model.note_deleted_channel(number)

    async def archive_the_thread(self):
        self._standin.channels.archived.add(77)

    async def back_up(self):
        history = self._history
        if not self._model.is_closing_a_month:
            with closing(Database(history.address)) as database:
                file = backups.write(database, history.folder, self._moment())
            then = copy.deepcopy(self._model.data), history.now
            history.plan(
                history.now + self._rng.randrange(60, 13 * HOUR), self._restore, file, *then
            )

    async def revive(self):
        if self.is_killed:
            self.is_killed = False
            await self._history.stage.start()

    async def _restore(self, file, data, backed_up_at):
        history = self._history
        if self._since or self._fatal_post or self._model.is_closing_a_month:
            return
        history.note("restore")
        await self._kill()
        history.stage.close_database()
        with closing(Database(history.address)) as database, chdir(history.folder):
            restore(
                file,
                database,
                self._moment(),
                partial(privacy.settle_restore, parts=PARTS, now=history.now),
            )
        self._model.note_restore(data, backed_up_at)
        await self.revive()
        for user in set(MEMBERS) - self._model.left.keys():  # Some have come back since the backup.
            await history.command(user, "help")

    def _begin(self, kind, seconds):
        history = self._history
        history.note(kind, seconds)
        self._since = history.now
        self._model.note_outage(kind, history.now, history.now + seconds)
        history.plan(history.now + seconds, self._end)

    async def _kill(self):
        self.is_killed = True
        self._history.stage.bot.tasks.cancel()
        await self._history.stage.stop()

    def _deny(self, number):
        denied = payloads.SEND_MESSAGES | payloads.SEND_IN_THREADS
        denied |= self._rng.choice([0, payloads.VIEW_CHANNEL])
        self._history.change_channel(number, app_permissions=payloads.TO_CHAT & ~denied)
        overwrite = {"id": str(payloads.BOT_ID), "type": 1, "allow": "0", "deny": str(denied)}
        self._standin.channels.overwrites[number] = [overwrite]

    async def _end(self):
        history = self._history
        self._since, self._standin.rest_down = None, False
        self._standin.faults.clear()
        self._standin.channels.overwrites.clear()
        for number in history.channels:
            history.change_channel(number, app_permissions=payloads.EVERY_PERMISSION)
        await self.revive()
        await history.settle()
        history.plan(history.now + 60, self._look_in)

    async def _look_in(self):
        """A real bot ticks twice a second, so the clock must not jump clean over an outage."""
        await self._history.settle()

    def _moment(self):
        return datetime.fromtimestamp(self._history.now, UTC)
