"""The dealer of a terminal duel: it seats two clients, draws the cards and judges."""

import errno
import select
import socket
import time
from contextlib import suppress
from dataclasses import dataclass, field

from bot.console import protocol
from bot.console.protocol import Absence, Move, Reason, Refused, State, Unreadable, Welcome
from bot.console.terminal import Failure, Style, aside, printable, say
from bot.engine import Action, Duel, Rules
from bot.engine.duel import PLAYERS, Draw

MOST_REFUSALS = 100  # Keeps what is sent to a client that never reads within a socket's buffer.


@dataclass
class _Client:
    link: socket.socket
    decoder: protocol.Decoder = field(default_factory=protocol.Decoder)
    refusals: int = 0

    def send(self, message: protocol.Message) -> None:
        with suppress(OSError):  # The next read finds out that it has gone.
            self.link.sendall(protocol.encode(message))

    def read(self) -> bytes:
        try:
            return self.link.recv(4096)
        except OSError:
            return b""

    def close(self) -> None:
        with suppress(OSError):  # Closing over unread input could wipe out our last line.
            self.link.setblocking(False)
            self.link.recv(1 << 20)
        self.link.close()


class DuelServer:
    """Runs one game."""

    def __init__(self, host: str, port: int, rules: Rules, draw: Draw, timeout: float) -> None:
        self._address, self._draw, self._timeout = (host, port), draw, timeout
        self._duel = Duel.deal(rules, draw)
        self._seats: dict[int, _Client] = {}
        self._deadline: float | None = None  # Set once the game is on.

    def run(self) -> None:
        with self._listen() as listener:
            host, port = self._address
            aside(f"On {printable(host)}:{port}. Each player runs: blackjack join")
            say("Server started. Finding Clients...")
            try:
                while not self._duel.is_over:
                    self._step(listener)
            finally:
                for client in self._seats.values():
                    client.close()
        say("Game Over.", Style.BOLD)
        for player in PLAYERS:
            self._log_score(player)

    def _listen(self) -> socket.socket:
        host, port = self._address
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            return socket.create_server(self._address, family=family)
        except (OSError, TypeError) as error:  # TypeError: a host name that cannot be encoded.
            if getattr(error, "errno", None) == errno.EADDRINUSE:
                raise Failure(f"Port {port} is in use. Choose another with --port.") from None
            raise Failure(
                f"Cannot listen on {printable(host)}:{port}. "
                "Give an address of this machine with --host, and a --port above 1023."
            ) from None

    def _step(self, listener: socket.socket) -> None:
        wait = None if self._deadline is None else max(self._deadline - time.monotonic(), 0)
        links = [client.link for client in self._seats.values()]
        ready, _, _ = select.select([*links, listener], [], [], wait)
        # Departures come before arrivals, so that a seat just left counts as free.
        for player, client in list(self._seats.items()):
            if client.link in ready and not self._duel.is_over:
                self._hear(player, client)
        if listener in ready:
            with suppress(ConnectionError):
                self._seat(_Client(listener.accept()[0]))
        if self._duel.turn and self._deadline and time.monotonic() >= self._deadline:
            say(f"Player {self._duel.turn} ran out of time.")
            self._advance(self._duel.forfeit(self._duel.turn), Absence.TIMEOUT)

    def _seat(self, client: _Client) -> None:
        client.link.settimeout(1)
        if len(self._seats) == len(PLAYERS):
            client.send(Refused(Reason.TABLE_FULL))
            client.close()
            return
        player = len(self._seats) + 1
        self._seats[player] = client
        client.send(Welcome(player))
        say(f"Found Client {player}.")
        if player == PLAYERS[-1]:
            say("Initiating Game...")
            self._advance(self._duel)

    def _hear(self, player: int, client: _Client) -> None:
        data = client.read()
        for message in client.decoder.feed(data):
            if self._duel.is_over:
                return
            if not isinstance(message, Move):
                reason = message.reason if isinstance(message, Unreadable) else Reason.BAD_MESSAGE
            elif self._deadline is None or player != self._duel.turn:
                reason = Reason.NOT_YOUR_TURN
            else:
                self._play(player, message.action)
                continue
            client.send(Refused(reason))
            client.refusals += 1
            if client.refusals == MOST_REFUSALS:
                self._lose(player)
                return
        if not data:
            self._lose(player)

    def _lose(self, player: int) -> None:
        if self._deadline is None:
            self._seats.pop(player).close()
            say(f"Client {player} left. The seat is free again.")
        else:
            say(f"Player {player} disconnected.")
            self._advance(self._duel.forfeit(player), Absence.DISCONNECT)

    def _play(self, player: int, action: Action) -> None:
        say(f"Got {action.name[0]} from Client.")
        self._duel = self._duel.play(player, action, self._draw)
        if action is Action.HIT:
            self._log_score(player)
        self._advance(self._duel)

    def _advance(self, duel: Duel, absence: Absence | None = None) -> None:
        self._duel, self._deadline = duel, time.monotonic() + self._timeout
        for player, client in self._seats.items():
            client.send(State(duel.view(player), absence))
        if duel.turn:
            say(f"Player {duel.turn}'s Turn.")

    def _log_score(self, player: int) -> None:
        say(f"Player {player}'s Score: {self._duel.total(player).value}")
