import pytest

from bot.chat.failures import Failure
from bot.core.denials import Denied
from bot.features.admin import privacy
from bot.features.challenge import service as challenges
from bot.features.challenge.model import CHALLENGE, MOST_LISTED
from bot.features.challenge.presses import ChallengeFriends
from bot.features.contests import service as contests
from bot.features.solitaire import service as solitaire
from cogs.challenge import ChallengeCog
from tests.cogs.fakes import Seen
from tests.support.drawn import cards_drawn
from tests.support.games import SCORE, visit
from tests.support.requests import fill

BEST, WORSE = range(1, 17), [*range(2, 17), 1]


@pytest.fixture
def cog(kit, boards):
    return ChallengeCog(kit, boards)


def played(tx, messages=(None,), slots=BEST):
    """Member 1's finished game, played on each of these public messages in turn."""
    game = solitaire.start(tx, visit(1))[0].game
    for version, slot in enumerate(slots):
        on = messages[min(version, len(messages) - 1)]
        solitaire.place_card(tx, visit(1, public_message_id=on), game.id, version, slot)
    return ChallengeFriends(game.id)


def taken(tx, challenge_id, users, now, slots):
    for found in challenges.take(tx, challenge_id, [visit(user, now) for user in users], now):
        fill(tx, found.board.game.user_id, found.board.game, now, slots)


def covered(kit):
    return [call.args[0].message_id for call in kit.api.edit_in_channel.call_args_list]


async def test_every_public_copy_of_the_board_is_covered_first(cog, kit, fake_context):
    press = await kit.service.run(played, [70, 71, 70, None])
    await fake_context().press(cog, press)
    assert covered(kit) == [71, 70] and "challenges you to solitaire" in kit.games.public.text
    cover = Seen(kit.api.edit_in_channel.call_args.args[1])
    assert not cards_drawn(cover.screen)


async def test_a_message_that_now_holds_another_game_is_left_alone(cog, kit, fake_context):
    press = await kit.service.run(played, [70])
    await kit.service.run(solitaire.play_again, visit(1, public_message_id=70), press.game)
    await fake_context().press(cog, press)
    assert covered(kit) == [] and kit.games.public


@pytest.mark.parametrize("has_bot", [True, False])
async def test_a_board_out_of_reach_is_hidden_by_its_own_button(cog, kit, fake_context, has_bot):
    kit.api.edit_in_channel.side_effect = Failure(403, 50001)
    press = await kit.service.run(played, [70])
    context = await fake_context(has_bot=has_bot).press(cog, press)
    assert "channels/1/1/70" in context.text and kit.games.public is None
    await fake_context(private=False, public_message_id=70, has_bot=has_bot).press(cog, press)
    assert kit.games.public


async def test_a_deleted_board_needs_no_cover(cog, kit, fake_context):
    kit.api.edit_in_channel.side_effect = Failure(404, 10008)
    await fake_context().press(cog, await kit.service.run(played, [70]))
    assert kit.games.public


async def test_a_card_that_was_refused_can_be_posted_afresh(cog, kit, fake_context, time):
    press = await kit.service.run(played)
    _, refused = await kit.service.run(challenges.issue, visit(1, time.now), press.game)
    await kit.service.run(contests.discard, refused.contest.id)
    await fake_context().press(cog, press)
    assert kit.games.public.buttons["Play these cards"].challenge > refused.contest.id


async def test_a_card_that_never_arrived_is_posted_by_a_later_press(cog, kit, fake_context, time):
    press = await kit.service.run(played)
    _, lost = await kit.service.run(challenges.issue, visit(1, time.now), press.game)
    await fake_context().press(cog, press)
    assert kit.games.public is None
    time.now += 16
    await fake_context().press(cog, press)
    assert kit.games.public.buttons["Play these cards"].challenge == lost.contest.id


async def test_a_taker_is_told_the_score_to_beat_and_then_of_a_tie(cog, kit, fake_context, time):
    await fake_context().press(cog, await kit.service.run(played))
    play = kit.games.public.buttons["Play these cards"]
    board = await fake_context(2, private=False).press(cog, play)
    assert f"To beat: **{SCORE}** · user1" in board.text
    await kit.service.run(taken, play.challenge, [2], time.now, BEST)
    result = await fake_context(2, private=False).press(cog, play)
    assert "**It's a tie** with user1" in result.text and "tie for first" in kit.games.public.text


async def test_a_crowd_is_counted_and_its_winner_named(cog, kit, fake_context, time):
    await fake_context().press(cog, await kit.service.run(played, slots=WORSE))
    challenge_id = kit.games.public.buttons["Play these cards"].challenge
    await kit.service.run(taken, challenge_id, [2], time.now, BEST)
    await kit.service.run(taken, challenge_id, range(3, MOST_LISTED + 4), time.now, WORSE)
    time.now += challenges.OPEN_SECONDS
    await kit.games.advance(CHALLENGE, challenge_id)
    text = kit.games.public.text
    assert "**16 points.**" in text and "and 3 more" in text and "**<@2> wins.**" in text


@pytest.mark.parametrize("was_shown", [True, False])
async def test_a_try_is_spent_only_on_cards_that_were_shown(
    cog, kit, fake_context, time, was_shown
):
    await fake_context().press(cog, await kit.service.run(played))
    play = kit.games.public.buttons["Play these cards"]
    if was_shown:
        await fake_context(2, private=False).press(cog, play)
    else:
        await kit.service.run(challenges.take, play.challenge, [visit(2)], time.now)
    await kit.service.run(privacy.forget, 2, time.now)
    [again] = await kit.service.run(challenges.take, play.challenge, [visit(2)], time.now)
    assert isinstance(again, Denied) == was_shown
