"""A cup's card, and the one message of each round."""

from functools import partial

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
from bot.features.cup.model import MOST, Cup, CupSnapshot, Pair, paired, round_topic
from bot.features.solitaire.screens.parts import entries, pair_picture, rules_button
from bot.language import Language, language_for
from bot.render import posters
from bot.render.labels import name_label


def update(found: CupSnapshot) -> Update:
    cup, lang, notices = found.cup, language_for(found.locale), []
    if cup.phase is Phase.PLAYING:
        notices = [Notice(round_topic(cup), partial(call, lang, found), stays=True)]
    elif found.champion:
        notices = [Notice("champion", partial(crowning, lang, found), stays=True)]
    frame = Frame(Version(cup.id, revision=cup.revision), partial(card, lang, found))
    return Update(frame, notices=notices, is_result=cup.phase is Phase.PLAYING)


def card(lang: Language, found: CupSnapshot) -> Screen:
    cup = found.cup
    heading = f"### 🏆 {_title(lang, cup)}"
    cancel = Button(lang.say_as("button", "Cancel"), presses.AskToCancel(cup.id))
    if cup.phase is Phase.LOBBY:
        start = Button(lang.say_as("button", "Start"), presses.StartCup(cup.id))
        join = Button(lang.say_as("button", "Join"), presses.JoinCup(cup.id), Style.GREEN)
        leave = Button(lang.say_as("button", "Leave"), presses.LeaveCup(cup.id))
        return Screen([lines(heading, *_sign_up(lang, found)), [join, leave], [start, cancel]])
    if cup.phase is Phase.PLAYING:
        ends = bold(lang.say("Ends {when}", when=countdown(cup.deadline)))
        text = lines(heading, f"{_round_name(lang, len(found.current))} · {ends}")
        return Screen(
            [text, _bracket(lang, found), [_play(lang, cup)], [rules_button(lang), cancel]]
        )
    if cup.phase is Phase.OVER:
        verdict = lang.say("The cup is over.")
        if champion := found.champion:
            verdict = lang.say("**{name} wins.**", name=_names(found)[champion.id])
        return Screen([lines(heading, verdict), _bracket(lang, found)], GOLD)
    why = lang.say("Fewer than three could play, so this cup is called off.")
    if cup.phase is Phase.CALLED_OFF:
        why = lang.say("An admin cancelled this cup.")
    return Screen([lines(heading, why)], GREY)


def call(lang: Language, found: CupSnapshot, link: str) -> Screen:
    """It works without the card, which may have been deleted."""
    cup = found.cup
    playing = [user for pair in found.current if not pair.is_decided for user in pair.players]
    resting = [user_id for user_id in found.still_in if user_id not in playing]
    text = lines(
        f"### {_title(lang, cup)}: {_round_name(lang, len(found.current))}",
        " ".join(map(mention, playing)),
        lang.say("Your cards are ready. [The bracket]({link}) says until when.", link=link),
        lang.say("Already through: {names}", names=" ".join(map(mention, resting)))
        if resting
        else "",
        small(lang.say("Once you see a card, your game counts.")),
        small(lang.say("In a tie, the first to finish wins.")),
    )
    return Screen([text, [_play(lang, cup)]], pings=Pings(found.still_in))


def crowning(lang: Language, found: CupSnapshot, link: str) -> Screen:
    champion, title = found.champion, _title(lang, found.cup)
    assert champion
    text = lang.say(
        "### 👑 {name} wins [{cup}]({link})!", name=mention(champion.id), cup=title, link=link
    )
    ribbon = name_label(found.cup.name.upper(), lang.say("Solitaire cup").upper(), 26, 490)
    draw = partial(posters.champion, ribbon, champion.name, entries(lang, found.final))
    alt = lang.say("The champion's poster.")
    poster = Picture(draw, alt)
    if found.final:
        boards = pair_picture(lang, found.final)
        poster = Picture(draw, f"{alt} {boards.alt}", boards.instead)
    final = _result(found, found.current[0]) if found.final else ""
    return Screen([text, poster, final], GOLD, pings=Pings([champion.id]))


def cancel_question(lang: Language, cup_id: int) -> Screen:
    question = lang.say("**Cancel this cup?** It ends for everyone, with no champion.")
    cancel = Button(lang.say_as("button", "Cancel the cup"), presses.CancelCup(cup_id), Style.RED)
    keep = small(lang.say("To keep it, dismiss this message."))
    return Screen([lines(question, keep), [cancel]], GREY)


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
    columns = [
        bracket.Column(title.upper(), [_lines_of(found, pair) for pair in pairs])
        for title, pairs in zip(titles, shown, strict=True)
    ]
    named, listed = _names(found), {user for pairs in shown for p in pairs for user in p.players}
    key = [
        f"**{entrant.seed}** {named[user_id]}"
        for user_id, entrant in found.entrants.items()
        if user_id in listed and not name_label(entrant.member.name, "", 1, 1000)
    ]
    done = sum(pair.is_decided for pair in current)
    alt = lang.say("The bracket. Pairs decided: {done} of {total}.", done=done, total=len(current))
    as_text = lines(*(_result(found, pair) for pair in current if pair.players))
    return Picture(partial(bracket.picture, *columns), alt, lambda: as_text, small(", ".join(key)))


def _lines_of(found: CupSnapshot, pair: Pair) -> tuple[bracket.Line, bracket.Line]:
    def line(user_id: int | None, score: int | None) -> bracket.Line:
        if (entrant := found.entrants.get(user_id or 0)) is None:
            return bracket.Line()
        return bracket.Line(entrant.seed, entrant.member.name, score, user_id == pair.winner_id)

    return line(pair.first_id, pair.first_score), line(pair.second_id, pair.second_score)


def _result(found: CupSnapshot, pair: Pair) -> str:
    """The winner is in bold."""
    named, sides = _names(found), []
    for user_id, score in (pair.first_id, pair.first_score), (pair.second_id, pair.second_score):
        if user_id in named:
            side = named[user_id] if score is None else f"{named[user_id]} {score}"
            sides.append(bold(side) if user_id == pair.winner_id else side)
    return " – ".join(sides)
