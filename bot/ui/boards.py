"""Showing a solitaire game, free or daily, in whatever state it is."""

import asyncio

from bot.service import Service, SolitaireGame, daily
from bot.ui import results, solitaire
from bot.ui.reply import Reply, now
from bot.ui.screen import Screen

_PAR_WAIT = 0.7  # Seconds. Past this the result is shown at once, and par follows in an edit.


async def show(service: Service, reply: Reply, game: SolitaireGame, *, new: bool = False) -> None:
    """Draw the game over the pressed message, or in a `new` one."""

    async def screen(game: SolitaireGame) -> Screen:
        if game.status == "playing":
            return solitaire.playing(game)
        standing = await service.run(daily.standing, game, now()) if game.day else None
        return results.result(game, standing)

    if game.score is not None and game.par is None:
        scoring = asyncio.create_task(service.with_par(game))
        await asyncio.wait([scoring], timeout=_PAR_WAIT)
        if not scoring.done() and not new:
            await reply.edit(await screen(game))
        game = await scoring
    await (reply.send if new else reply.edit)(await screen(game))
