"""The public messages that the bot has sent, or tried to send, by itself."""

from bot.core.games import Post, Purpose
from bot.db.database import Transaction, lock, replacing, write
from bot.db.tables.live import posts

_SAVE = replacing(posts)


def about(tx: Transaction, subject: int) -> dict[str, Post]:
    """By topic."""
    return {
        row.topic: Post(
            subject,
            row.topic,
            row.guild_id,
            row.channel_id,
            Purpose(row.purpose),
            row.tried_at,
            row.message_id,
        )
        for row in tx.execute(posts.select().filter_by(subject=subject))
    }


def begin(tx: Transaction, post: Post) -> Post | None:
    """Note a first try. If it was tried in that channel, or posted in any, return that instead."""
    lock(tx, post.subject)  # Or two processes could each note a first try.
    earlier = about(tx, post.subject).get(post.topic)
    if earlier and (earlier.channel_id == post.channel_id or earlier.message_id is not None):
        return earlier
    save(tx, post)
    return None


def save(tx: Transaction, post: Post) -> None:
    write(tx, _SAVE, {**vars(post), "guild_id": post.place_id, "purpose": post.purpose.value})


def remove(tx: Transaction, post: Post) -> None:
    write(tx, posts.delete().filter_by(subject=post.subject, topic=post.topic))


def drop_unfinished(tx: Transaction, tried_before: int) -> None:
    """Forget old tries, and old messages that could not be deleted or redirected."""
    is_unfinished = posts.c.message_id.is_(None) | (posts.c.purpose != Purpose.NEWS.value)
    write(tx, posts.delete().where(is_unfinished, posts.c.tried_at < tried_before))
