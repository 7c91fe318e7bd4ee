"""The process's CPU time for a press, against the bare bot's, and for a whole game."""

from statistics import median

from benchmarks.host.players import GAME, seated
from benchmarks.host.rig import BARE_BOT, read, running, until

_ROUNDS, _GAMES = 7, 20


async def presses_and_games(new_database):
    address = new_database()
    async with running(DATABASE_URL=address) as rig, running(command=BARE_BOT) as bare:
        rounds = [(await _per_press(rig), await _per_press(bare)) for _ in range(1 + _ROUNDS)]
        del rounds[0]  # It warms up.
        ratios = sorted(ours / theirs for ours, theirs in rounds)
        ours, theirs = map(median, zip(*rounds, strict=True))
        print(
            f"CPU for a press against the bare bot: {median(ratios):.2f}x "
            f"({ratios[0]:.2f} to {ratios[-1]:.2f}; {ours:.2f} ms against {theirs:.2f})"
        )
        await _whole_games(rig, address, 2)  # This loads the coach.
        cpu, requests = rig.cpu_ms(), rig.standin.requests
        players = await _whole_games(rig, address, _GAMES)
        cpu, requests = (rig.cpu_ms() - cpu) / _GAMES, (rig.standin.requests - requests) / _GAMES
        print(f"CPU for a whole game, with par and assessment: {cpu:.0f} ms")
        print(f"Requests for its command and {GAME} presses: {requests:g}")
        cpu = rig.cpu_ms()
        for player in players:
            await player.press("Review")
        print(f"CPU for a review: {(rig.cpu_ms() - cpu) / _GAMES:.0f} ms")


async def _per_press(rig):
    """Milliseconds for each press but a game's last, made one at a time."""
    rig.standin.forget()
    players = await seated(rig.standin, _GAMES)
    cpu = rig.cpu_ms()
    for _ in range(GAME - 1):
        for player in players:
            await player.press()
    return (rig.cpu_ms() - cpu) / (_GAMES * (GAME - 1))


async def _whole_games(rig, address, count):
    players = await seated(rig.standin, count)
    for player in players:
        await player.play(GAME)
    await until_assessed(address)
    return players


async def until_assessed(address):
    query = "SELECT count(*) FROM solitaires WHERE status = 'finished' AND given_away IS NULL"
    await until(lambda: read(address, query) == [0], pause=0.5)
