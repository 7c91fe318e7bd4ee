"""Every command and every kind of press, played through in one server."""

from benchmarks.host.players import buttons, new_user, slot_order
from benchmarks.host.rig import until
from bot.model.rankings import Period
from bot.screens import presses as p
from tests.support import messages
from tests.support.payloads import BOT_ID, User, channel_id_of

_SLOTS = (p.PlaceCard, p.PlaceInParty, p.PlaceInChallenge)


class Tour:
    """`watch(name, send)` is awaited for each action, and must await `send()` and its effects."""

    def __init__(self, standin, server_id, watch):
        self._standin, self._server_id, self._watch = standin, server_id, watch
        self._pressed = set()

    async def play(self):
        for scene in (
            self._solitaire,
            self._hint_and_quit,
            self._daily,
            self._duel,
            self._invitations,
            self._party,
            self._learning,
            self._records,
            self._settings,
        ):
            await scene(new_user(), new_user())

    def unpressed(self):
        """The kinds of press that the tour did not reach."""
        return sorted({kind.name for kind in p.Press.__subclasses__()} - self._pressed)

    async def _solitaire(self, one, two):
        await self._command(one, "solitaire")
        await self._game(one, "solitaire")
        await self._press(one, p.ChallengeFriends, p.Review, p.RetryMistake, p.PickInReview)
        await self._press(one, p.ReviewSummary, p.CoachBoard, p.PlayAgain)
        await self._press(two, p.TakeChallenge)
        await self._game(two, "challenge")
        await self._press(two, p.CompareInContest)
        await self._command(one, "history")
        await self._press(one, p.Reopen)
        await self._press_id(one, p.HistoryPage(0).id)

    async def _hint_and_quit(self, one, _):
        await self._command(one, "help")
        await self._press(one, p.StartSolitaire, p.WarnOfHint, p.Hint, p.AskToQuit, p.ShowBoard)
        await self._press(one, p.SolitaireRules, p.AskToQuit, p.Quit)

    async def _daily(self, one, two):
        await self._command(one, "daily")
        await self._game(one, "daily")
        await self._press(one, p.Share)
        await self._press(two, p.PlayDaily)
        await self._game(two, "daily")
        await self._press(two, p.Compare)
        await self._command(two, "daily", ", finished")

    async def _duel(self, one, two):
        await self._command(one, "duel", opponent=User(two), rules="Classic")
        await self._press(two, p.Accept)
        await self._press(one, p.Hit)
        await self._press(two, p.Stand, p.MyHand, p.Refresh, p.DuelRules)
        await self._press(one, p.Stand, note=", the last move")
        await self._press(one, p.Rematch, note=", offered")
        await self._press(two, p.Rematch, note=", accepted")
        await self._command(one, "duel", ", to bring one back")
        await self._press(one, p.Resign)

    async def _invitations(self, one, two):
        await self._command(one, "Challenge to blackjack", target=User(two))
        await self._press(two, p.Decline)
        await self._command(one, "duel", " with anyone")
        await self._press(one, p.Withdraw)
        await self._command(one, "duel", " with the dealer", opponent=User(BOT_ID))
        await self._press(one, p.Resign)
        await self._command(two, "help")
        await self._press(two, p.DuelDealer, p.Resign)

    async def _party(self, one, two):
        await self._command(one, "party", deals=1)
        await self._press(two, p.Join, p.Leave)
        await self._press(one, p.DealNext)
        await self._press(two, p.Join, note=", late")
        await self._press(two, p.MyBoard)
        await self._game(one, "party")
        await self._game(two, "party", "the move that ends the deal")
        await self._press(one, p.PartyAgain, p.Leave)
        await self._command(two, "help")
        await self._press(two, p.CallParty, p.Leave)

    async def _learning(self, one, _):
        await self._command(one, "help")
        await self._press(one, p.Learn, p.PickInLesson)
        await self._press_id(one, p.ShowLesson(1).id)
        await self._press(one, p.OpenPuzzle, p.PickInPuzzle, p.NextPuzzle)
        await self._command(one, "puzzle")

    async def _records(self, one, _):
        await self._command(one, "stats")
        for period in Period:
            await self._command(one, "leaderboard", f" {period.name.lower()}", table=int(period))
        await self._press(one, p.RankingTab)
        await self._press_id(one, p.RankingPage(one, Period.WEEK, 0).id)
        await self._press_id(one, p.SeasonPage(one, 2026, 1, 0).id)

    async def _settings(self, one, two):
        await self._command(one, "settings")
        await self._command(one, "settings", " with a zone", timezone="Europe/Paris")
        await self._command(one, "unrank", member=User(two))
        await self._command(two, "solitaire")
        await self._command(two, "forget-me")
        await self._press(two, p.Keep)
        await self._command(two, "forget-me")
        await self._press(two, p.Forget)

    async def _game(self, user_id, mode, ending="the last move"):
        board = await self._showing(user_id, *_SLOTS)
        labels = slot_order(user_id)
        names = {labels[1]: f"{mode}, a move", labels[-1]: f"{mode}, {ending}"}
        for label in labels:
            button = messages.buttons_of(board["components"])[label]
            if label in names:
                await self._send_press(names[label], user_id, board, button)
            else:
                await self._standin.press(user_id, board, button)

    async def _command(self, user_id, name, note="", **options):
        def send():
            return self._standin.command(user_id, name, self._server_id, wait=False, **options)

        await self._watch(f"/{name}{note}", send)

    async def _press(self, user_id, *kinds, note=""):
        for kind in kinds:
            message = await self._showing(user_id, kind)
            await self._send_press(kind.name + note, user_id, message, buttons(message, kind)[0])

    async def _press_id(self, user_id, button):
        """Press a button that only a longer history would show, on the newest message."""
        message = next(self._visible(user_id))
        await self._send_press(button.partition(":")[0], user_id, message, button)

    async def _send_press(self, name, user_id, message, button):
        self._pressed.add(button.partition(":")[0])
        await self._watch(name, lambda: self._standin.press(user_id, message, button, wait=False))

    async def _showing(self, user_id, *kinds):
        """The newest message in which the member can see such a button."""

        def find():
            return next((m for m in self._visible(user_id) if buttons(m, *kinds)), None)

        await until(find, limit=10)
        return find()

    def _visible(self, user_id):
        channel_id = str(channel_id_of(self._server_id))
        for message in reversed(self._standin.messages.values()):
            if message["channel_id"] == channel_id and message["owner"] in (None, user_id):
                yield message
