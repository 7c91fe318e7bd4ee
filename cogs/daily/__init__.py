"""The daily deal, its post, its seasons and their champions."""

from bot.client import Bot
from bot.core.parts import (
    BEFORE_FORGET,
    DOORS,
    ON_FORGET,
    ON_RESTORE,
    ON_SWITCH,
    ON_TIDY,
    ON_UPCOMING_CHANGE,
    Door,
    ForgetOrder,
    Parts,
    Room,
    Switching,
)
from bot.core.screen import Button, Style
from bot.core.store import places
from bot.core.visit import Visit
from bot.db.database import Transaction
from bot.features.admin.model import ON_RANKING, ON_SETTINGS, WAITING
from bot.features.admin.setup import SECTIONS
from bot.features.daily import champions as champion_roles
from bot.features.daily import form, presses, reminders, screens, seasons, service, store
from bot.features.daily import post as posts
from bot.features.daily.model import DAILY, streak
from bot.features.daily.places import excuse_days_off
from bot.features.daily.tables import DAILY_TABLES
from bot.features.records.model import STATS, TABLES, StatLines, Subject
from bot.features.solitaire.model import Status
from bot.features.solitaire.modes import MODES, Mode
from bot.language import Language, translatable
from cogs.daily.champions import ChampionsCog
from cogs.daily.deal import DailyCog
from cogs.daily.post import RecapCog

DAILY_MODE = Mode(
    DAILY,
    translatable("Daily deal, {day}"),
    lambda lang: lang.say_as("history", "Daily"),
    adds=screens.result_parts,
    on_finish=service.count,
    on_reload=service.reload,
)


def _waiting(tx: Transaction, visit: Visit, lang: Language) -> list[Button]:
    place = places.get(tx, visit.place_id)
    return (
        [screens.play_daily(lang)]
        if service.has_try_left(tx, place, visit.user_id, visit.now)
        else []
    )


def _stats(tx: Transaction, subject: Subject) -> StatLines:
    calendar = subject.place.calendar
    days = {game.day for game in subject.games if game.day and game.status == Status.FINISHED}
    today = calendar.day_at(subject.now)
    in_a_row = streak(days, today, calendar.short_days)
    titles = seasons.titles(tx, subject.place, subject.user_id, subject.now)
    best_form = form.days_won(tx, subject.place.id, subject.user_id, before=today)
    return screens.stat_lines(subject.lang, titles, in_a_row, best_form)


def _play(lang: Language) -> Button:
    return Button(lang.say_as("button", "Play"), presses.PlayDaily(), Style.GREEN)


def add_parts(parts: Parts) -> None:
    same_cards = translatable("Everyone gets the same cards each day, and one try.")
    parts.add(MODES, DAILY_MODE)
    parts.add(DOORS, Door(Room.WELCOME_PLAY, _play, same_cards))
    parts.add(WAITING, _waiting)
    parts.add(STATS, _stats, order=10)
    for table in DAILY_TABLES:
        parts.add(TABLES, table)
    parts.add(ON_SETTINGS, posts.note_settings)
    parts.add(ON_UPCOMING_CHANGE, posts.owe_news)
    parts.add(ON_RANKING, service.note_ranking, order=10)
    parts.add(BEFORE_FORGET, seasons.close_one_for_member)
    parts.add(ON_FORGET, seasons.close_for_member, order=ForgetOrder.RESULTS)
    parts.add(ON_FORGET, service.leave_all, order=ForgetOrder.POSTS)
    parts.add(ON_TIDY, store.drop_old_deals)
    parts.add(ON_TIDY, reminders.drop_idle_everywhere)
    parts.add(ON_TIDY, seasons.close_some)
    parts.add(ON_RESTORE, posts.revise_all)
    parts.add(ON_RESTORE, champion_roles.look_everywhere)
    parts.add(ON_SWITCH, Switching("daily", when_back=excuse_days_off))


async def setup(bot: Bot) -> None:
    post_cog = RecapCog(bot.kit)
    add_parts(bot.kit.parts)
    bot.kit.parts.add(SECTIONS, post_cog.settings.section)
    for cog in DailyCog(bot.kit, bot.boards), post_cog, ChampionsCog(bot.kit):
        await bot.add_cog(cog)
