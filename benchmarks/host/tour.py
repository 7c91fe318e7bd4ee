"""Every command and every kind of press, played through in one server."""

from benchmarks.host.chat import Chat
from benchmarks.host.players import new_user
from bot.features.admin import presses as server
from bot.features.contests import presses
from bot.features.contests import presses as challenges
from bot.features.duel import presses as p
from bot.features.league import presses as records
from bot.features.league.tables.model import Period
from bot.features.learn import presses as learning
from bot.features.solitaire import presses as solitaire
from tests.support.payloads import BOT_ID, OWNER_ID, User


class Tour(Chat):
    async def play(self):
        for scene in (
            self._solitaire,
            self._hint_and_quit,
            self._daily,
            self._face_off,
            self._duel,
            self._match,
            self._invitations,
            self._party,
            self._learning,
            self._records,
            self._settings,
        ):
            await scene(new_user(), new_user())

    def unpressed(self):
        """The kinds of press that the tour did not reach."""
        return sorted({kind.name for kind in presses.Press.__subclasses__()} - self.pressed)

    async def _solitaire(self, one, two):
        await self.command(one, "solitaire")
        await self.game(one, "solitaire")
        await self.press(
            one,
            challenges.ChallengeFriends,
            learning.Review,
            learning.RetryMistake,
            learning.PickInReview,
        )
        await self.press(
            one, learning.RetryMistake, learning.PickInReview, learning.PreviousMistake
        )
        await self.press(one, learning.ReviewSummary, learning.CoachBoard, solitaire.PlayAgain)
        await self.press(two, challenges.TakeChallenge)
        await self.game(two, "challenge")
        await self.press(two, challenges.CompareInContest)
        await self.command(one, "history")
        await self.press(one, records.Reopen)
        await self.press_id(one, records.HistoryPage(0))

    async def _hint_and_quit(self, one, _):
        await self.command(one, "help")
        await self.press(
            one, solitaire.StartSolitaire, learning.WarnOfHint, learning.Hint, solitaire.ShowBoard
        )
        await self.press(one, learning.SolitaireRules, solitaire.AskToQuit, solitaire.Quit)

    async def _daily(self, one, two):
        await self.command(one, "daily", ", the day's first")
        await self.game(one, "daily", "the last move of the day's first")
        await self.press(one, server.RecapHere, records.Share)
        await self.press(two, records.PlayDaily)
        await self.game(two, "daily")
        await self.press(two, learning.Compare)
        await self.command(two, "daily", ", finished")
        await self.press_id(two, records.RemindMe())
        await self.press(two, records.StopReminding)

    async def _face_off(self, one, two):
        await self.command(one, "solitaire", " against a friend", against=User(two))
        await self.press(one, challenges.PlayFaceOff)
        await self.game(one, "face-off")
        await self.press(two, challenges.PlayFaceOff)
        await self.game(two, "face-off", "the move that decides it")
        await self.press(one, challenges.FaceOffAgain)
        await self.press(two, challenges.DeclineFaceOff)

    async def _duel(self, one, two):
        await self.command(one, "duel", opponent=User(two), rules="Classic")
        await self.press(two, p.Accept)
        await self.press(one, p.Hit)
        await self.press(two, p.Stand, p.MyHand, p.DuelRules)
        await self.press(one, p.Stand, note=", the last move")
        await self.press(one, p.Rematch, note=", offered")
        await self.press(two, p.Rematch, note=", accepted")
        await self.command(one, "duel", ", to bring one back")
        await self.press(two, p.Hit)
        await self.press(one, p.AskToResign, p.Refresh, p.AskToResign, p.Resign, p.Rematch)
        await self.press(two, p.RefuseRematch)

    async def _match(self, one, two):
        await self.command(one, "duel", " as a match", opponent=User(two), first_to=2)
        await self.press(two, p.Accept)
        await self.play_out_duel(one, two)

    async def _invitations(self, one, two):
        await self.command(one, "Challenge to blackjack", target=User(two))
        await self.press(two, p.Decline)
        await self.command(one, "duel", " with anyone")
        await self.press(one, p.Withdraw)
        await self.command(one, "duel", " with the dealer", opponent=User(BOT_ID))
        await self.press(one, p.Hit, note=" against the dealer")
        await self.press(one, p.AskToResign, p.Resign)
        await self.command(two, "help")
        await self.press(two, p.DuelDealer, p.AskToResign, p.Resign)

    async def _party(self, one, two):
        await self.command(one, "party", deals=1)
        await self.press(two, challenges.Join, challenges.Leave)
        await self.press(one, challenges.DealNext)
        await self.press(two, challenges.Join, note=", late")
        await self.press(two, challenges.MyBoard)
        await self.game(one, "party")
        await self.game(two, "party", "the move that ends the deal")
        await self.press(one, challenges.PartyAgain, challenges.Leave)
        await self.command(two, "help")
        await self.press(two, challenges.CallParty, challenges.Leave)

    async def _learning(self, one, _):
        await self.command(one, "help")
        await self.press(one, learning.Learn, learning.PickInLesson)
        await self.press_id(one, learning.ShowLesson(1))
        await self.press(one, learning.OpenPuzzle, learning.PickInPuzzle, learning.NextPuzzle)
        await self.command(one, "puzzle")

    async def _records(self, one, _):
        await self.command(one, "stats")
        for period in Period:
            await self.command(one, "leaderboard", f" {period.name.lower()}", table=int(period))
        await self.press_id(one, records.RankingTab(one, Period.WEEK))
        await self.press_id(one, records.RankingPage(one, Period.WEEK, 0))
        await self.press_id(one, records.SeasonPage(one, 2026, 1, 0))

    async def _settings(self, one, two):
        role = self.standin.add_role(self.server_id)
        await self.command(one, "settings")
        await self.command(one, "settings", " with a zone", timezone="Europe/Paris")
        await self.command(OWNER_ID, "settings", " with a champion role", champion_role=role)
        await self.command(one, "game-night", day=4, time="8")
        await self.press(one, server.PickNightTime)
        await self.command(one, "game-night", " with a whole time", time="21:00")
        await self.command(one, "game-night", ", off", off=True)
        await self.command(one, "unrank", member=User(two))
        await self.command(two, "solitaire")
        await self.command(two, "forget-me")
        await self.press(two, server.Keep)
        await self.command(two, "forget-me")
        await self.press(two, server.Forget)
