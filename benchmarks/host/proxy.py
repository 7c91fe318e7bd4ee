"""A network in front of PostgreSQL, on loopback, that counts round trips and can be slow."""

import asyncio
import time
from contextlib import suppress
from urllib.parse import urlsplit


def at_port(address, port):
    """The same database, reached through something that listens on another port."""
    return address.replace(f":{urlsplit(address).port}/", f":{port}/")


class Proxy:
    def __init__(self, address, delay=0.0):
        self.delay = delay  # Seconds added to each round trip.
        self.trips = 0  # Times that the bot has spoken first, or again after hearing a reply.
        self.bytes_read = 0  # By the bot.
        self.is_flowing = asyncio.Event()  # Clear it to hang the database.
        self.is_flowing.set()
        self._target, self._connections = address, set()
        self._seconds_to_wake = self._awake_at = 0

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.address = at_port(self._target, self._server.sockets[0].getsockname()[1])
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for connection in self._connections:
            connection.cancel()
        await asyncio.gather(*self._connections, return_exceptions=True)

    def sleep(self, seconds_to_wake):
        """Close every connection. The next wakes the database, and all wait until it is up."""
        self._seconds_to_wake = seconds_to_wake
        for connection in self._connections:
            connection.cancel()

    def _accept(self, reader, writer):
        if self._seconds_to_wake:
            self._awake_at, self._seconds_to_wake = time.monotonic() + self._seconds_to_wake, 0
        self._connections.add(asyncio.create_task(self._connect(reader, writer)))

    async def _connect(self, from_bot, to_bot):
        await asyncio.sleep(self._awake_at - time.monotonic())
        port = urlsplit(self._target).port
        from_database, to_database = await asyncio.open_connection("127.0.0.1", port)
        is_waiting = False

        def note_question(_):
            nonlocal is_waiting
            if not is_waiting:
                self.trips += 1
            is_waiting = True

        def note_reply(data):
            nonlocal is_waiting
            self.bytes_read += len(data)
            is_waiting = False

        await asyncio.gather(
            self._carry(from_bot, to_database, note_question),
            self._carry(from_database, to_bot, note_reply),
        )

    async def _carry(self, reader, writer, note):
        """Reading goes on while earlier data is on its way, as it does on a wire."""
        on_the_way = asyncio.Queue()

        async def receive():
            with suppress(ConnectionError):
                while data := await reader.read(1 << 16):
                    note(data)
                    on_the_way.put_nowait((time.monotonic() + self.delay / 2, data))
            on_the_way.put_nowait(None)

        async def deliver():
            while packet := await on_the_way.get():
                due, data = packet
                await asyncio.sleep(due - time.monotonic())
                await self.is_flowing.wait()
                writer.write(data)

        try:
            await asyncio.gather(receive(), deliver())
        finally:
            writer.close()
