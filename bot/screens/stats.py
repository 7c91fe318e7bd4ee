"""A member's statistics."""

from collections.abc import Sequence
from functools import partial
from statistics import fmean

from bot.coach.reasons import Kind
from bot.language import Language
from bot.model.rankings import Stats
from bot.render import advice, charts
from bot.screens.markup import lines, name
from bot.screens.rankings import tally
from bot.transport.screen import Divider, Part, Picture, Screen

_LEAST_FOR_A_TREND = 4


def stats(lang: Language, found: Stats) -> Screen:
    text = lines(
        "### " + lang.say("Stats for {name}", name=name(found.member)),
        *_solitaire(lang, found),
        lang.say("**Daily streak:** {now} (best {best})", now=found.streak, best=found.best_streak),
        lang.say("**Best puzzle run:** {best}", best=found.best_run),
        lang.say("**Duels:** {tally}", tally=tally(lang, found.duels)),
        lang.say("**Against the dealer:** {tally}", tally=tally(lang, found.against_dealer)),
    )
    parts: list[Part] = [text]
    if found.given_away:
        parts += [Divider(), _choices(lang, found)]
    if len(found.given_away) >= _LEAST_FOR_A_TREND:
        figures = "; ".join(lang.number(points, 1) for points in found.given_away)
        trend = lang.say("Points given away, oldest game first: {figures}.", figures=figures)
        parts.append(Picture(partial(charts.trend, lang, found.given_away), trend, lambda: trend))
    if found.scores:
        bands = charts.bands_in_words(lang, found.scores)
        parts.append(
            Picture(partial(charts.distribution, lang, found.scores), bands, lambda: bands)
        )
    return Screen(parts, as_text=found.as_text)


def _solitaire(lang: Language, found: Stats) -> list[str]:
    games = sum(found.scores.values())
    played = lang.plural("**Solitaire:** {count} game", "**Solitaire:** {count} games", games)
    if found.hinted:
        played = lang.say("{games} (+{hinted} hinted)", games=played, hinted=found.hinted)
    if not games:
        return [
            played,
            lang.say("A game finished without hints starts the record. Try `/solitaire`."),
        ]
    mean = sum(score * count for score, count in found.scores.items()) / games
    rows = [
        played,
        lang.say(
            "Best **{best}** · mean **{mean}**", best=max(found.scores), mean=lang.number(mean, 1)
        ),
    ]
    if found.against_par is not None:
        rows.append(lang.say("Mean against par **{lead}**", lead=lang.signed(found.against_par)))
    return rows


def _choices(lang: Language, found: Stats) -> str:
    mistake = ""
    if found.commonest_mistake:
        kind = advice.kind(lang, Kind(found.commonest_mistake))
        mistake = lang.say("Commonest mistake: {kind}", kind=kind)
    return lines(_given_away(lang, found.given_away), mistake)


def _given_away(lang: Language, games: Sequence[float]) -> str:
    """The later half of the recent games against the earlier half."""
    if len(games) < _LEAST_FOR_A_TREND:
        return lang.say("**Points given away:** {now} a game", now=lang.number(fmean(games), 1))
    half = len(games) // 2
    before, now = round(fmean(games[:half]), 1), round(fmean(games[half:]), 1)
    figures = {"before": lang.number(before, 1), "now": lang.number(now, 1)}
    if now < before:
        return lang.say("**Points given away:** {now} a game, down from {before} 📉", **figures)
    if now > before:
        return lang.say("**Points given away:** {now} a game, up from {before}", **figures)
    return lang.say("**Points given away:** {now} a game", now=figures["now"])
