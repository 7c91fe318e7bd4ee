"""A real bot process, pointed at the stand-in."""

import asyncio
import os
import sys
from pathlib import Path

BLACKJACK = str(Path(sys.executable).with_name("blackjack"))
TOKEN = "stand-in.token"
_KEPT = ("PATH", "HOME", "LANG", "TMPDIR", "LD_LIBRARY_PATH")


async def eventually(condition, every=0.01):
    """Wait for something to become true. The limit only keeps a failure from hanging."""
    async with asyncio.timeout(60):
        while not (result := condition()):
            await asyncio.sleep(every)
    return result


class BotProcess:
    def __init__(self, standin, folder, command=(BLACKJACK,), **settings):
        self._command, self._folder, self.log = command, folder, ""
        self._environment = {name: os.environ[name] for name in _KEPT if name in os.environ} | {
            "PYTHONPATH": str(Path(__file__).with_name("redirect")),
            "STAND_IN_PORT": str(standin.port),
            "STAND_IN_TOKEN": TOKEN,
            **settings,
        }

    async def __aenter__(self):
        self.process = await asyncio.create_subprocess_exec(
            *self._command,
            cwd=self._folder,
            env=self._environment,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._reading = asyncio.create_task(self._read())
        return self

    async def __aexit__(self, *_):
        if self.process.returncode is None:
            self.process.kill()
        await self.ended()

    async def _read(self):
        while chunk := await self.process.stdout.read(65536):
            self.log += chunk.decode(errors="replace")

    async def logs(self, text):
        await eventually(lambda: text in self.log or self._reading.done())
        assert text in self.log, self.log
        return self

    async def ready(self):
        return await self.logs("Ready in")

    async def ended(self):
        """The exit status."""
        async with asyncio.timeout(60):
            await self._reading
        return await self.process.wait()
