from tests.monkey.run import run


async def test_a_crowd_on_a_bad_network_leaves_every_message_true(tmp_path):
    report = await run(f"sqlite:///{tmp_path}/test.db", tmp_path, seed=1, seconds=14)
    assert report.faults == [], report.log
    assert {"sol.place", "duel.accept", "party.join"} <= report.pressed.keys()
