"""What follows a solitaire game: its result."""

from dataclasses import replace

from bot.core.markup import bold, lines, small
from bot.core.parts import Parts
from bot.core.screen import GOLD, GREEN, GREY, Button, Divider, Screen, Style
from bot.engine.board import MARK
from bot.engine.totals import LIMIT
from bot.features.solitaire import board_screens as boards
from bot.features.solitaire import honours, presses
from bot.features.solitaire.honours import Honour
from bot.features.solitaire.model import Board, SolitaireGame, Status
from bot.features.solitaire.modes import RESULT_BUTTONS, Addition
from bot.features.solitaire.widgets import board_picture, covered_picture
from bot.language import Language
from bot.render.names import points_name


def current(
    lang: Language, board: Board, parts: Parts, notice: str = "", *, is_public: bool = False
) -> Screen:
    """A game in whatever state it is."""
    if board.game.status is Status.PLAYING:
        return boards.playing(lang, board, parts, notice)
    return result(lang, board, parts, is_public=is_public)


def result(
    lang: Language, board: Board, parts: Parts, *, is_public: bool = False, is_covered: bool = False
) -> Screen:
    """The score, the best that can be said of the game, what to do next, and then the board."""
    game, added = board.game, board.game.mode.adds(lang, board)
    buttons = next_steps(lang, board, parts, added)
    footer = lines(small(added.footer), boards.byline(lang, board))
    marks = [*added.marks, *(honour_name(lang, honour) for honour in honours.all_of(game))]
    if game.score is None:
        text, accent = _unfinished(lang, game), GREY
    else:
        text = lines(
            f"## {points_name(lang, game.score)}",
            added.verdict,
            *(f"🏅 {bold(mark)}" for mark in marks),
            *against_self(lang, game),
            *added.lines,
            *map(small, [*_caveats(lang, game), *added.caveats]),
        )
        accent = GOLD if marks else GREEN
    if is_covered or (is_public and game.contest_id):  # Friends are about to play these cards.
        covered = "" if game.score is None else covered_picture(lang, game.view)
        return Screen([text, *buttons, Divider(), covered, Divider(), footer], accent)
    ribbon = marks[0].upper() if marks else ""
    picture = board_picture(lang, replace(game.view, card=None), footer, ribbon=ribbon)
    return Screen([text, *buttons, picture, list(added.last_row)], accent, board.player.as_text)


def _unfinished(lang: Language, game: SolitaireGame) -> str:
    if game.day:
        return lang.say("**You quit, so your one try at this deal is spent.**")
    return lang.say("**This game ended unfinished.**")


def against_self(lang: Language, game: SolitaireGame) -> list[str]:
    """How the game compares with its player's usual. Par is named only if it was met."""
    assert game.score is not None
    said = _against_usual(lang, game)
    if game.par is not None and game.score >= game.par and not game.hinted:
        said = lang.say("{deal} · par {par}", deal=said, par=game.par)
    if game.new_usual is None:
        return [said]
    return [said, lang.say("📈 Your usual is at a new high: **{usual}**", usual=game.new_usual)]


def _against_usual(lang: Language, game: SolitaireGame) -> str:
    """Before there is a usual score, the mark stands in for it."""
    score, usual, hands = game.view.score, game.usual, _best_hands(lang, game)
    if game.hinted or not game.status.was_played_out:
        return hands
    if usual is None and score > MARK:
        return bold(lang.say("{lead} above the mark of {mark}", lead=score - MARK, mark=MARK))
    if usual is None and score == MARK:
        return bold(lang.say("Right on the mark of {mark}", mark=MARK))
    if usual is None:
        return f"{hands} · " + lang.say("aim for {mark}", mark=MARK)
    if score > usual:
        return bold(lang.say("{lead} above your usual", lead=score - usual))
    if score == usual:
        return bold(lang.say("Right on your usual"))
    return f"{hands} · " + lang.say("your usual is {usual}", usual=usual)


def honour_name(lang: Language, honour: Honour) -> str:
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
    if best := max((hand.total.value for hand in hands if not hand.total.bust), default=0):
        return lang.say("Best hand: {total} of 21", total=best)
    return lang.say("You filled the board")


def _caveats(lang: Language, game: SolitaireGame) -> list[str]:
    if game.status is Status.TIMED_OUT:
        return [lang.say("Time ran out, so your last cards went into the lowest free slots.")]
    return []


def next_steps(lang: Language, board: Board, parts: Parts, added: Addition) -> list[list[Button]]:
    game, first = board.game, []
    has_no_rival_yet = board.rival is not None and board.rival.score is None
    if game.score is not None and (game.day or game.contest_id) and not has_no_rival_yet:
        first.append(Button(lang.say_as("button", "Compare"), presses.Compare(game.id)))
    first += added.beside_review
    if game.mode.is_practice:
        label = lang.say_as("button", "Play again")
        first.append(Button(label, presses.PlayAgain(game.id), Style.GREEN))
    rows = [first, *added.rows]
    for add in parts.of(RESULT_BUTTONS):
        rows = add(lang, board, rows)
    return rows
