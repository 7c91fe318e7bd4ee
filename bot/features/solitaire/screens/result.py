"""What follows a solitaire game: its result, and the daily's share card."""

from bot.core.markup import bold, countdown, lines, small
from bot.core.screen import GOLD, GREEN, GREY, Button, Screen, Style
from bot.core.visit import BOT_DM
from bot.engine.board import MARK
from bot.features.admin.presses import RecapHere
from bot.features.contests import presses as contests_presses
from bot.features.league import presses as league_presses
from bot.features.learn import presses as learn_presses
from bot.features.solitaire import presses
from bot.features.solitaire.model import Board, SolitaireGame, Standing, Status
from bot.features.solitaire.modes import RivalScore
from bot.features.solitaire.screens import board as boards
from bot.features.solitaire.screens.parts import board_picture
from bot.language import Language
from bot.render.names import points_name

USUAL_PAR = 44
_UNUSUAL_PAR = 6  # About one deal in four is this far below the usual par.
_EXCELLENT, _GOOD = 2.0, 6.0  # Points given away.


def current(lang: Language, board: Board, notice: str = "", *, is_public: bool = False) -> Screen:
    """A game in whatever state it is."""
    if board.game.status is Status.PLAYING:
        return boards.playing(lang, board, notice)
    return result(lang, board, is_public=is_public)


def result(
    lang: Language, board: Board, *, is_public: bool = False, is_covered: bool = False
) -> Screen:
    """How the game went, what to do next, and then the board."""
    game, buttons = board.game, _next_steps(lang, board)
    footer = lines(small(_next_deal(lang, board.standing)), boards.byline(lang, board))
    if game.score is None:
        return Screen([_unfinished(lang, game), *buttons, footer], GREY)
    text = lines(
        *_news(lang, board), _against_par(lang, game), _coaching(lang, board), *_caveats(lang, game)
    )
    if is_covered or (is_public and game.contest_id):  # Friends are about to play these cards.
        return Screen([text, *buttons, footer], _accent(game))
    picture = board_picture(lang, game.view, footer)
    offer = (
        [Button(lang.say_as("button", "Post a daily recap here"), RecapHere(), Style.BLUE)]
        if board.standing and board.standing.offers_recap
        else []
    )
    return Screen([text, *buttons, picture, offer], _accent(game), board.player.as_text)


def _unfinished(lang: Language, game: SolitaireGame) -> str:
    if game.day:
        return lang.say("**You quit, so your one try at this deal is spent.**")
    return lang.say("**This game ended unfinished.**")


def _news(lang: Language, board: Board) -> list[str]:
    """The heading, which is what the player came for, and the line that completes it."""
    game, standing, points = board.game, board.standing, _points(lang, board.game)
    if standing and standing.rank:
        rank = lang.say("Rank **{rank}** of {total}", rank=standing.rank, total=standing.players)
        return [f"## {rank}", f"{streak_line(lang, standing)} · {bold(points)}"]
    if board.rival:
        assert game.score is not None
        return [f"## {points_name(lang, game.score)}", _outcome(lang, board)]
    if board.is_called_off:
        return [f"## {points}", lang.say("This face-off was called off.")]
    return [f"## {points}"]


def _points(lang: Language, game: SolitaireGame) -> str:
    assert game.score is not None
    has_beaten_par = game.par is not None and game.score > game.par
    return points_name(lang, game.score) + (" 🏆" if has_beaten_par else "")


def _outcome(lang: Language, board: Board) -> str:
    """A private result cannot be edited for long, so it says only what will stay true."""
    assert board.rival and board.game.score is not None
    who, theirs, score = boards.rival_name(board), board.rival.score, board.game.score
    if theirs is None:
        return lang.say("**You finished first.** The face-off's card shows how it ends.")
    if score == theirs:
        return lang.say("**It's a tie** with {name}.", name=who)
    if board.game.rules.rival is RivalScore.TO_BEAT and score > theirs:
        return lang.say("**You beat {name}**, who scored {score}.", name=who, score=theirs)
    if board.game.rules.rival is RivalScore.TO_BEAT:
        return lang.say("{name} scored more: {score}.", name=who, score=theirs)
    if score > theirs:
        return lang.say("**You win!** {name} scored {score}.", name=who, score=theirs)
    return lang.say("**{name} wins** with {score}.", name=who, score=theirs)


def _against_par(lang: Language, game: SolitaireGame) -> str:
    if game.score is None or game.par is None:
        return lang.say("Par wasn't ready in time. `/history` will have it.")
    if game.score > game.par:
        lead = game.score - game.par
        return lang.say("Par {par}. You beat the coach by {lead}!", par=game.par, lead=lead)
    if game.score == game.par:
        return lang.say("Par {par}. You matched the coach!", par=game.par)
    return lang.say(
        "Par {par}. The coach scored {gap} more on the same cards.",
        par=game.par,
        gap=game.par - game.score,
    )


def _coaching(lang: Language, board: Board) -> str:
    """One remark at most, and none that argues with a good score. Review has the figures."""
    game = board.game
    if game.score is None or game.par is None or game.given_away is None or game.hinted:
        return ""
    if game.given_away < _EXCELLENT:
        return lang.say("Excellent choices.")
    if game.par <= USUAL_PAR - _UNUSUAL_PAR:
        return lang.say("Hard cards: par is usually {usual}.", usual=USUAL_PAR)
    if game.score >= game.par:
        return ""
    if game.given_away < _GOOD:
        return lang.say("Good choices.")
    if board.player.is_new and game.score <= MARK:
        return lang.say("First, try to beat {mark}.", mark=MARK)
    return lang.say("**Review** shows what to change.")


def _caveats(lang: Language, game: SolitaireGame) -> list[str]:
    found = []
    if game.status is Status.TIMED_OUT:
        found.append(lang.say("Time ran out, so your last cards went into the lowest free slots."))
    if game.status is Status.LATE:
        found.append(lang.say("It ended after the following day, so it isn't ranked."))
    if game.missed_season:
        found.append(lang.say("It ended after its month had closed, so it earns no month points."))
    return [small(sentence) for sentence in found]


def _accent(game: SolitaireGame) -> int:
    assert game.score is not None
    if game.par is not None and game.score > game.par:
        return GOLD
    chose_well = game.given_away is not None and game.given_away < _GOOD
    return GREEN if chose_well or game.score >= MARK else GREY


def _next_deal(lang: Language, standing: Standing | None) -> str:
    if standing is None:
        return ""
    if standing.next_deal:
        # Translators: {when} is like "in 3 hours".
        return lang.say("Next deal {when}.", when=countdown(standing.next_deal))
    return lang.say("A new deal is ready.") if standing.has_try_left else ""


def streak_line(lang: Language, standing: Standing) -> str:
    return lang.plural("🔥 {count}-day streak", "🔥 {count}-day streak", standing.streak)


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
        if game.contest_id:  # Last, where the next board has no slot, even with no picture below.
            return [*rows, [Button(lang.say_as("button", "Challenge posted ✓"))], [again]]
        rows[0].append(again)
        if game.status is Status.FINISHED and not game.hinted and game.place_id != BOT_DM:
            label = lang.say_as("button", "Challenge friends")
            rows.append([Button(label, contests_presses.ChallengeFriends(game.id), Style.BLUE)])
    if standing and standing.has_try_left:
        rows.append([play_daily(lang)])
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
