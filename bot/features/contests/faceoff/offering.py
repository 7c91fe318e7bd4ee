"""Offering a face-off, which both a command and a button do."""

from bot.chat.cog import Feature
from bot.chat.context import Context, Picked
from bot.core.denials import Denied
from bot.core.markup import link_to
from bot.core.screen import Screen
from bot.features.contests.faceoff import screens, service
from bot.features.contests.model import Contest, ContestDenial


async def offer(cog: Feature, context: Context, friend: Picked, as_text: bool | None) -> None:
    """Post a new face-off, or bring back the pair's open one if it is in this channel."""
    if friend.is_bot:
        raise Denied(ContestDenial.FACED_BOT)
    face_off = await cog.service.visit(service.offer, context.visit, friend.id, as_text)
    if face_off.needs_message or face_off.contest.channel_id == context.visit.channel_id:
        await cog.games.post(context, face_off)
    else:
        await cog.show.send(context, already_open(context, face_off.contest))


def already_open(context: Context, contest: Contest) -> Screen:
    assert contest.message_id
    server_id = contest.place_id if context.visit.is_server else None
    link = link_to(server_id, contest.channel_id, contest.message_id)
    return screens.already_open(context.lang, link)
