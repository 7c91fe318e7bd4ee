"""Finished duels and face-offs, written straight into their tables."""

from bot.core.games import fresh_id
from bot.db.tables.duels import duels
from bot.db.tables.solitaires import contests, solitaires
from tests.support.games import DECK


def duel(tx, now, first, second, winner, place=1, status="over", **more):
    fixed = {"channel_id": 1, "rules": "Classic", "draws": "", "actions": "", "deadline": now}
    fixed["ended_at"] = now
    players = {"player1": first, "player2": second, "winner": winner}
    row = {"id": fresh_id(now), "guild_id": place, "status": status}
    tx.execute(duels.insert(), {**fixed, **players, **row, **more})


def face_off(tx, now, scores, phase="over", winner=None):
    """`scores` has the host's and then the guest's, or None for one who has not played."""
    host, guest = scores
    contest = {"id": fresh_id(now), "guild_id": 1, "mode": "face-off", "deck": DECK, "round": 1}
    contest["ended_at"] = now
    fixed = {"channel_id": 1, "locale": "en", "deadline": now, "rounds": 1, "minutes": 0}
    state = {"host_id": host, "guest_id": guest, "phase": phase, "winner_id": winner, "revision": 0}
    tx.execute(contests.insert(), {**contest, **fixed, **state})
    game = {"contest_id": contest["id"], "moves": "", "hinted": False}
    for user, score in scores.items():
        if score is not None:
            own = {"id": fresh_id(now), "user_id": user, "score": score, "status": "finished"}
            tx.execute(solitaires.insert(), {**contest, **game, **own})
