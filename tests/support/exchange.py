"""One interaction with the stand-in, as a test follows it."""

import asyncio
from dataclasses import dataclass, field

from tests.support import messages
from tests.support.payloads import Place

NEW_MESSAGE, THINKING, DEFERRED_UPDATE, UPDATE, CHOICES, MODAL = 4, 5, 6, 7, 8, 9


@dataclass
class Exchange:
    """One interaction and what came of it."""

    interaction: dict = field(repr=False)
    user_id: int
    place: Place
    pressed: dict | None
    began: float
    is_forced_private: bool
    is_expired: bool = False
    kind: int | None = None  # Of the first response.
    seconds: float | None = None  # Until the first response.
    original: dict | None = None
    followups: list[dict] = field(default_factory=list)
    choices: list[dict] | None = None  # The answer to an autocomplete.
    form: dict | None = None  # The modal that it was answered with.
    message: dict | None = None  # The first one that it showed, kept up to date.
    shown: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def token(self):
        return self.interaction["token"]

    @property
    def text(self):
        return messages.text_of(self.message["components"])

    @property
    def buttons(self):
        return messages.buttons_of(self.message["components"])

    def show(self, message):
        self.message = self.message or message
        self.shown.set()
