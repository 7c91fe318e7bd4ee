"""Discord's markdown: members' names as inert text, times, links and lists."""

import re
import unicodedata

from bot.model.people import Member

_PUNCTUATION = re.compile(r"([!-/:-@\[-`{-~])")
_INVISIBLE = {"Cc", "Cf", "Cs", "Co", "Zl", "Zp"}
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # Letters and symbols that draw nothing.
_RIGHT_TO_LEFT = {"R", "AL", "AN"}
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"
_MOST_MARKS = 2
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def mention(user_id: int) -> str:
    """Clients that have not cached the member show a raw id, unless the mention pings."""
    return f"<@{user_id}>"


def name(member: Member, longest: int = 24) -> str:
    """A name that cannot format, link, ping or reorder anything; a mention if none is known."""
    visible = _visible(member.name or "")
    if not visible:
        return mention(member.id)
    if len(visible) > longest:
        visible = visible[: longest - 1].rstrip() + "…"
    escaped = _PUNCTUATION.sub(r"\\\1", visible)
    if any(unicodedata.bidirectional(letter) in _RIGHT_TO_LEFT for letter in visible):
        return f"{_ISOLATE}{escaped}{_END_ISOLATE}"
    return escaped


def _visible(text: str) -> str:
    """Without control characters, or towers of accents that would cover other lines."""
    kept, marks = [], 0
    for letter in text:
        category = unicodedata.category(letter)
        if category in _INVISIBLE or letter in _BLANKS:
            continue
        marks = marks + 1 if category in ("Mn", "Me") else 0
        if marks <= _MOST_MARKS:
            kept.append(letter)
    return " ".join("".join(kept).split())


def rank_mark(rank: int, *, may_win_medal: bool = True) -> str:
    if may_win_medal and rank in _MEDALS:
        return _MEDALS[rank]
    return f"`{rank}.`"


def lines(*texts: str) -> str:
    """One to a line, leaving out the empty ones."""
    return "\n".join(text for text in texts if text)


def small(text: str) -> str:
    return f"-# {text}" if text else ""


def bold(text: str) -> str:
    return f"**{text}**"


def code(text: str) -> str:
    return f"```\n{text}\n```"


def countdown(moment: int) -> str:
    """`in 3 minutes`, in each reader's own language."""
    return f"<t:{moment}:R>"


def time_of_day(moment: int) -> str:
    return f"<t:{moment}:t>"


def link_to(server_id: int | None, channel_id: int, message_id: int | None) -> str:
    path = [server_id or "@me", channel_id, *([message_id] if message_id else [])]
    return "https://discord.com/channels/" + "/".join(map(str, path))
