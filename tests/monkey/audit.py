"""Judging a run from what Discord saw and what the database holds."""

import re
from collections import Counter, defaultdict

from bot.engine import Deck
from bot.features.challenge.model import CHALLENGE
from bot.features.contests.model import PARTY
from bot.features.cup.model import CUP_PAIR
from bot.features.daily.model import DAILY
from bot.features.duel.matches import Move
from bot.features.duel.model import DuelStatus
from bot.features.faceoff.model import FACE_OFF
from bot.features.solitaire.model import Status
from tests.monkey.excuses import Excuse, Excuses
from tests.monkey.members import ids_on, kind_of, numbers_of
from tests.monkey.secrecy import shows_a_secret
from tests.support.messages import text_of
from tests.support.payloads import LOADING

_PLACES = ("sol.place", "party.place", "friends.place")
_PLACE_IN = {
    PARTY: "party.place",
    CHALLENGE: "friends.place",
    FACE_OFF: "friends.place",
    CUP_PAIR: "friends.place",
}
_MOVES = {Move.HIT: "duel.hit", Move.STAND: "duel.stand", Move.HIT_TO_12: "duel.twelve"}
_SHARED = ("duel.", "party.", "friends.play", "face.", "contest.")
_IN_PLAY = (
    "duel.hit",
    "duel.ask",
    "duel.accept",
    "party.join",
    "party.place",
    "face.play",
    "friends.play",
)
_FOR_NEWCOMERS = ("learn.open", "sol.rules")
# Lines that the member's other games change.
_PASSING_LINES = re.compile(r"\n(-# Head to head|-# Aim for 21|-# Solitaire · ).*")


def _reading(components):
    """A message's words and buttons. An invitation names by a mention, until it is redrawn."""
    text = _PASSING_LINES.sub("", re.sub(r"<@(\d+)>", r"user\1", text_of(components)))
    ids = ids_on({"components": components})
    return text, [custom_id for custom_id in ids if custom_id not in _FOR_NEWCOMERS]


class Audit:
    """`faults` lists what is wrong, and `excused` counts what is wrong for a known reason."""

    def __init__(self, standin, truth, moments):
        self._standin, self._truth, self._excuses = standin, truth, Excuses(standin, moments)
        self.faults, self.excused, self.checked = [], Counter(), 0
        self._moments, self.timeouts = moments, 0
        self._rule_sets = {n: found.duel.rule_set for n, found in truth.duels.items()}
        self._presses = defaultdict(list)  # By button id.
        for exchange in standin.exchanges.values():
            if exchange.pressed:
                self._presses[exchange.interaction["data"]["custom_id"]].append(exchange)
        self._shown_to = defaultdict(set)  # Who could see each button; None stands for everyone.
        for copy in (copy for copies in standin.history.values() for copy in copies):
            for custom_id in ids_on(copy):
                self._shown_to[custom_id].add(copy["owner"])
        self._check_answers()
        self._check_timeouts()
        self._check_stored_moves()
        self._check_tallies()
        self._check_shares()
        for copies in standin.history.values():
            for copy in copies:
                self._check_shown_moves(copy)
                self._check_secrecy(copy)
        addresses = truth.addresses()
        for message in standin.messages.values():
            self._check_is_true(message, addresses)

    def _blame(self, message, what, *excuses, game_id=None):
        for excuse in excuses:
            if self._excuses.holds(excuse, message, game_id):
                self.excused[excuse] += 1
                return
        text = text_of(message["components"])
        self.faults.append(f"{what}: message {message['id']} of {message['owner']}: {text!r}")

    def _duels(self):
        return [found.duel for found in self._truth.duels.values() if found.duel.status.was_dealt]

    def _check_answers(self):
        for exchange in self._standin.exchanges.values():
            if exchange.kind is None and not self._excuses.could_not_answer(exchange):
                self.faults.append(f"Never answered: {exchange.interaction['data']}")

    def _check_timeouts(self):
        """Nobody loses a turn that they were not shown."""
        for duel in self._duels():
            if duel.forfeited_by and not duel.resigned:
                self.timeouts += 1
                viewers = self._shown_to[f"duel.stand:{duel.id}:{duel.version}"]
                if not viewers & {None, duel.seats[duel.forfeited_by]}:
                    self.faults.append(f"The loser of duel {duel.id} was never shown their turn")
        for game in self._truth.solitaires.values():
            if game.mode.name == PARTY and game.status is Status.TIMED_OUT:
                self.timeouts += 1
                offered = (f"party.place:{game.id}:{n}:{slot}" for n, slot in enumerate(game.moves))
                unplayed = next((i for i in offered if not self._presses[i]), None)
                if unplayed is None:  # A press that came too late chose the slot that was given.
                    continue
                was_on_its_way = self._moments.timeouts.get(game.id, 0) - (game.moved_at or 0) <= 6
                if game.user_id not in self._shown_to[unplayed] and not was_on_its_way:
                    self.faults.append(f"Game {game.id} timed out on a card that was never shown")

    def _check_stored_moves(self):
        """A doubled move would be one that nobody pressed for at that version."""
        for game in self._truth.solitaires.values():
            if game.status is Status.TIMED_OUT:
                continue
            for version, slot in enumerate(game.moves):
                if not self._presses_for(game, version):
                    self.faults.append(f"Nobody pressed {slot} as move {version} of {game.id}")
        for duel in self._duels():
            hitting = set()  # Seats that have asked to hit to 12.
            for version, (seat, move) in enumerate(
                zip(duel.match.movers, duel.actions, strict=True)
            ):
                presses = self._presses[f"{_MOVES[move]}:{duel.id}:{version}"]
                was_pressed = any(press.user_id == duel.seats[seat] for press in presses)
                is_unasked = seat == duel.dealer_seat or (
                    move is Move.HIT_TO_12 and seat in hitting
                )
                if not (was_pressed or is_unasked):
                    self.faults.append(f"Nobody pressed for move {version} of duel {duel.id}")
                hitting = hitting | {seat} if move is Move.HIT_TO_12 else hitting - {seat}

    def _presses_for(self, game, version):
        kind = _PLACE_IN.get(game.mode.name, "sol.place")
        presses = self._presses[f"{kind}:{game.id}:{version}:{game.moves[version]}"]
        return [press for press in presses if press.user_id == game.user_id]

    def _check_shown_moves(self, message):
        ids = ids_on(message)
        if free := [numbers_of(i) for i in ids if kind_of(i) in _PLACES]:
            game_id, version, _ = free[0]
            game = self._truth.solitaires.get(game_id)
            if game is None:
                return self._unless_forgotten(message, "A shown game is not stored")
            offered, taken = {slot for _, _, slot in free}, set(game.moves[:version])
            card = Deck.parse(game.deck).cards[version]
            has_card = f"({card})" in text_of(message["components"])
            if offered & taken or len(taken) < version or not has_card:
                self._blame(message, "A shown move was lost")
        for duel_id, version in (numbers_of(i) for i in ids if kind_of(i) == "duel.hit"):
            found = self._truth.duels.get(duel_id)
            if found and found.duel.version < version:  # Forgetting a player erases the moves.
                self._unless_forgotten(message, "A shown move was lost")
        return None

    def _unless_forgotten(self, message, what):
        if not self._excuses.involves_the_forgotten(message):
            self._blame(message, what)

    def _check_tallies(self):
        counted = Counter()
        for game in self._truth.solitaires.values():
            if game.mode.name == DAILY and game.status is Status.FINISHED:
                counted[game.place_id, game.user_id, "daily_games"] += 1
                counted[game.place_id, game.user_id, "daily_points"] += game.score
        for duel in self._duels():
            for user_id in duel.members if duel.status is DuelStatus.OVER else ():
                result = {None: "draws", user_id: "wins"}.get(duel.winner, "losses")
                counted[
                    duel.place_id, user_id, f"dealer_{result}" if duel.dealer_seat else result
                ] += 1
        for contest in self._truth.rows["contests"]:
            if contest["mode"] in (FACE_OFF, CUP_PAIR) and contest["phase"] == "over":
                for user_id in filter(None, (contest["host_id"], contest["guest_id"])):
                    result = {None: "draws", user_id: "wins"}.get(contest["winner_id"], "losses")
                    counted[contest["guild_id"], user_id, f"faceoff_{result}"] += 1
        recorded = Counter()
        for row in self._truth.rows["records"]:
            for name in row.keys() - {"guild_id", "user_id", "best_table_run"}:  # That is no count.
                recorded[row["guild_id"], row["user_id"], name] = row[name]
        # A forgotten member's duels are deleted, and their opponents keep the results.
        sent = self._standin.exchanges.values()
        bereft = {e.place.guild_id for e in sent if e.user_id in self._excuses.forgotten}
        for key in (recorded - counted) + (counted - recorded):
            is_kept = key[0] in bereft and key[2] in ("wins", "losses", "draws")
            is_untraceable = key[0] in bereft and key[2].startswith("faceoff_")  # Its winner went.
            if not (is_untraceable or (is_kept and recorded[key] > counted[key])):
                self.faults.append(f"{key} is {recorded[key]}, but the games say {counted[key]}")

    def _check_shares(self):
        cards = defaultdict(list)
        for message in self._standin.messages.values():
            if found := re.match(r"### Daily.*\nuser\d+ scored", text_of(message["components"])):
                cards[message["channel_id"], found[0]].append(message)
        for same in cards.values():
            for earlier in same[:-1]:
                self._blame(earlier, "Shared twice", Excuse.ORPHAN)

    def _check_secrecy(self, message):
        if not message["owner"] and shows_a_secret(message, self._rule_sets):
            self._blame(message, "A secret was public")

    def _check_is_true(self, message, addresses):
        self.checked += 1
        ids, text = ids_on(message), text_of(message["components"])
        if message["flags"] & LOADING or text == "…":
            self._blame(message, "Still thinking", Excuse.CUT_OFF)
        elif message["id"] in addresses:
            self._check_shared(message, addresses[message["id"]], is_address=True)
        elif ids and kind_of(ids[0]) in ("sol.place", "friends.place"):
            self._check_board(message, *numbers_of(ids[0])[:2])
        elif "](https://discord.com/channels/" not in text:  # Not a ping, nor a former message.
            for game_id in self._games_once_on(message)[-1:]:
                self._check_shared(message, game_id)

    def _games_once_on(self, message):
        ids = [i for copy in self._standin.history[message["id"]] for i in ids_on(copy)]
        if "help.more" in ids:  # `/help` has a button for a game that waits, but does not show it.
            return []
        games = []
        for custom_id in ids:
            if custom_id.startswith(_SHARED) and numbers_of(custom_id):
                game_id = numbers_of(custom_id)[0]
                board = self._truth.solitaires.get(game_id)
                games.append(board.contest_id if board else game_id)
        return games

    def _check_shared(self, message, game_id, *, is_address=False):
        expected = self._truth.components(game_id, message["owner"])
        is_asking = any(kind_of(i) == "duel.resign" for i in ids_on(message))  # Its own press did.
        if (
            is_asking
            and self._truth.games.get(game_id)
            and expected
            and "duel.ask" in str(expected)
        ):
            return
        if expected and _reading(expected) == _reading(message["components"]):
            return
        snapshot, excuses = self._truth.games.get(game_id), []
        if not is_address:
            excuses.append(Excuse.ORPHAN)
        if not (is_address and self._standin.places[message["id"]].has_bot):
            excuses.append(Excuse.EXPIRED)
        has_ended = hasattr(snapshot, "contest") and snapshot.contest.phase.has_ended
        is_final = not any(kind_of(i) in _IN_PLAY for i in ids_on(message))
        is_past = is_final and (has_ended or expected is None)
        if is_past and self._excuses.involves_the_forgotten(message, game_id):
            return  # A result that was shown before its player was forgotten stays as it was.
        should, game_id = expected and text_of(expected), snapshot.ref.id if snapshot else game_id
        self._blame(message, f"Should show {should!r} of game {game_id}", *excuses, game_id=game_id)

    def _check_board(self, message, game_id, version):
        """A solo game may be open in several messages. Only the one that was pressed is redrawn."""
        game = self._truth.solitaires.get(game_id)
        if game is None or game.version <= version:
            return
        presses = self._presses_for(game, version)
        if presses and all(press.pressed["id"] == message["id"] for press in presses):
            self._blame(message, "A saved move is not shown", Excuse.CUT_OFF)
