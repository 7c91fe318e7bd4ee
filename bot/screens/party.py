"""A party's one public message and its private boards. No card is public until the deal is over."""

from functools import partial

from bot.engine.board import GRID
from bot.language import Language, language_for
from bot.model.contests import ContestSnapshot, Phase
from bot.model.solitaires import Board, SolitaireGame, Status
from bot.render.names import points_name
from bot.screens import board as boards
from bot.screens import presses, result, scores
from bot.screens.markup import bold, countdown, lines, name, small
from bot.screens.parts import board_picture
from bot.transport.screen import (
    GOLD,
    GREY,
    Button,
    Divider,
    Frame,
    Part,
    Screen,
    Style,
    Update,
    Version,
    note,
)

_LINES_OF_PROGRESS = 8
_BAR = 8  # Segments.
_ORDER = {Phase.LOBBY: 0, Phase.PLAYING: 1, Phase.REVEAL: 2, Phase.OVER: 3, Phase.LAPSED: 3}


def update(party: ContestSnapshot) -> Update:
    contest, current = party.contest, party.current
    placed = sum(game.version for game in current.values())
    build = partial(message, language_for(party.locale), party)
    private = {}
    for user_id, entrant in party.entrants.items():
        lang, game = language_for(entrant.member.locale or party.locale), current.get(user_id)
        # A latecomer raises the revision, and must not cause fifty boards in play to be redrawn.
        news = contest.deadline if contest.phase is Phase.PLAYING else contest.revision
        version = Version(contest.round, game.version if game else 0, _ORDER[contest.phase], news)
        is_to_play = game is not None and game.status is Status.PLAYING
        private[user_id] = Frame(version, partial(own, lang, party, game), opens=is_to_play)
    public = Frame(Version(contest.revision, placed), build)
    return Update(contest.id, contest.revision, scores.address_of(contest), public, private)


def board_frame(lang: Language, board: Board) -> Frame:
    """One board in play, without the rest of its party."""
    game = board.game
    version = Version(game.round, game.version, _ORDER[Phase.PLAYING], board.deadline or 0)
    return Frame(version, partial(boards.playing, lang, board), opens=True)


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
    return note(_lapsed(lang))


def moved(lang: Language, link: str) -> Screen:
    return note(lang.say("This party [continues here]({link}).", link=link))


def joined_next(lang: Language, link: str) -> str:
    return lang.say("You're in [the next party]({link}).", link=link)


def _lapsed(lang: Language) -> str:
    return lang.say("This party has closed. Call another with `/party`.")


def _lobby(lang: Language, party: ContestSnapshot) -> Screen:
    contest = party.contest
    names = ", ".join(name(e.member, scores.SHORT_NAME) for e in party.entrants.values())
    text = lines(
        "### " + lang.say("Solitaire party"),
        lang.say("Everyone plays the same cards on a private board. Only your choices differ."),
        lang.say(
            "{deals}, {minutes} each",
            deals=lang.plural("{count} deal", "{count} deals", contest.rounds),
            minutes=lang.plural("{count} minute", "{count} minutes", contest.minutes),
        ),
    )
    players = lang.plural(
        "**{count} player:** {names}",
        "**{count} players:** {names}",
        len(party.entrants),
        names=names,
    )
    if len(party.entrants) > _LINES_OF_PROGRESS:
        players = small(players)
    # Translators: {when} is like "in 10 minutes".
    waiting = lang.say(
        "{host} presses **Start**. Otherwise the party lapses {when}.",
        host=_host(party),
        when=countdown(contest.deadline),
    )
    buttons = [
        _join(lang, party, Style.GREEN),
        Button(lang.say_as("button", "Leave"), presses.Leave(contest.id)),
        Button(lang.say_as("button", "Start"), presses.DealNext(contest.id, 0), Style.BLUE),
    ]
    return Screen([text, lines(players, small(waiting)), buttons])


def _scoreboard(lang: Language, party: ContestSnapshot) -> Screen:
    contest = party.contest
    heading = lines(
        f"### {_deal_name(lang, party)}",
        lang.say("Time is up {when}", when=countdown(contest.deadline)),
    )
    parts: list[Part] = [heading]
    if finished := party.round_results():
        listed = scores.ranking(lang, finished, medals=False)
        parts += [Divider(), lines(bold(lang.say("Finished")), listed)]
    if playing := [game for game in party.current.values() if game.status is Status.PLAYING]:
        parts += [Divider(), lines(bold(lang.say("Cards placed")), _progress(party, playing))]
    my_board = Button(lang.say_as("button", "My board"), presses.MyBoard(contest.id), Style.BLUE)
    return Screen([*parts, [my_board, _join(lang, party)]])


def _progress(party: ContestSnapshot, games: list[SolitaireGame]) -> str:
    games.sort(key=lambda game: -game.version)
    members = {user_id: entrant.member for user_id, entrant in party.entrants.items()}
    rows = []
    for game in games[:_LINES_OF_PROGRESS]:
        filled = sum(slot in GRID for slot in game.moves) * _BAR // len(GRID)
        bar = "▰" * filled + "▱" * (_BAR - filled)
        rows.append(f"`{game.version:>2}` {bar} {name(members[game.user_id], scores.SHORT_NAME)}")
    rest = [(game.version, members[game.user_id]) for game in games[_LINES_OF_PROGRESS:]]
    return lines(*rows, scores.grouped(rest))


def _reveal(lang: Language, party: ContestSnapshot) -> Screen:
    contest = party.contest
    parts = _last_deal(lang, party, is_brief=False)
    if contest.round > 1:
        leaders = party.totals()[:3]
        parts.append(Divider())
        parts.append(
            lines(bold(lang.say("Totals so far")), scores.ranking(lang, leaders, medals=False))
        )
    pause = lang.say(
        "The next deal comes {when}, or when {host} presses **Next deal**.",
        when=countdown(contest.deadline),
        host=_host(party),
    )
    deal = presses.DealNext(contest.id, contest.round)
    buttons = [Button(lang.say_as("button", "Next deal"), deal, Style.BLUE), _compare(lang, party)]
    return Screen([*parts, small(pause), [*buttons, _join(lang, party)]], GOLD)


def _podium(lang: Language, party: ContestSnapshot) -> Screen:
    contest, totals = party.contest, party.totals()
    again = Button(lang.say_as("button", "Play again"), presses.PartyAgain(contest.id), Style.GREEN)
    if not totals:
        return Screen([lang.say("The party ended, because nobody played."), [again]], GREY)
    winners = [row for row in totals if row.rank == 1]
    names = [name(row.member) for row in winners[:3]] + scores.and_more(lang, len(winners) - 3)
    if len(winners) == 1:
        heading = lang.say("🏆 {name} wins the party!", name=names[0])
    else:
        heading = lang.say("🏆 The party is a tie: {names}", names=", ".join(names))
    parts: list[Part] = [lines(f"### {heading}", scores.ranking(lang, totals))]
    if not party.round_results():
        return Screen([*parts, [again]], GOLD)
    return Screen(
        [
            *parts,
            Divider(),
            *_last_deal(lang, party, is_brief=True),
            [again, _compare(lang, party)],
        ],
        GOLD,
    )


def _last_deal(lang: Language, party: ContestSnapshot, *, is_brief: bool) -> list[Part]:
    """The latest deal's ranking with its par, and the board that won it."""
    results = party.round_results()
    title = _deal_name(lang, party)
    if party.par is not None:
        title = lang.say("{deal} · par {par}", deal=title, par=party.par)
    if not is_brief:
        text = lines(f"### {title}", scores.ranking(lang, results))
    elif party.contest.round > 1:
        text = lines(bold(title), scores.ranking(lang, results[:3], medals=False))
    else:
        text = bold(title)
    if not results:
        return [text]
    winner = results[0].member
    caption = small(lang.say("The winning board, by {name}", name=name(winner)))
    return [text, board_picture(lang, party.current[winner.id].view, caption)]


def own(lang: Language, party: ContestSnapshot, game: SolitaireGame | None) -> Screen:
    """A member's private message: their board, or what they are waiting for."""
    contest = party.contest
    if game and game.status is Status.PLAYING:
        return boards.playing(lang, party.board_of(game))
    refresh = [Button(lang.say_as("button", "Refresh"), presses.MyBoard(contest.id))]
    if contest.phase.has_ended:
        refresh = []
    if game is None:
        return Screen([_what_next(lang, party, None), refresh], GREY)
    board = party.board_of(game)
    after = lines(_what_next(lang, party, game), boards.byline(lang, board))
    if game.score is None:
        nothing = lang.say("You placed no card, so you score nothing in this deal.")
        return Screen([lines(nothing, after), refresh], GREY)
    if contest.phase is Phase.PLAYING:
        headline = f"## {points_name(lang, game.score)}"
    else:
        headline = result.headline(lang, game)
    picture = board_picture(lang, game.view, lines(headline, after))
    return Screen(
        [picture, result.study_buttons(lang, game) + refresh], as_text=board.player.as_text
    )


def _what_next(lang: Language, party: ContestSnapshot, game: SolitaireGame | None) -> str:
    contest = party.contest
    if contest.phase is Phase.PLAYING:
        return lang.say(
            "Waiting for the others. Time is up {when}.", when=countdown(contest.deadline)
        )
    if contest.phase is Phase.LOBBY:
        return lang.say("Your board comes when the host presses **Start**.")
    if contest.phase is Phase.LAPSED:
        return _lapsed(lang)
    totals = party.totals()
    mine = next((row for row in totals if game and row.member.id == game.user_id), None)
    place = ""
    if mine:
        place = lang.say(
            "Your total is **{points}**: rank **{rank}** of {total}.",
            points=mine.points,
            rank=mine.rank,
            total=len(totals),
        )
    if contest.phase is Phase.OVER:
        return lines(place, lang.say("The party is over."))
    return lines(place, lang.say("Next deal {when}.", when=countdown(contest.deadline)))


def _deal_name(lang: Language, party: ContestSnapshot) -> str:
    contest = party.contest
    return lang.say("Party, deal {number} of {total}", number=contest.round, total=contest.rounds)


def _host(party: ContestSnapshot) -> str:
    assert party.contest.host_id
    return name(party.entrants[party.contest.host_id].member)


def _join(lang: Language, party: ContestSnapshot, style: Style = Style.GREY) -> Button:
    return Button(lang.say_as("button", "Join"), presses.Join(party.contest.id), style)


def _compare(lang: Language, party: ContestSnapshot) -> Button:
    press = presses.CompareInContest(party.contest.id, party.contest.round)
    return Button(lang.say_as("button", "Compare"), press)
