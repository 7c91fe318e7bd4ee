"""Every case in which a message may be wrong. In each, no token or channel can reach it."""

import re
from dataclasses import dataclass, field
from enum import Enum

from benchmarks.host.rig import WINDOW
from tests.monkey.members import ids_on, kind_of, numbers_of
from tests.support.messages import text_of
from tests.support.redirect.hurry import TOKEN_LIFE

# These buttons leave their own message alone, so they bring no token for it.
_OPENS_ANOTHER = (
    *("sol.review", "sol.compare", "sol.rules", "duel.rules", "contest.", "learn.open"),
    *("party.again", "face.again", "daily.play"),
)
_ONE_HUNG_REQUEST = 12  # Seconds.
_TO_STORE = 2


class Excuse(Enum):
    ORPHAN = "Discord posted it, but its reply was lost or a kill came before its id was stored"
    CUT_OFF = "the one process that was answering its own request was killed"
    EXPIRED = "only a token could reach it, and the last had died by its game's last change"


@dataclass
class Moments:
    """When things happened in a run, by `time.monotonic`."""

    kills: list = field(default_factory=list)
    outages: list = field(default_factory=list)  # The start and end of each time with no process.
    changes: dict = field(default_factory=dict)  # Each shared game's last, by id.
    revisions: dict = field(default_factory=dict)  # What each change led to.
    timeouts: dict = field(default_factory=dict)  # Each board's, in Unix seconds.


class Excuses:
    def __init__(self, standin, moments):
        self._standin, self._moments = standin, moments
        self._reached_at, self._posted_at = {}, {}  # By message.
        exchanges = list(standin.exchanges.values())
        for exchange in exchanges:
            reached = [exchange.original, *exchange.followups]
            if (
                _id_of(exchange).startswith(_OPENS_ANOTHER)
                and exchange.original is exchange.pressed
            ):
                del reached[0]
            for message in filter(None, reached):
                self._reached_at[message["id"]] = exchange.began
            if exchange.original and exchange.original is not exchange.pressed:
                self._posted_at[exchange.original["id"]] = exchange.began + exchange.seconds
        posts = [entry for entry in standin.log if entry.method == "POST" and entry.applied]
        self._posted_at |= {entry.message_id: entry.at for entry in posts}
        self._unconfirmed = {entry.message_id for entry in posts if entry.status != 200}
        self.forgotten = {e.user_id for e in exchanges if kind_of(_id_of(e)) == "forget.yes"}
        self._their_games = set()
        for exchange in exchanges:
            if exchange.user_id in self.forgotten:
                pressed = numbers_of(_id_of(exchange))[:1]
                self._their_games |= {int(exchange.interaction["id"]), *pressed}

    def holds(self, excuse, message, game_id=None):
        key = message["id"]
        match excuse:
            case Excuse.ORPHAN:
                was_killed = self._is_before_a_kill(self._posted_at.get(key), _TO_STORE)
                return key in self._unconfirmed or was_killed
            case Excuse.CUT_OFF:
                return self._is_before_a_kill(self._reached_at.get(key), _ONE_HUNG_REQUEST)
            case Excuse.EXPIRED:
                died_at = self._reached_at.get(key, 0) + TOKEN_LIFE
                return self._moments.changes.get(game_id, 0) > died_at - _ONE_HUNG_REQUEST
        raise ValueError(excuse)

    def could_not_answer(self, exchange):
        """Whether no process heard it in time, or the network spoilt every try."""
        began = exchange.began
        tries = [entry for entry in self._standin.log if f"{exchange.token}/callback" in entry.path]
        was_cut_off = self._is_before_a_kill(began, WINDOW)
        was_unheard = any(start <= began <= end for start, end in self._moments.outages)
        is_faulty = any(entry.status in (None, 429, 502) for entry in tries)
        return was_cut_off or was_unheard or is_faulty

    def _is_before_a_kill(self, moment, seconds):
        return moment and any(0 <= kill - moment <= seconds for kill in self._moments.kills)

    def involves_the_forgotten(self, message, game_id=None):
        if message["owner"] in self.forgotten or game_id in self._their_games:
            return True
        past = self._standin.history[message["id"]]
        games = {number for copy in past for i in ids_on(copy) for number in numbers_of(i)[:1]}
        named = re.findall(r"(?:user|<@)(\d+)", "".join(text_of(c["components"]) for c in past))
        return bool(games & self._their_games or self.forgotten & set(map(int, named)))


def _id_of(exchange):
    return exchange.interaction["data"].get("custom_id", "")
