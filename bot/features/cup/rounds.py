"""Beginning and ending a cup's rounds. The caller holds the cup, and saves it afterwards."""

from dataclasses import replace

from bot.core.games import fresh_id
from bot.core.owed import HOUR
from bot.core.store import people, records
from bot.db.database import Transaction
from bot.features.contests import service as contests
from bot.features.contests.model import Phase
from bot.features.cup import store
from bot.features.cup.model import (
    CUP_PAIR,
    FEWEST,
    Cup,
    CupSnapshot,
    Ending,
    Pair,
    bye,
    first_round,
    paired,
)
from bot.features.faceoff import service as faceoffs
from bot.features.records.tables import ranks_this_month
from bot.features.solitaire.modes import mode_named


def without(tx: Transaction, found: CupSnapshot, user_id: int) -> CupSnapshot:
    """During sign-up a player's seat is freed. Later it stays in the bracket, as a walkover."""
    entrants = dict(found.entrants)
    if found.cup.phase is Phase.LOBBY:
        store.remove_entrant(tx, found.cup, user_id)
        entrants.pop(user_id, None)
    else:
        entrants[user_id] = entrants[user_id]._replace(has_left=True)
        store.save_entrant(tx, found.cup, entrants[user_id])
    return replace(found, entrants=entrants)


def without_the_unranked(tx: Transaction, found: CupSnapshot) -> CupSnapshot:
    for user_id in set(found.still_in) & set(people.unranked_ids(tx, found.cup.place_id)):
        found = without(tx, found, user_id)
    return found


def begin(tx: Transaction, found: CupSnapshot, now: int) -> CupSnapshot:
    """End the sign-up. Seeds follow this month's points, and then the order of joining."""
    cup, players = found.cup, list(found.entrants)
    if len(players) < FEWEST:
        return replace(found, cup=replace(cup, phase=Phase.LAPSED))
    ranks = ranks_this_month(tx, cup.place_id, now)
    players.sort(key=lambda user_id: ranks.get(user_id, len(ranks) + 1))
    entrants = dict(found.entrants)
    for seed, user_id in enumerate(players, 1):
        entrants[user_id] = entrants[user_id]._replace(seed=seed)
        store.save_entrant(tx, cup, entrants[user_id])
    return _open(tx, replace(found, entrants=entrants), first_round(players), now)


def play_on(tx: Transaction, found: CupSnapshot, now: int) -> CupSnapshot:
    """Decide each pair that can be, and go through every round that this completes."""
    while found.cup.phase is Phase.PLAYING:
        current = [_judged(tx, found, pair, now) for pair in found.current]
        store.save_pairs(tx, found.cup, [pair for pair in current if pair not in found.current])
        found = replace(found, pairs=[*found.pairs[: -len(current)], *current])
        if len(current) == 1 or not all(pair.is_decided for pair in current):
            break
        winners = [pair.winner_id if found.is_there(pair.winner_id) else None for pair in current]
        found = _open(tx, found, paired(found.cup.round + 1, winners), now)
    return found


def crown(tx: Transaction, found: CupSnapshot) -> CupSnapshot:
    """End a cup whose final is decided. A winner who never finished a board is no champion."""
    cup, winner_id = found.cup, next(iter(found.still_in), None)
    if winner_id and store.has_finished_a_board(tx, cup.id, winner_id):
        records.add(tx, cup.place_id, winner_id, cup_wins=1)
        cup = replace(cup, champion_id=winner_id)
    return replace(found, cup=replace(cup, phase=Phase.OVER))


def open_face_offs(found: CupSnapshot) -> list[int]:
    return [pair.contest_id for pair in found.current if pair.contest_id and not pair.is_decided]


def _open(tx: Transaction, found: CupSnapshot, pairs: list[Pair], now: int) -> CupSnapshot:
    deadline = now + found.cup.round_hours * HOUR
    cup = replace(
        found.cup, phase=Phase.PLAYING, round=pairs[0].round, deadline=deadline, checked_at=now
    )
    rounds_left = len(pairs).bit_length()
    pairs = [
        _deal(tx, cup, pair, rounds_left, now) if len(pair.players) == 2 else bye(pair)
        for pair in pairs
    ]
    store.save_pairs(tx, cup, pairs)
    return replace(found, cup=cup, pairs=[*found.pairs, *pairs])


def _deal(tx: Transaction, cup: Cup, pair: Pair, rounds_left: int, now: int) -> Pair:
    fresh = faceoffs.between(
        mode_named(tx, CUP_PAIR),
        pair.players,
        fresh_id(now),
        cup.place_id,
        cup.channel_id,
        cup.deadline,
    )
    contests.add(tx, replace(fresh, rounds=rounds_left), now)
    return replace(pair, contest_id=fresh.id)


def _judged(tx: Transaction, found: CupSnapshot, pair: Pair, now: int) -> Pair:
    """The pair, decided if one of it has left, or if its face-off has ended."""
    if pair.is_decided or pair.contest_id is None:
        return pair
    if len(staying := list(filter(found.is_there, pair.players))) < 2:
        winner_id = next(iter(staying), None)
        faceoffs.call_off(tx, pair.contest_id, now, winner_id)
        return replace(pair, ending=Ending.LEFT, winner_id=winner_id)
    face_off = faceoffs.settle(tx, pair.contest_id, now, is_time_up=found.cup.is_time_up)
    if face_off is None or not face_off.contest.phase.has_ended:
        return pair
    was_played = face_off.contest.phase is Phase.OVER
    scores = {game.user_id: game.score for game in face_off.games}
    last = [g.user_id for g in face_off.games if g.status.was_played_out and not g.awaits_result]
    return replace(
        pair,
        ending=Ending.PLAYED if was_played else Ending.NO_SHOW,
        winner_id=face_off.contest.winner_id,
        first_score=scores.get(pair.players[0]),
        second_score=scores.get(pair.players[1]),
        ended_by=last[0] if last else None,
    )
