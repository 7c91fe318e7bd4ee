"""One seat of a terminal duel."""

import queue
import socket
import threading
from collections.abc import Callable
from contextlib import suppress

from bot.console import protocol, terminal, words
from bot.console.narration import narrate
from bot.console.protocol import Message, Move, Reason, Refused, State, Unreadable, Welcome
from bot.console.terminal import Failure, Style, printable, say
from bot.engine import Action, DuelView

_ANSWERS = {"h": Action.HIT, "hit": Action.HIT, "s": Action.STAND, "stand": Action.STAND}
_PATIENCE = 10  # Seconds to wait for a connection, and then for a seat.
_STRANGER = "That is not a Blackjack duel server. Check --host and --port."


class DuelClient:
    """Plays either seat, from the keyboard or, given a `strategy`, by itself."""

    def __init__(
        self, host: str, port: int, strategy: Callable[[DuelView], Action] | None = None
    ) -> None:
        self._address, self._strategy = (host, port), strategy
        # The server and the keyboard feed one queue, so the prompt never hides the server's news.
        self._events: queue.Queue[Message | Unreadable | Failure | str] = queue.Queue(64)
        self._at_prompt = False

    def run(self) -> None:
        terminal.aside("Two players draw in secret. Over 21 loses; after two Stands, higher wins.")
        say("Fetching server connection...")
        with self._connect() as link:
            say("Connection Established.")
            threading.Thread(target=self._listen, args=(link,), daemon=True).start()
            try:
                self._play(link, self._take_seat())
            finally:
                with suppress(OSError):
                    link.shutdown(socket.SHUT_RDWR)

    def _connect(self) -> socket.socket:
        host, port = self._address
        try:
            link = socket.create_connection(self._address, _PATIENCE)
        except (OSError, UnicodeError):
            raise Failure(
                f"No server answers at {printable(host)}:{port}. "
                "Start one with `blackjack serve`, or check --host and --port."
            ) from None
        link.settimeout(None)
        link.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        return link

    def _take_seat(self) -> int:
        say("Fetching player ID...")
        match self._next(_PATIENCE):
            case Welcome(player, protocol.VERSION):
                say(f"Game Found. You're Player {player}.", Style.BOLD)
                say("Waiting for server...")
                return player
            case Welcome():
                raise Failure("The server speaks another protocol version. Update both sides.")
            case Refused(Reason.TABLE_FULL):
                raise Failure("The table is full. Start another server on a different --port.")
        raise Failure(_STRANGER)

    def _play(self, link: socket.socket, me: int) -> None:
        view = None
        while not (view and view.outcome):
            match self._next():
                case State() as state:
                    view = state.view
                    terminal.drop_early_typing()
                    narrate(state, me)
                    action = self._open_turn(view, me) if view.turn == me else None
                case str(answer) if view:
                    action = _ANSWERS.get(answer.lower())
                    if action is None:
                        say("Input is invalid.", Style.YELLOW)
                        action = self._open_turn(view, me)
                case _:
                    raise Failure("The server sent something unexpected. Update both sides.")
            if action:
                with suppress(OSError):  # The listener reports a lost server.
                    link.sendall(protocol.encode(Move(action)))

    def _open_turn(self, view: DuelView, me: int) -> Action | None:
        """Show the score, then return the strategy's move or start reading the player's."""
        say("It's your turn. Enter H for a Hit or S to Stand.", Style.BOLD)
        say(f"Score: {words.score(view.total(me))}")
        terminal.prompt()
        if self._strategy:
            action = self._strategy(view)
            say(action.name[0])
            return action
        self._at_prompt = True
        threading.Thread(target=self._read_answer, daemon=True).start()
        return None

    def _next(self, timeout: float | None = None) -> Message | Unreadable | str:
        try:
            event = self._events.get(timeout=timeout)
        except queue.Empty:
            raise Failure(_STRANGER) from None
        if isinstance(event, str):
            terminal.echo(event)
        elif self._at_prompt:
            say()
        self._at_prompt = False
        if isinstance(event, Failure):
            raise event
        return event

    def _read_answer(self) -> None:
        answer = terminal.read_unbuffered()
        ended = Failure("Input ended before the game did, so you forfeit. Join again to play.")
        self._events.put(ended if answer is None else answer)

    def _listen(self, link: socket.socket) -> None:
        decoder = protocol.Decoder()
        with suppress(OSError):
            while data := link.recv(4096):
                for message in decoder.feed(data):
                    self._events.put(message)
        self._events.put(
            Failure("Lost the connection to the server. Run `blackjack serve` and join again.")
        )
