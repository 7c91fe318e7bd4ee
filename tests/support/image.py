"""Run the Dockerfile's steps without an engine: `python -m tests.support.image FOLDER`.

A virtual environment stands for the base image, and FOLDER for its root. Users are not changed.
"""

import asyncio
import json
import os
import shutil
import subprocess
import sys
import venv
from fnmatch import fnmatch
from pathlib import Path

from tests.support.postgres import free_port
from tests.support.process import BotProcess
from tests.support.standin import StandIn

ROOT = Path(__file__).parents[2]


def is_sent(path):
    """Whether .dockerignore lets this relative path into the build. The last rule to match wins."""
    sent = True
    for rule in (ROOT / ".dockerignore").read_text().splitlines():
        pattern = rule.removeprefix("!")
        names = path.parts if pattern.startswith("**/") else path.parts[:1]
        if any(fnmatch(name, pattern.removeprefix("**/")) for name in names):
            sent = rule.startswith("!")
    return sent


class Image:
    def __init__(self, root):
        self.root = self.folder = root
        self.environment = {"PATH": f"{root}/python/bin{os.pathsep}{os.environ['PATH']}"}
        self.user, self.commands = "root", {}

    def build(self):
        for line in (ROOT / "Dockerfile").read_text().replace("\\\n", "").splitlines():
            if line and not line.startswith("#"):
                self._step(*line.split(maxsplit=1))

    def run(self, command, **settings):
        environment = os.environ | self.environment | settings
        return subprocess.run(command, cwd=self.folder, env=environment).returncode

    def _step(self, instruction, text):
        match instruction:
            case "FROM":
                assert text.startswith(f"python:{(ROOT / '.python-version').read_text().strip()}.")
                venv.create(self.root / "python", with_pip=True, symlinks=True)
            case "ENV":
                self.environment.update(pair.split("=", 1) for pair in text.split())
            case "WORKDIR":
                self.folder = self.root / text.lstrip("/")
                self.folder.mkdir(exist_ok=True)
            case "COPY":
                self._copy(*text.split())
            case "RUN":
                if not text.startswith("useradd"):
                    assert self.run(["sh", "-c", text], PIP_QUIET="1") == 0, text
            case "USER":
                self.user = text
            case "HEALTHCHECK" | "CMD":
                self.commands[instruction] = json.loads(text[text.index("[") :])
            case _:
                raise NotImplementedError(instruction)

    def _copy(self, source, target):
        def ignored(folder, names):
            return [name for name in names if not is_sent(Path(folder, name).relative_to(ROOT))]

        if source == ".":
            shutil.copytree(ROOT, self.folder / target, ignore=ignored, dirs_exist_ok=True)
        else:
            assert is_sent(Path(source))
            shutil.copy(ROOT / source, self.folder / target)


async def main(folder):
    for private in ".env", ".env.txt", "blackjack.db", "backups/a.db", "bot/.env", "bot/a.db-wal":
        assert not is_sent(Path(private)), private
    image, port = Image(Path(folder).absolute()), str(free_port())
    image.build()
    assert image.user not in ("root", "0")
    command, health_check = image.commands["CMD"], image.commands["HEALTHCHECK"]
    async with (
        StandIn() as standin,
        BotProcess(standin, image.folder, command, **image.environment) as bot,
    ):
        assert await bot.ended() == 1  # No volume is mounted here.
        assert "Docker wipes its disk" in bot.log
    settings = image.environment | {"PORT": port, "DISK_IS_PERSISTENT": "true"}
    async with StandIn() as standin, BotProcess(standin, image.folder, command, **settings) as bot:
        await bot.ready()
        board = await standin.command(1, "solitaire")
        assert board.message["attachments"], bot.log
        assert await asyncio.to_thread(image.run, health_check, PORT=port) == 0
        bot.process.terminate()
        assert await bot.ended() == 0, bot.log
    assert image.run(["blackjack", "backup", "backups"], DATABASE_URL="") == 0
    assert (image.root / "data/blackjack.db").is_file()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
