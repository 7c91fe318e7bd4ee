import calendar
import gettext
import re

import pytest

from bot import language
from bot.chat import components
from bot.core.store import people
from bot.render import badges, board, canvas, sprites
from tests.samples import samples
from tests.support.messages import alt_texts_of, body_of, text_of, walk
from tests.support.world import Seen

pytestmark = pytest.mark.usefixtures("known_deck")
GERMAN, RUSSIAN, FRENCH = map(language.language_for, ("de", "ru", "fr"))


def label(lang, text):
    return lang.say_as("button", text)


async def test_private_screens_follow_the_member_and_shared_ones_the_server(world):
    world.locales, world.server_locale = {world.first.id: "de", world.second.id: "ru"}, "fr"
    assert label(GERMAN, "Hint") in (await world.command(world.first, "solitaire")).buttons
    table = await world.command(world.first, "duel")
    await world.press(world.second, table, label(FRENCH, "Accept"))
    await world.press(world.first, table, label(FRENCH, "Stand"))
    await world.press(world.second, table, label(FRENCH, "Hit"))
    await world.pass_time(190)
    assert FRENCH.say("{name} ran out of time.", name="Ann") in table.text
    (first,), (second,) = world.private(world.first), world.private(world.second)
    assert GERMAN.say("You lose") in first.text
    assert RUSSIAN.say("{name} ran out of time.", name="Ann") in second.text


async def test_an_admin_overrides_the_servers_language_for_recaps_too(world):
    await world.command(
        world.admin, "settings", language="ru", recap_channel=world.channel, recap_hour=0
    )
    await world.play(world.first, "daily")
    await world.skip(86_400 + 900)
    await world.pass_time(5)
    assert "1 января" in world.public()[-1].text
    await world.command(world.admin, "settings", language="server")
    assert "Join" in (await world.command(world.first, "party")).buttons


async def test_outside_a_server_a_game_keeps_the_language_of_whoever_began_it(world):
    user = world.env.create_user("alone")
    world.locales[user.id] = "de"
    table = Seen(world.env, (await user.slash("duel")).response)
    world.locales[user.id] = "ja"
    await world.press(user, table, label(GERMAN, "Stand"))
    assert label(GERMAN, "Hit") in table.buttons


class Brackets(gettext.NullTranslations):
    """A pseudo-language: whatever passed through it is in «brackets»."""

    def gettext(self, message):
        return f"«{message}»"

    def pgettext(self, use, message):
        return f"«{message}»"

    def ngettext(self, one, many, count):
        return f"«{many}»"


def untranslated(text):
    while "«" in text:
        text = re.sub(r"«[^«»]*»", "", text)
    allowed = (
        r"Ann|Bob|Cy|Admin|Hearts|Spades|Diamonds|Clubs|<t:\d+:\w>|N/A|\b(10|[2-9AJQK])[SHDC]\b"
    )
    dates = "|".join([*calendar.month_name[1:], "Sept", *calendar.month_abbr[1:]])
    # Commands, options and time zones keep their names.
    allowed += r"|</[a-z-]+:\d+>|TestBot|Blackjack Bot|(?i:winter cup)|player|https:[^)]+"
    options = r"`[a-z_/-]+`|UTC|[A-Z]\w+/\w+|New York"
    return re.findall(r"[A-Za-z]{2,}", re.sub(f"{options}|{allowed}|{dates}", "", text, flags=re.M))


@pytest.fixture
def brackets(monkeypatch):
    monkeypatch.setattr(language.ENGLISH, "_translations", Brackets())


def test_no_word_on_any_kind_of_screen_bypasses_the_catalogue(brackets, monkeypatch):
    drawn = []
    monkeypatch.setattr(canvas.Canvas, "text", lambda _, at, text, *a, **k: drawn.append(text))
    # A language of its own, and no caches: these pictures must not be seen by other tests.
    for module in sprites, badges, board:
        for name, cached in list(vars(module).items()):
            if hasattr(cached, "cache_clear"):
                monkeypatch.setattr(module, name, cached.__wrapped__)
    for name, screen in samples(language.Language("en", Brackets())).items():
        for with_pictures in True, False:
            sent = body_of(screen, with_pictures=with_pictures)["components"]
            labels = [part["label"] for part in walk(sent) if "label" in part]
            assert untranslated("\n".join([text_of(sent), *labels, *alt_texts_of(sent)])) == [], (
                name
            )
        for picture in components.pictures_of(screen):
            picture.draw()
    assert set(untranslated(" ".join(drawn))) == {"BLACKJACK", "SOLITAIRE"}


async def test_no_word_from_a_cog_bypasses_the_catalogue(world, brackets):
    for member in world.first, world.second:  # Pictures are kept, and must not be in brackets.
        await world.service.run(people.choose_text, member.id, True)
    for name in (
        "solitaire",
        "daily",
        "party",
        "puzzle",
        "history",
        "stats",
        "leaderboard",
        "help",
        "forget-me",
    ):
        await world.command(world.first, name)
    await world.command(world.admin, "unrank", member=world.third)
    await world.command(world.admin, "settings", timezone="nowhere at all")
    for message in [*world.public(), *world.private(world.first)]:
        for custom_id in list(message.buttons.values())[-3:]:
            if not custom_id.startswith(("forget", "duel.dealer")):
                await world.press_id(
                    world.second if not message.is_private else world.first, message, custom_id
                )
    for member in world.first, world.second, world.admin:
        for message in [*world.public(), *world.private(member)]:
            assert untranslated("\n".join([message.text, *message.buttons])) == [], message.text
