"""What the process logs. The libraries stay at WARNING: below it, they print tokens."""

import logging
import sys


def start(level: int) -> None:
    """Routine lines go to standard output, since some hosts paint standard error red."""
    routine, trouble = logging.StreamHandler(sys.stdout), logging.StreamHandler(sys.stderr)
    routine.addFilter(lambda record: record.levelno < logging.WARNING)
    trouble.setLevel(logging.WARNING)
    logging.basicConfig(
        level=logging.WARNING,
        format="%(asctime)s %(levelname)s %(message)s",
        handlers=[routine, trouble],
    )
    for name in "bot", "cogs":
        logging.getLogger(name).setLevel(level)
    for name in "discord.http", "discord.webhook.async_":  # Waiting out a limit is routine.
        logging.getLogger(name).setLevel(logging.ERROR)
    logging.getLogger("discord.shard").addFilter(_one_line)
    logging.getLogger("discord.client").addFilter(_not_said_better_by_us)


def _not_said_better_by_us(record: logging.LogRecord) -> bool:
    return "interaction endpoint URL" not in str(record.msg)


def _one_line(record: logging.LogRecord) -> bool:
    """A dropped connection is routine, so name the error and leave out its traceback."""
    if str(record.msg).startswith("Failed to connect"):
        return False  # The runner says so, and for how long it waits.
    if record.exc_info and record.exc_info[0]:
        record.msg = f"{record.msg} ({record.exc_info[0].__name__})"
        record.exc_info, record.levelno, record.levelname = None, logging.WARNING, "WARNING"
    return True
