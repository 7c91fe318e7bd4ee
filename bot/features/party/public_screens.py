"""A party's one public message. No card is public until the deal is over."""

from collections.abc import Sequence
from functools import partial

from bot.core import lists
from bot.core.drawn_names import drawn_name
from bot.core.lists import Result
from bot.core.markup import bold, countdown, lines, names, small, time_of_day
from bot.core.screen import GOLD, GREY, Button, Divider, Part, Picture, Pings, Screen, Style, note
from bot.engine.board import GRID
from bot.features.contests.model import ContestSnapshot, Phase
from bot.features.party import presses
from bot.features.party.model import QUIET_SECONDS
from bot.features.solitaire.model import SolitaireGame, Status
from bot.features.solitaire.presses import CompareInContest
from bot.features.solitaire.widgets import board_picture, rules_button
from bot.language import Language
from bot.render import posters

_LINES_OF_PROGRESS, _LAST_SCORES = 8, 20
_BAR = 8  # Segments.


def message(lang: Language, party: ContestSnapshot) -> Screen:
    match party.contest.phase:
        case Phase.LOBBY:
            return _lobby(lang, party)
        case Phase.PLAYING:
            return _scoreboard(lang, party)
        case Phase.REVEAL:
            return _reveal(lang, party)
        case Phase.OVER:
            return _podium(lang, party)
        case Phase.CALLED_OFF if party.contest.moved_to:
            channel = f"<#{party.contest.moved_to}>"
            return note(
                lang.say("Game night has moved to {channel}, with its players.", channel=channel)
            )
        case Phase.CALLED_OFF:
            return note(lang.say("This game night was called off."))
    if party.contest.is_night and not party.contest.round:
        if len(party.entrants) > 1:
            return note(lang.say("Game night couldn't start in time."))
        return note(lang.say("Too few came to game night."))
    return note(lang.say("This party has closed. Call another with `/party`."))


def play_again(lang: Language, party: ContestSnapshot) -> Button:
    label = lang.say_as("button", "Play again")
    return Button(label, presses.PartyAgain(party.contest.id), Style.GREEN)


def outcome(lang: Language, party: ContestSnapshot) -> str:
    """Who won a party that is over."""
    named = _names(party)
    winners = [named[row.member.id] for row in party.totals() if row.rank == 1]
    if not winners:
        return lang.say("It ended with no winner.")
    if len(winners) > 1:
        return lang.say(
            "🏆 It's a tie: {names}",
            names=", ".join(winners[:3] + lists.and_more(lang, len(winners) - 3)),
        )
    if party.contest.is_night:
        return lang.say("🏆 {name} wins game night!", name=winners[0])
    return lang.say("🏆 {name} wins the party!", name=winners[0])


def _lobby(lang: Language, party: ContestSnapshot) -> Screen:
    contest = party.contest
    title = lang.say("Game night") if contest.is_night else lang.say("Solitaire party")
    length = lang.say(
        "{deals}, {minutes} each",
        deals=lang.plural("{count} deal", "{count} deals", contest.rounds),
        minutes=lang.plural("{count} minute", "{count} minutes", contest.minutes),
    )
    role = f"<@&{contest.role_id}>" if contest.role_id else ""
    text = lines(f"### {title}", role, lang.say("Everyone plays the same cards."), length)
    coming = [
        _join(lang, party, Style.GREEN),
        Button(lang.say_as("button", "Leave"), presses.Leave(contest.id)),
    ]
    more = [rules_button(lang)]
    if contest.is_night:
        # Translators: {when} is like "in 10 minutes".
        start = lang.say(
            "**It starts {when}** if two have joined.", when=countdown(contest.deadline)
        )
    else:
        more.insert(
            0, Button(lang.say_as("button", "Start"), presses.DealNext(contest.id, 0), Style.BLUE)
        )
        start = small(
            lang.say(
                "{host} presses **Start**. From {time}, any player can.",
                host=_host(party),
                time=time_of_day(contest.since + QUIET_SECONDS),
            )
        )
    is_unposted = contest.message_id is None
    pings = Pings(roles=[contest.role_id] if contest.role_id and is_unposted else [])
    below = lines(_players(lang, party), _defender(lang, party), start)
    return Screen([text, Divider(), below, coming, more], pings=pings)


def _players(lang: Language, party: ContestSnapshot) -> str:
    if not party.entrants:
        return ""
    named = _names(party)
    players = lang.plural(
        "**{count} player:** {names}",
        "**{count} players:** {names}",
        len(party.entrants),
        names=", ".join(named[user_id] for user_id in party.entrants),
    )
    return small(players) if len(party.entrants) > _LINES_OF_PROGRESS else players


def _defender(lang: Language, party: ContestSnapshot) -> str:
    if party.defender is None:
        return ""
    contest, defender = party.contest, _names(party)[party.defender.id]
    if contest.phase is not Phase.OVER:
        return lang.say("{name} defends the title.", name=defender)
    if contest.winner_id == party.defender.id:
        return lang.say("{name} keeps the title.", name=defender)
    return lang.say("{name} held the title.", name=defender)


def _scoreboard(lang: Language, party: ContestSnapshot) -> Screen:
    contest = party.contest
    heading = lines(
        f"### {_deal_name(lang, party)}",
        bold(lang.say("Time is up {when}", when=countdown(contest.due_at))),
    )
    parts: list[Part] = [heading]
    if finished := party.round_results():
        listed = lists.ranking(lang, finished, _names(party), medals=False)
        parts += [Divider(), lines(bold(lang.say("Finished")), listed)]
    if playing := [game for game in party.current.values() if game.status is Status.PLAYING]:
        parts += [Divider(), lines(bold(lang.say("Cards placed")), _progress(party, playing))]
    my_board = Button(lang.say_as("button", "My board"), presses.MyBoard(contest.id), Style.BLUE)
    return Screen([*parts, [my_board, _join(lang, party)]])


def _progress(party: ContestSnapshot, games: list[SolitaireGame]) -> str:
    games.sort(key=lambda game: -game.version)
    members = {user_id: entrant.member for user_id, entrant in party.entrants.items()}
    short, rows = names(party.members, lists.SHORT_NAME), []
    for game in games[:_LINES_OF_PROGRESS]:
        filled = sum(slot in GRID for slot in game.moves) * _BAR // len(GRID)
        bar = "▰" * filled + "▱" * (_BAR - filled)
        rows.append(f"`{game.version:>2}` {bar} {short[game.user_id]}")
    rest = [(game.version, members[game.user_id]) for game in games[_LINES_OF_PROGRESS:]]
    return lines(*rows, lists.grouped(rest, _names(party)))


def _reveal(lang: Language, party: ContestSnapshot) -> Screen:
    contest = party.contest
    ranking = _ranking(lang, party, party.round_results())
    parts: list[Part] = [lines(f"### {_deal_name(lang, party)}", ranking)]
    if contest.round > 1:
        leaders = lists.ranking(lang, party.totals()[:3], _names(party), medals=False)
        parts += [Divider(), lines(bold(lang.say("Totals so far")), leaders)]
    parts += [Divider(), bold(lang.say("Next deal {when}.", when=countdown(contest.deadline)))]
    parts += [[_compare(lang, party), _join(lang, party)], *_winning_board(lang, party)]
    if not contest.is_night:
        deal = presses.DealNext(contest.id, contest.round)
        parts.append([Button(lang.say_as("button", "Next deal"), deal, Style.BLUE)])
    return Screen(parts, GOLD)


def _podium(lang: Language, party: ContestSnapshot) -> Screen:
    totals, again = party.totals(), play_again(lang, party)
    if not totals:
        return Screen([outcome(lang, party), [again]], GREY)
    text = lines(
        f"### {outcome(lang, party)}", _defender(lang, party), _ranking(lang, party, totals)
    )
    compare = [_compare(lang, party)] if party.round_results() else []
    last_deal = small(_deal_name(lang, party))
    return Screen([text, [again], compare, _poster(lang, party), last_deal], GOLD)


def _poster(lang: Language, party: ContestSnapshot) -> Part:
    """Only the winner, because the text has the ranking."""
    winner, *tied = (row.member for row in party.totals() if row.rank == 1)
    if tied:
        return ""
    title = lang.say("Game night") if party.contest.is_night else lang.say("Solitaire party")
    draw = partial(posters.champion, title.upper(), drawn_name(winner), ())
    return Picture(draw, lang.say("The champion's poster."))


def _ranking(lang: Language, party: ContestSnapshot, results: Sequence[Result]) -> str:
    named = _names(party)
    unplayed = ", ".join(named[member.id] for member in party.without_score(results))
    rest = small(lang.say("No card placed: {names}", names=unplayed)) if unplayed else ""
    return lines(lists.ranking(lang, results, named), rest)


def _winning_board(lang: Language, party: ContestSnapshot) -> list[Part]:
    if not (results := party.round_results()):
        return []
    winner = results[0].member
    caption = small(lang.say("A top board of this deal, by {name}", name=_names(party)[winner.id]))
    return [board_picture(lang, party.current[winner.id].view, caption)]


def _deal_name(lang: Language, party: ContestSnapshot) -> str:
    contest = party.contest
    count = {"number": contest.round, "total": contest.rounds}
    deal = lang.say("Party, deal {number} of {total}", **count)
    if contest.is_night:
        deal = lang.say("Game night, deal {number} of {total}", **count)
    if contest.phase is Phase.PLAYING or party.par is None:
        return deal
    return lang.say("{deal} · par {par}", deal=deal, par=party.par)


def _names(party: ContestSnapshot) -> dict[int, str]:
    return lists.crowd_names(party.members)


def _host(party: ContestSnapshot) -> str:
    assert party.contest.host_id
    return _names(party)[party.contest.host_id]


def _join(lang: Language, party: ContestSnapshot, style: Style = Style.GREY) -> Button:
    return Button(lang.say_as("button", "Join"), presses.Join(party.contest.id), style)


def _compare(lang: Language, party: ContestSnapshot) -> Button:
    press = CompareInContest(party.contest.id, party.contest.round)
    return Button(lang.say_as("button", "Compare"), press)
