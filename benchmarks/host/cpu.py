"""The process's CPU time for a press, a whole game and a duel's move, against the bare bot's."""

from statistics import median

from benchmarks.host.chat import Chat
from benchmarks.host.players import GAME, new_user, seated
from benchmarks.host.rig import BARE_BOT, read, running, until, until_still
from bot.features.duel import presses
from tests.support.payloads import User

_ROUNDS, _GAMES, _MATCHES = 7, 20, 8


async def presses_and_games(new_database):
    address = new_database()
    async with running(DATABASE_URL=address) as rig, running(command=BARE_BOT) as bare:
        moves, games = [], []
        for _ in range(1 + _ROUNDS):
            press, game, players = await _round(rig, address)
            bare_press, bare_game, _ = await _round(bare)
            moves.append((press, bare_press))
            games.append((game, bare_game))
        _compare("a press", moves[1:])  # The first round warms up.
        _compare("a whole game with the coach's figures", games[1:])
        cpu = rig.cpu_ms()
        for player in players:
            await player.press("Review")
        print(f"CPU for a review: {(rig.cpu_ms() - cpu) / _GAMES:.0f} ms")


async def _round(rig, address=None):
    """Milliseconds for each press but a game's last, and for a game from its command on."""
    rig.standin.forget()
    began = rig.cpu_ms()
    players = await seated(rig.standin, _GAMES)
    first_press = rig.cpu_ms()
    for _ in range(GAME - 1):
        for player in players:
            await player.press()
    press = (rig.cpu_ms() - first_press) / (_GAMES * (GAME - 1))
    for player in players:
        await player.press()
    if address:
        await until_assessed(address)
    return press, (rig.cpu_ms() - began) / _GAMES, players


async def duel_moves(new_database):
    """A move redraws the table and both hands, and the bare bot's press redraws one message."""
    async with running(DATABASE_URL=new_database()) as rig, running(command=BARE_BOT) as bare:
        rounds = []
        for _ in range(1 + _ROUNDS):
            move, requests = await _round_of_matches(rig)
            bare_press, _, _ = await _round(bare)
            rounds.append((move, bare_press))
        _compare("a duel's move", rounds[1:])
        print(f"Requests for a move: {requests:.1f}")


async def _round_of_matches(rig):
    """Milliseconds and requests for each move."""
    standin, made = rig.standin, []

    async def watch(_, send):
        made.append(await send())
        await made[-1].shown.wait()
        await until_still(lambda: standin.requests, 0.02)

    chat, pairs = Chat(standin, watch=watch), [(new_user(), new_user()) for _ in range(_MATCHES)]
    for one, two in pairs:
        await chat.command(one, "duel", opponent=User(two), first_to=3)
        await chat.press(two, presses.Accept)
    await until_still(lambda: standin.requests, 0.3)
    made.clear()
    cpu, requests = rig.cpu_ms(), standin.requests
    for pair in pairs:
        await chat.play_out_duel(*pair)
    return (rig.cpu_ms() - cpu) / len(made), (standin.requests - requests) / len(made)


def _compare(name, rounds):
    ratios = sorted(ours / theirs for ours, theirs in rounds)
    ours, theirs = map(median, zip(*rounds, strict=True))
    print(
        f"CPU for {name}, against the bare bot: {median(ratios):.2f}x "
        f"({ratios[0]:.2f} to {ratios[-1]:.2f}; {ours:.2f} ms against {theirs:.2f})"
    )


async def until_assessed(address):
    query = "SELECT count(*) FROM solitaires WHERE status = 'finished' AND given_away IS NULL"
    await until(lambda: read(address, query) == [0], pause=0.5)
