import io
import os
import pty
import re
import signal
import subprocess
import sys
import time

import pytest

from bot.coach import reviews
from bot.console import BlackjackSolitaire, BlackjackSolitaireStart
from bot.engine import Deck
from tests.support.games import DECK, SCORE
from tests.support.process import BLACKJACK

IN_ORDER = "".join(f"{slot}\n" for slot in range(1, 17))


def run(*arguments, typed=b""):
    return subprocess.run([BLACKJACK, "solitaire", *arguments], input=typed, capture_output=True)


@pytest.fixture
def play(monkeypatch, capsys):
    def play(typed, **options):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        score = BlackjackSolitaire(Deck.parse(DECK), **options).play()
        return score, capsys.readouterr().out

    return play


def test_a_whole_game_ends_with_each_hands_points(play):
    score, output = play(IN_ORDER.replace("7\n", " 07 \r\n"))
    assert score == SCORE and f"{SCORE} points" in output and "Column 1: Blackjack 10 pts" in output


def test_the_specifications_entry_point_plays_a_game(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.StringIO(IN_ORDER))
    BlackjackSolitaireStart().main()
    assert "Game over!" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ("1", "Slot 1 is already taken by AS"),
        ("17", "Discard slot 17 is already taken by 2H"),
        ("0", "There is no slot 0"),
        ("21", "There is no slot 21"),
        ("abc", '"abc" is not a number'),
        ("²", '"²" is not a number'),
        ("\x1b[2J", '"?[2J" is not a number'),
        ("", "The line was empty"),
        ("9" * 5000, "far too large"),
    ],
    ids=lambda text: text[:12],
)
def test_bad_input_is_named_and_keeps_the_card(play, typed, error):
    _, output = play(f"1\n17\n{typed}\n")
    assert error in output and "\x1b" not in output
    assert output.count("Card to place: 3C") == 2


def test_a_question_mark_hints_and_the_review_follows_the_game(play):
    _, output = play("?\n" + IN_ORDER, review=True)
    assert "Best: slot 1.\nSlot 1 sets up column 1: 16 of 51 unseen cards" in output
    assert "Review: You gave away" in output and "(with hints)" in output
    assert len(re.findall(r"Better: .*\n(Slot|The coach|Both) ", output)) == 3


@pytest.mark.parametrize("hint", ["", "?\n"])
def test_only_a_game_without_hints_is_flawless(play, hint):
    moves = reviews.play(Deck.parse(DECK)).moves
    _, output = play(hint + "".join(f"{slot}\n" for slot in moves), review=True)
    assert ("Flawless" in output) == (not hint)


def test_a_seed_repeats_a_deal_and_the_end_of_input_leaves_quietly():
    first, again, other = (run("--seed", seed, typed=b"1\n\xff\n2\n") for seed in "001")
    assert first.stdout == again.stdout != other.stdout
    assert first.stdout.endswith(b"Goodbye!\n") and not first.stderr


@pytest.mark.parametrize(
    ("deck", "error"), [(DECK + " as", b"AS is in"), (DECK + " 1X", b"'1X'"), ("AS", b"20 to 52")]
)
def test_a_bad_deck_is_explained(deck, error):
    result = run("--deck", deck)
    assert result.returncode == 2 and error in result.stderr


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_colour_unless_told_not_to_and_ctrl_c_is_quiet(no_color):
    ours, theirs = pty.openpty()
    environment = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    options = {"stdin": theirs, "stdout": theirs, "stderr": subprocess.PIPE, "env": environment}
    with (
        subprocess.Popen([BLACKJACK, "solitaire"], **options) as game,
        io.FileIO(ours) as screen,
    ):
        shown = b""
        while not shown.endswith(b"> "):
            shown += screen.read(4096)
        time.sleep(0.2)  # Python misses a signal in the instant before it starts to read.
        game.send_signal(signal.SIGINT)
        assert game.stderr.read() == b""
    os.close(theirs)
    assert (b"\x1b[" in shown) == (not no_color)


def test_the_terminal_games_start_without_the_heavy_libraries():
    heavy = "{'discord', 'sqlalchemy', 'PIL', 'numpy'} & sys.modules.keys()"
    command = [sys.executable, "-c", f"import sys, bot.cli; print({heavy})"]
    assert subprocess.check_output(command) == b"set()\n"
