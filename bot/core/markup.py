"""Discord's markdown: members' names as inert text, times, links and lists."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from bot.core.letters import cut, looks
from bot.core.members import Member

WHOLE_NAME = 32  # The longest that Discord allows.
LISTED_NAME = 18  # What fits on a phone after a rank and a score.
_PUNCTUATION = re.compile(r"([!-/:-@\[-`{-~])")
_RIGHT_TO_LEFT = {"R", "AL", "AN"}
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def mention(user_id: int) -> str:
    """Clients that have not cached the member show a raw id, unless the mention pings."""
    return f"<@{user_id}>"


def name(member: Member, longest: int = WHOLE_NAME) -> str:
    """A name that cannot format, link, ping or reorder anything; a mention if none is known."""
    visible = cut(member.name or "", longest)
    if not visible:
        return mention(member.id)
    escaped = _PUNCTUATION.sub(r"\\\1", visible)
    if any(unicodedata.bidirectional(letter) in _RIGHT_TO_LEFT for letter in visible):
        return f"{_ISOLATE}{escaped}{_END_ISOLATE}"
    return escaped


def names(members: Iterable[Member], longest: int = WHOLE_NAME) -> dict[int, str]:
    """Each member's `name`, by id. Those called alike end with their ids' last digits: `Al#42`."""
    alike: dict[str, dict[int, Member]] = defaultdict(dict)
    for member in members:
        alike[looks(member.name or "") or mention(member.id)][member.id] = member
    found = {}
    for group in alike.values():
        digits = 2
        while len({id_tag(user_id, digits) for user_id in group}) < len(group):
            digits += 1
        for user_id, member in group.items():
            tag = id_tag(user_id, digits) if len(group) > 1 else ""
            found[user_id] = name(member, longest) + tag
    return found


def id_tag(user_id: int, digits: int) -> str:
    return f"#{user_id % 10**digits:0{digits}}"


def table(rows: Sequence[tuple[int, str, str]], medals: Mapping[int, str] = MEDALS) -> list[str]:
    """A line for each rank, figure and name. The name is last, so it can displace nothing."""
    rank_width = max((len(str(rank)) for rank, _, _ in rows), default=0)
    width = max((len(figure) for _, figure, _ in rows), default=0)
    return [
        f"`{rank:>{rank_width}}.` `{figure:>{width}}` {name} {medals.get(rank, '')}".rstrip()
        for rank, figure, name in rows
    ]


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


class Command(NamedTuple):
    name: str
    description: str
    id: int | None

    @property
    def link(self) -> str:
        """It can be tapped if its id is known."""
        return f"</{self.name}:{self.id}>" if self.id else f"`/{self.name}`"
