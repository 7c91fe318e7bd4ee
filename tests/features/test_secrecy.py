from dataclasses import replace

from hypothesis import assume, given
from hypothesis import strategies as st

from bot.chat import components
from bot.core.members import Member, Player
from bot.engine import Action
from bot.features.challenge import screens as challenge
from bot.features.challenge.model import Challenge
from bot.features.contests.model import Contest, ContestSnapshot, Entrant, Phase
from bot.features.duel import screens as duel
from bot.features.duel.matches import Move
from bot.features.duel.model import DuelGame, DuelSnapshot, DuelStatus
from bot.features.duel.rule_sets import CASINO, CLASSIC
from bot.features.learn import puzzle_screens as puzzle
from bot.features.learn.model import Position, Run
from bot.features.party import screens as party
from bot.features.solitaire.model import SolitaireGame, Status
from bot.language import ENGLISH
from cogs.party import PARTY_MODE
from tests.samples.made_up import PARTS
from tests.support.games import DECK
from tests.support.messages import body_of
from tests.support.strategies import decks, numbers


def sent(screen):
    """All that Discord could get: components, alt text and picture bytes, or else text."""
    pictures = [picture.draw() for picture in components.pictures_of(screen)]
    return pictures, [body_of(screen, with_pictures=on) for on in (True, False)]


@given(
    st.sampled_from([CLASSIC, CASINO]),
    st.integers(0, 2),
    st.lists(st.booleans(), max_size=6),
    st.data(),
)
def test_nothing_public_or_the_opponents_depends_on_a_secret_card(rule_set, ties, hits, data):
    """In a match that has had `ties` drawn hands, so that either seat may have started."""
    actions = [Action.HIT if hit or turn % 2 else Action.STAND for turn, hit in enumerate(hits)]
    opening = [1, 2, 1, 2] if rule_set is CASINO else []
    owners = opening + [turn % 2 + 1 for turn, action in enumerate(actions) if action == "hit"]
    face_up = len(opening) // 2
    draws = [data.draw(numbers) for _ in owners]
    moves, before = (*[Action.STAND] * 2 * ties, *actions), [10] * len(opening) * ties
    game = DuelGame(1, 2, 3, 11, 12, rule_set, 0, DuelStatus.PLAYING, actions=moves, first_to=2)
    starter, follower = (12, 11) if ties % 2 else (11, 12)

    def dealt(redrawn_for):
        cards = [
            data.draw(numbers) if n >= face_up and owner in redrawn_for else card
            for n, (owner, card) in enumerate(zip(owners, draws, strict=True))
        ]
        for player in 1, 2:
            assume(sum(min(c, 10) for c, o in zip(cards, owners, strict=True) if o == player) <= 21)
        people = {1: Member(11, "Ann"), 2: Member(12, "Bob")}
        return duel.update(DuelSnapshot(replace(game, draws=(*before, *cards)), people, "en"))

    actual = dealt([])
    assert sent(actual.public.build()) == sent(dealt([1, 2]).public.build())
    assert sent(actual.private[starter].build()) == sent(dealt([2]).private[starter].build())
    assert sent(actual.private[follower].build()) == sent(dealt([1]).private[follower].build())


def test_only_its_player_is_shown_that_they_are_hitting_to_12():
    def screens(move):
        game = DuelGame(1, 2, 3, 11, 12, CLASSIC, 0, DuelStatus.PLAYING)
        people = {1: Member(11, "Ann"), 2: Member(12, "Bob")}
        update = duel.update(DuelSnapshot(replace(game, draws=(4,), actions=(move,)), people, "en"))
        return [sent(frame.build()) for frame in (update.public, *update.private.values())]

    pairs = zip(screens(Move.HIT), screens(Move.HIT_TO_12), strict=True)
    assert [plain == automatic for plain, automatic in pairs] == [True, False, True]


@given(
    st.sampled_from([party, challenge]),
    st.lists(st.tuples(st.permutations(range(1, 21)), st.integers(0, 20)), min_size=1, max_size=12),
    decks,
    decks,
)
def test_while_a_deal_is_open_its_public_message_does_not_depend_on_its_cards(
    screens, plays, one_deck, another
):
    def message(deck):
        games = []
        for user_id, (order, count) in enumerate(plays, 1):
            game = SolitaireGame(user_id, 1, user_id, str(deck), PARTY_MODE, contest_id=1)
            for slot in order[:count]:
                if not game.state.is_over:
                    game = replace(game, moves=(*game.moves, slot))
            if game.state.is_over:  # A finished score is public, so it is the same on both decks.
                game = replace(game, status=Status.FINISHED, score=30 + user_id)
            games.append(game)
        entrants = {game.user_id: Entrant(Member(game.user_id), Player()) for game in games}
        contest = Contest(1, PARTY_MODE, 1, 1, 1, "en", 0, Phase.PLAYING, round=1, deck=str(deck))
        snapshot = ContestSnapshot(contest, entrants, games, "en")
        if screens is challenge:
            snapshot = Challenge(contest, "en", (Member(1), 31), leaders=[], scores=1)
            return sent(challenge.update(snapshot).public.build())
        return sent(party.update(PARTS, snapshot).public.build())

    assert message(one_deck) == message(another)


def test_a_puzzles_question_does_not_depend_on_its_answer():
    position = Position(DECK, (1, 2, 3, 4, 5))
    first, second = (puzzle.question(ENGLISH, Run(1, position, (s,)), False) for s in (6, 17))
    assert sent(first) == sent(second)
