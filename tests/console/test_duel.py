"""The duel with real processes on loopback."""

import json
import os
import pty
import signal
import socket
import subprocess
import time
from contextlib import ExitStack

import pytest

from tests.support.postgres import free_port
from tests.support.process import BLACKJACK

TURN = "It's your turn. Enter H for a Hit or S to Stand."
HIT = b'{"type":"move","action":"hit"}\n'


class Program:
    def __init__(self, process):
        self.process, self.lines = process, []

    def until(self, text):
        while not self.lines or text not in self.lines[-1]:
            line = self.process.stdout.readline()
            assert line, self.lines
            self.lines.append(line.rstrip("\n"))
        return self

    def ended(self):
        self.lines += self.process.stdout.read().splitlines()
        self.error = self.process.stderr.read()
        assert len(self.error.strip().splitlines()) <= 1
        return self.process.wait()


class Peer:
    """A client written from the protocol's description."""

    def __init__(self, link):
        self.send, self._link, self._lines = link.sendall, link, link.makefile("rb")

    def hear(self):
        return json.loads(self._lines.readline() or "null")

    def leave(self):
        self._lines.close()
        self._link.close()


class Room:
    def __init__(self, stack):
        self.port, self._stack = free_port(), stack

    def start(self, command, *arguments, typed=None, stdin=subprocess.PIPE):
        pipes = {"stdin": stdin, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        line = [BLACKJACK, command, "--port", str(self.port), *arguments]
        process = self._stack.enter_context(subprocess.Popen(line, text=True, **pipes))
        self._stack.callback(process.kill)
        if typed is not None:
            process.stdin.write(typed)
            process.stdin.close()
        return Program(process)

    def serve(self, *arguments):
        return self.start("serve", *arguments).until("Server started")

    def join(self, *arguments, typed=None):
        return self.start("join", *arguments, typed=typed).until("Waiting for server")

    def peer(self):
        peer = Peer(socket.create_connection(("127.0.0.1", self.port), 30))
        self._stack.callback(peer.leave)
        return peer


@pytest.fixture
def room():
    with ExitStack() as stack:
        yield Room(stack)


def test_the_reference_game_word_for_word(room):
    server = room.serve("--draws", "9,6,10,4,8")
    first, second = room.join(typed="H\nh\na\nS\nstand\n"), room.join(typed="hit\r\nH\nH\ns")
    assert [program.ended() for program in (server, first, second)] == [0, 0, 0]
    waits, scores = "Waiting for Player 2...", ["Player 1's Score: 19", "Player 2's Score: 18"]
    assert first.lines == [
        *("Fetching server connection...", "Connection Established.", "Fetching player ID..."),
        *("Game Found. You're Player 1.", "Waiting for server..."),
        *(TURN, "Score: 0", "> H", "Drew a 9.", waits, "Player 2 took a Hit."),
        *(TURN, "Score: 9", "> h", "Drew a 10.", waits, "Player 2 took a Hit."),
        *(TURN, "Score: 19", "> a", "Input is invalid."),
        *(TURN, "Score: 19", "> S", "Chose to Stand at 19.", waits, "Player 2 took a Hit."),
        *(TURN, "Score: 19", "> stand", "Chose to Stand at 19.", waits, "Player 2 took a Stand."),
        *("Game Over.", *scores, "Player 1 won!"),
    ]
    one, two, hit, stand = (
        "Player 1's Turn.",
        "Player 2's Turn.",
        "Got H from Client.",
        "Got S from Client.",
    )
    assert server.lines == [
        *("Server started. Finding Clients...", "Found Client 1.", "Found Client 2."),
        "Initiating Game...",
        *(one, hit, "Player 1's Score: 9", two, hit, "Player 2's Score: 6"),
        *(one, hit, "Player 1's Score: 19", two, hit, "Player 2's Score: 10"),
        *(one, stand, two, hit, "Player 2's Score: 18", one, stand, two, stand),
        *("Game Over.", *scores),
    ]
    assert "Drew an 8." in second.lines


def test_the_optional_rules_and_the_automatic_player(room):
    server = room.serve("--soft-aces", "--two-cards", "--face-up", "--draws", "1,13,6,9,12")
    first, second = room.join(typed="h\ns\n"), room.join("--auto", typed="")
    assert [program.ended() for program in (server, first, second)] == [0, 0, 0]
    for line in "Player 2 shows a King (10).", "Score: 17 (soft)", "Drew a Queen (10).":
        assert line in first.lines
    assert second.lines[-1] == "Player 2 won!"


def test_a_seat_left_early_is_free_and_a_third_client_is_turned_away(room):
    server, early = room.serve(), room.peer()
    assert early.hear() == {"type": "welcome", "player": 1, "version": 1}
    early.leave()
    first, second, third = room.join(), room.join(typed="s\n"), room.start("join", typed="")
    assert third.ended() == 1 and "The table is full" in third.error
    print("s", file=first.process.stdin, flush=True)
    assert [program.ended() for program in (server, first, second)] == [0, 0, 0]
    assert first.lines[-1] == "It's a draw!"


@pytest.mark.parametrize("seat", [1, 2])
def test_a_disconnect_on_either_turn_loses_at_once(room, seat):
    server = room.serve()
    peer, player = (room.peer(), room.join()) if seat == 1 else (room.join(), room.peer())[::-1]
    player.until("Waiting for Player 1" if seat == 1 else "Score: 0")
    peer.leave()
    assert player.ended() == server.ended() == 0
    assert f"Player {seat} disconnected." in player.lines
    assert player.lines[-1] == f"Player {3 - seat} won!"


def test_half_a_line_and_silence_runs_out_the_clock(room):
    server, peer = room.serve("--timeout", "0.3"), room.peer()
    peer.send(b'{"type":')
    player = room.join()
    assert player.ended() == server.ended() == 0
    assert "Player 1 ran out of time." in player.lines


def test_bad_lines_are_refused_and_no_secret_is_sent(room):
    room.serve("--draws", "7")
    first, second = room.peer(), room.peer()
    for peer in first, second:
        assert [peer.hear()["type"], peer.hear()["type"]] == ["welcome", "state"]
    for line, reason in [
        (b"hello\n", "bad_message"),
        (b"\xff\xfe\n", "bad_message"),
        (b"x" * 3_000_000 + b"\n", "line_too_long"),
        (HIT, "not_your_turn"),
    ]:
        second.send(line)
        assert second.hear() == {"type": "refused", "reason": reason}
    first.send(HIT)
    assert first.hear()["hands"] == [[7], []]
    assert "7" not in json.dumps(second.hear())
    second.send(b"\n" * 5000)
    assert first.hear()["outcome"] == {"winner": 1, "ending": "forfeit"}


def test_no_server_and_a_port_in_use_are_explained(room):
    client = room.start("join", typed="")
    assert client.ended() == 1 and "blackjack serve" in client.error
    room.serve()
    rival = room.start("serve")
    assert rival.ended() == 1 and "in use" in rival.error


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT])
def test_a_dying_server_is_noticed_at_the_prompt_and_frees_its_port(room, number):
    server, first, second = room.serve(), room.join(), room.join()
    first.until("Score: 0")
    server.process.send_signal(number)
    assert server.ended() != 0
    for client in first, second:
        assert client.ended() == 1 and "Lost the connection" in client.error
    room.serve()


def test_ctrl_c_at_the_prompt_leaves_in_one_line(room):
    server, first, second = room.serve(), room.join(), room.join()
    first.until("Score: 0")
    time.sleep(0.2)  # Python misses a signal in the instant before it starts to wait.
    first.process.send_signal(signal.SIGINT)
    assert [program.ended() for program in (first, second, server)] == [130, 0, 0]


def test_keys_typed_on_a_terminal_before_a_turn_do_not_play_it(room):
    keyboard, terminal = pty.openpty()
    server, first = room.serve(), room.start("join", stdin=terminal).until("Waiting for server")
    os.write(keyboard, b"h\n")
    room.join(typed="s\n")
    first.until("Score: 0")
    os.write(keyboard, b"s\n")
    server.until("Got ")
    assert server.lines[-1] == "Got S from Client."
    for end in keyboard, terminal:
        os.close(end)
