"""What a picture calls each member."""

from collections import Counter
from collections.abc import Iterable

from bot.core.letters import plain
from bot.core.markup import id_tag
from bot.core.members import Member
from bot.render.labels import drawable, fitted


def drawn_name(member: Member) -> str:
    """Their name if the font has enough of it, or else their username, which is always ASCII."""
    return drawable(plain(member.name or "")) or drawable(member.username or "")


def drawn_names(members: Iterable[Member], size: int, room: float) -> dict[int, str]:
    """By id, cut to fit. Those who would look the same get their usernames, or else a number."""
    by_id = {member.id: member for member in members}
    labels = {user_id: fitted(drawn_name(member), size, room) for user_id, member in by_id.items()}
    for user_id in _look_alike(labels):
        labels[user_id] = (
            fitted(drawable(by_id[user_id].username or ""), size, room) or labels[user_id]
        )
    digits = 2
    while alike := _look_alike(labels):
        for user_id in alike:
            tag = id_tag(user_id, digits)
            labels[user_id] = fitted(drawn_name(by_id[user_id]), size, room, tag)
        digits += 1
    return labels


def _look_alike(labels: dict[int, str]) -> list[int]:
    times = Counter(label.casefold() for label in labels.values())
    return [user_id for user_id, label in labels.items() if label and times[label.casefold()] > 1]
