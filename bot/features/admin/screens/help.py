"""/help, which is the way to everything, and the list of commands behind it."""

from collections.abc import Sequence
from urllib.parse import quote

from bot.core.letters import cut
from bot.core.markup import Command, lines, small
from bot.core.screen import Button, Divider, Part, Pick, Picker, Screen, Style
from bot.features.admin import presses
from bot.features.admin.model import Waiting
from bot.features.contests.presses import CallParty, OpenFaceOff, PlayFriend
from bot.features.duel.presses import DuelDealer, DuelRules
from bot.features.learn.presses import Learn, OpenPuzzle
from bot.features.solitaire.presses import StartSolitaire
from bot.features.solitaire.screens.parts import rules_button
from bot.features.solitaire.screens.result import play_daily
from bot.language import Language


def help_screen(
    lang: Language, waiting: Waiting, commands: Sequence[Command], footer: str
) -> Screen:
    """What is waiting for the member comes first, in green."""
    parts: list[Part] = ["### Blackjack"]
    for face_off_id, friend in waiting.face_offs:
        label = lang.say_as("button", "Face-off with {name}", name=cut(friend.name or "?", 10))
        parts.append([Button(label, OpenFaceOff(face_off_id), Style.GREEN)])
    if waiting.has_daily:
        parts.append([play_daily(lang)])
    solitaire = Button(lang.say_as("button", "Solitaire"), StartSolitaire(), Style.BLUE)
    if waiting.has_game:
        solitaire = Button(lang.say_as("button", "Resume game"), StartSolitaire(), Style.GREEN)
    parts.append([solitaire, Button(lang.say_as("button", "Learn"), Learn(), Style.BLUE)])
    if waiting.has_company:
        parts.append(Picker(Pick.USER, PlayFriend(), lang.say("Play a friend")))
    parts.append(small(" ".join(command.link for command in commands)))
    return Screen([*parts, [Button(lang.say_as("button", "More"), presses.MoreHelp())], footer])


def owner_links(lang: Language, privacy_policy: str | None, owners: Sequence[int]) -> str:
    """Discord's terms require both."""
    links = []
    if privacy_policy:
        address = quote(privacy_policy, safe=":/?&=#%+@,;")  # A bracket would end the link.
        links.append(f"[{lang.say('Privacy')}]({address})")
    if owners:
        links.append(f"[{lang.say('Contact the owner')}](https://discord.com/users/{owners[0]})")
    return small(" · ".join(links))


def more_help(lang: Language, commands: Sequence[Command], *, has_company: bool) -> Screen:
    listed = lines(*(f"{c.link}\n{small(lang.translate(c.description))}" for c in commands))
    games = [Button(lang.say_as("button", "Puzzle"), OpenPuzzle(), Style.BLUE)]
    if has_company:
        games.append(Button(lang.say_as("button", "Party"), CallParty(), Style.BLUE))
    dealer = Button(lang.say_as("button", "Duel the dealer"), DuelDealer(), Style.BLUE)
    rules = [rules_button(lang), Button(lang.say_as("button", "Duel rules"), DuelRules())]
    text_mode = lang.say("For a screen reader, use `/solitaire text: True`. The choice lasts.")
    return Screen([games, [dealer], rules, Divider(), listed, Divider(), small(text_mode)])
