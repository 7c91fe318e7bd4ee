"""The application's commands, as the stand-in keeps them."""

from tests.support import payloads, validation
from tests.support.wire import Refusal

ENTRY_POINT = 4


class Registry:
    """The routes under `/applications/{id}/commands`."""

    def __init__(self, application):
        self._application = application
        self.synced = None  # The body of the last bulk sync.
        self.commands = []

    def add_entry_point(self):
        launch = {"name": "launch", "description": "Launch", "type": ENTRY_POINT, "handler": 2}
        self.commands.append(_registered(launch | {"name_localizations": {"de": "starten"}}))

    def get(self, request, *_):
        if request.query.get("with_localizations") in ("1", "true"):
            return self.commands
        return [
            {key: value for key, value in command.items() if not key.endswith("_localizations")}
            for command in self.commands
        ]

    def overwrite(self, request, commands, uploads):
        validation.check_commands(commands, self._application["integration_types_config"])
        if _has_entry_point(self.commands) and not _has_entry_point(commands):
            raise Refusal(50240)
        self.synced, self.commands = commands, list(map(_registered, commands))
        return self.commands


def _has_entry_point(commands):
    return any(command.get("type") == ENTRY_POINT for command in commands)


def _registered(command):
    ours = {"application_id": str(payloads.BOT_ID), "description": "", "version": "1"}
    return {"id": str(payloads.snowflake()), **ours, **command}
