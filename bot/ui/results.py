"""What follows a solitaire game: its result, its review and its share card."""

from functools import partial

from discord import ButtonStyle

from bot.coach.reviews import Review
from bot.engine.board import LAYOUT, MARK, Hand
from bot.engine.totals import LIMIT
from bot.render import advice, charts, words
from bot.service import SolitaireGame
from bot.service.daily import Standing
from bot.ui.ids import Press
from bot.ui.screen import GOLD, GREEN, GREY, Button, Part, Picture, Rule, Screen, mention
from bot.ui.solitaire import byline, picture

PLAY = Button("Play", Press.DAILY.id(), ButtonStyle.success)


def result(game: SolitaireGame, standing: Standing | None) -> Screen:
    """A game that was completed or quit. A daily game comes with its standing."""
    after = _daily_lines(game, standing) if standing else []
    buttons = _next_steps(game, standing)
    if game.score is None:
        lines = ["**You quit this game.**", *after, byline(game)]
        return Screen(["\n".join(lines), *([buttons] if buttons else [])], GREY)
    beat_par = game.par is not None and game.score > game.par
    lines = [
        f"## {words.count(game.score, 'point')}{' 🏆' * beat_par}",
        f"That's {words.against_mark(game.score)}.",
        _par(game),
        *after,
        byline(game),
    ]
    accent = GOLD if beat_par else GREEN if game.score >= MARK else GREY
    return Screen([picture(game.state.view()), "\n".join(lines), buttons], accent, game.as_text)


def _par(game: SolitaireGame) -> str:
    if game.score is None or game.par is None:
        return "Par isn't ready yet. **Review** will show it."
    return words.against_par(game.score, game.par)


def _daily_lines(game: SolitaireGame, standing: Standing) -> list[str]:
    lines = []
    if entry := standing.entry:
        lines.append(f"Rank **{entry.rank}** of {entry.members} · {_streak(standing)}")
    elif game.status == "late":
        lines.append("It ended after the following day, so it isn't ranked.")
    when = standing.next_deal
    return [*lines, f"Next deal <t:{when}:R>." if when else "A new deal is ready."]


def _streak(standing: Standing) -> str:
    return f"🔥 {standing.streak}-day streak"


def _next_steps(game: SolitaireGame, standing: Standing | None) -> list[Button]:
    buttons = []
    if standing is None:
        buttons.append(Button("Play again", Press.AGAIN.id(game.id), ButtonStyle.success))
    elif game.status == "finished" and game.shared_by is None:
        buttons.append(Button("Share", Press.SHARE.id(game.id), ButtonStyle.primary))
    if game.score is not None:
        buttons.append(Button("Review", Press.REVIEW.id(game.id)))
    if standing and standing.next_deal is None:
        buttons.append(PLAY._replace(label="Play today's"))
    return buttons


def review(game: SolitaireGame, verdict: Review) -> Screen:
    course = advice.course(verdict)
    parts: list[Part] = [
        f"### Review: {words.count(verdict.score, 'point')}\n**{advice.verdict(verdict)}**\n"
        f"{_par(game)}\n-# Points given away measure your choices, whatever the cards then did.",
        Picture(partial(charts.course, verdict), course, lambda: course),
    ]
    for move in verdict.mistakes[:3]:
        parts += [Rule(), advice.mistake(move), picture(move.view, starred=move.best)]
    return Screen(parts, as_text=game.as_text)


def share_card(game: SolitaireGame, standing: Standing) -> Screen:
    """Public, so it shows how each hand went and never a card."""
    assert game.day and game.score is not None
    marks = [_mark(hand) for hand in game.state.view().hands]
    par = "" if game.par is None else f"\nPar {game.par}: {_gap(game.score - game.par)}"
    lines = [
        f"### Daily deal, {words.day_name(game.day)}",
        f"{mention(game.user_id)} scored **{words.count(game.score, 'point')}**{par}",
        f"{''.join(marks[: len(LAYOUT)])} rows",
        f"{''.join(marks[len(LAYOUT) :])} columns",
        _streak(standing),
    ]
    return Screen(["\n".join(lines), [PLAY]])


def _gap(lead: int) -> str:
    return f"beaten by {lead}! 🏆" if lead > 0 else f"{-lead} short" if lead else "matched!"


def _mark(hand: Hand) -> str:
    if hand.total.bust:
        return "🟥"
    if hand.total.value == LIMIT:
        return "🟪" if hand.is_blackjack else "🟩"
    return "🟨" if hand.points > 1 else "⬜"
