from dataclasses import replace
from types import SimpleNamespace

import pytest

from bot.chat.components import pictures_of
from bot.core.denials import Denial
from bot.core.owed import Proof
from bot.core.screen import Style
from bot.core.visit import BOT_DM
from bot.features.admin import presses as admin_presses
from bot.features.duel import presses
from bot.features.duel import service as duels
from bot.features.duel.model import DUEL, DuelDenial
from bot.features.solitaire import service as solitaire
from cogs.admin.privacy import PrivacyCog
from cogs.duel import DuelCog
from tests.cogs.fakes import why_not
from tests.support.games import everything, visit
from tests.support.payloads import BOT_ID
from tests.support.requests import configure

ANN, BOB, BYSTANDER = 1, 2, 3


def user(user_id, bot=False):
    return SimpleNamespace(id=user_id, bot=bot)


class Duelists:
    """Two members at one duel cog. Each press is on the newest message that has the button."""

    def __init__(self, kit, fake_context, time):
        self.cog, self.games = DuelCog(kit), kit.games
        self._service, self._context, self._time = kit.service, fake_context, time

    @property
    def public(self):
        return self.games.public

    def panel(self, member):
        return self.games.private[member]

    async def invite(self, member=ANN, opponent=BOB, **options):
        context = await self._context(member).run(
            self.cog.start, opponent=user(opponent), **options
        )
        self.id = context.visit.request_id
        return context

    async def begin(self, **options):
        await self.invite(**options)
        await self.press(BOB, "Accept")

    async def press(self, member, *labels):
        for label in labels:
            is_private = member in self.games.private and label in self.panel(member).buttons
            press = (self.panel(member) if is_private else self.public).buttons[label]
            context = await self._context(member, private=is_private).press(self.cog, press)
        return context

    async def play(self, *labels):
        """Each is pressed by whoever is to play."""
        for label in labels:
            await self.press(ANN if "Your turn" in self.panel(ANN).text else BOB, label)

    async def idle(self):
        for seconds in 120, 60:  # The reminder, and the end.
            self._time.now += seconds
            revision = (await self._service.run(duels.load, self.id)).duel.revision
            await self.games.advance(DUEL, self.id, Proof(revision, self._time.now))

    async def stored(self, table="duels"):
        return (await self._service.run(everything))[table]

    async def records(self):
        return [(row["wins"], row["losses"]) for row in await self.stored("records")]


@pytest.fixture
def duel(kit, fake_context, time):
    return Duelists(kit, fake_context, time)


async def test_a_plain_duel_is_an_invitation_to_one_classic_hand(duel):
    context = await duel.invite()
    assert "user1 invites <@2>" in context.text and context.shown[0].screen.pings.users == [BOB]
    assert "One hand" in context.text and "Classic" in context.text


async def test_the_context_menu_invites(duel, fake_context):
    context = fake_context()
    await duel.cog.from_menu(SimpleNamespace(extras={"context": context}), user(BOB))
    assert list(context.buttons)[:4] == ["Accept", "Decline", "Withdraw", "Rules"]


async def test_the_length_is_the_servers_unless_it_is_named(duel, kit):
    await kit.service.run(configure, first_to=3)
    assert "first to 3 hands" in (await duel.invite()).text
    assert "One hand" in (await duel.invite(first_to=1)).text


@pytest.mark.parametrize(
    ("opponent", "place", "why"),
    [
        (user(ANN), 1, DuelDenial.INVITED_SELF),
        (user(9, bot=True), 1, DuelDenial.INVITED_BOT),
        (user(BOB), BOT_DM, DuelDenial.ONLY_THE_DEALER),
    ],
)
async def test_who_cannot_be_invited(duel, fake_context, opponent, place, why):
    context = fake_context(place_id=place)
    assert await why_not(context.run(duel.cog.start, opponent=opponent)) is why


@pytest.mark.parametrize(
    ("member", "label", "said"), [(BOB, "Decline", "user2 declined"), (ANN, "Withdraw", "withdrew")]
)
async def test_an_invitation_can_be_turned_down(duel, member, label, said):
    await duel.invite()
    context = await duel.press(member, label)
    assert said in context.text and not context.buttons


async def test_accepting_gives_each_a_panel_and_the_inviter_starts(duel):
    await duel.begin()
    assert "user1 to play" in duel.public.text
    assert list(duel.panel(ANN).buttons) == ["Hit", "Hit to 12", "Stand", "Resign", "Rules"]
    assert "Waiting for user1" in duel.panel(BOB).text


async def test_neither_a_bystander_nor_the_waiting_player_can_hit(duel):
    await duel.begin()
    assert await why_not(duel.press(BYSTANDER, "Hit")) is DuelDenial.NOT_YOUR_DUEL
    assert await why_not(duel.press(BOB, "Hit")) is DuelDenial.NOT_YOUR_TURN


@pytest.mark.parametrize(
    ("cards", "risk"),
    [
        ([9, 9, 2, 9], "No card can bust you"),
        ([1, 9, 9, 9], "No card can bust you"),
        ([10, 9, 2, 9], "busts: 31%"),
        ([10, 9, 6, 9], "busts: 62%"),
        ([10, 9, 10, 9], "busts: 92%"),
    ],
)
async def test_the_panel_gives_the_chance_of_a_bust(duel, draws, cards, risk):
    draws += cards
    await duel.begin(rules="Casino")
    assert risk in duel.panel(ANN).text


async def test_a_player_who_chose_text_gets_their_cards_as_text(duel, kit, fake_context, draws):
    draws += [1, 13, 6, 5]
    await kit.service.visit(solitaire.start, fake_context().visit, True)
    await duel.begin(rules="Casino")
    assert "user2: `K` `?`\n### You: `A` `6`" in duel.panel(ANN).text
    assert "`" not in duel.panel(BOB).text


async def test_my_hand_and_the_command_bring_the_panel_back(duel, fake_context):
    await duel.begin()
    for context in await duel.press(ANN, "My hand"), await fake_context().run(duel.cog.start):
        assert context.shown[-1].is_private and context.text.startswith("### Your turn")


async def test_inviting_someone_else_during_a_duel_says_why_not(duel):
    await duel.begin()
    assert await why_not(duel.invite(opponent=BYSTANDER)) is DuelDenial.YOU_ARE_BUSY


async def test_hit_to_12_takes_one_turn_at_a_time_and_stops_at_12(duel, draws):
    draws += [5, 2, 6, 1]
    await duel.begin()
    await duel.play("Hit to 12", "Hit", "Stand")
    assert "Score: 12" in duel.panel(ANN).text and "user2 to play" in duel.public.text
    await duel.play("Stand")
    assert "Your turn" in duel.panel(ANN).text and "Hit to 12" not in duel.panel(ANN).buttons


async def test_both_may_hit_to_12(duel, draws):
    draws += [5, 2, 6, 9, 10, 3]
    await duel.begin()
    await duel.play("Hit to 12", "Hit to 12")
    assert "Score: 21" in duel.panel(ANN).text and "Score: 14" in duel.panel(BOB).text


async def test_hit_to_12_never_hits_a_soft_total_above_it(duel, fake_context, draws):
    draws += [2, 9, 3, 9, 1]
    await duel.begin(rules="Casino")
    await duel.play("Hit to 12", "Stand")
    context = await fake_context().press(duel.cog, presses.HitTo12(duel.id, 2))
    assert "Score: 16 (soft)" in duel.panel(ANN).text and "wasn't played" in context.text


async def test_hit_to_12_ends_with_its_hand(duel, draws):
    draws += [2, 10, 2, 10, 2, 10]
    await duel.begin(first_to=2)
    await duel.play("Hit to 12", "Hit", "Hit", "Hit", "Stand")
    assert "Your turn" in duel.panel(ANN).text and "Score: 0" in duel.panel(ANN).text


async def test_the_next_hand_follows_unasked_and_the_other_player_starts_it(duel, draws):
    draws += [9]
    await duel.begin(first_to=3)
    await duel.play("Hit", "Stand", "Stand")
    assert pictures_of(duel.public.screen)[0].alt.endswith("1–0")
    assert "user2 to play" in duel.public.text
    assert "You 0–1 user1" in duel.panel(BOB).text and "Match point" not in duel.public.text


async def test_the_hand_just_played_stays_until_both_have_moved(duel, draws):
    draws += [9, 4, 4]
    await duel.begin(first_to=2)
    await duel.play("Hit", "Stand", "Stand", "Hit")
    assert "You won hand 1" in duel.panel(ANN).text and "Match point: user1" in duel.public.text
    assert "9" in pictures_of(duel.panel(ANN).screen)[0].alt
    await duel.play("Hit")
    assert "hand 1" not in duel.panel(ANN).text + duel.public.text


async def test_a_drawn_hand_counts_for_nobody(duel):
    await duel.begin(first_to=2)
    await duel.play("Stand", "Stand")
    assert (
        "0–0" in pictures_of(duel.public.screen)[0].alt and "Hand 1 was a draw" in duel.public.text
    )


@pytest.mark.parametrize(("label", "is_told"), [("Stand", False), ("Hit", True)])
async def test_a_second_press_at_a_hands_end_does_not_play_in_the_next(
    duel, fake_context, label, is_told
):
    await duel.begin(first_to=2)
    await duel.play("Stand")
    stale = duel.panel(BOB).buttons[label]
    await duel.play("Stand")
    context = await fake_context(BOB).press(duel.cog, stale)
    assert (await duel.stored())[0]["actions"] == "stand stand"
    assert ("wasn't played" in context.text) == is_told


async def test_a_match_is_one_row_and_one_result(duel, kit, draws):
    draws += [9, 9]
    await duel.begin(first_to=2)
    await duel.play("Hit", "Stand", "Stand", "Stand", "Hit", "Stand", "Stand")
    [row] = await duel.stored()
    assert (row["status"], row["winner"], row["hands_won1"], row["hands_won2"]) == ("over", 1, 2, 0)
    assert await duel.records() == [(1, 0), (0, 1)] and kit.metrics.games["duel"] == 1


async def test_resign_asks_first_and_can_be_taken_back(duel):
    await duel.begin()
    before = duel.panel(ANN).text
    assert list((await duel.press(ANN, "Resign")).buttons) == ["No, keep playing", "Yes", "Rules"]
    assert "Resign?" not in duel.panel(BOB).text + duel.public.text
    assert (await duel.press(ANN, "No, keep playing")).text == before


async def test_resigning_loses_the_match_even_from_ahead(duel):
    await duel.begin(first_to=3)
    await duel.play("Hit", "Stand", "Stand")
    context = await duel.press(ANN, "Resign", "Yes")
    assert context.text.startswith("## You lose\n**You 1–0 user2**\nYou resigned.")
    assert await duel.records() == [(0, 1), (1, 0)]


async def test_a_timeout_loses_the_match_in_a_hand_that_has_no_move_yet(duel):
    await duel.begin(first_to=3)
    await duel.play("Hit", "Stand", "Stand")
    await duel.idle()
    assert "user2 ran out of time" in duel.public.text and await duel.records() == [(1, 0), (0, 1)]


@pytest.mark.parametrize(("rules", "records"), [("Classic", []), ("Casino", [(0, 1), (1, 0)])])
async def test_never_moving_is_free_only_for_someone_with_no_cards(duel, rules, records):
    await duel.begin(rules=rules)
    await duel.idle()
    assert await duel.records() == records and "(https://link)" in duel.games.pings[0].text


@pytest.mark.parametrize("moves", [[], ["Stand"], ["Stand", "Stand"]])
async def test_resigning_before_any_card_gives_nobody_a_win(duel, moves):
    await duel.begin(first_to=2)
    await duel.play(*moves)
    await duel.press(BOB, "Resign", "Yes")
    assert "called off.**\nuser2 resigned" in duel.public.text and not await duel.records()


async def test_a_casino_deal_cannot_be_resigned_before_a_move(duel):
    await duel.begin(rules="Casino")
    assert list((await duel.press(ANN, "Resign")).buttons) == ["Keep playing", "Rules"]
    assert (await duel._service.run(duels.resign, visit(ANN), duel.id)).duel.turn
    await duel.press(ANN, "Keep playing", "Stand")
    assert "You resigned" in (await duel.press(ANN, "Resign", "Yes")).text


@pytest.mark.parametrize(
    ("moves", "records", "said"), [([], [], "is closed"), (["Hit"], [(1, 0)], "user2 wins!")]
)
async def test_being_forgotten_gives_a_win_only_once_there_is_a_card(
    duel, kit, fake_context, moves, records, said
):
    await duel.begin()
    await duel.play(*moves)
    await fake_context().press(PrivacyCog(kit), admin_presses.Forget(ANN))
    await kit.games.advance(*(await kit.games.take_owed())[0])
    assert await duel.records() == records and said in duel.public.text


async def test_a_rematch_has_the_same_length_and_the_other_starts(duel):
    await duel.begin(first_to=4)
    await duel.press(ANN, "Resign", "Yes", "Rematch")
    await duel.press(BOB, "Rematch")
    assert "First to 4" in duel.public.text and "user2 to play" in duel.public.text


async def test_a_rematch_offer_reads_rightly_to_each_and_can_be_declined(duel):
    await duel.begin()
    assert "You offered" in (await duel.press(ANN, "Resign", "Yes", "Rematch")).text
    assert "user1 offers" in duel.panel(BOB).text and "Rematch" not in duel.panel(ANN).buttons
    assert "You declined" in (await duel.press(BOB, "Decline")).text
    assert "user2 declined" in duel.panel(ANN).text


async def test_a_withdrawn_offer_cannot_be_accepted(duel):
    await duel.begin()
    await duel.press(ANN, "Resign", "Yes", "Rematch", "Withdraw")
    assert "declined" not in duel.public.text
    assert "You offered" in (await duel.press(BOB, "Rematch")).text


async def test_the_dealer_is_one_public_message_with_your_cards_face_up(duel, fake_context, draws):
    draws += [7, 8]
    [seen] = (await fake_context().press(duel.cog, presses.DuelDealer())).shown
    context = await fake_context(private=False).press(duel.cog, seen.buttons["Hit"])
    assert not seen.is_private and "Score: 7" in context.text


async def test_where_answers_are_forced_private_the_dealer_is_one_private_message(
    duel, fake_context, draws
):
    draws += [7, 8]
    context = await fake_context(muted_by=Denial.MUTED).run(
        duel.cog.start, opponent=user(BOT_ID, bot=True)
    )
    assert [seen.is_private for seen in context.shown] == [True]
    assert "Score: 7" in (await duel.press(ANN, "Hit")).text


@pytest.fixture
def reckless_dealer(monkeypatch):
    monkeypatch.setattr("bot.coach.dealer.best_action", lambda _: "hit")


async def test_a_rematch_that_the_dealer_loses_at_once_shows_the_real_record(
    duel, kit, draws, reckless_dealer
):
    draws += [10] * 20
    await duel.invite(opponent=BOT_ID, rules="Casino")
    await duel.press(ANN, "Hit", "Rematch")
    assert "went bust" in duel.public.text and "user1 1–1 Dealer" in duel.public.text
    assert kit.metrics.games["duel"] == 2


async def test_no_snapshot_of_a_finished_duel_can_lack_its_record(duel, kit):
    await duel.begin()
    await duel.play("Stand", "Stand")
    with pytest.raises(ValueError, match="head-to-head"):
        replace(await kit.service.run(duels.load, duel.id), wins={})


async def test_two_hands_that_end_with_one_press_are_both_shown(duel, draws, reckless_dealer):
    draws += [10] * 14
    await duel.invite(opponent=BOT_ID, rules="Casino", first_to=3)
    await duel.press(ANN, "Hit")
    assert "Dealer won hand 1" in duel.public.text and "user1 went bust" in duel.public.text
    assert "user1 won hand 2" in duel.public.text


async def test_options_that_a_duel_in_play_cannot_take_are_not_dropped_in_silence(duel):
    await duel.invite(opponent=BOT_ID)
    assert "already playing" in (await duel.invite(opponent=BOT_ID, rules="Casino")).text
    assert "already playing" not in (await duel.invite(opponent=BOT_ID, rules="Classic")).text


async def test_the_proof_of_an_older_revision_ends_no_turn(duel, kit, time):
    await duel.begin()
    revision = (await kit.service.run(duels.load, duel.id)).duel.revision
    await duel.play("Hit")
    time.now += 600
    after = await kit.games.advance(DUEL, duel.id, Proof(revision, time.now))
    assert after.duel.revision == revision + 1


async def test_a_name_reaches_the_alt_text_cleaned(duel, fake_context):
    await fake_context(ANN, name="A\u202enn\x1b[2J").run(duel.cog.start, opponent=user(BOB))
    await duel.press(BOB, "Accept")
    ann = fake_context(ANN, name="A\u202enn\x1b[2J")
    await ann.press(duel.cog, duel.panel(ANN).buttons["Stand"])
    await duel.press(BOB, "Stand")
    [alt] = (part.alt for part in duel.public.screen.parts if hasattr(part, "alt"))
    assert alt.startswith("Ann[2J: ")


async def test_the_channel_gets_the_table_with_grey_buttons_and_then_the_showdown(duel):
    await duel.begin()
    rows = [part for part in duel.public.screen.parts if isinstance(part, list)]
    assert {button.style for row in rows for button in row} == {Style.GREY}
    assert pictures_of(duel.public.screen) and pictures_of(duel.panel(ANN).screen)
    assert "Aces count 1." in duel.panel(ANN).text
    await duel.play("Hit", "Stand", "Stand")
    assert pictures_of(duel.public.screen) and not pictures_of(duel.panel(ANN).screen)
    assert "First win" in duel.public.text


async def test_a_rematchs_offerer_can_withdraw_it(duel):
    await duel.begin()
    await duel.play("Hit", "Stand", "Stand")
    assert list((await duel.press(ANN, "Rematch")).buttons) == ["Withdraw"]
    await duel.press(ANN, "Withdraw")
    assert list(duel.panel(BOB).buttons) == ["Rematch"] and "rematch" not in duel.public.text


async def test_the_result_tells_of_a_bust_by_one(duel, draws):
    draws += [10, 10, 2]
    await duel.begin()
    await duel.play("Hit", "Stand", "Hit", "Stand", "Hit")
    assert "user1 went bust by one." in duel.public.text
    assert "You went bust by one." in duel.panel(ANN).text


async def test_the_result_tells_of_a_comeback(duel, draws):
    draws += [9, 9, 9]
    await duel.begin(first_to=2)
    await duel.play("Hit", "Stand", "Stand")  # Ann wins, and Bob starts the next.
    await duel.play("Hit", "Stand", "Stand")
    await duel.play("Stand", "Hit", "Stand", "Stand")
    assert "user2 wins" in duel.public.text and "A comeback from 0–1 down!" in duel.public.text
