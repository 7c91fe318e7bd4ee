"""A duel's public table and private panels. The table is drawn from the public view alone."""

from collections.abc import Mapping
from functools import partial

from discord import ButtonStyle

from bot.engine import DuelView, Ending
from bot.engine.cards import RANKS
from bot.engine.duel import PLAYERS, other
from bot.render import duel as drawing
from bot.render import words
from bot.service import DuelGame
from bot.ui.ids import Press
from bot.ui.screen import GOLD, GREEN, GREY, Button, Picture, Screen, mention, note

Wins = Mapping[int | None, int]  # By winner; None counts the draws.


def table(duel: DuelGame, wins: Wins) -> Screen:
    if duel.status == "open":
        return _challenge(duel)
    if duel.status not in ("playing", "over"):
        return note(_called_off(duel))
    view = duel.state.view()
    picture = Picture(partial(drawing.picture, view), drawing.description(view))
    seats = "\n".join(_seat(duel, view, player) for player in PLAYERS)
    if view.turn:
        turn = f"**{_who(duel, view.turn)} to play**\n{_until(duel)}"
        buttons = [*_moves(duel, enabled=True), Button("My hand", Press.HAND.id(duel.id))]
        return Screen([f"{seats}\n{_rules(duel)}", picture, turn, buttons])
    rematch = Button("Rematch", Press.REMATCH.id(duel.id), ButtonStyle.success)
    lines = [f"-# {_record(duel, wins)}"]
    if duel.rematch_by:
        lines.append(f"{mention(duel.rematch_by)} offers a rematch until <t:{duel.deadline}:t>.")
    return Screen([f"{_verdict(duel, view)}\n{seats}", picture, "\n".join(lines), [rematch]], GOLD)


def panel(duel: DuelGame, user_id: int) -> Screen:
    me = duel.members[user_id]
    view = duel.state.view(me)
    hand = (
        f"**Your hand** (Player {me}): {_cards(view, me)}\n## Score: {words.score(view.total(me))}"
    )
    if view.outcome:
        return Screen([f"{hand}\n{_verdict(duel, view)}"], GREY)
    them = other(me)
    lines = [hand]
    if any(view.hand(them)):
        lines.append(f"{_who(duel, them)} shows {_cards(view, them)}")
    if view.turn != me:
        lines.append(f"Waiting for {_who(duel, them)}…")
        return Screen(["\n".join(lines), _moves(duel, enabled=False)], GREY)
    if last := view.actions_of(them)[-1:]:
        lines.append(f"{_who(duel, them)} took a {last[0].capitalize()}.")
    lines.append(f"**Your turn**\n{_until(duel)}")
    return Screen(["\n".join(lines), _moves(duel, enabled=True)], GREEN)


def moved(duel: DuelGame) -> Screen:
    """What is left of a challenge or table that was posted again."""
    link = (
        f"https://discord.com/channels/{duel.guild_id or '@me'}/{duel.channel_id}/{duel.message_id}"
    )
    return note(f"{_who(duel, 1)}'s duel [continues here]({link}).")


def abandoned(duel: DuelGame) -> Screen:
    assert duel.winner
    return note(f"**{mention(duel.winner)} wins!** The other player left.")


def _challenge(duel: DuelGame) -> Screen:
    target = mention(duel.player2) if duel.player2 else "anyone"
    text = (
        f"**{mention(duel.player1)} challenges {target} to blackjack!**\n"
        f"The challenge lapses {_when(duel)}.\n{_rules(duel)}"
    )
    buttons = [
        Button("Accept", Press.ACCEPT.id(duel.id), ButtonStyle.success),
        *([Button("Decline", Press.DECLINE.id(duel.id))] if duel.player2 else []),
        Button("Withdraw", Press.WITHDRAW.id(duel.id)),
    ]
    return Screen([text, buttons])


def _called_off(duel: DuelGame) -> str:
    challenger = mention(duel.player1)
    if duel.status == "declined":
        return f"{_who(duel, 2)} declined {challenger}'s challenge."
    if duel.status == "withdrawn":
        return f"{challenger} withdrew the challenge."
    return f"{challenger}'s challenge lapsed. For a game at once, use `/duel` and pick me."


def _who(duel: DuelGame, player: int) -> str:
    return mention(duel.seats[player])


def _when(duel: DuelGame) -> str:
    return f"<t:{duel.deadline}:R>"


def _until(duel: DuelGame) -> str:
    return f"-# Until <t:{duel.deadline}:t> ({_when(duel)})"


def _rules(duel: DuelGame) -> str:
    details = words.optional_rules(duel.rule_set)
    fair = " The dealer can't see your secret cards." * bool(duel.dealer_seat)
    return f"-# {duel.rules} rules: {', '.join(details) or 'secret hands, aces count 1'}.{fair}"


def _cards(view: DuelView, player: int) -> str:
    cards = (f"`{RANKS[card - 1] if card else '?'}`" for card in view.hand(player))
    return " ".join(cards) or "no cards"


def _seat(duel: DuelGame, view: DuelView, player: int) -> str:
    line = f"**Player {player}** {_who(duel, player)}: {_cards(view, player)}"
    if view.outcome:
        return f"{line} = **{view.total(player).value}**" if view.hand(player) else line
    done = ", ".join(action.capitalize() for action in view.actions_of(player))
    return f"{line} · {done}" if done else line


def _moves(duel: DuelGame, *, enabled: bool) -> list[Button]:
    return [
        Button(label, press.id(duel.id, duel.version) if enabled else None, ButtonStyle.primary)
        for label, press in (("Hit", Press.HIT), ("Stand", Press.STAND))
    ]


def _verdict(duel: DuelGame, view: DuelView) -> str:
    assert view.outcome
    winner = view.outcome.winner
    if winner is None:
        return f"**It's a draw!**\nBoth stood on {view.total(1).value}."
    loser = other(winner)
    why = {
        Ending.BUST: f"{_who(duel, loser)} went bust with {view.total(loser).value}.",
        Ending.FORFEIT: f"{_who(duel, loser)} ran out of time.",
        Ending.SHOWDOWN: f"Both stood: {view.total(winner).value} beats {view.total(loser).value}.",
    }[view.outcome.ending]
    return f"**{_who(duel, winner)} wins!**\n{why}"


def _record(duel: DuelGame, wins: Wins) -> str:
    first, second = (wins.get(duel.seats[player], 0) for player in PLAYERS)
    draws = f", {words.count(wins[None], 'draw')}" if None in wins else ""
    return f"Head to head: {_who(duel, 1)} {first}–{second} {_who(duel, 2)}{draws}"
