"""A party's requests: load it, take its steps, and save what they changed.

A move touches only its own game, so fifty players never queue for the party's row. The deal's
end is noticed by the next step, which each last move and each check of its clock both take.
"""

from collections.abc import Sequence
from dataclasses import replace

from bot.core.calendar import Calendar
from bot.core.denials import Denial, Denied
from bot.core.members import Member, Player
from bot.core.owed import Proof
from bot.core.store import people, records
from bot.core.visit import Visit, check_company
from bot.db.database import Transaction, lock
from bot.features.contests import service as shared
from bot.features.contests import store as contests
from bot.features.contests.model import (
    MOST_PLAYERS,
    PARTY,
    Contest,
    ContestSnapshot,
    Entrant,
    Phase,
)
from bot.features.party import model
from bot.features.party.model import LOBBY_SECONDS, Event, Join, PartyBoard, Remove, Renew
from bot.features.solitaire import service as solitaire
from bot.features.solitaire import store as solitaires
from bot.features.solitaire import tries
from bot.features.solitaire.model import Status
from bot.features.solitaire.modes import mode_named

DEALS, MINUTES = 3, 5


def call(tx: Transaction, visit: Visit, deals: int | None, minutes: int | None) -> ContestSnapshot:
    """Join the channel's party if it has room, or else open a new one."""
    if party := _in_channel(tx, visit):
        [join] = _completed(tx, party, [joining(visit)])
        party = _take_step(tx, party, join, visit.now)
        return _take_step(tx, party, Renew(visit.user_id, deals, minutes), visit.now)
    return _open(tx, visit, deals or DEALS, minutes or MINUTES)


def play_again(tx: Transaction, visit: Visit, party_id: int) -> ContestSnapshot:
    """Join the channel's party, or else open one like this one."""
    last = contests.peek(tx, party_id)
    if last is None or last.mode.name != PARTY:
        raise Denied(Denial.NO_SUCH_GAME)
    if party := _in_channel(tx, visit):
        [join] = _completed(tx, party, [joining(visit)])
        return _take_step(tx, party, join, visit.now)
    return _open(tx, visit, last.rounds, last.minutes)


def _in_channel(tx: Transaction, visit: Visit) -> ContestSnapshot | None:
    check_company(visit)
    lock(tx, visit.channel_id)
    with_room = None
    # A repeated request finds its own party, even if that has ended.
    for party_id in contests.parties_in(tx, visit.channel_id, or_id=visit.request_id):
        party = advance(tx, party_id, visit.now, None)
        if party is None or (party.contest.phase.has_ended and party_id != visit.request_id):
            continue
        if visit.user_id in party.entrants:
            return party
        if len(party.entrants) < MOST_PLAYERS:
            with_room = party
    return with_room


def _open(tx: Transaction, visit: Visit, deals: int, minutes: int) -> ContestSnapshot:
    contest = Contest(
        id=visit.request_id,
        mode=mode_named(tx, PARTY),
        place_id=visit.place_id,
        channel_id=visit.channel_id,
        host_id=visit.user_id,
        locale=visit.locale,
        deadline=visit.now + LOBBY_SECONDS,
        since=visit.now,
        rounds=deals,
        minutes=minutes,
    )
    return shared.begin(tx, visit, contest)


def joining(visit: Visit) -> Join:
    return Join(Entrant(Member.of(visit), Player(), joined_by=visit.request_id))


def serve(
    tx: Transaction, party_id: int, events: Sequence[Event], now: int
) -> list[ContestSnapshot | Denied]:
    """Take a crowd's steps at once. Each gets the party after them all, or its own denial."""
    party = contests.get(tx, party_id)
    if party is None or party.contest.mode.name != PARTY:
        return [Denied(Denial.NO_SUCH_GAME) for _ in events]
    party, denials = _take_steps(tx, party, _completed(tx, party, events), now)
    return [denial or party for denial in denials]


def _completed(tx: Transaction, party: ContestSnapshot, events: Sequence[Event]) -> list[Event]:
    """The events, with what is stored of each member who joins."""
    contest = party.contest
    joins = {e.entrant.member.id for e in events if isinstance(e, Join)} - party.entrants.keys()
    players = people.players_of(tx, joins)
    unranked = people.unranked_ids(tx, contest.place_id) if joins and contest.is_night else []
    have_seen = set()
    if joins and contest.phase is Phase.PLAYING:
        have_seen = tries.who_tried(tx, contest.place_id, contest.deck, joins)

    def completed(event: Event) -> Event:
        if not isinstance(event, Join):
            return event
        user_id = event.entrant.member.id
        player = players.get(user_id, Player())
        entrant = replace(event.entrant, player=player, is_ranked=user_id not in unranked)
        return Join(entrant, contest.deck if user_id in have_seen else "")

    return list(map(completed, events))


def place_card(tx: Transaction, visit: Visit, game_id: int, version: int, slot: int) -> PartyBoard:
    board = solitaire.place_card(tx, visit, game_id, version, slot)
    if board.game.mode.name != PARTY:
        raise Denied(Denial.NO_SUCH_GAME)
    return PartyBoard(board)


def leave_all(tx: Transaction, user_id: int, now: int) -> None:
    """A member is being forgotten. Their try at a deal that is still on stays spent."""
    for contest in contests.live_of_member(tx, user_id, PARTY):
        if party := contests.get(tx, contest.id):
            if game := party.current.get(user_id):
                last_day = Calendar().day_at(party.contest.deadline)
                tries.remember_try(tx, game.place_id, last_day, game.deck, user_id)
            _take_step(tx, party, Remove(user_id), now)


def advance(
    tx: Transaction, party_id: int, now: int, proof: Proof | None
) -> ContestSnapshot | None:
    party = contests.get(tx, party_id)
    return party and _take_step(tx, party, proof, now)


def discard(tx: Transaction, party_id: int) -> None:
    """Undo a party that could not be posted. A game night stays, or it would be opened again."""
    party = contests.peek(tx, party_id)
    if party and not party.is_night:
        shared.discard(tx, party_id)


def _take_step(tx: Transaction, party: ContestSnapshot, event: Event, now: int) -> ContestSnapshot:
    party, [denial] = _take_steps(tx, party, [event], now)
    if denial:
        raise denial
    return party


def _take_steps(
    tx: Transaction, before: ContestSnapshot, events: Sequence[Event], now: int
) -> tuple[ContestSnapshot, list[Denied | None]]:
    after, denials = _stepped(before, events, now)
    if _ends_boards(before, after):
        # A last move may be on its way, so hold the boards and decide again.
        before = replace(before, games=solitaires.of_contest(tx, before.contest.id, hold=True))
        after, denials = _stepped(before, events, now)
    return _save(tx, before, after, now), denials


def _stepped(
    party: ContestSnapshot, events: Sequence[Event], now: int
) -> tuple[ContestSnapshot, list[Denied | None]]:
    denials: list[Denied | None] = []
    for event in events:
        try:
            party = model.step(party, event, now, solitaire.fresh_deck)
            denials.append(None)
        except Denied as denial:
            denials.append(denial)
    return party, denials


def _ends_boards(before: ContestSnapshot, after: ContestSnapshot) -> bool:
    in_play = {game.id for game in before.games if game.status is Status.PLAYING}
    return any(game.id in in_play and game.status is not Status.PLAYING for game in after.games)


def _save(
    tx: Transaction, before: ContestSnapshot, after: ContestSnapshot, now: int
) -> ContestSnapshot:
    if after == before:
        return before
    contests.save_entrants(tx, after.contest, before.entrants, after.entrants)
    stored = {game.id: game for game in before.games}
    solitaires.add(tx, *(game for game in after.games if game.id not in stored))
    for game in after.games:
        if game != stored.get(game.id, game):
            solitaires.save(tx, game)
    is_revealed = after.contest.phase in (Phase.REVEAL, Phase.OVER)
    if is_revealed and before.contest.phase is Phase.PLAYING:
        shared.owe_par(tx, after.contest, now)
    if after.contest.phase is Phase.OVER and after.contest.is_night:
        after = _count_night(tx, after)
    contest = shared.save(tx, after.contest, now, urgent=bool(after.entrants))
    return replace(after, contest=contest)


def _count_night(tx: Transaction, party: ContestSnapshot) -> ContestSnapshot:
    """Everyone who ties for first wins it, but only a sole winner defends the next."""
    winners = sorted(row.member.id for row in party.totals() if row.rank == 1)
    for user_id in winners:
        records.add(tx, party.contest.place_id, user_id, night_wins=1)
    return party.with_(winner_id=winners[0]) if len(winners) == 1 else party
