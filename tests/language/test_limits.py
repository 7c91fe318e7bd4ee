"""Every kind of screen, in every language, with fifty of the longest names."""

import pytest

from bot import render
from bot.chat import components
from bot.core.members import Member
from bot.engine import Action, Card, Duel, Rules, SolitaireView
from bot.engine.cards import ALL_CARDS
from bot.language import codes, language_for
from bot.render import duel, text
from tests.samples import samples
from tests.support.messages import alt_texts_of, body_of, text_of, walk

CROWD = [Member(10**18 + number, "_*" * 16) for number in range(50)]
UNNAMED = [Member(10**18 + number) for number in range(50)]
each_language = pytest.mark.parametrize("lang", [language_for(c) for c in codes()], ids=codes())


@each_language
@pytest.mark.parametrize("members", [CROWD, UNNAMED], ids=["long names", "mentions"])
def test_every_screen_is_within_discords_limits(lang, members):
    for name, screen in samples(lang, members).items():
        for with_pictures in True, False:
            sent = body_of(screen, with_pictures=with_pictures)["components"]
            parts = list(walk(sent))
            ids = [part["custom_id"] for part in parts if "custom_id" in part]
            assert len(parts) <= 40 and len(text_of(sent)) <= 4000, name
            assert len(set(ids)) == len(ids) and all(len(id_) <= 100 for id_ in ids), name
            assert all(len(part.get("label", "")) <= 80 for part in parts), name
            assert all(len(alt) <= 1024 for alt in alt_texts_of(sent)), name


@each_language
def test_the_longest_alt_texts_fit(lang):
    tens = [card for card in ALL_CARDS if card.value == 10]
    full = (*tens, *(Card("9", suit) for suit in "SHDC"))
    for view in SolitaireView(full, None, 20), SolitaireView((None, *full[1:]), full[0], 20):
        assert len(text.description(lang, view)) <= 1024


@each_language
def test_every_label_fits_its_place_in_a_picture(lang, complaints):
    """A label that has to shrink too far is logged as a warning."""
    for screen in samples(lang).values():
        for picture in components.pictures_of(screen):
            assert picture.draw().startswith(b"\x89PNG")
    for score in 1, 2:  # Singular and plural under the final score.
        render.badges.final_score(lang, score, (152, 206))
    stands = (Action.STAND, Action.STAND)
    for hands, actions in (
        (((10, 10, 10), ()), ()),
        (((10, 10), (10, 10)), stands),
        (((), ()), stands[:1]),
    ):
        duel.picture(lang, Duel(Rules.CLASSIC, hands, actions).view(), {1: None, 2: "玩家"}, True)


async def test_commands_are_described_in_every_language_within_the_limit(world):
    tree, locales = world.env.bot.tree, set()
    for command in tree.get_commands():
        payload = await command.get_translated_payload(tree, tree.translator)
        assert not payload.get("name_localizations")
        for described in filter(
            lambda part: "description" in part, [payload, *payload.get("options", [])]
        ):
            translations = described.get("description_localizations", {})
            locales |= translations.keys()
            assert max(map(len, [described["description"], *translations.values()])) <= 100
            for choice in described.get("choices", []):
                assert all(
                    len(name) <= 100 for name in choice.get("name_localizations", {}).values()
                )
    assert {"de", "es-ES", "es-419", "fr", "pt-BR", "ru"} <= locales
