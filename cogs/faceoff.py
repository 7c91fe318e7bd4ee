"""Face-offs: what `/solitaire against:` posts, and the buttons of that card."""

from functools import partial

from bot.chat.cog import Feature, Kit, on
from bot.chat.context import Context
from bot.chat.live.game import GameKind
from bot.chat.options import USER, Given, Option
from bot.client import Bot
from bot.core.denials import Denied
from bot.core.markup import link_to
from bot.core.members import Tally
from bot.core.parts import ON_FORGET, ON_SWITCH, ForgetOrder, Parts, Switching
from bot.core.screen import Button, Screen
from bot.core.visit import Visit
from bot.db.database import Transaction
from bot.features.admin.model import FRIEND_GAMES, WAITING
from bot.features.contests import service as contests
from bot.features.contests.model import Contest
from bot.features.contests.store import give_time_back
from bot.features.faceoff import presses, screens
from bot.features.faceoff import service as faceoffs
from bot.features.faceoff.model import FACE_OFF, FaceOffDenial, FaceOffSnapshot
from bot.features.records.model import STATS, StatLines, Subject
from bot.features.records.stats_screens import tally_text
from bot.features.solitaire.boards import START_OPTIONS, Boards
from bot.features.solitaire.modes import MODES, Mode, RivalScore, WhenLate
from bot.features.solitaire.presses import PlaceInChallenge
from bot.language import Language, translatable

FACE_OFF_MODE = Mode(
    FACE_OFF,
    translatable("Face-off with {name}"),
    lambda lang: lang.say_as("history", "Face-off"),
    PlaceInChallenge,
    may_quit=False,
    when_late=WhenLate.COMPLETES,
    rival=RivalScore.SECRET,
    news=screens.news,
    adds=screens.outcome,
    on_seen=contests.note_board,
    on_finish=faceoffs.note_finish,
)
_AGAINST = Option(
    "against", USER, translatable("Start a face-off: you and a friend each play the same cards")
)


class FaceOffCog(Feature):
    def __init__(self, kit: Kit, boards: Boards) -> None:
        super().__init__(kit)
        self.boards = boards
        kind = GameKind(
            faceoffs.advance,
            contests.set_address,
            faceoffs.discard,
            screens.update,
        )
        self.games.register(FACE_OFF, kind)

    @on(presses.PlayFaceOff)
    async def play(self, context: Context, press: presses.PlayFaceOff) -> None:
        face_off = await self.service.visit_game(faceoffs.play, context.visit, press.face_off)
        await self._redraw(context, face_off)
        if face_off.board:
            await self.boards.send(context, face_off.board, private=True)

    async def start_against(self, context: Context, given: Given) -> None:
        if given.get("private"):
            raise Denied(FaceOffDenial.FACE_OFF_IS_PUBLIC)
        if given["against"].bot:
            raise Denied(FaceOffDenial.FACED_BOT)
        await self._offer(context, given["against"].id, given.get("text"))

    @on(presses.OfferFaceOff)
    async def offer(self, context: Context, press: presses.OfferFaceOff) -> None:
        await self._offer(context, press.friend, None)

    async def _offer(self, context: Context, friend_id: int, as_text: bool | None) -> None:
        """Post a new face-off, or bring back the pair's open one if it is in this channel."""
        face_off = await self.service.visit(faceoffs.offer, context.visit, friend_id, as_text)
        if face_off.needs_message or face_off.contest.channel_id == context.visit.channel_id:
            await self.games.post(context, face_off)
        else:
            await self.show.send(context, _already_open(context, face_off.contest))

    @on(presses.OpenFaceOff)
    async def open_board(self, context: Context, press: presses.OpenFaceOff) -> None:
        board = await self.service.visit_game(faceoffs.open_board, context.visit, press.face_off)
        await self.boards.send(context, board, private=True)

    @on(presses.DeclineFaceOff)
    async def decline(self, context: Context, press: presses.DeclineFaceOff) -> None:
        face_off = await self.service.visit_game(faceoffs.decline, context.visit, press.face_off)
        await self._redraw(context, face_off)
        if not face_off.contest.phase.has_ended:
            await self.show.tell(context, screens.committed(context.lang))

    @on(presses.FaceOffAgain)
    async def rematch(self, context: Context, press: presses.FaceOffAgain) -> None:
        face_off = await self.service.visit(faceoffs.rematch, context.visit, press.face_off)
        if face_off.needs_message:
            await self.games.post(context, face_off)
        else:
            await self.show.send(context, _already_open(context, face_off.contest))

    async def _redraw(self, context: Context, face_off: FaceOffSnapshot) -> None:
        """Even a bystander's press brings the card up to date, as a group DM may need."""
        await self.games.answer(context, face_off)
        if not face_off.contest.phase.has_ended and context.visit.user_id not in face_off.entrants:
            raise Denied(FaceOffDenial.NOT_YOUR_FACE_OFF)


def _already_open(context: Context, contest: Contest) -> Screen:
    server_id = contest.place_id if context.visit.is_server else None
    link = link_to(server_id, contest.channel_id, contest.message_id)
    return screens.already_open(context.lang, link)


def _waiting(tx: Transaction, visit: Visit, lang: Language) -> list[Button]:
    """Only one would fit on a phone. The next appears once this one is played."""
    found = faceoffs.waiting(tx, visit)
    return [screens.waiting_button(lang, *found)] if found else []


def _stats(tx: Transaction, subject: Subject) -> StatLines:
    result = subject.tally("faceoff_")
    line = subject.lang.say("**Face-offs:** {tally}", tally=tally_text(subject.lang, result))
    return StatLines(tallies=[line] if result != Tally() else [])


def add_parts(parts: Parts) -> None:
    parts.add(MODES, FACE_OFF_MODE)
    parts.add(WAITING, _waiting, order=10)
    parts.add(FRIEND_GAMES, screens.offer_to)
    parts.add(STATS, _stats)
    parts.add(ON_FORGET, faceoffs.leave_all, order=ForgetOrder.CONTESTS)
    parts.add(ON_SWITCH, Switching("face-off", when_back=partial(give_time_back, FACE_OFF)))


async def setup(bot: Bot) -> None:
    cog = FaceOffCog(bot.kit, bot.boards)
    add_parts(bot.kit.parts)
    bot.kit.parts.add(START_OPTIONS, (_AGAINST, cog.start_against))
    await bot.add_cog(cog)
