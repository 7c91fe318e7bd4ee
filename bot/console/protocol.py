"""The duel's wire format: one JSON object to a line. docs/terminal.md describes it."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any, TypeVar

from bot.engine import Action, DuelView, Ending, Outcome, Rules
from bot.engine.duel import NUMBERS, PLAYERS

VERSION = 1
LINE_LIMIT = 1024
DEFAULT_HOST, DEFAULT_PORT = "127.0.0.1", 2121
_LETTERS = {Action.HIT: "H", Action.STAND: "S"}
_ACTIONS = {letter: action for action, letter in _LETTERS.items()}
T = TypeVar("T")


class Reason(StrEnum):
    TABLE_FULL = "table_full"
    NOT_YOUR_TURN = "not_your_turn"
    BAD_MESSAGE = "bad_message"
    LINE_TOO_LONG = "line_too_long"


class Absence(StrEnum):
    DISCONNECT = "disconnect"
    TIMEOUT = "timeout"


@dataclass(frozen=True)
class Welcome:
    player: int
    version: int = VERSION


@dataclass(frozen=True)
class State:
    view: DuelView
    absence: Absence | None = None


@dataclass(frozen=True)
class Refused:
    reason: Reason


@dataclass(frozen=True)
class Move:
    action: Action


@dataclass(frozen=True)
class Unreadable:
    """Stands for a line that is no message."""

    reason: Reason = Reason.BAD_MESSAGE


Message = Welcome | State | Refused | Move


def encode(message: Message) -> bytes:
    fields = _state_fields(message) if isinstance(message, State) else asdict(message)
    kind = type(message).__name__.lower()
    return json.dumps({"type": kind, **fields}, separators=(",", ":")).encode() + b"\n"


def decode(line: bytes) -> Message | Unreadable:
    """Read one line. Every field is checked, so a message holds no text from the peer."""
    try:
        match json.loads(line.decode()):
            case {"type": "welcome", "version": int(version), "player": player}:
                return Welcome(_one_of(player, *PLAYERS), version)
            case {"type": "state", **fields}:
                return _state(fields)
            case {"type": "refused", "reason": reason}:
                return Refused(Reason(reason))
            case {"type": "move", "action": action}:
                return Move(Action(action))
    except (ValueError, TypeError, KeyError, RecursionError):
        pass
    return Unreadable()


class Decoder:
    """Turns a stream of bytes into messages, holding at most one line's worth."""

    def __init__(self) -> None:
        self._line: bytes | None = b""  # None while an over-long line is being skipped.

    def feed(self, data: bytes) -> Iterator[Message | Unreadable]:
        while data:
            piece, newline, data = data.partition(b"\n")
            if self._line is not None:
                self._line += piece
                if len(self._line) >= LINE_LIMIT:
                    self._line = None
                    yield Unreadable(Reason.LINE_TOO_LONG)
            if newline:
                line, self._line = self._line, b""
                if line is not None:
                    yield decode(line)


def _state_fields(state: State) -> dict[str, object]:
    view = state.view
    return {
        "player": view.player,
        "rules": asdict(view.rules),
        "hands": view.hands,
        "scores": [None if None in view.hand(p) else view.total(p).value for p in PLAYERS],
        "actions": "".join(_LETTERS[action] for action in view.actions),
        "turn": view.turn,
        "outcome": asdict(view.outcome) if view.outcome else None,
        "absence": state.absence,
    }


def _state(fields: dict[Any, Any]) -> State:
    first, second = (tuple(_one_of(c, None, *NUMBERS) for c in hand) for hand in fields["hands"])
    end = fields["outcome"]
    view = DuelView(
        rules=Rules(**{r: _one_of(fields["rules"][r], True, False) for r in asdict(Rules())}),
        player=_one_of(fields["player"], *PLAYERS),
        hands=(first, second),
        actions=tuple(_ACTIONS[letter] for letter in fields["actions"]),
        turn=_one_of(fields["turn"], *(PLAYERS if end is None else [None])),
        outcome=None
        if end is None
        else Outcome(_one_of(end["winner"], None, *PLAYERS), Ending(end["ending"])),
    )
    return State(view, _one_of(fields["absence"], None, *Absence))


def _one_of(value: object, *allowed: T) -> T:
    return allowed[allowed.index(value)]
