"""What the process logs. The libraries stay at WARNING: below it, they print tokens."""

import logging


def start(level: int) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    for name in "bot", "cogs":
        logging.getLogger(name).setLevel(level)
    logging.getLogger("discord.shard").addFilter(_one_line)


def _one_line(record: logging.LogRecord) -> bool:
    """A dropped connection is routine, so name the error and leave out its traceback."""
    if str(record.msg).startswith("Failed to connect"):
        return False  # The runner says so, and for how long it waits.
    if record.exc_info and record.exc_info[0]:
        record.msg = f"{record.msg} ({record.exc_info[0].__name__})"
        record.exc_info, record.levelno, record.levelname = None, logging.WARNING, "WARNING"
    return True
