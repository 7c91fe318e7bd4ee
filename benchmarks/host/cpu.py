"""The process's CPU time for a press and for a whole game, against the bare bot's."""

from statistics import median

from benchmarks.host.players import GAME, seated
from benchmarks.host.rig import BARE_BOT, read, running, until

_ROUNDS, _GAMES = 7, 20


async def presses_and_games(new_database):
    address = new_database()
    async with running(DATABASE_URL=address) as rig, running(command=BARE_BOT) as bare:
        presses, games = [], []
        for _ in range(1 + _ROUNDS):
            press, game, players = await _round(rig, address)
            bare_press, bare_game, _ = await _round(bare)
            presses.append((press, bare_press))
            games.append((game, bare_game))
        _compare("a press", presses[1:])  # The first round warms up.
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
