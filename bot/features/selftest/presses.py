"""The self-test's steps."""

from dataclasses import dataclass

from bot.core.press import Press


@dataclass(frozen=True)
class RowFits(Press):
    name = "test.row"
    does: int


@dataclass(frozen=True)
class PickChannel(Press):
    name = "test.pick"


@dataclass(frozen=True)
class SendForm(Press):
    name = "test.form"


@dataclass(frozen=True)
class Skip(Press):
    """For an owner whose select or form did not work."""

    name = "test.skip"


@dataclass(frozen=True)
class WasPinged(Press):
    name = "test.ping"
    was: int
