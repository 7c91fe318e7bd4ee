"""What must hold, worked out from what people did and saw. It imports nothing of the bot's.

So that it need not know the server's zone, nobody joins or leaves the rankings in the days around
a month's end.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from typing import NamedTuple

from tests.support.messages import buttons_of, walk
from tests.support.payloads import OWNER_ID, User

HOUR, DAY = 3600, 86_400
ADMIN, MEMBERS, PAR = OWNER_ID, range(101, 109), 12
_CAUGHT_UP = 7 * HOUR  # The bot's longest pause between tries is six hours.
_SLACK = 120  # Seconds. An outage of under a minute can go unnoticed.


def button(message, name):
    """The id of a button of this kind, if the message has one that can be pressed."""
    ids = buttons_of(message["components"]).values()
    return next((custom_id for custom_id in ids if custom_id.partition(":")[0] == name), None)


def time_of(number):
    return (int(number) >> 22) // 1000 + 1_420_070_400


@dataclass
class Data:
    """What a restore takes back."""

    scores: dict = field(default_factory=dict)  # By day and member.
    unranked: set = field(default_factory=set)
    champions: dict = field(default_factory=dict)  # By month.
    role: int | None = None


class Promise(NamedTuple):
    kind: str
    moment: int
    channel_id: int | None


class Model:
    def __init__(self, history):
        self._history, self._standin = history, history.standin
        self.data, self.errors, self.night_role = Data(), [], None
        self.left, self.reminded = {}, {}  # Each member's, with when.
        self.withdrawals, self.finished_cup_boards, self._forgotten = [], [], []  # Who, and when.
        self._outages, self._deleted_channels = [], {}
        self._promises = {}  # Each with when it was first made.
        self._changed_at = self._played_at = self._restored_at = 0
        self._daily_channel, self._warns = None, False
        self._open_month = self._today().replace(day=1)
        self._checked_pairs = set()

    @property
    def is_closing_a_month(self):
        return (self._today() + timedelta(2)).replace(day=1) > self._open_month

    def note_score(self, user, day, score):
        near = (self._today() + timedelta(days) for days in range(-2, 3))
        [day] = [date for date in near if f"{date.day} {date:%B}" == day]
        assert (day, user) not in self.data.scores, f"{user} had two tries on {day}"
        self.data.scores[day, user] = score
        if user not in self.data.unranked:
            self._played_at = self._now

    def note_leaving(self, user):
        self.left[user] = self._now
        self.withdrawals.append((user, self._now))

    def note_return(self, user):
        del self.left[user]
        self.withdrawals.append((user, self._now))  # They may have been missed just before.

    def note_unranking(self, user):
        self.data.unranked ^= {user}
        self.withdrawals.append((user, self._now))

    def note_forgotten(self, user):
        self._forgotten.append((user, self._now))
        self.withdrawals.append((user, self._now))
        self._erase(user)

    def note_change(self):
        """A change of settings releases the bot from what earlier panels said."""
        self._check_promises()
        self._promises.clear()
        self._changed_at = self._now

    def note_outage(self, kind, start, end):
        self._outages.append((kind, start, end))

    def note_deleted_channel(self, channel_id):
        self._deleted_channels[channel_id] = self._now
        self.note_change()

    def note_restore(self, data, backed_up_at):
        self.note_change()
        self.data, self.reminded, self._restored_at = data, {}, self._now
        for user, moment in self._forgotten:
            if moment >= backed_up_at:
                self._erase(user)

    def read_panels(self, main, night):
        self._daily_channel, self._warns = _chosen_channel(main), "⚠️" in main.text
        channels = {"Next post": self._daily_channel, "Next": _chosen_channel(night)}
        for kind, moment in re.findall(r"(Next post|Next|Skipped): <t:(\d+)", main.text):
            promise = Promise(kind, int(moment), channels.get(kind))
            if promise not in self._promises and (promise.channel_id or kind == "Skipped"):
                self._promises[promise] = self._now
                self._history.trouble.aim_at(promise.moment - 600 * (kind == "Next"))
        if "Skipped ✓" in str(night["components"]) and "Skipped: " not in main.text:
            raise AssertionError("The panel does not say which night is skipped")
        if "Paused" in night.text:
            self._promises.setdefault(Promise("Paused", self._now + DAY, None), self._now)

    async def audit(self):
        assert not self.errors, self.errors[0]
        self._check_promises()
        await self._check_cups()
        if self._now - self._last_trouble() > _CAUGHT_UP:
            await self._close_the_month()
            await self._check_tables()
            await self._check_nothing_is_stuck()
            if not self.is_closing_a_month:
                self._check_roles()

    async def audit_the_end(self):
        await self.audit()
        for cup in await self._history.stage.stored("cups"):
            assert cup["phase"] not in ("lobby", "playing"), "A cup never ended"
        await self._check_titles()

    # Posts and pings.

    def _check_promises(self):
        checks = {"Next post": self._check_post, "Next": self._check_lobby}
        for promise, made_at in list(self._promises.items()):
            check = checks.get(promise.kind, self._check_no_lobby)
            if self._now > promise.moment + _SLACK and check(promise, made_at):
                self._history.counts[f"promises kept: {promise.kind}"] += 1
                del self._promises[promise]

    def _check_post(self, promise, _):
        """False while it may still come."""
        due = promise.moment
        posts = [
            m
            for m in self._posted("daily.play", due - 1)
            if int(m["channel_id"]) == promise.channel_id
        ]
        if not posts:
            trouble = self._last_trouble()
            if trouble > due and self._now < trouble + _CAUGHT_UP + DAY:
                return False
            assert trouble > due and self._now - self._played_at > 6 * DAY, f"No post: {promise}"
        elif time_of(posts[0]["id"]) < due + 600:
            asked = {user for user, at in self.reminded.items() if due - 5 * DAY < at < due}
            pinged = {user for post in posts for user in post["pinged"]}
            assert asked <= pinged or due <= self._changed_at, f"{asked - pinged} not reminded"
        return True

    def _check_lobby(self, promise, made_at):
        start = promise.moment
        if made_at > start - 600 or self._down(start - 200, start, every_kind=True):
            return True
        if self._down(start - 2 * HOUR, start, every_kind=True) > 200:
            return True
        lobbies = self._lobbies_for(start)
        assert lobbies, f"No lobby: {promise}"
        is_fresh = time_of(lobbies[0]["id"]) > self._changed_at + 5
        assert self.night_role in lobbies[0]["pinged"] or not is_fresh, f"No ping: {promise}"
        return True

    def _check_no_lobby(self, promise, made_at):
        lobbies = self._posted("party.join", made_at + 5)
        if promise.kind == "Skipped":
            lobbies = [lobby for lobby in lobbies if f"<t:{promise.moment}:R>" in lobby.text]
        assert not lobbies, f"A lobby opened: {promise}"
        return True

    def _lobbies_for(self, start):
        past = self._standin.history
        lobbies = self._posted("party.join", start - DAY)
        return [m for m in lobbies if any(f"<t:{start}:R>" in copy.text for copy in past[m["id"]])]

    def _posted(self, name, since):
        """Each public message since then that had this button, as it was posted."""
        firsts = (copies[0] for copies in self._standin.history.values())
        recent = (m for m in firsts if not m.is_private and time_of(m["id"]) >= since)
        return [message for message in recent if button(message, name)]

    # Cups.

    async def _check_cups(self):
        stored = await self._history.stage.stored()
        cups = {cup["id"]: cup for cup in stored["cups"]}
        contests = {contest["id"]: contest for contest in stored["contests"]}
        games = {(game["contest_id"], game["user_id"]): game for game in stored["solitaires"]}
        for pair in stored["cup_pairs"]:
            contest = contests.get(pair["contest_id"])
            if pair["is_decided"] and contest and contest["id"] not in self._checked_pairs:
                self._checked_pairs.add(contest["id"])
                self._check_pair(cups[pair["cup_id"]], pair, contest, games)
        for record in stored["records"]:
            boards = sum(user == record["user_id"] for user, _ in self.finished_cup_boards)
            assert record["cup_wins"] <= boards, f"{record['user_id']} won a cup without playing"

    def _check_pair(self, cup, pair, contest, games):
        opened, ended = time_of(contest["id"]), contest["ended_at"]
        players = pair["first_id"], pair["second_id"]
        if pair["winner_id"] in self.data.unranked:
            since = max(at for user, at in self.withdrawals if user == pair["winner_id"])
            assert since >= min(ended, self._restored_at or ended), (
                "An unranked player went through"
            )
        has_withdrawn = any(
            user in players and at > cup_began(cup) for user, at in self.withdrawals
        )
        if None in players or has_withdrawn or self.left.keys() & set(players):
            return
        self._history.counts["cup pairs"] += 1
        for user in players:
            game = games.get((contest["id"], user))
            if game and game["status"] == "finished":
                continue
            calls = [m for m in self._posted("cup.play", opened - 1) if user in m["pinged"]]
            assert calls and time_of(calls[0]["id"]) < ended, f"{user} was never called to play"
            told = time_of(calls[0]["id"])
            had = ended - told - self._down(told, ended) - self._without_a_channel(calls, ended)
            assert had >= cup["round_hours"] * HOUR - _SLACK, f"{user} had only {had} s to play"
            assert not self._down(ended - 590, ended), "A round ended just after an outage"

    def _without_a_channel(self, calls, ended):
        """For how long the round's latest call was in a channel that had been deleted."""
        starts = [time_of(call["id"]) for call in calls]
        lost = 0
        for call, until in zip(calls, [*starts[1:], ended], strict=True):
            deleted_at = self._deleted_channels.get(int(call["channel_id"]), ended)
            lost += max(min(until, ended) - deleted_at, 0)
        return lost

    # Tables, titles and roles.

    async def _close_the_month(self):
        month = self._open_month
        following = (month + timedelta(31)).replace(day=1)
        if self._today() < following + timedelta(2):
            return
        points = self._season_points(month)
        champions = {user for user in points if points[user] == max(points.values())}
        self.data.champions[month], self._open_month = champions, following
        self._history.note("month closed", sorted(champions))
        await self._check_titles()
        since = int(datetime(following.year, following.month, 1, tzinfo=UTC).timestamp()) - DAY
        if self._daily_channel and self._changed_at < since:
            posts = self._posted("daily.play", since)
            crowned = (
                {user for m in posts for user in m["pinged"] if f"👑 <@{min(champions)}>" in m.text}
                if champions
                else set()
            )
            assert champions <= crowned, f"{champions} were not crowned"

    def _season_points(self, month):
        """A deal is worth 10 for last place and 100 for first, with par as one more entrant."""
        days, earned = defaultdict(dict), defaultdict(list)
        for (day, user), score in self.data.scores.items():
            if day.replace(day=1) == month and self._is_ranked(user):
                days[day][user] = score
        for scores in days.values():
            for user, own in scores.items():
                rivals = [PAR, *(score for other, score in scores.items() if other != user)]
                beaten = sum(Fraction(1 + (own > x) - (own < x), 2) for x in rivals)
                earned[user].append(10 + 90 * beaten / len(rivals))
        return {
            user: int(sum(sorted(days)[-20:]) + Fraction(1, 2)) for user, days in earned.items()
        }

    async def _check_tables(self):
        """Someone who has left may be listed until the bot has asked Discord for them."""
        table = await self._history.command(ADMIN, "leaderboard", table=2, private=True)
        shown = {
            int(user): int(total.replace(",", ""))
            for total, user in re.findall(r"` *([\d,]+)` user(\d+)", table.text)
        }
        totals = Counter()
        for (_, user), score in self.data.scores.items():
            if self._is_ranked(user) or (user in shown and user not in self.data.unranked):
                totals[user] += score
        assert shown == dict(totals), f"The table has {shown}, and a recount {dict(totals)}"
        calm_since = max(self._last_trouble(), self._restored_at)
        this_month = {user for day, user in self.data.scores if day >= self._open_month}
        for user in shown.keys() & self.left.keys() & this_month:
            assert self._now - max(self.left[user], calm_since) < 2 * DAY, f"{user} left long ago"

    async def _check_titles(self):
        for user in filter(self._is_ranked, MEMBERS):
            stats = await self._history.command(ADMIN, "stats", member=User(user), private=True)
            shown = re.search(r"(\d+) titles?", stats.text)
            won = sum(user in champions for champions in self.data.champions.values())
            is_true = int(shown[1] if shown else 0) == won
            assert is_true or self.is_closing_a_month, f"{user} has won {won} months"

    def _check_roles(self):
        last_month = (self._open_month - timedelta(1)).replace(day=1)
        reigning = filter(self._is_ranked, self.data.champions.get(last_month, ()))
        wanted = {(user, self.data.role) for user in reigning if self.data.role}
        held = {(user, role) for user in MEMBERS for role in self._standin.roles_of(user)}
        is_fresh = any(
            self._now - at < _SLACK for _, at in [*self.withdrawals, (0, self._changed_at)]
        )
        assert held == wanted or is_fresh, f"Roles are {held}, and should be {wanted}"

    async def _check_nothing_is_stuck(self):
        for row in await self._history.stage.stored("owed"):
            is_failing = row["failing_since"] and row["due_at"] and row["problem"] != "gone"
            is_new = self._now - (row["failing_since"] or 0) < _SLACK
            assert is_new or not is_failing, f"Still failing: {row}"
            assert (row["due_at"] or self._now) >= self._now - _SLACK, f"Overdue: {row}"

    def _is_ranked(self, user):
        return user not in self.data.unranked and user not in self.left

    def _erase(self, user):
        self.data.scores = {key: s for key, s in self.data.scores.items() if key[1] != user}
        self.reminded.pop(user, None)
        for champions in self.data.champions.values():
            champions.discard(user)

    # Time.

    @property
    def _now(self):
        return self._history.now

    def _today(self):
        return datetime.fromtimestamp(self._now, UTC).date()

    def _last_trouble(self):
        return max((end for _, _, end in self._outages), default=0)

    def _down(self, start, end, *, every_kind=False):
        """For how many of these seconds nobody could play, or with `every_kind` be posted to."""
        return sum(
            max(min(end, ended) - max(start, began), 0)
            for kind, began, ended in self._outages
            if every_kind or kind == "kill" or (kind == "discord down" and ended - began > 60)
        )


def cup_began(cup):
    return time_of(cup["id"])


def _chosen_channel(panel):
    pickers = [part for part in walk(panel["components"]) if part["type"] == 8]
    return next((int(value["id"]) for p in pickers for value in p.get("default_values", ())), None)
