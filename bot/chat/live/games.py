"""All that a cog says to run a shared game, and the owed work of keeping one true and to time."""

from dataclasses import replace
from functools import partial
from typing import Any

from bot.chat import clock
from bot.chat.api import TOKEN_LIFE
from bot.chat.context import Context
from bot.chat.failures import Failure
from bot.chat.live.clocks import CHECK_SECONDS, Clocks
from bot.chat.live.game import EVERYONE, GameKind, LiveGame, S
from bot.chat.live.owed import Owed, not_done
from bot.chat.live.state import Tools
from bot.chat.message import Shown
from bot.chat.senders import Sender
from bot.chat.show import NotPosted, NotShown, was_shown
from bot.core.games import GameRef, Snapshot
from bot.core.owed import Debt, Later, NotDone
from bot.core.screen import Address, Update

_WORTH_TRYING_FOR = 3 * 24 * 3600


class Games:
    """Each call takes a snapshot that is already saved, and keeps every message of it true."""

    def __init__(self, tools: Tools, owed: Owed, clocks: Clocks) -> None:
        self._tools, self._owed, self._clocks = tools, owed, clocks
        self._kinds: dict[str, GameKind[Any]] = {}
        self._live: dict[int, tuple[LiveGame, int]] = {}  # By id, in order of last use.
        self._handover_ends = 0

    def register(self, kind: str, functions: GameKind[S]) -> None:
        """Say once how a kind of game advances with time, and how a snapshot becomes screens."""
        self._kinds[kind] = functions
        self._owed.register(kind, self._check)

    async def post(self, context: Context, snapshot: Snapshot) -> None:
        """Answer with the game's public message, in place of any earlier one.

        A new game that surely was not posted is discarded. One that may have been is kept, and
        learns where it is from its first press.
        """
        ref, visit, reply = snapshot.ref, context.visit, context.reply
        game = self._game(ref, is_new=ref.series_id == visit.request_id)
        with game.expecting(EVERYONE, visit.user_id):
            frame = self._publish(snapshot).public
            assert frame
            shown = Shown(frame, frame.build())
            if sent := await reply.send(shown.screen, private=False):
                address = Address(ref.place_id, visit.channel_id, sent.id)
                game.note_public(address, shown, Sender.of(visit, reply), sent)
                return
            if not reply.may_have_posted and ref.message_id is None:
                await self._tools.service.run(self._kinds[ref.kind].discard, ref.id)
                self._close(ref.series_id)
        raise NotPosted

    async def answer(self, context: Context, snapshot: Snapshot) -> None:
        """Redraw the pressed message, and bring the game's others up to date."""
        self._publish(snapshot)
        redrawing = await self._game(snapshot.ref).press(context)
        was_shown(await redrawing)

    async def reopen(self, context: Context, snapshot: Snapshot) -> None:
        """Send the member their private message afresh, at the bottom of the chat.

        If the game has none for them, redraw the pressed message instead.
        """
        ref, visit, reply = snapshot.ref, context.visit, context.reply
        game = self._game(ref)
        with game.expecting(visit.user_id):
            frame = self._publish(snapshot).private.get(visit.user_id)
            if frame is None:
                was_shown(await (await game.press(context)))
                return
            # A press on the game's own message redraws it first, which keeps it within reach.
            if visit.public_message_id and visit.public_message_id <= (ref.message_id or 0):
                await game.press(context)
                await reply.answered()
            shown = Shown(frame, frame.build())
            sent = await reply.send(shown.screen, private=True)
            if sent is None:
                raise NotShown
            game.note_private(ref.page, shown, Sender.of(visit, reply), sent)

    def start_afresh(self, handover_ends: int) -> None:
        """The lead has changed hands, so stop writing and forget every game.

        Each is loaded again when it is next needed. Until `handover_ends` the other process may
        still store a token or land an edit, so a game that is loaded sooner is reloaded then.
        """
        self._handover_ends = handover_ends
        for game_id in list(self._live):
            self._close(game_id)

    async def _check(self, debt: Debt) -> Later | None:
        """Apply what the time has brought about, and see that the game's messages show it."""
        kind, service = self._kinds[debt.kind], self._tools.service
        known, _ = self._live.get(debt.subject, (None, 0))
        proof = await self._clocks.proof(known, debt.checked_at) if known else None
        run = service.run if debt.is_urgent else service.run_behind
        snapshot = await run(kind.advance, debt.subject, clock.now(), proof)
        if snapshot is None:
            self._close(debt.subject)
            return _unless_unposted(debt, None)
        ref = snapshot.ref
        update = self._publish(snapshot, only_adds_time=bool(proof and proof.lost))
        game = self._game(ref)
        game.retry()
        game.reload_if_due()
        if ref.id != debt.subject:  # A rematch has taken over, with a row of its own.
            return None
        if ref.running_since is not None:
            checked_at = proof.until if proof else debt.checked_at
            return Later(clock.now() + CHECK_SECONDS, is_urgent=True, checked_at=checked_at)
        with self._tools.tasks.waiting_for_discord():
            failures = await game.caught_up()
        if failure := next((found for found in failures if not found.is_gone), None):
            raise _not_done(failure, ref, debt)
        if failures and ref.message_id is None:
            await run(kind.discard, ref.id)
        later = Later(ref.due_at, ref.is_watched) if ref.due_at else None
        if not (ref.message_id or update.posts_itself):
            later = _unless_unposted(debt, later)
        if game.reloads_at and (later is None or game.reloads_at < later.due_at):
            return Later(game.reloads_at, ref.is_watched)
        return later

    def _publish(self, snapshot: Snapshot, *, only_adds_time: bool = False) -> Update:
        kind = self._kinds[snapshot.ref.kind]
        update = kind.screens(snapshot)
        if only_adds_time:
            mark = partial(replace, only_adds_time=True)
            private = {user_id: mark(frame) for user_id, frame in update.private.items()}
            update = replace(update, public=update.public and mark(update.public), private=private)
        self._game(snapshot.ref).change(snapshot.ref, update)
        kind.after(snapshot)
        return update

    def _game(self, ref: GameRef, *, is_new: bool = False) -> LiveGame:
        """A game stays in memory until all its tokens have died."""
        now = clock.now()
        game, _ = self._live.get(ref.series_id, (None, 0))
        if game is None:
            game = LiveGame(ref, self._kinds[ref.kind], self._tools, is_new=is_new)
            if now < self._handover_ends and not is_new:
                game.reloads_at = self._handover_ends
        for game_id in ref.id, ref.series_id:
            self._live.pop(game_id, None)
            self._live[game_id] = game, now
        while self._live[oldest := next(iter(self._live))][1] < now - TOKEN_LIFE:
            self._close(oldest)
        return game

    def _close(self, game_id: int) -> None:
        game, _ = self._live.pop(game_id, (None, 0))
        if game and game.ref.series_id == game_id:
            game.close()


def _not_done(failure: Failure, game: GameRef, debt: Debt) -> NotDone:
    has_failed_for = clock.now() - (debt.failing_since or clock.now())
    is_final = game.due_at is None and has_failed_for > _WORTH_TRYING_FOR
    return replace(not_done(failure, game.channel_id), deadline=game.due_at, is_final=is_final)


def _unless_unposted(debt: Debt, later: Later | None) -> Later | None:
    """Return `later`, unless the game has ended and Discord had been refusing to post it.

    That post will never be made, so its row is marked as given up, which `/settings` reports.
    """
    if debt.problem and later is None:
        raise NotDone(is_final=True)
    return later
