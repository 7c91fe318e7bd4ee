"""The `blackjack` command. Heavy imports wait until a subcommand needs them."""

import argparse
import logging
import os
import re
import sys
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from bot import __version__
from bot.console import commands as console
from bot.console.terminal import Failure, tolerate_any_text

log = logging.getLogger(__name__)

_CARRIED_OVER = (
    "Whoever used /forget-me in the last 14 days stays forgotten, and the bot still knows what it "
    "has posted and which roles it has given."
)
_NOT_CARRIED_OVER = (
    "The present data could not be read, or does not go back to the backup, so the bot may not "
    "know what has happened since. "
    "It may repeat a day's post and its pings. Members who used /forget-me since then are "
    "back, and must use it again. Take back by hand any champion role that it gave since then."
)


def main(argv: Sequence[str] | None = None) -> int:
    # The coach uses no BLAS, and numpy's idle BLAS threads cost memory on many-core hosts.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    tolerate_any_text()
    args = _parser().parse_args(argv)
    try:
        return int(args.run(args))
    except Failure as failure:
        print(failure, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes at exit.
        return 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="blackjack", description="With no command, start the Discord bot."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.set_defaults(run=_bot)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    demo = commands.add_parser("demo", help="try the bot in your browser, with no token")
    demo.add_argument("--port", type=console.port, help="default: any free port")
    demo.add_argument("--no-browser", action="store_true", help="only print the page's address")
    demo.set_defaults(run=_demo)
    console.add_to(commands)
    init = commands.add_parser("init", help="take the token, check it, and print the invite link")
    init.set_defaults(run=_init)
    doctor = commands.add_parser("doctor", help="check the settings, the database and the token")
    doctor.add_argument(
        "--channel",
        metavar="ID",
        type=_channel,
        help="also post, edit and delete a few screens there",
    )
    doctor.set_defaults(run=_doctor)
    backup = commands.add_parser("backup", help="write a dated snapshot of the database")
    backup.add_argument("folder", metavar="FOLDER", type=Path, help="created if it is missing")
    backup.add_argument("--keep", metavar="N", type=_count, help="delete all but the newest N")
    backup.set_defaults(run=_backup)
    restore = commands.add_parser("restore", help="replace the database's data with a backup's")
    restore.add_argument("file", metavar="FILE", type=Path, help="the present data is set aside")
    restore.set_defaults(run=_restore)
    copy = commands.add_parser("copy-db", help="copy everything into an empty database")
    copy.add_argument("source", metavar="FROM", help="a database URL, or the path of a .db file")
    copy.add_argument("target", metavar="TO", help="the same")
    copy.add_argument(
        "--no-migrate",
        action="store_true",
        help="leave an older release's data as it is, to go back to that release",
    )
    copy.set_defaults(run=_copy_db)
    return parser


def _channel(text: str) -> int:
    """A channel's id, its link or its mention, each of which ends with the id."""
    match = re.search(r"(?:^|/|<#)([0-9]{1,19})[>/]?$", text.strip())
    if match is None:
        raise argparse.ArgumentTypeError(
            "right-click the channel, choose Copy Link, and paste that"
        )
    return int(match[1])


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("give a whole number, 1 or more")
    return int(text)


def _bot(_: argparse.Namespace) -> int:
    import asyncio
    import gc
    import signal
    import threading

    for number in signal.SIGTERM, signal.SIGINT:  # Until the runner takes over.
        signal.signal(number, lambda *_: sys.exit(0))
    gc.disable()  # Imports make much that lasts and no garbage. `economise` turns it on again.

    from bot import config
    from bot.core.service import Service
    from bot.db import diagnosis, files
    from bot.db.refusals import BadDatabase
    from bot.findings import Verdict
    from bot.runtime import logs, memory
    from bot.runtime.runner import Runner

    memory.economise()
    logs.start(logging.INFO)
    try:
        settings = config.load()
        config.export_postgres_variables()
        with closing(Service(settings.database_url)) as service:
            if service.file:
                disk = diagnosis.durability(service.file, settings.host)
                if disk.verdict is Verdict.FAILURE:
                    raise Failure(disk.text)
            log.info(
                "Blackjack Bot %s, with games in %s.", __version__, service.file or "PostgreSQL"
            )
            for warning in settings.warnings:
                log.warning("%s", warning)
            with files.in_use(service.file):
                asyncio.run(Runner(settings, service, diagnosis.read_every_table).run())
            # Python would wait for ever for a thread that a hung database holds.
            last_resort = threading.Timer(5, os._exit, [0])
            last_resort.daemon = True
            last_resort.start()
    except config.BadSetting as error:
        raise Failure(error) from None
    except BadDatabase as error:
        raise Failure(f"DATABASE_URL: {error}") from None
    return 0


def _demo(args: argparse.Namespace) -> int:
    import asyncio
    import importlib.util
    import tempfile

    if not importlib.util.find_spec("simcord"):
        raise Failure(
            "The demo needs its extra. In the checkout, add --extra demo after `uv run`, "
            'or run: pip install ".[demo]"'
        )

    from bot.core.service import Service
    from bot.demo import page
    from bot.runtime import logs
    from bot.runtime.runner import until_signalled

    logs.start(logging.WARNING)
    with tempfile.TemporaryDirectory() as folder, closing(Service(f"{folder}/demo.db")) as service:
        asyncio.run(until_signalled(page.run(service, args.port, browser=not args.no_browser)))
    return 0


def _init(_: argparse.Namespace) -> int:
    import asyncio

    from bot import config
    from bot.db import diagnosis
    from bot.runtime import first_run, logs

    logs.start(logging.WARNING)
    try:
        return 0 if asyncio.run(first_run.run(diagnosis.examine)) else 1
    except config.BadSetting as error:
        raise Failure(error) from None


def _doctor(args: argparse.Namespace) -> int:
    import asyncio

    from bot.db import diagnosis
    from bot.runtime import doctor, logs

    logs.start(logging.WARNING)
    would_work = asyncio.run(doctor.run(diagnosis.examine, args.channel))
    return 0 if would_work else 1


def _backup(args: argparse.Namespace) -> int:
    from datetime import UTC, datetime

    from bot import config
    from bot.db import backups
    from bot.db.database import Database, Unavailable
    from bot.db.refusals import BadDatabase

    try:
        config.export_postgres_variables()
        with closing(Database(config.database_url())) as database:
            written = backups.write(database, args.folder, datetime.now(UTC))
    except (config.BadSetting, BadDatabase) as error:
        raise Failure(error) from None
    except Unavailable as error:
        raise Failure(
            f"No backup was written ({error}). Check DATABASE_URL and the room in {args.folder}."
        ) from None
    print(f"Wrote {written}")
    if args.keep:
        try:
            for path in backups.prune(written, args.keep, in_use=database.file):
                print(f"Deleted {path}")
        except OSError as error:
            raise Failure(f"Cannot delete an old backup ({error}). Check its owner.") from None
    return 0


def _restore(args: argparse.Namespace) -> int:
    from datetime import UTC, datetime

    from bot import config
    from bot.db.database import Database, Unavailable
    from bot.db.refusals import BadDatabase
    from bot.db.restoring import restore
    from bot.features.admin import privacy
    from bot.loading import parts_without_a_bot

    backup, now = args.file.expanduser().absolute(), datetime.now(UTC)

    try:
        config.export_postgres_variables()
        with closing(Database(config.database_url())) as database:
            settle = partial(
                privacy.settle_restore, parts=parts_without_a_bot(), now=int(now.timestamp())
            )
            restored = restore(backup, database, now, settle)
    except (config.BadSetting, BadDatabase) as error:
        raise Failure(error) from None
    except Unavailable as error:
        raise Failure(f"Nothing was restored ({error}). Check DATABASE_URL.") from None
    print(f"Restored {args.file}. You can start the bot.")
    print(_CARRIED_OVER if restored.has_carried_over else _NOT_CARRIED_OVER)
    if restored.set_aside:
        print(f"What the database held is in {restored.set_aside}")
    return 0


def _copy_db(args: argparse.Namespace) -> int:
    from bot import config
    from bot.db.database import Database, Unavailable
    from bot.db.refusals import BadDatabase
    from bot.db.transfer import copy

    def opened(name: str, address: str) -> closing[Database]:
        try:
            return closing(Database(address))
        except BadDatabase as error:
            raise Failure(f"{name}: {error}") from None

    try:
        config.export_postgres_variables()
        with opened("FROM", args.source) as source, opened("TO", args.target) as target:
            print(f"Copied {copy(source, target, migrate=not args.no_migrate):,} rows.")
    except (config.BadSetting, BadDatabase) as error:
        raise Failure(error) from None
    except Unavailable as error:
        raise Failure(f"Nothing was copied ({error}). Check FROM and TO, and try again.") from None
    return 0
