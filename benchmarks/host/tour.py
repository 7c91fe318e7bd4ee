"""Every command and every kind of press, played through in one server."""

import asyncio

from benchmarks.host.chat import Chat
from benchmarks.host.players import new_user
from bot.core.press import Press
from bot.features.admin import presses as admin_presses
from bot.features.challenge.presses import ChallengeFriends, TakeChallenge
from bot.features.cup import presses as cup_presses
from bot.features.daily import presses as daily_presses
from bot.features.duel import presses as duel_presses
from bot.features.faceoff.presses import DeclineFaceOff, FaceOffAgain, PlayFaceOff
from bot.features.learn import presses as learn_presses
from bot.features.night.presses import PickNightTime
from bot.features.party import presses as party_presses
from bot.features.records.model import Period
from bot.features.records.presses import HistoryPage, RankingPage, RankingTab, Reopen, SeasonPage
from bot.features.solitaire import presses as solitaire_presses
from tests.support.payloads import BOT_ID, OWNER_ID, Channel, User, channel_id_of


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
            self._cup,
            self._learning,
            self._records,
            self._settings,
        ):
            await scene(new_user(), new_user())

    def unpressed(self):
        """The kinds of press that the tour did not reach."""
        return sorted({kind.name for kind in Press.__subclasses__()} - self.pressed)

    async def _solitaire(self, one, two):
        await self.command(one, "solitaire")
        await self.game(one, "solitaire")
        await self.press(
            one,
            ChallengeFriends,
            learn_presses.Review,
            learn_presses.RetryMistake,
            learn_presses.PickInReview,
        )
        await self.press(
            one,
            learn_presses.RetryMistake,
            learn_presses.PickInReview,
            learn_presses.PreviousMistake,
        )
        await self.press(
            one, learn_presses.ReviewSummary, learn_presses.CoachBoard, solitaire_presses.PlayAgain
        )
        await self.press(two, TakeChallenge)
        await self.game(two, "challenge")
        await self.press(two, solitaire_presses.CompareInContest)
        await self.command(one, "history")
        await self.press(one, Reopen)
        await self.press_id(one, HistoryPage(0))

    async def _hint_and_quit(self, one, _):
        await self.command(one, "help")
        await self.press(
            one,
            solitaire_presses.StartSolitaire,
            learn_presses.WarnOfHint,
            learn_presses.Hint,
            solitaire_presses.ShowBoard,
        )
        await self.press(
            one,
            solitaire_presses.SolitaireRules,
            solitaire_presses.AskToQuit,
            solitaire_presses.Quit,
        )

    async def _daily(self, one, two):
        await self.command(one, "daily", ", the day's first")
        await self.game(one, "daily", "the last move of the day's first")
        await self.press(one, daily_presses.Share, daily_presses.RecapHere)
        here = Channel(channel_id_of(self.server_id))
        await self.command(one, "settings", " with a daily channel", recap_channel=here)
        await asyncio.sleep(3)  # The post gains its recap, which is no cost of the next press.
        await self.press(two, daily_presses.PlayDaily)
        await self.game(two, "daily")
        await self.press(two, solitaire_presses.Compare)
        await self.command(two, "daily", ", finished")
        await self.press_id(two, daily_presses.RemindMe())
        await self.press(two, daily_presses.StopReminding)

    async def _face_off(self, one, two):
        await self.command(one, "solitaire", " against a friend", against=User(two))
        await self.press(one, PlayFaceOff)
        await self.game(one, "face-off")
        await self.press(two, PlayFaceOff)
        await self.game(two, "face-off", "the move that decides it")
        await self.press(one, FaceOffAgain)
        await self.press(two, DeclineFaceOff)

    async def _duel(self, one, two):
        await self.command(one, "duel", opponent=User(two), rules="Classic")
        await self.press(two, duel_presses.Accept)
        await self.press(one, duel_presses.Hit)
        await self.press(two, duel_presses.Stand, duel_presses.MyHand, duel_presses.DuelRules)
        await self.press(one, duel_presses.Stand, note=", the last move")
        await self.press(one, duel_presses.Rematch, note=", offered")
        await self.press(two, duel_presses.Rematch, note=", accepted")
        await self.command(one, "duel", ", to bring one back")
        await self.press(two, duel_presses.Hit)
        await self.press(
            one,
            duel_presses.AskToResign,
            duel_presses.Refresh,
            duel_presses.AskToResign,
            duel_presses.Resign,
            duel_presses.Rematch,
        )
        await self.press(two, duel_presses.RefuseRematch)

    async def _match(self, one, two):
        await self.command(one, "duel", " as a match", opponent=User(two), first_to=2)
        await self.press(two, duel_presses.Accept)
        await self.play_out_duel(one, two)

    async def _invitations(self, one, two):
        await self.command(one, "Challenge to blackjack", target=User(two))
        await self.press(two, duel_presses.Decline)
        await self.command(one, "duel", " with anyone")
        await self.press(one, duel_presses.Withdraw)
        await self.command(one, "duel", " with the dealer", opponent=User(BOT_ID))
        await self.press(one, duel_presses.Hit, note=" against the dealer")
        await self.press(one, duel_presses.AskToResign, duel_presses.Resign)
        await self.command(two, "help")
        await self.press(
            two,
            duel_presses.DuelDealer,
            duel_presses.AskToResign,
            duel_presses.Resign,
        )

    async def _party(self, one, two):
        await self.command(one, "party", deals=1)
        await self.press(two, party_presses.Join, party_presses.Leave)
        await self.press(one, party_presses.DealNext)
        await self.press(two, party_presses.Join, note=", late")
        await self.press(two, party_presses.MyBoard)
        await self.game(one, "party")
        await self.game(two, "party", "the move that ends the deal")
        await self.press(one, party_presses.PartyAgain, party_presses.Leave)
        await self.command(two, "help")
        await self.press(two, admin_presses.MoreHelp, party_presses.CallParty, party_presses.Leave)

    async def _cup(self, one, two):
        await self.command(one, "cup")
        for user in one, two, new_user():
            await self.press(user, cup_presses.JoinCup)
        await self.press(two, cup_presses.LeaveCup, cup_presses.JoinCup, cup_presses.StartCup)
        await self.press(two, cup_presses.PlayRound)
        await self.game(two, "cup")
        await self.press(one, cup_presses.AskToCancel, cup_presses.CancelCup)

    async def _learning(self, one, _):
        await self.command(one, "help")
        await self.press(one, learn_presses.Learn, learn_presses.PickInLesson)
        await self.press_id(one, learn_presses.ShowLesson(1))
        await self.press(one, learn_presses.Tips, admin_presses.MoreHelp)
        await self.press(
            one, learn_presses.OpenPuzzle, learn_presses.PickInPuzzle, learn_presses.NextPuzzle
        )
        await self.command(one, "puzzle")

    async def _records(self, one, _):
        await self.command(one, "stats")
        for period in Period:
            await self.command(one, "leaderboard", f" {period.name.lower()}", table=int(period))
        await self.press_id(one, RankingTab(one, Period.WEEK))
        await self.press_id(one, RankingPage(one, Period.WEEK, 0))
        await self.press_id(one, SeasonPage(one, 2026, 1, 0))

    async def _settings(self, one, two):
        role = self.standin.add_role(self.server_id)
        await self.command(one, "settings")
        await self.command(one, "settings", " with a zone", timezone="Europe/Paris")
        await self.command(OWNER_ID, "settings", " with a champion role", champion_role=role)
        await self.command(one, "game-night", day=4, time="8")
        await self.press(one, PickNightTime)
        await self.command(one, "game-night", " with a whole time", time="21:00")
        await self.command(one, "game-night", ", off", off=True)
        await self.command(one, "unrank", member=User(two))
        await self.command(two, "solitaire")
        await self.command(two, "forget-me")
        await self.press(two, admin_presses.Keep)
        await self.command(two, "forget-me")
        await self.press(two, admin_presses.Forget)
