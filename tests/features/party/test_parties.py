"""A party's phases, with no database."""

from dataclasses import replace

import pytest

from bot.core.denials import Denied
from bot.core.members import Member, Player
from bot.core.owed import Proof
from bot.features.contests.model import Contest, ContestSnapshot, Entrant, Phase
from bot.features.party import model as parties
from bot.features.party.model import Join, Leave, PartyDenial, Remove, Renew, SitDown, Start
from bot.features.solitaire.model import SolitaireDenial, Status
from cogs.party import PARTY_MODE
from tests.support.games import DECK, SCORE, at

T = at("2026-03-01")


def step(party, event=None, seconds=0):
    return parties.step(party, event, T + seconds, lambda: DECK)


def join(user, **more):
    return Join(Entrant(Member(user), Player(), joined_by=user), **more)


def lobby(*users, **more):
    contest = Contest(1, PARTY_MODE, 1, 1, 1, "en", T + 600, rounds=3, minutes=15, since=T)
    party = ContestSnapshot(replace(contest, **more), {}, [], "en")
    for user in users:
        party = step(party, join(user))
    return party


def playing(*users):
    return step(lobby(*users), Start(1, 0))


def placed(party, user, cards=16, seconds=0):
    game = replace(party.current[user], moves=tuple(range(1, cards + 1)), moved_at=T + seconds)
    if cards == 16:
        game = replace(game, status=Status.FINISHED, score=SCORE)
    return replace(party, games=[game if old.id == game.id else old for old in party.games])


def swept(party, seconds, **proof):
    return step(party, Proof(0, **{"until": T + seconds, **proof}), seconds)


def why(party, event, seconds=0):
    with pytest.raises(Denied) as denied:
        step(party, event, seconds)
    return denied.value.why


def test_the_host_starts_and_after_two_minutes_any_player_may():
    party = lobby(1, 2)
    assert why(party, Start(2, 0), 119) is PartyDenial.NOT_THE_HOST
    assert why(party, Start(3, 0), 120) is PartyDenial.NOT_IN_PARTY
    assert step(party, Start(2, 0), 120).current.keys() == {1, 2}


def test_a_lobby_lapses_unless_its_host_renews_it():
    assert step(step(lobby(1, 2), Renew(2, 5), 500), None, 600).contest.phase is Phase.LAPSED
    renewed = step(step(lobby(1, 2), Renew(1, 5), 500), None, 600).contest
    assert (renewed.phase, renewed.rounds) == (Phase.LOBBY, 5)


def test_a_stale_start_does_not_skip_a_later_reveal():
    revealed = step(placed(playing(1), 1))
    assert revealed.contest.phase is Phase.REVEAL and step(revealed, Start(1, 0)) == revealed
    assert step(revealed, Start(1, 1)).contest.round == 2


def test_leave_does_nothing_in_mid_deal():
    party = placed(playing(1, 2), 2, cards=3)
    assert step(party, Leave(2)) == party


def test_a_host_who_goes_hands_over_and_the_last_to_go_closes_it():
    party = step(lobby(1, 2, 3), Leave(1))
    assert party.contest.host_id == 2
    assert step(step(party, Leave(2)), Remove(3)).contest.phase is Phase.LAPSED


def test_a_latecomer_is_dealt_in_unless_they_have_seen_the_cards():
    assert step(playing(1), join(2)).current[2].deck == DECK
    assert why(playing(1), join(2, seen_deck=DECK)) is SolitaireDenial.TRY_SPENT


def test_a_deal_ends_at_its_deadline_only_with_proof_for_its_revision():
    party = placed(playing(1), 1, cards=3)
    for event in None, SitDown(1), Proof(0, T + 899), Proof(1, T + 2000):
        assert step(party, event, 2000).contest.phase is Phase.PLAYING
    assert swept(party, 900).current[1].status is Status.TIMED_OUT


def test_lost_time_is_given_back_and_leaves_at_least_a_minute():
    assert swept(playing(1), 300, lost=200).contest.deadline == T + 1100
    assert swept(playing(1), 915, lost=20).contest.deadline == T + 975


def test_idle_players_are_warned_and_then_cut_short_at_two_minutes():
    party = placed(placed(playing(1, 2), 1), 2, cards=3, seconds=10)
    assert swept(party, 99).contest.cut_at is None
    warned = swept(party, 100)
    assert warned.contest.cut_at == T + 130 and swept(warned, 129) == warned
    assert swept(warned, 130).contest.phase is Phase.REVEAL


def test_a_move_calls_off_the_cut():
    warned = swept(placed(playing(1, 2, 3), 1), 90)
    moved = swept(placed(warned, 2, cards=1, seconds=110), 120).contest
    assert warned.contest.cut_at and (moved.cut_at, moved.phase) == (None, Phase.PLAYING)


def test_nobody_is_cut_short_while_nobody_is_waiting():
    assert swept(playing(1, 2), 800).contest.cut_at is None


def test_whoever_was_not_reached_is_not_counted_absent():
    party = swept(playing(1, 2), 900, unreached=frozenset({2}))
    assert [entrant.is_away for entrant in party.entrants.values()] == [True, False]
    assert party.contest.phase is Phase.REVEAL
    assert swept(playing(1, 2), 900).contest.phase is Phase.OVER


def test_a_deal_that_cannot_be_shown_is_called_off_and_scores_nothing():
    party = swept(placed(playing(1), 1, cards=3), 1000, is_hopeless=True)
    assert party.contest.phase is Phase.LAPSED and not party.totals()


@pytest.mark.parametrize(
    ("users", "seconds", "phase"),
    [
        ((1, 2), 599, Phase.LOBBY),
        ((1, 2), 600, Phase.PLAYING),
        ((1,), 600, Phase.LAPSED),
        ((1, 2), 3600, Phase.LAPSED),
    ],
)
def test_a_game_night_starts_by_itself_with_two(users, seconds, phase):
    night = lobby(*users, is_night=True, host_id=None)
    assert step(night, None, seconds).contest.phase is phase


def test_a_game_night_cannot_be_started_early_and_outlives_an_empty_lobby():
    night = lobby(1, is_night=True, host_id=None)
    assert why(night, Start(1, 0), 500) is PartyDenial.DEAL_IS_COMING
    assert step(night, Leave(1)).contest.phase is Phase.LOBBY


def test_a_player_who_idled_through_a_deal_is_warned_before_the_next_ends_without_them():
    second_deal = step(swept(placed(playing(1, 2), 1), 900), Start(1, 1), 900)
    warned = swept(placed(second_deal, 1, seconds=910), 910)
    assert (warned.contest.phase, warned.contest.cut_at) == (Phase.PLAYING, T + 940)
    assert swept(warned, 940).contest.phase is Phase.REVEAL
