"""Beginning and ending a cup's rounds. The caller holds the cup, and saves it afterwards."""

from dataclasses import replace

from bot.core.calendar import month_of
from bot.core.games import fresh_id
from bot.core.members import Member, Player, Tally
from bot.core.owed import HOUR
from bot.core.store import people, places, records
from bot.db.database import Transaction
from bot.features.contests import store as contests
from bot.features.contests.model import Contest, Entrant, Phase
from bot.features.cup import store
from bot.features.cup.model import (
    FEWEST,
    Cup,
    CupSnapshot,
    Pair,
    decided,
    first_round,
    paired,
    walkover,
)
from bot.features.league.season.model import standings
from bot.features.league.tables import store as rankings
from bot.features.solitaire import service as solitaire
from bot.features.solitaire import store as solitaires
from bot.features.solitaire.model import completed
from bot.features.solitaire.modes import Mode


def may_play(tx: Transaction, found: CupSnapshot) -> list[int]:
    """Those who joined and have not been unranked since, in order of joining."""
    unranked = people.unranked_ids(tx, found.cup.place_id)
    return [user_id for user_id in found.entrants if user_id not in unranked]


def begin(tx: Transaction, found: CupSnapshot, now: int) -> CupSnapshot:
    """End the sign-up. Seeds follow this month's points, and then the order of joining."""
    cup, players = found.cup, may_play(tx, found)
    if len(players) < FEWEST:
        return replace(found, cup=replace(cup, phase=Phase.LAPSED))
    month = month_of(places.get(tx, cup.place_id).calendar.day_at(now))
    table = standings(rankings.deals_of_month(tx, cup.place_id, month).values())
    points = {placing.user_id: placing.points.total for placing in table}
    players.sort(key=lambda user_id: -points.get(user_id, 0))
    entrants = dict(found.entrants)
    for seed, user_id in enumerate(players, 1):
        entrants[user_id] = entrants[user_id]._replace(seed=seed)
        store.save_entrant(tx, cup, entrants[user_id])
    return _open(tx, replace(found, entrants=entrants), first_round(players), now)


def play_on(tx: Transaction, found: CupSnapshot, now: int) -> CupSnapshot:
    """Decide each pair that can be, and go through every round that this completes."""
    while found.cup.phase is Phase.PLAYING:
        cup = found.cup
        current = [_judged(tx, cup, pair, now) for pair in found.current]
        store.save_pairs(tx, cup, [pair for pair in current if pair not in found.current])
        found = replace(found, pairs=[*found.pairs[: -len(current)], *current])
        if not all(pair.is_decided for pair in current):
            break
        if len(current) > 1:
            found = _open(tx, found, paired(cup.round + 1, [p.winner_id for p in current]), now)
            continue
        found = replace(found, cup=replace(cup, phase=Phase.OVER))
        if found.champion:
            records.add_cup_win(tx, cup.place_id, found.champion.id)
    return found


def change_face_offs(tx: Transaction, found: CupSnapshot, phase: Phase = Phase.PLAYING) -> None:
    """Give those that are still open the cup's deadline, and this phase."""
    for pair in found.current:
        if not pair.is_decided and (contest := _face_off(tx, pair)):
            contests.save(tx, replace(contest, deadline=found.cup.deadline, phase=phase))


def _open(tx: Transaction, found: CupSnapshot, pairs: list[Pair], now: int) -> CupSnapshot:
    deadline = now + found.cup.round_hours * HOUR
    cup = replace(
        found.cup, phase=Phase.PLAYING, round=pairs[0].round, deadline=deadline, checked_at=now
    )
    pairs = [
        _deal(tx, cup, pair, now) if len(pair.players) == 2 else walkover(pair) for pair in pairs
    ]
    store.save_pairs(tx, cup, pairs)
    return replace(found, cup=cup, pairs=[*found.pairs, *pairs])


def _deal(tx: Transaction, cup: Cup, pair: Pair, now: int) -> Pair:
    contest = Contest(
        id=fresh_id(now),
        mode=Mode.CUP,
        place_id=cup.place_id,
        channel_id=cup.channel_id,
        host_id=pair.first_id,
        guest_id=pair.second_id,
        locale="en",
        deadline=cup.deadline,
        phase=Phase.PLAYING,
        round=1,
        deck=solitaire.fresh_deck(),
    )
    contests.save(tx, contest)
    entrants = {user_id: Entrant(Member(user_id), Player()) for user_id in pair.players}
    contests.save_entrants(tx, contest, {}, entrants)
    return replace(pair, contest_id=contest.id)


def _judged(tx: Transaction, cup: Cup, pair: Pair, now: int) -> Pair:
    """The pair, decided if both have played, if one has been forgotten, or if its time is up."""
    if pair.is_decided or pair.contest_id is None:
        return pair
    is_time_up = cup.is_time_up
    games = solitaires.of_contest(tx, pair.contest_id, hold=is_time_up)
    if is_time_up:  # A board that was shown counts, however little of it was played.
        games = [solitaires.save(tx, completed(game, now)) for game in games if not game.is_unseen]
    scored = [game for game in games if game.score is not None]
    if len(pair.players) < 2:
        pair = walkover(pair)
    elif is_time_up or len(scored) == 2:
        pair = decided(pair, scored)
    else:
        return pair
    was_played = len(scored) == 2
    if contest := _face_off(tx, pair):
        phase, winner_id = (Phase.OVER, pair.winner_id) if was_played else (Phase.LAPSED, None)
        contests.save(tx, replace(contest, phase=phase, winner_id=winner_id, ended_at=now))
    if was_played:
        solitaires.note_win(tx, next(game for game in scored if game.user_id == pair.winner_id))
    for user_id in sorted(pair.players) if was_played else ():
        records.add_faceoff(tx, cup.place_id, user_id, Tally.of(user_id, pair.winner_id))
    return pair


def _face_off(tx: Transaction, pair: Pair) -> Contest | None:
    return contests.peek(tx, pair.contest_id) if pair.contest_id else None
