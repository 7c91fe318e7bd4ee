"""The reasons for which a request is turned down. The screens word them."""

from enum import Enum, auto

from bot.language import Language, translatable


class Why(Enum):
    NO_SUCH_GAME = auto()
    NOT_YOUR_GAME = auto()
    NOT_FINISHED = auto()
    NO_HINTS = auto()
    TRY_SPENT = auto()
    COACH_BUSY = auto()

    NOT_YOUR_DUEL = auto()
    NOT_YOUR_INVITATION = auto()
    NOT_YOUR_TURN = auto()
    OWN_INVITATION = auto()
    INVITED_SELF = auto()
    INVITED_BOT = auto()
    ONLY_THE_DEALER = auto()
    YOU_ARE_BUSY = auto()
    THEY_ARE_BUSY = auto()

    NOT_THE_HOST = auto()
    DEAL_IS_COMING = auto()
    NOT_IN_PARTY = auto()
    PARTY_FULL = auto()
    CHALLENGE_CLOSED = auto()
    CANNOT_CHALLENGE = auto()
    FACE_OFF_IS_PUBLIC = auto()
    FACED_SELF = auto()
    FACED_BOT = auto()
    NOT_YOUR_FACE_OFF = auto()

    NEEDS_COMPANY = auto()
    MUTED = auto()
    NOT_POSTED = auto()
    BOTS_HAVE_NO_RECORDS = auto()
    STATS_ARE_PRIVATE = auto()
    NOT_A_MANAGER = auto()
    UNKNOWN_ZONE = auto()
    RECAP_ON_AND_OFF = auto()
    RECAP_NEEDS_BOT = auto()
    CANNOT_POST_RECAP = auto()
    NO_RECAP = auto()
    REMINDERS_FULL = auto()
    UNKNOWN_TIME = auto()
    NIGHT_NEEDS_DAY_AND_TIME = auto()
    NIGHT_ON_AND_OFF = auto()
    EVERYONE_IS_NOT_PINGED = auto()
    ROLE_ON_AND_OFF = auto()
    ROLE_CANNOT_BE_GIVEN = auto()
    YOU_CANNOT_GIVE_ROLE = auto()
    CANNOT_CHECK = auto()


class Denied(Exception):
    """Nothing was changed."""

    def __init__(self, why: Why) -> None:
        super().__init__(why.name)
        self.why = why


_DENIALS = {
    Why.NO_SUCH_GAME: translatable(
        "Sorry, that game is no longer stored. Start another from `/help`."
    ),
    Why.NOT_YOUR_GAME: translatable(
        "That game belongs to someone else. Start your own with `/solitaire`."
    ),
    Why.NOT_FINISHED: translatable("That is only for someone who has finished these cards."),
    Why.NO_HINTS: translatable(
        "There are no hints on cards that others play too. Practise with `/solitaire`."
    ),
    Why.TRY_SPENT: translatable(
        "You've had your try at these cards. Wait for the next deal, or play `/solitaire`."
    ),
    Why.COACH_BUSY: translatable("The coach is busy with other games. Press again in a moment."),
    Why.NOT_YOUR_DUEL: translatable(
        "That duel is between two other players. Start your own with `/duel`."
    ),
    Why.NOT_YOUR_INVITATION: translatable(
        "That invitation isn't yours to answer. Make your own with `/duel`."
    ),
    Why.NOT_YOUR_TURN: translatable("It's not your turn yet. Wait for the other player to move."),
    Why.OWN_INVITATION: translatable(
        "That's your own invitation. Wait for an answer, or press **Withdraw**."
    ),
    Why.INVITED_SELF: translatable("You can't duel yourself. Pick another member, or pick me."),
    Why.INVITED_BOT: translatable(
        "Other bots can't play. Pick a member, or pick me to duel the dealer."
    ),
    Why.ONLY_THE_DEALER: translatable(
        "Only I can play you here. Use `/duel` alone, or invite them in a chat that you share."
    ),
    Why.YOU_ARE_BUSY: translatable(
        "You're in another duel. Finish it first; `/duel` brings back your hand."
    ),
    Why.THEY_ARE_BUSY: translatable(
        "They're in another duel right now. Press again when it has ended."
    ),
    Why.NOT_THE_HOST: translatable(
        "Only the host can start for now. The lobby says from when any player can."
    ),
    Why.DEAL_IS_COMING: translatable("Only the host can skip the pause. The deal comes by itself."),
    Why.FACE_OFF_IS_PUBLIC: translatable(
        "A face-off's card is public, and its boards are private. Leave out `private`."
    ),
    Why.NOT_IN_PARTY: translatable("You're not in this party. If it's still on, press **Join**."),
    Why.PARTY_FULL: translatable("This party is full. Call another with `/party`."),
    Why.CHALLENGE_CLOSED: translatable("That challenge has closed. Play `/solitaire` to set one."),
    Why.CANNOT_CHALLENGE: translatable(
        "A challenge needs a `/solitaire` game that you finished without hints."
    ),
    Why.FACED_SELF: translatable("You can't face yourself. Pick a friend, or play `/solitaire`."),
    Why.FACED_BOT: translatable(
        "Bots don't play face-offs. Pick a member, or beat my par in `/solitaire`."
    ),
    Why.NOT_YOUR_FACE_OFF: translatable(
        "That face-off is between two other players. Start your own with `/solitaire against:`."
    ),
    Why.NEEDS_COMPANY: translatable(
        "That needs other players. Use it in a server, a group DM or a DM with a friend."
    ),
    Why.MUTED: translatable(
        "Discord shows my answers here only to you, so nobody could join. Ask an admin for "
        "**Use External Apps** or to add me, or try another chat. Solo games still work."
    ),
    Why.NOT_POSTED: translatable(
        "Discord didn't confirm that post. If you can't see it in the chat, try again."
    ),
    Why.BOTS_HAVE_NO_RECORDS: translatable("Bots keep no records. Pick a member."),
    Why.STATS_ARE_PRIVATE: translatable(
        "Games in DMs with me are private. Ask in a chat that you share."
    ),
    Why.NOT_A_MANAGER: translatable("That needs the **Manage Server** permission. Ask an admin."),
    Why.UNKNOWN_ZONE: translatable(
        "I can't tell which time zone that is, so nothing changed. "
        "Type a big city and pick from the list."
    ),
    Why.RECAP_ON_AND_OFF: translatable(
        "Nothing changed. Choose either `recap_channel` or `recap_off`."
    ),
    Why.RECAP_NEEDS_BOT: translatable(
        "Nothing changed: a recap needs me as a member, and only my commands are here. "
        "Add me with the invite link that includes the bot."
    ),
    Why.CANNOT_POST_RECAP: translatable(
        "I can't post in that channel, so nothing changed. Give me **View Channel** and "
        "**Send Messages** there (in a thread, **Send Messages in Threads**), or pick another."
    ),
    Why.NO_RECAP: translatable("The recap is off here now. An admin can set it in `/settings`."),
    Why.REMINDERS_FULL: translatable(
        "The recap can't mention any more members. Try again in a few days, or set its channel "
        "to notify you of all messages."
    ),
    Why.UNKNOWN_TIME: translatable(
        "I can't read that time, so nothing changed. Type it like `20:00` or `8pm`, with no "
        "time zone: I use the one in `/settings`."
    ),
    Why.NIGHT_NEEDS_DAY_AND_TIME: translatable("A new game night needs both `day` and `time`."),
    Why.NIGHT_ON_AND_OFF: translatable("Use `off` alone, or leave it out to set a game night."),
    Why.EVERYONE_IS_NOT_PINGED: translatable(
        "I don't ping everyone, so nothing changed. Pick a role that members can choose to have."
    ),
    Why.ROLE_ON_AND_OFF: translatable(
        "Nothing changed. Choose either `champion_role` or `champion_role_off`."
    ),
    Why.ROLE_CANNOT_BE_GIVEN: translatable(
        "Discord decides who has that role, so nothing changed. Make a new role for champions."
    ),
    Why.YOU_CANNOT_GIVE_ROLE: translatable(
        "You couldn't give that role by hand, so nothing changed. You need **Manage Roles**, "
        "and a role above it."
    ),
    Why.CANNOT_CHECK: translatable(
        "Discord didn't let me check my permissions, so nothing changed. Please try again."
    ),
}


def denial(lang: Language, why: Why) -> str:
    return lang.say(_DENIALS[why])
