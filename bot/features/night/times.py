"""Reading a time of day as people type it. A time is a number of minutes into its day."""

import re
import unicodedata

NOON, MIDNIGHT = 12 * 60, 24 * 60  # Midnight ends its day, as in "Friday at midnight".
_NAMED = {
    **dict.fromkeys(
        ["noon", "12 noon", "midday", "mittag", "midi", "mediodía", "meio-dia", "полдень"], NOON
    ),
    **dict.fromkeys(
        ["midnight", "12 midnight", "mitternacht", "minuit", "medianoche", "meia-noite", "полночь"],
        MIDNIGHT,
    ),
}
_AT = re.compile(r"^(at|um|à|a las?|[àa]s|в) ")
_TIME = re.compile(
    r"""
    (?P<hour>[0-9]{1,2}?)
    (\ ?([:.,;hч]|uhr)?\ ?(?P<minute>[0-5][0-9])(:00|\ ?min)?)?
    (\ ?(h|hs|hrs?|horas?|heures?|ч|час(а|ов)?|uhr|o['’]?\ ?clock))?
    (\ ?(
        (?P<am>a\.?\ ?m?|in\ the\ morning|morgens|du\ matin|de\ la\ mañana|da\ manhã|утра)
      | (?P<pm>p\.?\ ?m?|in\ the\ afternoon|nachmittags|de\ la\ tarde|da\ tarde|дня)
      | (?P<dark>in\ the\ evening|abends|du\ soir|de\ la\ noche|da\ noite|вечера)
    ))?
    """,
    re.VERBOSE,
)


def readings(typed: str) -> list[int]:
    """Each time that the text could mean: none, one, or the morning's and the evening's."""
    words = " ".join(unicodedata.normalize("NFKC", typed).casefold().split())
    words = _AT.sub("", words.strip("\"'`.! "))
    if words in _NAMED:
        return [_NAMED[words]]
    found = _TIME.fullmatch(words)
    if found is None:
        return []
    hour, minute = int(found["hour"]), int(found["minute"] or 0)
    time = hour * 60 + minute
    if found["am"]:
        return [time % NOON] if hour <= 12 else []
    if found["dark"] and hour in (12, 1, 2):
        return [time % NOON or MIDNIGHT]
    if found["pm"] or found["dark"]:
        return [time % NOON + NOON] if 1 <= hour <= 23 else []
    could_be_evening = hour < 12 or (hour == 12 and not found["minute"])
    if could_be_evening and not found["hour"].startswith("0"):
        return [time, time + NOON]
    return [time] if time <= MIDNIGHT else []


def moment_in(typed: str) -> int | None:
    """The Unix time in Discord's own form, such as <t:1799438400:t>."""
    found = re.fullmatch(r"<t:([0-9]{9,10})(:[a-zA-Z])?>", typed.strip("` "))
    return int(found[1]) if found else None
