"""Samples of a cup's screens."""

from dataclasses import replace

from bot.core.members import Member
from bot.features.contests.model import Phase
from bot.features.cup import presses, screens
from bot.features.cup.model import Cup, CupSnapshot, Ending, Entrant, bye, first_round, paired
from tests.samples.made_up import ID, LATER, game_of

TRANSITIONS = {
    presses.JoinCup: ["Cup sign-up"],
    presses.LeaveCup: ["Cup sign-up"],
    presses.StartCup: ["Cup of 6", "Cup of 32"],
    ("Cup of 6", presses.LeaveCup): [],
    ("Cup of 32", presses.LeaveCup): [],
    ("Cup of 32, later", presses.LeaveCup): [],
    presses.QuitCup: ["Cup left"],
    presses.AskToCancel: [],
    presses.CancelCup: ["Cup cancelled"],
    presses.PlayRound: [],
}


def _won(pair):
    if len(pair.players) < 2:
        return bye(pair)
    won = replace(pair, ending=Ending.PLAYED, winner_id=pair.first_id, first_score=44)
    return (
        replace(won, ending=Ending.NO_SHOW) if pair.number == 1 else replace(won, second_score=37)
    )


def samples(lang, members):
    crowd = [
        *members[:5],
        Member(7, "山田太郎"),
        *(Member(n, f"player_{n}") for n in range(10, 36)),
    ]
    entrants = {member.id: Entrant(member, n, n) for n, member in enumerate(crowd, 1)}
    cup = Cup(ID, 1, ID, "Winter cup", LATER, 0, 24, 24)

    def playing(count, rounds):
        ids = list(entrants)[:count]
        pairs, current = [], first_round(ids)
        for number in range(2, rounds + 1):
            pairs += map(_won, current)
            current = paired(number, [_won(pair).winner_id for pair in current])
        current = [_won(p) if p.number == 1 or len(p.players) < 2 else p for p in current]
        on = replace(cup, phase=Phase.PLAYING, round=rounds)
        return CupSnapshot(on, {n: entrants[n] for n in ids}, pairs + current, lang.code)

    final = playing(6, 3)
    over = replace(
        final,
        cup=replace(final.cup, phase=Phase.OVER, champion_id=final.pairs[-1].first_id),
        pairs=[*final.pairs[:-1], _won(final.pairs[-1])],
        final=[(members[0], game_of(members[0]).view), (members[1], game_of(members[1], 1).view)],
    )
    cancelled = replace(final, cup=replace(cup, phase=Phase.CALLED_OFF))
    return {
        "Cup sign-up": screens.card(lang, replace(final, cup=cup, pairs=[])),
        "Cup of 6": screens.card(lang, playing(6, 1)),
        "Cup of 32": screens.card(lang, playing(32, 1)),
        "Cup of 32, later": screens.card(lang, playing(32, 3)),
        "Cup round": screens.call(lang, playing(6, 1), "https://discord.com/channels/1/2/3"),
        "Cup pair": screens.pair_news(lang, playing(6, 1), playing(6, 1).pairs[1], "https://a.b"),
        "Cup leave question": screens.leave_question(lang, ID),
        "Cup left": screens.left(lang),
        "Cup over": screens.card(lang, over),
        "Cup champion": screens.crowning(lang, over, "https://discord.com/channels/1/2/3"),
        "Cup cancel question": screens.cancel_question(lang, ID),
        "Cup cancelled": screens.cancelled(lang, cancelled),
    }
