"""What follows a solitaire game: its result."""

from dataclasses import replace

from bot.core.markup import bold, countdown, lines, small
from bot.core.screen import GOLD, GREEN, GREY, Button, Divider, Screen, Style
from bot.core.visit import BOT_DM
from bot.engine.totals import LIMIT
from bot.features.admin.presses import RecapHere
from bot.features.contests import presses as contests_presses
from bot.features.league import presses as league_presses
from bot.features.learn import presses as learn_presses
from bot.features.solitaire import honours, presses
from bot.features.solitaire.honours import Honour
from bot.features.solitaire.model import Board, SolitaireGame, Standing, Status
from bot.features.solitaire.modes import RivalScore
from bot.features.solitaire.screens import board as boards
from bot.features.solitaire.screens.parts import board_picture, covered_picture
from bot.language import Language
from bot.render.names import points_name


def current(lang: Language, board: Board, notice: str = "", *, is_public: bool = False) -> Screen:
    """A game in whatever state it is."""
    if board.game.status is Status.PLAYING:
        return boards.playing(lang, board, notice)
    return result(lang, board, is_public=is_public)


def result(
    lang: Language, board: Board, *, is_public: bool = False, is_covered: bool = False
) -> Screen:
    """The score, the best that can be said of the game, what to do next, and then the board."""
    game, buttons = board.game, _next_steps(lang, board)
    footer = lines(small(_next_deal(lang, board.standing)), boards.byline(lang, board))
    earned = honours.of_board(board)
    if game.score is None:
        text, accent = _unfinished(lang, game), GREY
    else:
        text = lines(
            f"## {points_name(lang, game.score)}",
            *_praise(lang, board, earned),
            _par(lang, game),
            *_caveats(lang, game),
        )
        accent = GOLD if earned else GREEN
    if is_covered or (is_public and game.contest_id):  # Friends are about to play these cards.
        covered = "" if game.score is None else covered_picture(lang, game.view)
        return Screen([text, *buttons, Divider(), covered, Divider(), footer], accent)
    ribbon = honour_name(lang, earned[0], board).upper() if earned else ""
    picture = board_picture(lang, replace(game.view, card=None), footer, ribbon=ribbon)
    set_up = Button(lang.say_as("button", "Set up a daily post"), RecapHere(), Style.BLUE)
    offer = [set_up] if board.standing and board.standing.offers_recap else []
    return Screen([text, *buttons, picture, offer], accent, board.player.as_text)


def _unfinished(lang: Language, game: SolitaireGame) -> str:
    if game.day:
        return lang.say("**You quit, so your one try at this deal is spent.**")
    return lang.say("**This game ended unfinished.**")


def _praise(lang: Language, board: Board, earned: list[Honour]) -> list[str]:
    """Who won, what was earned, and a good rank. Failing all those, the game's best hands."""
    standing, said = board.standing, []
    if board.rival:
        said.append(_outcome(lang, board))
    elif board.walkover:
        said.append(boards.walkover(lang, board))
    elif board.is_called_off:
        said.append(lang.say("This face-off was called off."))
    said += [f"🏅 {bold(honour_name(lang, honour, board))}" for honour in earned]
    if standing and standing.rank and 2 * standing.rank <= standing.players:
        rank = {"rank": standing.rank, "total": standing.players}
        said.append(lang.say("Rank **{rank}** of {total} so far", **rank))
    said = said or [_best_hands(lang, board.game)]
    if standing and standing.streak > 1 and Honour.STREAK not in earned:
        said.append(streak_line(lang, standing))
    return said


def honour_name(lang: Language, honour: Honour, board: Board | None = None) -> str:
    if honour is Honour.STREAK and board and board.standing:
        return _streak_name(lang, board.standing.streak)
    # Translators: these are also drawn in capitals, with room for about 22 letters.
    return {
        Honour.FIRST_WIN: lang.say("First win"),
        Honour.PERSONAL_BEST: lang.say("Personal best"),
        Honour.BEAT_THE_COACH: lang.say("Beat the coach"),
        Honour.NO_BUST: lang.say("No bust"),
        Honour.TWO_BLACKJACKS: lang.say("Two blackjacks"),
    }[honour]


def _best_hands(lang: Language, game: SolitaireGame) -> str:
    hands = game.view.hands
    if made := sum(hand.total.value == LIMIT for hand in hands):
        return lang.plural("{count} hand made 21", "{count} hands made 21", made)
    standing = sum(not hand.total.bust for hand in hands)
    return lang.plural("{count} hand stayed under 21", "{count} hands stayed under 21", standing)


def _outcome(lang: Language, board: Board) -> str:
    """A private result cannot be edited for long, so it says only what will stay true."""
    assert board.rival and board.game.score is not None
    who, theirs, score = boards.rival_name(board), board.rival.score, board.game.score
    if theirs is None:
        return lang.say("**You finished first.** The card in the channel shows how it ends.")
    if board.game.rules.is_knockout:
        return _knockout(lang, board, who, theirs)
    if score == theirs:
        return lang.say("**It's a tie** with {name}.", name=who)
    if board.game.rules.rival is RivalScore.TO_BEAT and score > theirs:
        return lang.say("**You beat {name}**, who scored {score}.", name=who, score=theirs)
    if board.game.rules.rival is RivalScore.TO_BEAT:
        return lang.say("{name} scored more: {score}.", name=who, score=theirs)
    if score > theirs:
        return lang.say("**You win!** {name} scored {score}.", name=who, score=theirs)
    return lang.say("**{name} wins** with {score}.", name=who, score=theirs)


def _knockout(lang: Language, board: Board, who: str, theirs: int) -> str:
    """A pair is decided a moment after its last move, which loses a tie."""
    score = board.game.view.score
    has_won = board.winner_id == board.game.user_id if board.winner_id else score > theirs
    verdict = (
        boards.knockout_win(lang, board) if has_won else bold(lang.say("You're out of the cup."))
    )
    rule = lang.say("A tie goes to whoever finished first, or placed more cards.")
    scored = lang.say("{name} scored {score}.", name=who, score=theirs)
    return lines(f"{verdict} {scored}", small(rule) if score == theirs else "")


def _par(lang: Language, game: SolitaireGame) -> str:
    if game.par is None:
        return lang.say("Par wasn't ready in time. `/history` will have it.")
    return lang.say("Par for these cards: {par}", par=game.par)


def _caveats(lang: Language, game: SolitaireGame) -> list[str]:
    found = []
    if game.status is Status.TIMED_OUT:
        found.append(lang.say("Time ran out, so your last cards went into the lowest free slots."))
    if game.status is Status.LATE:
        found.append(lang.say("It ended after the following day, so it isn't ranked."))
    if game.missed_season:
        found.append(lang.say("It ended after its month had closed, so it earns no month points."))
    return [small(sentence) for sentence in found]


def _next_deal(lang: Language, standing: Standing | None) -> str:
    if standing is None:
        return ""
    if standing.next_deal:
        # Translators: {when} is like "in 3 hours".
        return lang.say("Next deal {when}.", when=countdown(standing.next_deal))
    return lang.say("A new deal is ready.") if standing.has_try_left else ""


def streak_line(lang: Language, standing: Standing) -> str:
    """A streak that has passed a milestone shows a flame for each, and the way to the next."""
    passed = [days for days in honours.STREAKS if days <= standing.streak]
    line = f"{'🔥' * (len(passed) + 1)} {_streak_name(lang, standing.streak)}"
    if not passed or len(passed) == len(honours.STREAKS):
        return line
    # Translators: after a streak's length. {days} is the next milestone, such as 30.
    return f"{line} · " + lang.say("next: {days}", days=honours.STREAKS[len(passed)])


def _streak_name(lang: Language, days: int) -> str:
    return lang.plural("{count}-day streak", "{count}-day streak", days)


def _next_steps(lang: Language, board: Board) -> list[list[Button]]:
    """Review comes first, because a hint's slot button is in that place."""
    game, standing = board.game, board.standing
    rows = [study_buttons(lang, game)]
    if board.rival and board.rival.score is None:
        del rows[0][1:]  # There is nobody to compare with yet.
    if game.day and game.status is Status.FINISHED:
        rows[0].append(_share_button(lang, game))
    if game.rules.is_practice:
        again = Button(lang.say_as("button", "Play again"), presses.PlayAgain(game.id), Style.GREEN)
        if game.contest_id:
            return [[again], *rows, [Button(lang.say_as("button", "Challenge posted ✓"))]]
        rows[0].append(again)
        if game.status is Status.FINISHED and not game.hinted and game.place_id != BOT_DM:
            label = lang.say_as("button", "Challenge friends")
            rows.append([Button(label, contests_presses.ChallengeFriends(game.id), Style.BLUE)])
    if standing and standing.has_try_left:
        rows.append([play_daily(lang)])
    if game.day:
        label = lang.say_as("button", "Another game")
        style = Style.GREY if standing and standing.has_try_left else Style.GREEN
        rows.append([Button(label, presses.StartSolitaire(), style)])
    return rows


def study_buttons(lang: Language, game: SolitaireGame) -> list[Button]:
    buttons = []
    if game.status.was_played_out:
        buttons.append(Button(lang.say_as("button", "Review"), learn_presses.Review(game.id)))
    if game.score is not None and (game.day or game.contest_id):
        buttons.append(Button(lang.say_as("button", "Compare"), learn_presses.Compare(game.id)))
    return buttons


def _share_button(lang: Language, game: SolitaireGame) -> Button:
    if game.shared_by:
        return Button(lang.say_as("button", "Shared ✓"))
    return Button(lang.say_as("button", "Share"), league_presses.Share(game.id), Style.BLUE)


def play_daily(lang: Language) -> Button:
    return Button(
        lang.say_as("button", "Play today's deal"), league_presses.PlayDaily(), Style.GREEN
    )


def opened_day(lang: Language, board: Board) -> str:
    """For a button that may be on an old card, and so cannot know which deal it will open."""
    return bold(boards.title(lang, board))
