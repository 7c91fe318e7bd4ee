"""Members play, idle, leave, come back and ask to be forgotten."""

import re
from datetime import UTC, datetime

import sqlalchemy as sa

from tests.simulation.model import DAY, HOUR, MEMBERS, button


class Members:
    def __init__(self, history):
        self._history, self._rng, self._model = history, history.rng, history.model
        self._keenness = {user: self._rng.uniform(0.1, 0.7) for user in MEMBERS}
        self._quiet_until = 0
        self._come_to_nights = self._rng.choice([0.1, 0.5])

    def plan_a_day(self):
        history, rng = self._history, self._rng
        if rng.random() < 0.02:
            self._quiet_until = history.now + rng.randrange(5, 12) * DAY
        if history.now < self._quiet_until:
            return
        for user in MEMBERS:
            chances = {
                self.play_the_daily: self._keenness[user],
                self.leave: 0.012,
                self.come_back: 0.15,
                self.forget: 0.006,
                self.challenge: 0.01,
            }
            for action, chance in chances.items():
                if rng.random() < chance:
                    history.plan(history.now + rng.randrange(DAY), action, user)

    def read(self, message, as_posted):
        """Plan what members do about a new public message."""
        history, rng = self._history, self._rng

        def some_time_within(seconds):
            return history.now + rng.randrange(2, seconds)

        if button(message, "cup.play") and (deadline := re.search(r"<t:(\d+):f>", message.text)):
            history.trouble.aim_at(int(deadline[1]))
        for user in MEMBERS:
            if button(message, "recap.remind") and rng.random() < 0.05:
                history.plan(some_time_within(HOUR), self.ask_for_reminders, user, message)
            if button(message, "party.join") and rng.random() < self._come_to_nights:
                history.plan(some_time_within(400), self.press, user, message, "party.join")
            if button(message, "cup.join") and rng.random() < 0.7:
                history.plan(some_time_within(HOUR), self.press, user, message, "cup.join")
            if button(message, "cup.leave") and rng.random() < 0.04:
                history.plan(some_time_within(6 * HOUR), self.leave_the_cup, user, message)
            if user in as_posted["pinged"] and rng.random() < 0.75:
                if button(message, "cup.play"):
                    history.plan(some_time_within(3 * HOUR), self.play_a_round, user, message)
                elif button(message, "party.board"):
                    history.plan(some_time_within(20), self.play_a_deal, user, message)

    async def press(self, user, message, name):
        if user not in self._model.left and (custom_id := button(message, name)):
            self._history.note(name, user)
            return await self._history.press(user, message, custom_id)
        return None

    async def play_the_daily(self, user):
        if user not in self._model.left:
            board = await self._history.command(user, "daily")
            if (score := await self._finish(user, board)) is not None:
                day = re.search(r"Daily deal, (\d+ \w+)", board.text)[1]
                self._history.note("daily", user, day, score)
                self._model.note_score(user, day, score)

    async def play_a_round(self, user, call):
        board = await self.press(user, call, "cup.play")
        if self._rng.random() < 0.9 and await self._finish(user, board) is not None:
            self._model.finished_cup_boards.append((user, self._history.now))

    async def play_a_deal(self, user, call):
        await self.press(user, call, "party.board")
        await self._finish(user, next(reversed(self._history.stage.private(user)), None))

    async def challenge(self, user):
        """Nobody takes it, so its thread has gone quiet by the time that it closes."""
        history = self._history
        if user not in self._model.left and 77 in history.channels:
            board = await history.command(user, "solitaire", history.channels[77], private=True)
            if await self._finish(user, board) is not None:
                await self.press(user, board, "friends.ask")

    async def ask_for_reminders(self, user, post):
        answer = await self.press(user, post, "recap.remind")
        if answer and button(answer, "recap.stop"):
            self._model.reminded[user] = self._history.now

    async def leave_the_cup(self, user, card):
        question = await self.press(user, card, "cup.leave")
        if question and button(question, "cup.quit"):
            self._model.withdrawals.append((user, self._history.now))
            await self.press(user, question, "cup.quit")

    async def leave(self, user):
        if user not in self._model.left and not self._model.is_closing_a_month:
            self._history.note("leave", user)
            self._history.standin.leave(user)
            self._model.note_leaving(user)

    async def come_back(self, user):
        history = self._history
        if user in self._model.left and not self._model.is_closing_a_month:
            history.note("come back", user)
            history.standin.rejoin(user, datetime.fromtimestamp(history.now, UTC))
            self._model.note_return(user)
            await history.command(user, "help")

    async def forget(self, user):
        if user not in self._model.left and not self._model.is_closing_a_month:
            await self.press(user, await self._history.command(user, "forget-me"), "forget.yes")
            self._model.note_forgotten(user)

    async def _finish(self, user, board):
        """The score, or None if that is no board to play. Only the last move is a real press."""
        history = self._history
        first = board and re.fullmatch(r"(\w+\.place:(\d+)):0:1", board.buttons.get("01", ""))
        if not first:
            return None
        *moves, last = self._rng.sample(range(1, 17), 16)
        update = sa.text("UPDATE solitaires SET moves = :moves WHERE id = :id AND moves = ''")
        values = {"moves": " ".join(map(str, moves)), "id": int(first[2])}
        await history.stage.service.run(lambda tx: tx.execute(update, values))
        history.stage.now += 1  # A move in a board's first second is ignored.
        await history.press(user, board, f"{first[1]}:15:{last}")
        scored = re.search(r"^#+ (\d+) points?", board.text, re.MULTILINE)
        return int(scored[1]) if scored else None
