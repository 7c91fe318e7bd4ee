"""/cup, and the buttons of its card and its rounds."""

import discord
from discord import app_commands

from bot.chat import clock
from bot.chat.cog import Feature, Kit, in_servers, installed_by_server, on
from bot.chat.context import Context, context_of
from bot.chat.failures import Failure
from bot.chat.live.game import GameKind
from bot.chat.live.owed import not_done
from bot.client import Bot
from bot.core.games import Kind
from bot.core.owed import Debt, Later, NotDone
from bot.features.admin.service import check_manager
from bot.features.cup import presses, screens, service
from bot.features.league.boards import Boards
from bot.language import translatable

_HOURS = 24


class CupCog(Feature):
    def __init__(self, kit: Kit, boards: Boards) -> None:
        super().__init__(kit)
        self.boards = boards
        kind = GameKind(service.advance, service.set_address, service.discard, screens.update)
        self.games.register(Kind.CUP, kind)
        self.owed.register(Kind.CUP_CLOCK, self.keep_time)
        self.owed.register(Kind.CUP_PAIR, self.note_move)

    @app_commands.command(description=translatable("Run a knockout cup of solitaire face-offs"))
    @app_commands.describe(
        name=translatable("What the cup is called"),
        signup=translatable("Hours to sign up (default: 24)"),
        round=translatable("Hours for each round (default: 24)"),
    )
    @app_commands.default_permissions(manage_guild=True)
    @in_servers
    @installed_by_server
    async def cup(
        self,
        interaction: discord.Interaction,
        name: app_commands.Range[str, 1, 32] | None = None,
        signup: app_commands.Range[int, 1, 72] | None = None,
        round: app_commands.Range[int, 1, 72] | None = None,
    ) -> None:
        context = context_of(interaction)
        check_manager(context.visit)
        found = await self.service.visit(
            service.open_cup, context.visit, name or "", signup or _HOURS, round or _HOURS
        )
        await self.games.post(context, found)
        if found.cup.id != context.visit.request_id and (name or signup or round):
            await self.show.tell(context, screens.options_unused(context.lang))

    @on(presses.JoinCup)
    async def join(self, context: Context, press: presses.JoinCup) -> None:
        found = await self.service.visit_game(service.join, context.visit, press.cup)
        await self.games.answer(context, found)

    @on(presses.LeaveCup)
    async def leave(self, context: Context, press: presses.LeaveCup) -> None:
        found = await self.service.visit_game(service.leave, context.visit, press.cup)
        await self.games.answer(context, found)

    @on(presses.StartCup)
    async def start(self, context: Context, press: presses.StartCup) -> None:
        check_manager(context.visit)
        found = await self.service.visit_game(service.start, context.visit, press.cup)
        await self.games.answer(context, found)

    @on(presses.AskToCancel)
    async def ask_to_cancel(self, context: Context, press: presses.AskToCancel) -> None:
        check_manager(context.visit)
        await self.show.send(context, screens.cancel_question(context.lang, press.cup))

    @on(presses.CancelCup)
    async def cancel(self, context: Context, press: presses.CancelCup) -> None:
        check_manager(context.visit)
        found = await self.service.visit_game(service.cancel, context.visit, press.cup)
        await self.show.redraw(context, screens.cancelled(context.lang, found))

    @on(presses.PlayRound)
    async def play(self, context: Context, press: presses.PlayRound) -> None:
        board = await self.service.visit_game(service.play, context.visit, press.cup)
        await self.boards.send(context, board, private=True)

    async def keep_time(self, debt: Debt) -> Later | None:
        """While this fails, the cup's clock stands still."""
        cup = await self.service.run_behind(service.live, debt.subject)
        if cup is None:
            return None
        server = self.presence.server(cup.place_id)
        if server is None:
            raise NotDone
        try:
            await self.api.probe()
            await self.api.channel(server, cup.channel_id)
        except Failure as failure:
            raise not_done(failure, cup.channel_id) from None
        return await self.service.run_behind(service.keep_time, cup.id, clock.now())

    async def note_move(self, debt: Debt) -> None:
        await self.service.run(service.note_move, debt.subject, debt.place_id, clock.now())


async def setup(bot: Bot) -> None:
    await bot.add_cog(CupCog(bot.kit, Boards(bot.kit, bot.assessor)))
