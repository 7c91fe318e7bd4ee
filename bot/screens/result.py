"""What follows a solitaire game: its result, and the daily's share card."""

from bot.engine.board import MARK, ROWS, Hand
from bot.engine.totals import LIMIT
from bot.language import Language
from bot.model.solitaires import Board, Mode, SolitaireGame, Standing, Status
from bot.render.names import points_name
from bot.screens import board as boards
from bot.screens import presses
from bot.screens.markup import countdown, lines, name, small
from bot.screens.parts import board_picture
from bot.transport.screen import GOLD, GREEN, GREY, Button, Screen, Style
from bot.visit import BOT_DM

USUAL_PAR = 44
_UNUSUAL_PAR = 6  # About one deal in four is this far below the usual par, and one above.
_EXCELLENT, _GOOD = 2.0, 6.0  # Points given away.


def current(lang: Language, board: Board, notice: str = "", *, is_public: bool = False) -> Screen:
    """A game in whatever state it is."""
    if board.game.status is Status.PLAYING:
        return boards.playing(lang, board, notice)
    return result(lang, board, is_public=is_public)


def result(lang: Language, board: Board, *, is_public: bool = False) -> Screen:
    game = board.game
    after = [*_daily_lines(lang, game, board.standing), boards.byline(lang, board)]
    buttons = _next_steps(lang, board)
    if game.score is None:
        return Screen([lines(lang.say("**This game ended unfinished.**"), *after), *buttons], GREY)
    terms = small(mark_and_par(lang)) if board.player.is_new else ""
    caption = lines(headline(lang, game), *_choices_and_cards(lang, game), terms, *after)
    if is_public and game.contest_id:  # Friends are about to play these cards.
        return Screen([caption, *buttons], _accent(game))
    picture = board_picture(lang, game.view, caption)
    return Screen([picture, *buttons], _accent(game), board.player.as_text)


def headline(lang: Language, game: SolitaireGame) -> str:
    assert game.score is not None
    heading = f"## {points_name(lang, game.score)}"
    if game.par is not None and game.score > game.par:
        heading += " 🏆"
    if game.status is Status.TIMED_OUT:
        timed_out = lang.say("Time ran out, so your last cards went into the lowest free slots.")
        return lines(heading, timed_out, against_par(lang, game))
    return lines(heading, against_par(lang, game))


def mark_and_par(lang: Language) -> str:
    return lang.say(
        "The **mark** is {mark} points: beat it first. "
        "**Par** is what the coach scores with your cards.",
        mark=MARK,
    )


def against_par(lang: Language, game: SolitaireGame) -> str:
    if game.score is None or game.par is None:
        return lang.say("The coach is still working out par.")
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


def _choices_and_cards(lang: Language, game: SolitaireGame) -> list[str]:
    """Whichever moved the score further comes first."""
    if game.par is None or game.given_away is None:
        return []
    choices, cards = _choices(lang, game), _cards(lang, game.par)
    luck = abs(game.par - USUAL_PAR)
    if luck >= _UNUSUAL_PAR and luck > game.given_away:
        return [cards, choices]
    return [choices, cards]


def _choices(lang: Language, game: SolitaireGame) -> str:
    assert game.given_away is not None
    points = lang.number(game.given_away, 1)
    if game.hinted:
        return lang.say("**With hints,** your choices gave away {points} points.", points=points)
    if game.given_away < _EXCELLENT:
        # Translators: {points} always has one decimal place, like "1.5".
        return lang.say("**Excellent choices:** you gave away only {points} points.", points=points)
    if game.given_away < _GOOD:
        return lang.say("**Good choices:** you gave away {points} points.", points=points)
    if game.score is not None and game.par is not None and game.score >= game.par:
        return lang.say(
            "**Risky choices:** you gave away {points} points, and were lucky.",
            points=points,
        )
    return lang.say("**Costly choices:** you gave away {points} points.", points=points)


def _cards(lang: Language, par: int) -> str:
    if par <= USUAL_PAR - _UNUSUAL_PAR:
        return lang.say("**Hard cards:** par is usually {usual}.", usual=USUAL_PAR)
    if par >= USUAL_PAR + _UNUSUAL_PAR:
        return lang.say("**Kind cards:** par is usually {usual}.", usual=USUAL_PAR)
    return lang.say("**Ordinary cards:** par is usually {usual}.", usual=USUAL_PAR)


def _accent(game: SolitaireGame) -> int:
    assert game.score is not None
    if game.par is not None and game.score > game.par:
        return GOLD
    chose_well = game.given_away is not None and game.given_away < _GOOD
    return GREEN if chose_well or game.score >= MARK else GREY


def _daily_lines(lang: Language, game: SolitaireGame, standing: Standing | None) -> list[str]:
    if standing is None:
        return []
    found = []
    if standing.rank:
        rank = lang.say("Rank **{rank}** of {total}", rank=standing.rank, total=standing.players)
        found.append(f"{rank} · {_streak(lang, standing)}")
    elif game.status is Status.LATE:
        found.append(lang.say("It ended after the following day, so it isn't ranked."))
    if game.missed_season:
        found.append(lang.say("It ended after its month had closed, so it earns no month points."))
    if standing.next_deal:
        # Translators: {when} is like "in 3 hours".
        return [*found, lang.say("Next deal {when}.", when=countdown(standing.next_deal))]
    return [*found, lang.say("A new deal is ready.")]


def _streak(lang: Language, standing: Standing) -> str:
    return lang.plural("🔥 {count}-day streak", "🔥 {count}-day streak", standing.streak)


def _next_steps(lang: Language, board: Board) -> list[list[Button]]:
    game, first, second = board.game, [], []
    if game.mode is Mode.FREE:
        label = lang.say_as("button", "Play again")
        first.append(Button(label, presses.PlayAgain(game.id), Style.GREEN))
    if game.mode is Mode.DAILY and game.status is Status.FINISHED:
        first.append(_share_button(lang, game))
    first += study_buttons(lang, game)
    could_challenge = game.mode is Mode.FREE and game.status is Status.FINISHED
    if could_challenge and not game.hinted and game.place_id != BOT_DM:
        second.append(_challenge_button(lang, game))
    if board.standing and board.standing.next_deal is None:
        second.append(play_daily(lang))
    return [first, second]


def study_buttons(lang: Language, game: SolitaireGame) -> list[Button]:
    buttons = []
    if game.status.was_played_out:
        buttons.append(Button(lang.say_as("button", "Review"), presses.Review(game.id)))
    if game.score is not None and (game.mode is Mode.DAILY or game.contest_id):
        buttons.append(Button(lang.say_as("button", "Compare"), presses.Compare(game.id)))
    return buttons


def _share_button(lang: Language, game: SolitaireGame) -> Button:
    if game.shared_by:
        return Button(lang.say_as("button", "Shared ✓"))
    return Button(lang.say_as("button", "Share"), presses.Share(game.id), Style.BLUE)


def _challenge_button(lang: Language, game: SolitaireGame) -> Button:
    if game.contest_id:
        return Button(lang.say_as("button", "Challenge posted ✓"))
    label = lang.say_as("button", "Challenge friends")
    return Button(label, presses.ChallengeFriends(game.id), Style.BLUE)


def play_daily(lang: Language) -> Button:
    return Button(lang.say_as("button", "Play today's deal"), presses.PlayDaily(), Style.GREEN)


def opened_day(lang: Language, board: Board) -> str:
    """For a button that may be on an old card, and so cannot know which deal it will open."""
    assert board.game.day
    return lang.say("This is the deal of **{day}**.", day=lang.day(board.game.day))


def share_card(lang: Language, board: Board) -> Screen:
    """Public, so it shows how each hand went and never a card."""
    game = board.game
    assert board.standing and game.score is not None
    marks = [_mark(hand) for hand in game.view.hands]
    text = lines(
        f"### {boards.title(lang, board)}",
        lang.say(
            "{name} scored **{points}**",
            name=name(board.owner),
            points=points_name(lang, game.score),
        ),
        _gap(lang, game.score, game.par),
        lang.say("{squares} rows", squares="".join(marks[: len(ROWS)])),
        lang.say("{squares} columns", squares="".join(marks[len(ROWS) :])),
        _streak(lang, board.standing),
        small(lang.say("🟪 blackjack · 🟩 21 · 🟨 17–20 · ⬜ less · 🟥 bust")),
    )
    return Screen([text, [play_daily(lang)]])


def _gap(lang: Language, score: int, par: int | None) -> str:
    if par is None:
        return ""
    if score > par:
        return lang.say("Par {par}: beaten by {lead}! 🏆", par=par, lead=score - par)
    if score == par:
        return lang.say("Par {par}: matched!", par=par)
    return lang.say("Par {par}: {gap} short", par=par, gap=par - score)


def _mark(hand: Hand) -> str:
    if hand.total.bust:
        return "🟥"
    if hand.total.value == LIMIT:
        return "🟪" if hand.is_blackjack else "🟩"
    return "🟨" if hand.points > 1 else "⬜"
