"""A party: its lobby, its timed deals and its reveals.

A move touches only its own game, so fifty players never queue for the party's row. The deal's
end is noticed by the next `advance`, which each last move and the clock both call.
"""

from dataclasses import replace

from bot.engine.board import GRID
from bot.model.clocks import lost_seconds
from bot.model.contests import MOST_PLAYERS, Contest, ContestSnapshot, Phase
from bot.model.denials import Denied, Why
from bot.model.solitaires import Mode, SolitaireGame, Status
from bot.service import contests as shared
from bot.service import dealing
from bot.storage import clocks, contests, solitaires
from bot.storage.database import Transaction, lock
from bot.visit import Visit

DEALS, MINUTES = 3, 5
LOBBY_SECONDS = 10 * 60  # Less than a token's life, so Start can reach everyone who joined.
REVEAL_SECONDS = 45


def call(tx: Transaction, visit: Visit, deals: int | None, minutes: int | None) -> ContestSnapshot:
    """A new party, or the one that the member is hosting or playing in this channel."""
    shared.check_company(visit)
    lock(tx, visit.user_id)
    for contest in contests.live_of_member(tx, visit.user_id):
        if contest.mode is not Mode.PARTY or contest.channel_id != visit.channel_id:
            continue
        party = load(tx, visit, contest.id)
        contest = party.contest
        if contest.phase in (Phase.PLAYING, Phase.REVEAL):
            return party
        if contest.phase is Phase.LOBBY and contest.host_id == visit.user_id:
            renewed = replace(
                contest,
                rounds=deals or contest.rounds,
                minutes=minutes or contest.minutes,
                deadline=visit.now + LOBBY_SECONDS,
            )
            return shared.save(tx, party, renewed, visit.now)
    # Another process may have had the same request first, and its party may have ended.
    return contests.get(tx, visit.request_id) or _open(
        tx, visit, deals or DEALS, minutes or MINUTES
    )


def play_again(tx: Transaction, visit: Visit, party_id: int) -> ContestSnapshot:
    """A new party like this one. While that lasts, pressing again joins it."""
    shared.check_company(visit)
    last = load(tx, visit, party_id).contest
    following = contests.get(tx, last.next_id) if last.next_id else None
    if following and (last.next_id == visit.request_id or not following.contest.phase.has_ended):
        return _join(tx, visit, _keep_time(tx, following, visit.now))
    contests.save(tx, replace(last, next_id=visit.request_id), visit.now)
    return _open(tx, visit, last.rounds, last.minutes)


def _open(tx: Transaction, visit: Visit, deals: int, minutes: int) -> ContestSnapshot:
    contest = Contest(
        id=visit.request_id,
        mode=Mode.PARTY,
        place_id=visit.place_id,
        channel_id=visit.channel_id,
        host_id=visit.user_id,
        locale=visit.locale,
        deadline=visit.now + LOBBY_SECONDS,
        rounds=deals,
        minutes=minutes,
    )
    return shared.begin(tx, visit, contest)


def load(tx: Transaction, visit: Visit, party_id: int) -> ContestSnapshot:
    """Like `advance`, this first reveals or deals if that is due."""
    return _keep_time(tx, shared.load(tx, visit, party_id, Mode.PARTY), visit.now)


def join(tx: Transaction, visit: Visit, party_id: int) -> ContestSnapshot:
    return _join(tx, visit, load(tx, visit, party_id))


def _join(tx: Transaction, visit: Visit, party: ContestSnapshot) -> ContestSnapshot:
    if party.contest.phase.has_ended or visit.user_id in party.entrants:
        return party
    if len(party.entrants) >= MOST_PLAYERS:
        raise Denied(Why.PARTY_FULL)
    party = shared.enter(tx, visit, party)
    if party.contest.phase is Phase.PLAYING:
        party = shared.deal_to_latecomer(tx, visit, party)
    return shared.save(tx, party, party.contest, visit.now)


def leave(tx: Transaction, visit: Visit, party_id: int) -> ContestSnapshot:
    party = load(tx, visit, party_id)
    if party.contest.phase is not Phase.LOBBY or visit.user_id not in party.entrants:
        return party
    return remove(tx, party, visit.user_id, visit.now)


def remove(tx: Transaction, party: ContestSnapshot, user_id: int, now: int) -> ContestSnapshot:
    """Take a member out. The earliest to have joined takes over from a host."""
    contest = party.contest
    contests.withdraw(tx, contest.id, user_id)
    staying = {user: entrant for user, entrant in party.entrants.items() if user != user_id}
    if contest.host_id == user_id:
        contest = replace(contest, host_id=next(iter(staying), None))
    if not staying:
        contest = replace(contest, phase=Phase.LAPSED)
    games = [game for game in party.games if game.user_id != user_id]
    return shared.save(tx, replace(party, entrants=staying, games=games), contest, now)


def deal_next(tx: Transaction, visit: Visit, party_id: int, after_round: int) -> ContestSnapshot:
    """The host starts the party, or cuts the pause after a deal short."""
    party = load(tx, visit, party_id)
    contest = party.contest
    if contest.phase not in (Phase.LOBBY, Phase.REVEAL) or contest.round != after_round:
        return party
    if contest.host_id != visit.user_id:
        raise Denied(Why.NOT_THE_HOST)
    return _deal(tx, party, visit.now)


def sit_down(tx: Transaction, visit: Visit, party_id: int) -> ContestSnapshot:
    """The member asks for their board, so they are waited for again."""
    party = load(tx, visit, party_id)
    entrant = party.entrants.get(visit.user_id)
    if party.contest.phase.has_ended:
        return party
    if entrant is None:
        raise Denied(Why.NOT_IN_PARTY)
    if not entrant.is_away:
        return party
    contests.mark_present(tx, party_id, visit.user_id)
    entrants = {**party.entrants, visit.user_id: replace(entrant, is_away=False)}
    return shared.save(tx, replace(party, entrants=entrants), party.contest, visit.now)


def advance(tx: Transaction, party_id: int, now: int) -> ContestSnapshot | None:
    """The party as it stands, after whatever the time or the last move has brought about."""
    party = contests.get(tx, party_id)
    if party is None:
        clocks.remove(tx, party_id)
        return None
    return _keep_time(tx, party, now)


def save_par(tx: Transaction, party: ContestSnapshot, par: int) -> ContestSnapshot:
    """Give every game of the latest round its par."""
    lock(tx, party.contest.id)
    solitaires.save_par_of_deal(tx, next(iter(party.current.values())), par)
    latest = party.contest.round
    games = [replace(game, par=par) if game.round == latest else game for game in party.games]
    return replace(party, games=games)


def _keep_time(tx: Transaction, party: ContestSnapshot, now: int) -> ContestSnapshot:
    if party.contest.phase.has_ended:
        return party
    if lost := lost_seconds(party.contest.ticked_at, now):
        extended = replace(party.contest, deadline=party.contest.deadline + lost)
        party = shared.save(tx, party, extended, now)
    phase, is_overdue = party.contest.phase, party.contest.deadline <= now
    if phase is Phase.LOBBY and is_overdue:
        return shared.save(tx, party, replace(party.contest, phase=Phase.LAPSED), now)
    if phase is Phase.REVEAL and is_overdue:
        return _deal(tx, party, now)
    if phase is Phase.PLAYING and (is_overdue or _all_have_finished(party)):
        return _reveal(tx, party, now)
    return party


def _all_have_finished(party: ContestSnapshot) -> bool:
    awaited = party.awaited()
    return bool(awaited) and all(game.status is not Status.PLAYING for game in awaited)


def _deal(tx: Transaction, party: ContestSnapshot, now: int) -> ContestSnapshot:
    contest = replace(
        party.contest,
        phase=Phase.PLAYING,
        round=party.contest.round + 1,
        deck=dealing.fresh_deck(),
        deadline=now + 60 * party.contest.minutes,
    )
    return shared.deal(tx, shared.save(tx, party, contest, now), list(party.entrants), now)


def _reveal(tx: Transaction, party: ContestSnapshot, now: int) -> ContestSnapshot:
    games = []
    for game in solitaires.of_contest(tx, party.contest.id, hold=True):
        if game.status is Status.PLAYING:
            game = solitaires.save(tx, _timed_out(game))
        games.append(game)
    party = replace(party, games=games)
    away = [user for user, game in party.current.items() if game.score is None]
    contests.mark_away(tx, party.contest.id, away)
    is_last = party.contest.round == party.contest.rounds or len(away) == len(party.current)
    phase = Phase.OVER if is_last else Phase.REVEAL
    contest = replace(party.contest, phase=phase, deadline=now + REVEAL_SECONDS)
    return shared.save(tx, party, contest, now)


def _timed_out(game: SolitaireGame) -> SolitaireGame:
    """The cards still to come go into the lowest free slots, so stalling never pays."""
    if not game.moves:
        return replace(game, status=Status.QUIT)
    free = [slot for slot in GRID if slot not in game.moves]
    completed = replace(game, moves=(*game.moves, *free))
    return replace(completed, status=Status.TIMED_OUT, score=completed.view.score)
