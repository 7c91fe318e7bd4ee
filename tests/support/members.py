"""The stand-in's people, and the interactions that they send."""

from dataclasses import replace

from tests.support import payloads

_RESOLVED_TYPES = {payloads.User: 6, payloads.Channel: 7, payloads.Role: 8}
_OPTION_TYPES = {str: 3, int: 4, bool: 5, float: 10, **_RESOLVED_TYPES}
_TO_ANSWER_IN_PUBLIC = payloads.USE_EXTERNAL_APPS | payloads.SEND_MESSAGES


class Members:
    """Each member's name, language and permissions, by user id."""

    def __init__(self, servers, channels):
        self._servers, self._channels = servers, channels
        self.names, self.locales, self.permissions = {}, {}, {}

    def is_forced_private(self, user_id, place):
        """Whether Discord hides every answer to this member here."""
        if place.guild_id is None or place.install != payloads.USER_INSTALL:
            return False
        return self._permissions(user_id, place) & _TO_ANSWER_IN_PUBLIC != _TO_ANSWER_IN_PUBLIC

    def command_data(self, name, options, place, target=None):
        """A slash command with its options, or a context menu used on the target."""
        data = {"id": "1", "name": name, "type": 1, "options": []}
        for option, value in options.items():
            kind = _OPTION_TYPES[type(value)]
            if type(value) in _RESOLVED_TYPES:
                self._resolve(data.setdefault("resolved", {}), value, place)
                value = str(value.id)
            data["options"].append({"name": option, "type": kind, "value": value})
        if target:
            data |= {"type": 2, "target_id": str(target.id)}
            self._resolve(data.setdefault("resolved", {}), target, place)
        return data

    def pick_data(self, custom_id, choice, place):
        kinds = {payloads.User: 5, payloads.Role: 6}
        data = {"custom_id": custom_id, "component_type": kinds.get(type(choice), 8), "values": []}
        if choice:
            if isinstance(choice, payloads.Channel):
                self._channels.places.setdefault(choice.id, replace(place, channel_id=choice.id))
            data["values"].append(str(choice.id))
            self._resolve(data.setdefault("resolved", {}), choice, place)
        return data

    def interaction(self, kind, data, user_id, place, *, installer, guild_locale, age):
        """All that an interaction holds, but for a pressed message."""
        number = payloads.snowflake(age)
        owner = installer if place.install == payloads.USER_INSTALL else place.guild_id or 0
        interaction = {
            "id": str(number),
            "application_id": str(payloads.BOT_ID),
            "type": kind,
            "token": f"secret-{number}",
            "version": 1,
            "data": data,
            "context": place.context,
            "authorizing_integration_owners": {place.install: str(owner)},
            "channel_id": str(place.channel_id),
            "channel": self._channel(user_id, place),
            "locale": self.locales.get(user_id, "en-US"),
            "app_permissions": str(place.app_permissions),
            "attachment_size_limit": 10 << 20,
        }
        if place.guild_id is None:
            return interaction | {"user": self._user(user_id)}
        return interaction | {
            "guild_id": str(place.guild_id),
            "guild": {"id": str(place.guild_id), "locale": guild_locale, "features": []},
            "guild_locale": guild_locale,
            "member": self._member(user_id, place) | {"user": self._user(user_id)},
        }

    def _permissions(self, user_id, place):
        return int(self.permissions.get(user_id, payloads.EVERY_PERMISSION)) & ~place.denied

    def _user(self, user_id):
        return payloads.user(user_id, self.names.get(user_id))

    def _member(self, user_id, place):
        permissions = str(self._permissions(user_id, place))
        return self._servers.member(place.guild_id, user_id, permissions=permissions)

    def _channel(self, user_id, place):
        if place.guild_id is not None:
            return payloads.channel(place.channel_id, place.channel_type, place.guild_id)
        recipients = place.recipients
        if place.context == payloads.IN_OTHER_CHAT:
            recipients = [other for other in recipients if other != user_id]
        return {
            "id": str(place.channel_id),
            "type": place.channel_type,
            "recipients": [self._user(other) for other in recipients],
        }

    def _resolve(self, resolved, value, place):
        key = str(value.id)
        if isinstance(value, payloads.Channel):
            channel = payloads.channel(value.id, value.type, place.guild_id)
            channel["permissions"] = str(payloads.EVERY_PERMISSION)
            channel["app_permissions"] = str(self._channels.places[value.id].app_permissions)
            resolved.setdefault("channels", {})[key] = channel
            return
        if isinstance(value, payloads.Role):
            resolved.setdefault("roles", {})[key] = self._servers.roles(place.guild_id)[value.id]
            return
        resolved.setdefault("users", {})[key] = self._user(value.id)
        if place.guild_id is not None:
            resolved.setdefault("members", {})[key] = self._member(value.id, place)
