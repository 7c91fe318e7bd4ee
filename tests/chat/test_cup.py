"""A cup against the stand-in, through a restart and a deleted card."""


async def test_a_cup_outlives_a_restart_and_its_card(stage, standin, known_deck):
    card = (await stage.command(1, "cup", round=1)).message
    for user in 1, 2, 3:
        await stage.press(user, card, "Join")
    await stage.press(1, card, "Start")
    await stage.pass_time(5)
    del standin.messages[card["id"]]
    await stage.restart(down_for=2 * 3600)
    for winner, loser in (3, 2), (3, 1):
        await stage.pass_time(10)
        call = [message for message in stage.public() if "cards are ready" in message.text][-1]
        for user, slots in (winner, range(1, 17)), (loser, range(16, 0, -1)):
            board = (await stage.press(user, call, "Play my round")).message
            await stage.fill(user, board, slots)
    await stage.pass_time(20)
    assert list(map(sorted, stage.pinged())) == [[1, 2, 3], [1, 3], [3]]
    texts = [message.text for message in stage.public()]
    assert len(texts) == 4 and any("**user3 wins.**" in text for text in texts)
    assert not [row for row in await stage.stored("owed") if row["kind"].startswith("cup")]
