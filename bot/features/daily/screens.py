"""What the daily adds to a result, to /stats and to the tables, and its share card."""

from collections.abc import Sequence
from datetime import date

from bot.core.markup import bold, countdown, lines, name, small
from bot.core.screen import Button, Screen, Style
from bot.features.daily import presses
from bot.features.daily.model import STREAKS, DailyBoard, MonthSoFar, Standing, Streak
from bot.features.daily.season_model import MOST
from bot.features.records.model import StatLines
from bot.features.solitaire import board_screens as boards
from bot.features.solitaire.model import Board, SolitaireGame, Status
from bot.features.solitaire.modes import Addition
from bot.features.solitaire.presses import StartSolitaire
from bot.features.solitaire.widgets import covered_picture
from bot.language import Language
from bot.render.names import points_name

_TITLES_NAMED = 12
_NAME_TO_CATCH = 9  # Letters.


def result_parts(lang: Language, board: Board) -> Addition:
    """The member's rank and streak, and the ways on from a daily."""
    game, standing = board.game, board.standing if isinstance(board, DailyBoard) else None
    if standing is None:
        return Addition()
    is_finished, said = game.status is Status.FINISHED, []
    is_milestone = is_finished and standing.streak in STREAKS
    if standing.month:
        said.append(small(_month_line(lang, standing.month)))
    if standing.rank and 2 * standing.rank <= standing.players:
        said.append(
            lang.say(
                "Today: rank **{rank}** of {total} so far",
                rank=standing.rank,
                total=standing.players,
            )
        )
    if standing.streak > 1 and not is_milestone:
        said.append(streak_line(lang, standing))
    style = Style.GREY if standing.has_try_left else Style.GREEN
    another = Button(lang.say_as("button", "Another game"), StartSolitaire(), style)
    set_up = Button(lang.say_as("button", "Set up a daily post"), presses.RecapHere(), Style.BLUE)
    return Addition(
        marks=[_streak_name(lang, standing.streak)] if is_milestone else [],
        lines=said,
        caveats=_caveats(lang, game),
        beside_review=[_share_button(lang, game)] if is_finished else [],
        rows=[[play_daily(lang)] if standing.has_try_left else [], [another]],
        footer=_next_deal(lang, standing),
        last_row=[set_up] if standing.offers_recap else [],
    )


def _month_line(lang: Language, month: MonthSoFar) -> str:
    # Translators: with the next sentence, it should fit on one line of about 36 letters.
    line = lang.say("Month: **+{gain}** · #{rank}", gain=month.gain, rank=month.rank)
    if month.next_up is None:
        return line
    ahead = name(month.next_up, _NAME_TO_CATCH)
    if month.gap > MOST:  # More than a day's worth would only discourage.
        return f"{line} · " + lang.say("next up: {name}", name=ahead)
    return f"{line} · " + lang.say("{gap} behind {name}", gap=month.gap, name=ahead)


def _caveats(lang: Language, game: SolitaireGame) -> list[str]:
    if game.status is Status.LATE:
        return [lang.say("It ended after the following day, so it isn't ranked.")]
    if game.missed_season:
        return [lang.say("It ended after its month had closed, so it earns no month points.")]
    return []


def stat_lines(lang: Language, titles: Sequence[date], days: Streak, best_form: int) -> StatLines:
    """`titles` are the months that the member won, newest first."""
    won, runs = [], []
    if titles:
        months = [lang.month(month) for month in titles[:_TITLES_NAMED]]
        won = [
            "👑 " + lang.plural("**{count} title**", "**{count} titles**", len(titles)),
            small(", ".join(months) + ("…" if len(titles) > len(months) else "")),
        ]
    if best_form:
        won.append(f"📈 {bold(lang.say('Best form'))} ×{best_form}")
    if days.current:
        runs = [lang.say("**Daily streak:** {now} (best {best})", now=days.current, best=days.best)]
    elif days.best:
        runs = [lang.say("**Best daily streak:** {best}", best=days.best)]
    return StatLines(won, runs)


def share_card(lang: Language, board: DailyBoard) -> Screen:
    """Public, so it shows how each hand went and never a card."""
    game = board.game
    assert board.standing and game.score is not None
    scored = lang.say(
        "{name} scored **{points}**", name=name(board.owner), points=points_name(lang, game.score)
    )
    text = lines(
        f"### {boards.title(lang, board)}",
        scored,
        _boast(lang, game.score, game.par, game.usual),
        streak_line(lang, board.standing),
    )
    picture = covered_picture(lang, game.view, board.standing.streak)
    return Screen([text, picture, [play_daily(lang)]])


def _boast(lang: Language, score: int, par: int | None, usual: int | None) -> str:
    """Never a shortfall."""
    if par is not None and score > par:
        return lang.say("Par {par}: beaten by {lead}! 🏆", par=par, lead=score - par)
    if score == par:
        return lang.say("Par {par}: matched!", par=par)
    if usual is not None and score > usual:
        return lang.say("{lead} above their usual", lead=score - usual)
    return ""


def _next_deal(lang: Language, standing: Standing) -> str:
    if standing.next_deal:
        # Translators: {when} is like "in 3 hours".
        return lang.say("Next deal {when}.", when=countdown(standing.next_deal))
    return lang.say("A new deal is ready.") if standing.has_try_left else ""


def streak_line(lang: Language, standing: Standing) -> str:
    """A streak that has passed a milestone shows a flame for each, and the way to the next."""
    passed = [days for days in STREAKS if days <= standing.streak]
    line = f"{'🔥' * (len(passed) + 1)} {_streak_name(lang, standing.streak)}"
    if not passed or len(passed) == len(STREAKS):
        return line
    # Translators: after a streak's length. {days} is the next milestone, such as 30.
    return f"{line} · " + lang.say("next: {days}", days=STREAKS[len(passed)])


def _streak_name(lang: Language, days: int) -> str:
    return lang.plural("{count}-day streak", "{count}-day streak", days)


def _share_button(lang: Language, game: SolitaireGame) -> Button:
    if game.shared_by:
        return Button(lang.say_as("button", "Shared ✓"))
    return Button(lang.say_as("button", "Share"), presses.Share(game.id), Style.BLUE)


def play_daily(lang: Language) -> Button:
    return Button(lang.say_as("button", "Play today's deal"), presses.PlayDaily(), Style.GREEN)


def opened_day(lang: Language, board: Board) -> str:
    """For a button that may be on an old card, and so cannot know which deal it will open."""
    return bold(boards.title(lang, board))
