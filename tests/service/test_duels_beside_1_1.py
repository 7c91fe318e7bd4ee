"""During a deploy, release 1.1 hears every press too. Here it always gets there first."""

import subprocess
import sys
from contextlib import closing

import pytest

from bot.model.matches import Move
from bot.service import duels, invitations
from bot.service.invitations import Invitation
from bot.storage.database import Database
from tests.support.databases import migrated
from tests.support.games import stored, visit
from tests.support.releases import unpack_previous_release

IN_1_1 = """
import sys
from bot.engine import Action
from bot.service import duels, invitations, timekeeping
from bot.storage.database import Database
from bot.visit import Visit

def by(user, request=10**9):
    return Visit(request, user, 1, 0)

database = Database(sys.argv[1])
for call in sys.argv[2:]:
    try:
        with database.transaction() as tx:
            eval(call)
        print("done")
    except ValueError:
        print("unreadable")
"""


@pytest.fixture(scope="module")
def old_release(tmp_path_factory):
    return unpack_previous_release(tmp_path_factory.mktemp("old"))


@pytest.fixture
def old(old_release, address):
    def old(*calls):
        command = [sys.executable, "-c", IN_1_1, address, *calls]
        return subprocess.check_output(command, cwd=old_release, text=True).split()

    return old


@pytest.fixture
def new(address):
    def new(job, *args):
        with database.transaction() as tx:
            return job(tx, *args).duel

    with closing(Database(migrated(address))) as database:
        yield new


def test_it_changes_no_match_and_no_hit_to_12_but_plays_a_plain_duel(old, new, address):
    invited, match, over, automatic, plain = (
        new(invitations.issue, visit(user), Invitation(user + 1, first_to=first_to)).id
        for user, first_to in ((1, 2), (3, 2), (5, 2), (7, 1), (9, 1))
    )
    for user, duel, move in (
        (3, match, Move.STAND),
        (5, over, Move.HIT),
        (7, automatic, Move.HIT_TO_12),
        (9, plain, Move.HIT),
    ):
        new(invitations.accept, visit(user + 1), duel)
        new(duels.play, visit(user), duel, 0, move)
    new(duels.resign, visit(5), over)
    new(invitations.rematch, visit(5), over)
    before = stored(address)["duels"]
    harmful = [
        f"invitations.accept(tx, by(2), {invited})",
        f"duels.advance(tx, {invited}, 10**6)",
        f"duels.play(tx, by(4), {match}, 1, Action.STAND)",
        f"duels.resign(tx, by(4), {match})",
        f"duels.advance(tx, {match}, 10**6)",
        "invitations.issue(tx, by(3), invitations.Invitation(99, is_dealer=True))",
        f"invitations.rematch(tx, by(6), {over})",
        f"duels.play(tx, by(8), {automatic}, 1, Action.HIT)",
    ]
    harmless = f"duels.play(tx, by(10), {plain}, 1, Action.STAND)"
    answers = old("timekeeping.adopt_old_duels(tx)", *harmful, harmless)
    assert answers == ["done", *["unreadable"] * len(harmful), "done"]
    *untouched, played = stored(address)["duels"]
    assert untouched == before[:-1] and played["actions"] == "hit stand"
    assert len(new(duels.play, visit(4), match, 1, Move.STAND).match.hands) == 2


def test_a_match_that_it_stored_as_one_hand_gets_its_length(old, new):
    asked = visit(1)
    call = f"invitations.issue(tx, by(1, {asked.request_id}), invitations.Invitation(2))"
    assert old(call) == ["done"]
    new(invitations.issue, asked, Invitation(2, first_to=3))
    assert new(invitations.accept, visit(2), asked.request_id).first_to == 3
