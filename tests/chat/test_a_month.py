"""March in a server in Berlin, whose admin uses two commands and is never seen again."""

import re
from collections import Counter
from datetime import date, datetime
from zoneinfo import ZoneInfo

from bot.features.daily import service as daily
from tests.support import payloads
from tests.support.games import visit
from tests.support.requests import fill
from tests.support.standin import SERVER

ADMIN, ANN, BOB, CY = payloads.OWNER_ID, 1, 2, 3
MONDAY = 0
BEST, WORSE = range(1, 17), range(16, 0, -1)
NOBODY_PLAYS = 18


class March:
    def __init__(self, stage):
        self.stage = stage

    async def reach(self, day, time, *, is_down=False):
        """Jump to just before a time by Berlin's clocks, and let the timed work run up to it."""
        local = f"{date.fromordinal(date(2026, 2, 28).toordinal() + day)} {time}"
        moment = datetime.fromisoformat(local).replace(tzinfo=ZoneInfo("Europe/Berlin"))
        gap = moment.timestamp() - 5 - self.stage.now
        if is_down:
            await self.stage.restart(down_for=gap)
        else:
            self.stage.now += gap
        await self.stage.pass_time(5)

    async def play(self, user, slots):
        """Only the last move goes through Discord, which keeps the month quick."""

        def all_but_one(tx, now):
            game = daily.start(tx, visit(user, now, payloads.GUILD_ID)).game
            fill(tx, user, game, now, slots[:-1])

        await self.stage.bot.service.run(all_but_one, int(self.stage.now))
        board = (await self.stage.command(user, "daily")).message
        await self.stage.press(user, board, f"{slots[-1]:02}")

    async def game_night(self, day, slots_by_user):
        lobby = self.stage.public()[-1]
        for user in slots_by_user:
            await self.stage.press(user, lobby, "Join")
        await self.reach(day, "20:00")
        if len(slots_by_user) > 1:
            for user, slots in slots_by_user.items():
                await self.stage.fill(user, self.stage.private(user)[-1], slots)
        await self.stage.pass_time(10)

    def posts(self, heading):
        """Each message that first had this heading, as it was posted and as it is now."""
        history = self.stage.standin.history
        found = ((history[message["id"]][0], message) for message in self.stage.public())
        return [pair for pair in found if re.search(rf"(### |\*\*){heading}", pair[0].text)]


async def test_a_month_needs_no_admin_and_pings_only_who_asked_or_won(stage, standin, known_deck):
    march = March(stage)
    players, crown = standin.add_role(name="Players", mentionable=True), standin.add_role()
    await march.reach(1, "09:00")
    here = payloads.Channel(SERVER.channel_id)
    await stage.command(
        ADMIN, "settings", timezone="Berlin", recap_channel=here, recap_hour=0, champion_role=crown
    )
    await stage.command(ADMIN, "game-night", day=MONDAY, time="8pm", deals=1, role=players)

    for day in range(1, 32):
        await march.reach(day, "12:00", is_down=day in (5, 12, 25))
        if day == 3:
            await stage.press(CY, march.posts("Recap")[-1][1], "Remind me daily")
        if day != NOBODY_PLAYS:
            await march.play(ANN, WORSE if day % 10 == 0 else BEST)
            await march.play(BOB, BEST if day % 10 == 0 else WORSE)
            await stage.pass_time(5)
        if day == 2:
            await march.reach(day, "19:50")
            await march.game_night(day, {ANN: BEST, BOB: WORSE})
        elif day == 9:  # The bot restarts while the lobby is open, and only one member comes.
            await march.reach(day, "19:50")
            await march.reach(day, "19:53", is_down=True)
            await march.game_night(day, {ANN: BEST})
        elif day == 16:  # It is down until after the start.
            await march.reach(day, "20:01", is_down=True)
        elif day == 23:  # It is back just in time.
            await march.reach(day, "19:58", is_down=True)
            await march.game_night(day, {ANN: WORSE, BOB: BEST})
        elif day == 30:  # Summer time has begun.
            await march.reach(day, "19:50")
            await march.game_night(day, {ANN: WORSE, BOB: BEST})
        if day != 11:  # That night the bot is down, so the recap comes at noon.
            await march.reach(day + 1, "01:10" if day == 1 else "00:10")  # The first day is UTC's.
    await march.reach(32, "00:11", is_down=True)

    cards, recaps, nights = map(march.posts, ("Daily deal", "Recap", "Game night"))
    assert (len(cards), len(recaps), len(nights)) == (32, 30, 4)  # A recap is part of a card.
    assert len(stage.public()) == 32 + 4
    posted = [entry for entry in stage.requests("/channels/") if entry.method == "POST"]
    assert len(posted) == len(stage.public()) + 3  # Each start's ping has been taken down.
    played = [re.split("Champion of|Recap of", card.text)[0] for _, card in cards]
    assert sum("user1" in today and "user2" in today for today in played) == 30

    pings = Counter(who for copies in standin.history.values() for who in copies[0]["pinged"])
    assert pings == {f"&{players.id}": 4, CY: 7, ANN: 1 + 3, BOB: 3}
    assert f"### Champion of March 2026\n👑 <@{ANN}>" in recaps[-1][1].text
    assert [crown.id in standin.roles_of(user) for user in (ANN, BOB)] == [True, False]
    wins = {row["user_id"]: row["night_wins"] for row in await stage.stored("records")}
    assert wins == {ANN: 1, BOB: 2}
    assert "user2 wins game night!\nuser1 held the title." in nights[2][1].text
