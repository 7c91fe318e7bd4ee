"""A member's statistics. Whatever they have not done yet is left out."""

from functools import partial
from statistics import fmean

from bot.coach.reasons import Kind
from bot.core.markup import bold, lines, name, small
from bot.core.members import Tally
from bot.core.screen import Divider, Part, Picture, Screen
from bot.features.records.model import REPLAYED, Stats, trend
from bot.features.solitaire.honours import Honour
from bot.features.solitaire.result_screens import honour_name
from bot.language import Language
from bot.render import advice, charts


def stats(lang: Language, found: Stats) -> Screen:
    """The usual score first, then honours and results, and then how the member plays solitaire."""
    heading = "### " + lang.say("Stats for {name}", name=name(found.member))
    results = lines(
        _usual(lang, found),
        *_honours(lang, found),
        *_best_games(lang, found),
        *(line for added in found.added for line in added.runs),
        *_rivalries(lang, found),
    )
    parts: list[Part] = [lines(heading, results)]
    if results:
        parts.append(Divider())
    parts.append(lines(*_solitaire(lang, found), *_choices(lang, found)))
    if found.scores:
        parts.append(_chart(lang, found))
    return Screen(parts, as_text=found.as_text)


def _usual(lang: Language, found: Stats) -> str:
    now, before = found.usual, found.earlier_usual
    if now is None:
        return ""
    line = bold(lang.say("Usual score: {usual}", usual=now))
    if before is None or before == now:
        return line
    if now > before:
        return f"{line} · " + lang.say("📈 Up from {before}", before=before)
    return f"{line} · " + lang.say("📉 Down from {before}", before=before)


def _honours(lang: Language, found: Stats) -> list[str]:
    rows = [line for added in found.added for line in added.titles]
    for honour in Honour:
        if times := found.honours.get(honour):
            rows.append(f"🏅 {bold(honour_name(lang, honour))} ×{times}")
    if found.honours and sum(found.scores.values()) > REPLAYED:
        recent = lang.plural("In {count} recent game", "In the last {count} games", REPLAYED)
        rows.append(small(recent))
    return rows


def _best_games(lang: Language, found: Stats) -> list[str]:
    rows = [f"`{score:>2}` {lang.day(day)}" for score, day in found.best_games]
    return [bold(lang.say("Best games")), *rows] if rows else []


def _rivalries(lang: Language, found: Stats) -> list[str]:
    duels, dealer = found.duels, found.against_dealer
    rows = [
        (duels, lang.say("**Duels:** {tally}", tally=tally_text(lang, duels))),
        (dealer, lang.say("**Against the dealer:** {tally}", tally=tally_text(lang, dealer))),
    ]
    own = [row for result, row in rows if result != Tally()]
    if run := found.best_table_run:
        own.append(lang.say("**Held the table:** {count} in a row", count=run))
    return [*own, *(line for added in found.added for line in added.tallies)]


def tally_text(lang: Language, result: Tally) -> str:
    """Wins and losses, and draws if there were any."""
    counts = {"wins": result.wins, "losses": result.losses, "draws": result.draws}
    if not result.draws:
        # Translators: the letters stand for wins and losses.
        return lang.say("**{wins}** W · {losses} L", **counts)
    # Translators: the letters stand for wins, losses and draws.
    return lang.say("**{wins}** W · {losses} L · {draws} D", **counts)


def _solitaire(lang: Language, found: Stats) -> list[str]:
    games = sum(found.scores.values())
    if not games:
        hinted = lang.plural("{count} hinted game.", "{count} hinted games.", found.hinted)
        start = lang.say("No solitaire record here yet.")
        if found.is_own:
            start = lang.say("Finish a `/solitaire` game without hints to start the record.")
        return [hinted, start] if found.hinted else [start]
    played = lang.plural("**Solitaire:** {count} game", "**Solitaire:** {count} games", games)
    if found.hinted:
        played = lang.say("{games} (+{hinted} hinted)", games=played, hinted=found.hinted)
    rows = [played]
    if found.usual is None:
        rows.append(small(lang.say("The usual score comes with the third game.")))
    if found.against_par is not None and found.against_par >= 0:
        rows.append(lang.say("Mean against par **{lead}**", lead=lang.signed(found.against_par)))
    return rows


def _choices(lang: Language, found: Stats) -> list[str]:
    if not found.given_away:
        return []
    change = trend(found.given_away)
    now = change.now if change else fmean(found.given_away)
    rows = [lang.say("**Cost of mistakes:** {now} a game", now=lang.number(now, 1))]
    if change and change.now < change.before:
        rows.append(lang.say("📉 Down from {before}", before=lang.number(change.before, 1)))
    elif change:
        rows.append(lang.say("📈 Up from {before}", before=lang.number(change.before, 1)))
    games = len(found.given_away) - (len(found.given_away) // 2 if change else 0)
    rows.insert(1, small(lang.plural("In {count} recent game", "In the last {count} games", games)))
    if found.commonest_mistake:
        kind = advice.kind(lang, Kind(found.commonest_mistake))
        rows.append(small(lang.say("Commonest mistake: {kind}", kind=kind)))
    return rows


def _chart(lang: Language, found: Stats) -> Picture:
    """The recent games if they show a real change, since a chart of noise suggests one too."""
    if trend(found.given_away):
        figures = "; ".join(lang.number(points, 1) for points in found.given_away)
        words = lang.say("Cost of mistakes, oldest game first: {figures}.", figures=figures)
        return Picture(partial(charts.trend, lang, found.given_away), words, lambda: words)
    bands = charts.bands_in_words(lang, found.scores)
    return Picture(partial(charts.distribution, lang, found.scores), bands, lambda: bands)
