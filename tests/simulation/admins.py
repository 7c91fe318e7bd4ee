"""An admin who changes every setting, also from old panels, and runs nights and cups."""

from tests.simulation.model import ADMIN, DAY, HOUR, MEMBERS, button
from tests.support.messages import choices_of
from tests.support.payloads import Channel, User

_ZONES = ("Europe/Berlin", "America/New_York", "Australia/Sydney", "UTC", "America/Santiago")


class Admin:
    def __init__(self, history):
        self._history, self._rng, self._model = history, history.rng, history.model
        self._panels = []
        self._roles = [history.standin.add_role() for _ in range(2)]
        self._players = history.standin.add_role(name="Players", mentionable=True)
        self._model.night_role = f"&{self._players.id}"

    async def set_up(self):
        await self._settings(timezone=self._rng.choice(_ZONES), champion_role=self._roles[0])
        self._model.data.role = self._roles[0].id
        await self.choose_a_channel()
        await self.move_the_night()

    def plan_a_day(self):
        chances = {
            self.change_a_setting: 0.25,
            self.choose_a_channel: 0.08,
            self.change_the_role: 0.03,
            self.move_the_night: 0.08,
            self.press_an_old_panel: 0.2,
            self.run_a_cup: 0.25,
            self.unrank: 0.08,
        }
        for action, chance in chances.items():
            if self._rng.random() < chance:
                self._history.plan(self._history.now + self._rng.randrange(DAY), action)

    async def look(self):
        """Open the panel, and hold the bot to what it says."""
        panel = await self._history.command(ADMIN, "settings")
        self._panels += [panel, await self._history.command(ADMIN, "game-night")]
        self._model.read_panels(*self._panels[-2:])

    async def change_a_setting(self):
        rng = self._rng
        options = {
            "timezone": rng.choice(_ZONES),
            "recap_hour": rng.randrange(24),
            "private": rng.random() < 0.3,
            "daily_card": rng.random() < 0.7,
            "language": rng.choice(["de", "ru", "server"]),
            "duel_rules": rng.choice(["Classic", "Casino"]),
            "first_to": rng.randrange(1, 6),
        }
        name = rng.choice(list(options))
        await self._settings(**{name: options[name]})

    async def choose_a_channel(self):
        if self._rng.random() < 0.4:
            await self._settings(recap_off=True)
        place = self._any_channel()
        await self._settings(recap_channel=Channel(place.channel_id, place.channel_type))

    async def change_the_role(self):
        role = self._rng.choice([*self._roles, None])
        await self._settings(**{"champion_role": role} if role else {"champion_role_off": True})
        self._model.data.role = role and role.id

    async def move_the_night(self):
        time = self._rng.choice(["02:30", "09:00", "20:00", "21:30", "midnight"])
        when = {"day": self._rng.randrange(7), "time": time}
        self._history.note("game-night", *when.values())
        await self._history.command(
            ADMIN, "game-night", self._any_channel(), **when, deals=1, minutes=2, role=self._players
        )
        await self._changed()

    async def press_an_old_panel(self):
        history, panel = self._history, self._rng.choice(self._panels[-20:])
        if custom_id := button(panel, "night.skip") or button(panel, "night.resume"):
            history.note("old panel", custom_id)
            await history.press(ADMIN, panel, custom_id)
        elif hours := list(choices_of(panel["components"])):
            history.note("old panel", label := self._rng.choice(hours))
            await history.standin.choose(ADMIN, panel, label, history.lounge)
            await history.settle()
        await self._changed()

    async def run_a_cup(self):
        """If there is one already, this brings its card to the channel."""
        history, place, hours = self._history, self._any_channel(), self._rng.choice([1, 2, 5, 24])
        history.note("cup", place.channel_id, hours)
        card = await history.command(ADMIN, "cup", place, signup=2, round=hours)
        if self._rng.random() < 0.5:
            history.plan(history.now + HOUR + 60, self._start, card)

    async def unrank(self):
        unranked = self._model.data.unranked
        if not self._model.is_closing_a_month:
            user = self._rng.choice([*MEMBERS, *sorted(unranked) * 8])
            self._history.note("unrank", user, undo := user in unranked)
            await self._history.command(ADMIN, "unrank", member=User(user), undo=undo)
            self._model.note_unranking(user)

    async def _start(self, card):
        if custom_id := button(card, "cup.start"):
            self._history.note("start")
            await self._history.press(ADMIN, card, custom_id)

    async def _settings(self, **options):
        self._history.note(
            "settings", *(f"{k}={getattr(v, 'type', v)}"[:24] for k, v in options.items())
        )
        await self._history.command(ADMIN, "settings", **options)
        await self._changed()

    async def _changed(self):
        self._model.note_change()
        if self._history.trouble.can_be_reached:  # The change may have made a post that killed it.
            await self.look()

    def _any_channel(self):
        return self._rng.choice(list(self._history.channels.values()))
