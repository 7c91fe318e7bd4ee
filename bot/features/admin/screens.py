"""What any member sees of the bot itself: the welcome, /help and /forget-me."""

from collections.abc import Sequence
from urllib.parse import quote

from bot.core.markup import Command, bold, lines, mention, small
from bot.core.parts import Parts, Room, buttons_in, doors_in
from bot.core.screen import GREY, Button, Divider, Part, Pick, Picker, Picture, Screen, Style, note
from bot.features.admin import presses
from bot.features.admin.model import FRIEND_GAMES, Waiting
from bot.features.duel.presses import DuelDealer, DuelRules, InviteToDuel
from bot.features.solitaire.presses import StartSolitaire
from bot.features.solitaire.widgets import rules_button
from bot.language import Language
from bot.render import posters


def help_screen(
    lang: Language,
    bot_name: str,
    waiting: Waiting,
    commands: Sequence[Command],
    footer: str,
    added: Parts,
) -> Screen:
    """What is waiting for the member comes first, in green."""
    parts: list[Part] = [f"### {bot_name}", *waiting.rows]
    solitaire = Button(lang.say_as("button", "Solitaire"), StartSolitaire(), Style.BLUE)
    if waiting.has_game:
        solitaire = Button(lang.say_as("button", "Resume game"), StartSolitaire(), Style.GREEN)
    parts.append([solitaire, *buttons_in(added, Room.HELP, lang)])
    if waiting.has_company:
        parts.append(Picker(Pick.USER, presses.PlayFriend(), lang.say("Play a friend")))
    dealer = Button(lang.say_as("button", "Duel the dealer"), DuelDealer(), Style.BLUE)
    parts.append([dealer, Button(lang.say_as("button", "More"), presses.MoreHelp())])
    return Screen([*parts, small(" ".join(command.link for command in commands)), footer])


def which_game(lang: Language, friend_id: int, added: Parts) -> Screen:
    question = lang.say("**Which game with {name}?**", name=mention(friend_id))
    duel = Button(lang.say_as("button", "Duel"), InviteToDuel(friend_id), Style.BLUE)
    parts: list[Part] = [question, [duel], small(lang.say("Blackjack for two, right now."))]
    for offer in added.of(FRIEND_GAMES):
        parts += offer(lang, friend_id)
    return Screen(parts)


def owner_links(lang: Language, privacy_policy: str | None, owners: Sequence[int]) -> str:
    """Discord's terms require both."""
    links = []
    if privacy_policy:
        address = quote(privacy_policy, safe=":/?&=#%+@,;")  # A bracket would end the link.
        links.append(f"[{lang.say('Privacy')}]({address})")
    if owners:
        links.append(f"[{lang.say('Contact the owner')}](https://discord.com/users/{owners[0]})")
    return small(" · ".join(links))


def more_help(
    lang: Language, commands: Sequence[Command], added: Parts, *, has_company: bool
) -> Screen:
    doors = doors_in(added, Room.MORE_HELP)
    games = [door.button(lang) for door in doors if has_company or not door.needs_company]
    rules = [rules_button(lang), Button(lang.say_as("button", "Duel rules"), DuelRules())]
    text_mode = lang.say("For a screen reader, use `/solitaire text: True`. The choice lasts.")
    return Screen([games, rules, Divider(), _grouped(lang, commands), Divider(), small(text_mode)])


def _grouped(lang: Language, commands: Sequence[Command]) -> str:
    """By what a member wants. An owner's own commands come last, each with its description."""
    groups = {
        lang.say("Play alone"): ["solitaire", "daily", "puzzle"],
        lang.say("Play with others"): ["duel", "party", "cup"],
        lang.say("See how you are doing"): ["stats", "leaderboard", "history"],
        lang.say("Run the server"): ["settings", "game-night", "unrank", "selftest"],
        lang.say("Delete your data"): ["forget-me"],
    }
    left, rows = {command.name: command for command in commands if command.name != "help"}, []
    for title, names in groups.items():
        if links := [left.pop(name).link for name in names if name in left]:
            rows += [bold(title), " ".join(links)]
    return lines(
        *rows, *(f"{c.link}\n{small(lang.translate(c.description))}" for c in left.values())
    )


def welcome(lang: Language, bot_name: str, added: Parts) -> Screen:
    """Play begins a free game, unless a feature offers something better."""
    play = Button(lang.say_as("button", "Play"), StartSolitaire(), Style.GREEN)
    sentences = [lang.say("Build rows and columns of 21.")]
    for door in doors_in(added, Room.WELCOME_PLAY)[:1]:
        play, sentences = door.button(lang), [*sentences, lang.say(door.sentence)]
    text = lines("### " + lang.say("{name} is here", name=bot_name), " ".join(sentences))
    picture = Picture(posters.welcome, lang.say("An ace and a king, which make 21."))
    set_up = Button(lang.say_as("button", "Set up"), presses.SetUp())
    return Screen([picture, text, [play], [*buttons_in(added, Room.WELCOME, lang), set_up]])


def question(lang: Language, user_id: int) -> Screen:
    """Says what would go, before anything does."""
    text = lines(
        "### " + lang.say("Delete all your data?"),
        lang.say(
            "Your name, games, scores and records go, in every server and chat. "
            "**This can't be undone.**"
        ),
        small(
            lang.say(
                "You leave any game with others, and lose a duel that you're playing. "
                "You get no other try at cards that you have seen. "
                "Messages already posted stay, and so does an `/unrank`."
            )
        ),
    )
    keep = Button(lang.say_as("button", "Keep it"), presses.Keep())
    delete = Button(lang.say_as("button", "Delete my data"), presses.Forget(user_id), Style.RED)
    return Screen([text, [keep, delete]], GREY)


def forgotten(lang: Language) -> Screen:
    return note(lang.say("Done. Your data is deleted. You're welcome back any time."))


def kept(lang: Language) -> Screen:
    return note(lang.say("Cancelled. Use `/forget-me` if you change your mind."))
