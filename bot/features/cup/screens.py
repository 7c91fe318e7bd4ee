"""A cup's card, and its pings: one for each round, and one for each result that a player missed."""

from collections.abc import Iterator
from functools import partial

from bot.core.drawn_names import drawn_name, drawn_names
from bot.core.letters import cut
from bot.core.lists import crowd_names
from bot.core.markup import bold, countdown, lines, mention, name, small
from bot.core.members import Member
from bot.core.screen import (
    GOLD,
    GREY,
    Button,
    Frame,
    Notice,
    Picture,
    Pings,
    Screen,
    Style,
    Update,
    Version,
    note,
)
from bot.features.contests.model import Phase
from bot.features.cup import bracket, presses
from bot.features.cup.model import MOST, Cup, CupSnapshot, Ending, Pair, paired
from bot.features.faceoff import screens as face_off_screens
from bot.features.solitaire.board_screens import rival_name
from bot.features.solitaire.model import Board, Walkover
from bot.features.solitaire.modes import Addition
from bot.features.solitaire.widgets import entries, pair_picture, rules_button
from bot.language import Language, language_for
from bot.render import posters
from bot.render.labels import name_label

_ALT_TEXT = 1024  # Discord's limit.


def update(found: CupSnapshot) -> Update:
    cup, lang = found.cup, language_for(found.locale)
    notices = list(_notices(lang, found))
    frame = Frame(Version(cup.id, revision=cup.revision), partial(card, lang, found))
    return Update(frame, notices=notices, is_result=cup.phase is Phase.PLAYING)


def _notices(lang: Language, found: CupSnapshot) -> Iterator[Notice]:
    if found.cup.phase not in (Phase.PLAYING, Phase.OVER):
        return
    for pair in found.pairs:
        if _to_tell(found, pair):
            news = partial(pair_news, lang, found, pair)
            yield Notice(f"pair {pair.round} {pair.number}", news, stays=True)
    if found.champion:
        yield Notice("champion", partial(crowning, lang, found), stays=True)
    elif found.cup.phase is Phase.OVER and found.still_in:
        yield Notice("no champion", partial(uncrowned, lang, found), stays=True)
    elif not all(pair.is_decided for pair in found.current):
        yield Notice(found.cup.round_topic, partial(call, lang, found), stays=True)


def _to_tell(found: CupSnapshot, pair: Pair) -> list[int]:
    """Those who did not see their pair end, but for a winner whom another message is pinging."""
    if pair.ending in (None, Ending.BYE):
        return []
    is_pinged_anyway = pair.round < found.cup.round or len(found.current) == 1
    know = [pair.ended_by, pair.winner_id if is_pinged_anyway else None]
    return [user for user in pair.players if user not in know and found.is_there(user)]


def card(lang: Language, found: CupSnapshot) -> Screen:
    cup = found.cup
    heading = f"### 🏆 {_title(lang, cup)}"
    cancel = Button(lang.say_as("button", "Cancel"), presses.AskToCancel(cup.id))
    leave = Button(lang.say_as("button", "Leave"), presses.LeaveCup(cup.id))
    if cup.phase is Phase.LOBBY:
        start = Button(lang.say_as("button", "Start"), presses.StartCup(cup.id))
        join = Button(lang.say_as("button", "Join"), presses.JoinCup(cup.id), Style.GREEN)
        return Screen([lines(heading, *_sign_up(lang, found)), [join, leave], [start, cancel]])
    if cup.phase is Phase.PLAYING:
        ends = bold(lang.say("Ends {when}", when=countdown(found.ends_at)))
        text = lines(heading, f"{_round_name(lang, len(found.current))} · {ends}")
        return Screen(
            [text, _bracket(lang, found), [_play(lang, cup)], [leave, cancel], [rules_button(lang)]]
        )
    if cup.phase is Phase.OVER:
        verdict = lang.say("The cup ended with no champion.")
        if champion := found.champion:
            verdict = lang.say("**{name} wins.**", name=_names(found)[champion.id])
        return Screen([lines(heading, verdict), _bracket(lang, found)], GOLD)
    why = lang.say("Fewer than three could play, so this cup is called off.")
    if cup.is_out_of_reach:
        why = lang.say("I couldn't post here for a week, so this cup is called off.")
    elif cup.phase is Phase.CALLED_OFF:
        why = lang.say("An admin cancelled this cup.")
    return Screen([lines(heading, why)], GREY)


def call(lang: Language, found: CupSnapshot, link: str) -> Screen:
    """It works without the card, which may have been deleted."""
    cup = found.cup
    pairs = [pair.players for pair in found.current if not pair.is_decided]
    resting = [user for user in found.still_in if not any(user in pair for pair in pairs)]
    text = lines(
        f"### {_title(lang, cup)}: {_round_name(lang, len(found.current))}",
        *(" ⚔️ ".join(map(mention, pair)) for pair in pairs),
        lang.say("Already through: {names}", names=" ".join(map(mention, resting)))
        if resting
        else "",
        lang.say(
            "**Play by {time}.** [The bracket]({link}) shows any extra time.",
            time=f"<t:{found.ends_at}:f>",
            link=link,
        ),
        small(lang.say("Once you see a card, your game counts.")),
        small(lang.say("A tie goes to whoever finished first, or placed more cards.")),
    )
    return Screen([text, [_play(lang, cup)]], pings=Pings(found.still_in))


def pair_news(lang: Language, found: CupSnapshot, pair: Pair, link: str) -> Screen:
    """Says who is in and who is out."""
    told = _to_tell(found, pair)
    named = _names(found) | {user_id: mention(user_id) for user_id in told}
    rows = [f"[{_title(lang, found.cup)}]({link}): {_result(lang, found, pair)}"]
    for user_id in filter(found.is_there, pair.players):
        if user_id != pair.winner_id:
            rows.append(lang.say("{name} is out.", name=named[user_id]))
        elif len(found.pairs_in(pair.round)) > 1:
            rows.append(lang.say("{name} goes through.", name=named[user_id]))
    if pair.ending is Ending.PLAYED and pair.first_score == pair.second_score:
        rows.append(small(lang.say("A tie goes to whoever finished first, or placed more cards.")))
    return Screen([lines(*rows)], GREY, pings=Pings(told))


def crowning(lang: Language, found: CupSnapshot, link: str) -> Screen:
    champion, title = found.champion, _title(lang, found.cup)
    assert champion
    text = lang.say(
        "### 👑 {name} wins [{cup}]({link})!", name=mention(champion.id), cup=title, link=link
    )
    ribbon = name_label(found.cup.name.upper(), lang.say("Solitaire cup").upper(), 26, 490)
    draw = partial(posters.champion, ribbon, drawn_name(champion), entries(lang, found.final))
    alt = lang.say("The champion's poster.")
    poster = Picture(draw, alt)
    if found.final:
        boards = pair_picture(lang, found.final)
        poster = Picture(draw, f"{alt} {boards.alt}", boards.instead)
    pair, final = found.current[0], ""
    if found.final:
        rule = lang.say("A tie goes to whoever finished first, or placed more cards.")
        is_tie = pair.first_score == pair.second_score
        final = lines(_result(lang, found, pair), small(rule) if is_tie else "")
    return Screen([text, poster, final], GOLD, pings=Pings([champion.id]))


def uncrowned(lang: Language, found: CupSnapshot, link: str) -> Screen:
    text = lang.say(
        "{name} is the last one left in [{cup}]({link}), but a champion must finish a board.",
        name=mention(found.still_in[0]),
        cup=_title(lang, found.cup),
        link=link,
    )
    return Screen([text], GREY, pings=Pings(found.still_in))


def in_a_line(lang: Language, phase: Phase, deadline: int) -> str:
    """For the day's post."""
    if phase is Phase.LOBBY:
        return lang.say("🏆 `/cup` sign-up ends {when}", when=countdown(deadline))
    return lang.say("🏆 `/cup` round ends {when}", when=countdown(deadline))


def cancel_question(lang: Language, cup_id: int) -> Screen:
    question = lang.say("**Cancel this cup?** It ends for everyone, with no champion.")
    cancel = Button(lang.say_as("button", "Cancel the cup"), presses.CancelCup(cup_id), Style.RED)
    keep = small(lang.say("To keep it, dismiss this message."))
    return Screen([lines(question, keep), [cancel]], GREY)


def leave_question(lang: Language, cup_id: int) -> Screen:
    question = lang.say("**Leave this cup?** Your opponent goes through, and you can't come back.")
    leave = Button(lang.say_as("button", "Leave the cup"), presses.QuitCup(cup_id), Style.RED)
    keep = small(lang.say("To stay in, dismiss this message."))
    return Screen([lines(question, keep), [leave]], GREY)


def left(lang: Language) -> Screen:
    return note(lang.say("You're out of the cup."))


def cancelled(lang: Language, found: CupSnapshot) -> Screen:
    if found.cup.phase is Phase.CALLED_OFF:
        return note(lang.say("The cup is cancelled. `/cup` begins another."))
    return note(lang.say("That cup had already ended. `/cup` begins another."))


def options_unused(lang: Language) -> str:
    return lang.say("This server already has a cup, which keeps its name and its times.")


def _title(lang: Language, cup: Cup) -> str:
    return name(Member(cup.id, cup.name)) if cup.name else lang.say("Solitaire cup")


def _sign_up(lang: Language, found: CupSnapshot) -> list[str]:
    cup, count = found.cup, len(found.entrants)
    hours = lang.plural(
        "A knockout of face-offs. You have {count} hour for each round.",
        "A knockout of face-offs. You have {count} hours for each round.",
        cup.round_hours,
    )
    players = lang.plural(
        "**{count} player:** {names}",
        "**{count} players:** {names}",
        count,
        names=", ".join(_names(found).values()),
    )
    ends = lang.say(
        "Sign-up ends {when}, for 3 to {most}.", when=countdown(cup.deadline), most=MOST
    )
    return [hours, players if count else "", small(ends)]


def _play(lang: Language, cup: Cup) -> Button:
    return Button(lang.say_as("button", "Play my round"), presses.PlayRound(cup.id), Style.GREEN)


def _round_name(lang: Language, pairs: int) -> str:
    if pairs > 4:
        return lang.say("Round of {count}", count=2 * pairs)
    return {1: lang.say("Final"), 2: lang.say("Semi-finals"), 4: lang.say("Quarter-finals")}[pairs]


def _names(found: CupSnapshot) -> dict[int, str]:
    return crowd_names(entrant.member for entrant in found.entrants.values())


def _bracket(lang: Language, found: CupSnapshot) -> Picture:
    """The present round, with the one before if that fits, and otherwise with the next."""
    current, earlier = found.current, found.pairs_in(found.cup.round - 1)
    if len(current) > bracket.MOST_IN_A_COLUMN:
        shown = current[: bracket.MOST_IN_A_COLUMN], current[bracket.MOST_IN_A_COLUMN :]
        titles = [_round_name(lang, len(current))] * 2
    else:
        coming = paired(0, [pair.winner_id for pair in current]) if len(current) > 1 else []
        fits = 0 < len(earlier) <= bracket.MOST_IN_A_COLUMN
        shown = (earlier, current) if fits else (current, coming)
        titles = [_round_name(lang, len(pairs)) for pairs in shown]
    drawn = drawn_names([entrant.member for entrant in found.entrants.values()], *bracket.NAME)
    columns = [
        bracket.Column(title.upper(), [_lines_of(lang, found, pair, drawn) for pair in pairs])
        for title, pairs in zip(titles, shown, strict=True)
    ]
    named, listed = _names(found), {user for pairs in shown for p in pairs for user in p.players}
    key = [
        f"**{entrant.seed}** {named[user_id]}"
        for user_id, entrant in found.entrants.items()
        if user_id in listed and not drawn[user_id]
    ]
    results = [pair for pair in current if pair.players]
    as_text = lines(*(_result(lang, found, pair) for pair in results))
    plain = {user: cut(one.member.name or "?", 14) for user, one in found.entrants.items()}
    said = "; ".join(" – ".join(_sides(lang, found, pair, plain).values()) for pair in results)
    alt = f"{_round_name(lang, len(current))}: {said}"[:_ALT_TEXT]
    return Picture(partial(bracket.picture, *columns), alt, lambda: as_text, small(", ".join(key)))


def _lines_of(
    lang: Language, found: CupSnapshot, pair: Pair, drawn: dict[int, str]
) -> tuple[bracket.Line, bracket.Line]:
    def line(position: int, user_id: int | None, score: int | None) -> bracket.Line:
        if entrant := found.entrants.get(user_id or 0):
            has_won, is_absent = user_id == pair.winner_id, _is_absent(pair, user_id, score)
            return bracket.Line(entrant.seed, drawn[entrant.member.id], score, has_won, is_absent)
        is_coming = not pair.round and not found.current[2 * pair.number + position].is_decided
        # Translators: in a bracket, a place that is still open, and one that stays empty.
        to_come, empty = lang.say_as("picture", "To come"), lang.say_as("picture", "Bye")
        return bracket.Line(vacancy=to_come if is_coming else empty)

    return line(0, pair.first_id, pair.first_score), line(1, pair.second_id, pair.second_score)


def _is_absent(pair: Pair, user_id: int | None, score: int | None) -> bool:
    is_loser = pair.is_decided and user_id != pair.winner_id
    return is_loser and score is None


def _result(lang: Language, found: CupSnapshot, pair: Pair) -> str:
    """The winner is in bold."""
    sides = _sides(lang, found, pair, _names(found))
    return " – ".join(
        bold(side) if user == pair.winner_id else side for user, side in sides.items()
    )


def _sides(lang: Language, found: CupSnapshot, pair: Pair, named: dict[int, str]) -> dict[int, str]:
    """Each player's name, with their score or why they have none."""
    sides = {}
    for user_id, score in (pair.first_id, pair.first_score), (pair.second_id, pair.second_score):
        if user_id is None or user_id not in named:
            continue
        if pair.ending is Ending.BYE:
            sides[user_id] = lang.say("{name} (bye)", name=named[user_id])
        elif not _is_absent(pair, user_id, score):
            sides[user_id] = named[user_id] if score is None else f"{named[user_id]} {score}"
        elif pair.ending is Ending.LEFT:
            sides[user_id] = lang.say("{name} (left)", name=named[user_id])
        else:
            sides[user_id] = lang.say("{name} (didn't play)", name=named[user_id])
    return sides


def news(lang: Language, board: Board) -> str:
    return _walkover(lang, board) if board.walkover else face_off_screens.news(lang, board)


def outcome(lang: Language, board: Board) -> Addition:
    """A pair is decided a moment after its last move, which loses a tie."""
    if board.walkover:
        return Addition(_walkover(lang, board))
    if board.rival is None or board.rival.score is None:
        return face_off_screens.outcome(lang, board)
    score, theirs = board.game.view.score, board.rival.score
    has_won = board.winner_id == board.game.user_id if board.winner_id else score > theirs
    loss = lang.say("You're out of the cup.") if board.rounds > 1 else lang.say("You're second!")
    verdict = _win(lang, board) if has_won else bold(loss)
    rule = lang.say("A tie goes to whoever finished first, or placed more cards.")
    scored = lang.say("{name} scored {score}.", name=rival_name(board), score=theirs)
    return Addition(lines(f"{verdict} {scored}", small(rule) if score == theirs else ""))


def _walkover(lang: Language, board: Board) -> str:
    if board.winner_id != board.game.user_id:
        return lang.say("You're out of the cup.")
    if board.walkover is Walkover.NO_SHOW:
        return f"{_win(lang, board)} {lang.say('Your opponent never came.')}"
    return f"{_win(lang, board)} {lang.say('Your opponent has left the cup.')}"


def _win(lang: Language, board: Board) -> str:
    return bold(lang.say("You go through!") if board.rounds > 1 else lang.say("You win!"))


def warning(lang: Language, lost_in: int | None, has_no_channel: bool) -> str:
    """For the top of /settings."""
    if lost_in:
        return lang.say(
            "The cup in {channel} was called off, because I couldn't post there for a week.",
            channel=f"<#{lost_in}>",
        )
    if has_no_channel:
        return lang.say("The cup's channel was deleted. Use `/cup` in another to go on.")
    return ""
