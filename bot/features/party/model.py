"""A party's phases, as a pure step from a state, an event and the time."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum

from bot.core.denials import Denied
from bot.core.games import GameRef, began_at, fresh_id
from bot.core.owed import Proof
from bot.features.contests.model import MOST_PLAYERS, PARTY, ContestSnapshot, Entrant, Phase
from bot.features.solitaire.model import Board, SolitaireDenial, SolitaireGame, Status, timed_out
from bot.language import translatable

MINUTE = 60
LOBBY_SECONDS = 10 * MINUTE
REVEAL_SECONDS = 45
QUIET_SECONDS = 2 * MINUTE  # The longest that a quiet host or player keeps the others waiting.
WARNING_SECONDS = 30
_AFTER_A_STOP = MINUTE  # The least time that is left when a clock starts again.
_TOO_LATE = 15 * MINUTE  # To start a game night, after an outage.
Party = ContestSnapshot
Shuffle = Callable[[], str]


@dataclass(frozen=True)
class Join:
    entrant: Entrant
    seen_deck: str = ""  # Cards that they played before they were forgotten.


@dataclass(frozen=True)
class Leave:
    user_id: int


@dataclass(frozen=True)
class Remove:
    """The member is being forgotten, so they leave in any phase."""

    user_id: int


@dataclass(frozen=True)
class Renew:
    """The member has called the party again. From its host, that also sets its length."""

    user_id: int
    deals: int | None = None
    minutes: int | None = None


@dataclass(frozen=True)
class Start:
    """Start the party, or cut the pause after a deal short."""

    user_id: int
    after_round: int


@dataclass(frozen=True)
class SitDown:
    """The member asks for their board, so they no longer count as idle."""

    user_id: int


Event = Join | Leave | Remove | Renew | Start | SitDown | Proof | None


def step(party: Party, event: Event, now: int, shuffle: Shuffle) -> Party:
    """The party after an event, or with None after the time alone. Raises `Denied`."""
    party = _keep_time(party, now, shuffle)
    if isinstance(event, SitDown) and event.user_id not in party.entrants:
        raise Denied(PartyDenial.NOT_IN_PARTY)
    if party.contest.phase.has_ended:
        return party
    match event:
        case Join():
            party = _join(party, event, now)
        case Leave() if party.contest.phase is Phase.LOBBY:
            party = _without(party, event.user_id)
        case Remove():
            party = _without(party, event.user_id)
        case Renew():
            party = _renew(party, event, now)
        case Start():
            party = _start(party, event, now, shuffle)
        case SitDown():
            party = _sit_down(party, event.user_id)
        case Proof():
            party = _enforce(party, event, now)
    return _keep_time(party, now, shuffle)


def _keep_time(party: Party, now: int, shuffle: Shuffle) -> Party:
    """Whatever needs no proof, because it costs nobody their turn."""
    contest = party.contest
    if contest.phase is Phase.PLAYING:
        if party.current and not party.unfinished():
            return _reveal(party, now)
        return party if _is_held_up(party, now) else party.with_(cut_at=None)
    if contest.phase.has_ended or now < contest.deadline:
        return party
    is_on = contest.is_night and len(party.entrants) > 1 and now < contest.deadline + _TOO_LATE
    if is_on or contest.phase is Phase.REVEAL:
        return _deal(party, now, shuffle)
    return party.with_(phase=Phase.LAPSED)


def _join(party: Party, event: Join, now: int) -> Party:
    contest, user_id = party.contest, event.entrant.member.id
    if user_id in party.entrants:
        return party
    if len(party.entrants) >= MOST_PLAYERS:
        raise Denied(PartyDenial.PARTY_FULL)
    entrants = sorted([*party.entrants.values(), event.entrant], key=lambda e: e.joined_by)
    party = replace(party, entrants={entrant.member.id: entrant for entrant in entrants})
    if contest.phase is not Phase.PLAYING:
        return party
    if event.seen_deck == contest.deck:
        raise Denied(SolitaireDenial.TRY_SPENT)
    return _with_boards(party, [user_id], now)


def _without(party: Party, user_id: int) -> Party:
    """The earliest to have joined takes over from a host."""
    staying = {user: entrant for user, entrant in party.entrants.items() if user != user_id}
    games = [game for game in party.games if game.user_id != user_id]
    party, contest = replace(party, entrants=staying, games=games), party.contest
    if contest.host_id == user_id:
        party = party.with_(host_id=next(iter(staying), None))
    is_still_open = contest.is_night and contest.phase is Phase.LOBBY
    return party if staying or is_still_open else party.with_(phase=Phase.LAPSED)


def _renew(party: Party, event: Renew, now: int) -> Party:
    contest = party.contest
    if contest.phase is not Phase.LOBBY or contest.host_id != event.user_id:
        return party
    rounds, minutes = event.deals or contest.rounds, event.minutes or contest.minutes
    return party.with_(rounds=rounds, minutes=minutes, deadline=now + LOBBY_SECONDS)


def _start(party: Party, event: Start, now: int, shuffle: Shuffle) -> Party:
    contest = party.contest
    if contest.phase is Phase.PLAYING or contest.round != event.after_round:
        return party
    if event.user_id not in party.entrants:
        raise Denied(PartyDenial.NOT_IN_PARTY)
    is_anyones = contest.phase is Phase.LOBBY and now >= contest.since + QUIET_SECONDS
    if contest.is_night or not (is_anyones or contest.host_id == event.user_id):
        may_soon = contest.phase is Phase.LOBBY and not contest.is_night
        raise Denied(PartyDenial.NOT_THE_HOST if may_soon else PartyDenial.DEAL_IS_COMING)
    return _deal(party, now, shuffle)


def _sit_down(party: Party, user_id: int) -> Party:
    entrant = replace(party.entrants[user_id], is_away=False)
    return replace(party, entrants={**party.entrants, user_id: entrant})


def _enforce(party: Party, proof: Proof, now: int) -> Party:
    contest = party.contest
    if contest.phase is not Phase.PLAYING or proof.revision != contest.revision:
        return party
    if proof.is_hopeless:
        return _call_off(party)
    if proof.lost:
        deadline = max(contest.deadline + proof.lost, now + _AFTER_A_STOP)
        return party.with_(deadline=deadline, since=now, cut_at=None)
    if contest.due_at <= proof.until:
        return _reveal(party, now, proof.unreached)
    if contest.cut_at is None and _is_held_up(party, now):
        return party.with_(cut_at=now + WARNING_SECONDS)
    return party


def _is_held_up(party: Party, now: int) -> bool:
    """Whether someone has finished, and all who have not are idle long before the deadline."""
    contest, unfinished = party.contest, party.unfinished()
    if len(unfinished) == len(party.current):
        return False
    last_move = max(_last_sign_of_life(party, game) for game in unfinished)
    cut_at = contest.cut_at or now + WARNING_SECONDS
    return last_move + QUIET_SECONDS <= cut_at < contest.deadline


def _last_sign_of_life(party: Party, game: SolitaireGame) -> int:
    """A player who idled through the last deal, and has yet to move, counts as idle already."""
    if party.entrants[game.user_id].is_away and not game.moves:
        return 0
    return max(party.contest.since, game.moved_at or began_at(game.id))


def _deal(party: Party, now: int, shuffle: Shuffle) -> Party:
    party = party.with_(
        phase=Phase.PLAYING,
        round=party.contest.round + 1,
        deck=shuffle(),
        since=now,
        deadline=now + MINUTE * party.contest.minutes,
    )
    return _with_boards(party, list(party.entrants), now)


def _with_boards(party: Party, user_ids: list[int], now: int) -> Party:
    games = [party.contest.board_for(user_id, fresh_id(now)) for user_id in user_ids]
    # In the order in which they are loaded, so that tied rows do not swap at the next edit.
    return replace(party, games=sorted([*party.games, *games], key=lambda game: game.id))


def _reveal(party: Party, now: int, unreached: frozenset[int] = frozenset()) -> Party:
    party = replace(party, games=[timed_out(game, now) for game in party.games])
    away = {user for user, game in party.current.items() if game.score is None} - unreached
    entrants = {user: replace(e, is_away=user in away) for user, e in party.entrants.items()}
    is_last = party.contest.round == party.contest.rounds or away == party.current.keys()
    return replace(party, entrants=entrants).with_(
        phase=Phase.OVER if is_last else Phase.REVEAL, deadline=now + REVEAL_SECONDS, cut_at=None
    )


def _call_off(party: Party) -> Party:
    """Nobody wins or loses a party that could not be shown."""
    games = [
        replace(game, status=Status.QUIT) if game.status is Status.PLAYING else game
        for game in party.games
    ]
    return replace(party, games=games).with_(phase=Phase.LAPSED, cut_at=None)


@dataclass(frozen=True)
class PartyBoard:
    """One board of a party, which is all that a move loads."""

    board: Board

    @property
    def ref(self) -> GameRef:
        game = self.board.game
        assert game.contest_id
        return GameRef(PARTY, game.contest_id, game.place_id, revision=0, page=game.round)


class PartyDenial(Enum):
    NOT_THE_HOST = translatable(
        "Only the host can start for now. The lobby says from when any player can."
    )
    DEAL_IS_COMING = translatable("Only the host can skip the pause. The deal comes by itself.")
    NOT_IN_PARTY = translatable("You're not in this party. If it's still on, press **Join**.")
    PARTY_FULL = translatable("This party is full. Call another with `/party`.")
