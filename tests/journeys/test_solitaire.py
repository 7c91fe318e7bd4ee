import discord
import pytest

from bot.engine import Deck
from tests.support.games import SCORE
from tests.support.world import Seen

pytestmark = pytest.mark.usefixtures("known_deck")


async def test_a_whole_game_is_one_message_and_one_request_a_press(world):
    board = await world.command(world.first, "solitaire")
    assert "Ace of Spades" in board.text
    requests = len(world.env.http_requests)
    await world.fill(world.first, board)
    assert len(world.env.http_requests) == requests + 16
    assert [message.id for message in world.public()] == [board.id]
    assert f"{SCORE} points" in board.text
    assert "par 46" in board.text
    assert "Column 1: Blackjack, 10 points" in board.alt_texts[0]
    assert len(board.stored.attachments) == 1
    await world.press(world.first, board, "Play again")
    assert "Ace of Spades" in board.text and "01" in board.buttons


async def test_the_buttons_have_the_shape_of_the_grid(world):
    board = await world.command(world.first, "solitaire")
    await world.fill(world.first, board, [3, 18])
    assert [" ".join(row) for row in board.rows] == [
        "01 02 03 04 05",
        "06 07 08 09 10",
        "17 11 12 13 18",
        "19 14 15 16 20",
        "Hint Rules Quit",
    ]
    assert not {"03", "18"} & board.buttons.keys()


async def test_quitting_asks_first(world):
    board = await world.command(world.first, "solitaire")
    await world.press(world.first, board, "Quit")
    assert "Quit this game?" in board.text
    assert board.rows == [["Keep playing"], ["Quit game"]]
    await world.press(world.first, board, "Keep playing")
    assert (await world.stored("solitaires"))[0]["status"] == "playing"
    await world.press(world.first, board, "Quit")
    await world.press(world.first, board, "Quit game")
    assert list(board.buttons) == ["Play again"] and "ended unfinished" in board.text


async def test_without_attach_files_the_board_is_text(world):
    denied = {world.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    channel = world.guild.create_text_channel("plain", overwrites=denied)
    board = await world.command(world.first, "solitaire", channel)
    assert "Row 1: " in board.text and not board.stored.attachments


async def test_it_works_in_a_thread_and_in_dms(world):
    in_thread = await world.command(world.first, "solitaire", await world.thread())
    user = world.env.create_user("alone")
    in_dm = Seen(world.env, (await user.slash("solitaire")).response)
    for player, board in (world.first, in_thread), (user, in_dm):
        await world.fill(player, board, [1])
        assert "2 of Hearts" in board.text and board.stored.attachments


@pytest.mark.parametrize("second_label", ["01", "02", "Hint", "Quit"])
async def test_two_presses_on_one_card_make_one_move(world, second_label):
    board = await world.command(world.first, "solitaire")
    before = board.buttons
    await world.press_id(world.first, board, before["01"])
    await world.press_id(world.first, board, before[second_label])
    assert (await world.stored("solitaires"))[0]["moves"] == "1"
    assert "2 of Hearts" in board.text and "02" in board.buttons
    assert bool(world.private(world.first, "wasn't played")) == (second_label != "01")


async def test_the_last_move_pressed_twice_gives_one_result(world):
    board = await world.command(world.first, "daily")
    await world.fill(world.first, board, range(1, 16))
    last = board.buttons["16"]
    await world.press_id(world.first, board, last)
    await world.press_id(world.first, board, last)
    (record,) = await world.stored("records")
    assert (record["daily_games"], record["daily_points"]) == (1, SCORE)
    assert f"{SCORE} points" in board.text


@pytest.mark.parametrize("label", ["01", "Hint", "Quit"])
async def test_a_bystander_is_refused_in_private(world, label):
    board = await world.command(world.first, "solitaire")
    before = await world.stored(), board.text
    answer = await world.press(world.second, board, label)
    assert answer.is_private and "someone else" in answer.text
    assert (await world.stored(), board.text) == before


async def test_a_restart_after_move_seven_costs_nothing(world):
    board = await world.command(world.first, "solitaire")
    await world.fill(world.first, board, range(1, 8))
    await world.restart()
    await world.fill(world.first, board, range(8, 17))
    assert f"{SCORE} points" in board.text


@pytest.mark.parametrize("command", ["solitaire", "daily"])
@pytest.mark.parametrize("seconds", [20 * 60, 7 * 86_400])
async def test_a_much_later_press_goes_on(world, command, seconds):
    board = await world.command(world.first, command)
    world.jump(seconds)
    await world.fill(world.first, board, [1])
    assert "2 of Hearts" in board.text


async def test_the_command_resumes_a_game_whose_message_was_deleted(world):
    board = await world.command(world.first, "solitaire")
    await world.fill(world.first, board, [1, 2])
    world.env.backend.delete_message(world.channel.id, board.id)
    again = await world.command(world.first, "solitaire")
    assert again.id != board.id and "3 of Clubs" in again.text


async def test_an_ended_game_or_expired_message_leaves_other_buttons_working(world):
    mine = await world.command(world.first, "solitaire")
    await world.command(world.third, "daily")
    await world.fill(world.second, await world.command(world.second, "solitaire"))
    await world.skip(16 * 60)
    await world.fill(world.first, mine, [1])
    assert "2 of Hearts" in mine.text
    assert not world.env.bot.persistent_views


async def test_interleaved_games_share_nothing(world, monkeypatch):
    monkeypatch.setattr("bot.features.solitaire.service.fresh_deck", lambda: str(Deck.shuffled()))
    boards = {p: await world.command(p, "solitaire") for p in (world.first, world.second)}
    for turn in range(3):
        await world.fill(world.first, boards[world.first], [1 + turn])
        await world.fill(world.second, boards[world.second], [20 - turn])
    games = await world.stored("solitaires")
    assert [game["moves"] for game in games] == ["1 2 3", "20 19 18"]
    assert games[0]["deck"] != games[1]["deck"]
    for game, board in zip(games, boards.values(), strict=True):
        assert f"({Deck.parse(game['deck']).cards[3]})" in board.text


@pytest.mark.parametrize(
    "forged",
    [
        "sol.nonsense!",
        "sol.place",
        "sol.place:{game}:0:99",
        "sol.place:{game}:0:-1",
        "sol.place:{game}:0:²",
        "sol.place:{game}:0:1:1",
        "sol.place:9999999999999999999:0:1",
        "sol.place:1:0:1",
        "duel.hit:{game}:0",
        "rank.page:1:9:0",
        "forget.yes:1",
        "sol.retired:4:0",
        "rank.month:1:2026:13:0",
        "rank.month:1:99999999999:1:0",
        "learn.pick:9:1",
        "history.page:99999999999999",
        "party.join:{game}",
        "party.place:{game}:0:1",
        "friends.play:{game}",
        "puzzle.pick:1:1",
    ],
)
async def test_a_forged_id_gets_an_apology_and_one_log_entry(world, complaints, caplog, forged):
    board = await world.command(world.first, "solitaire")
    before = await world.stored()
    with caplog.at_level("INFO", "bot"):
        forged = forged.format(game=before["solitaires"][0]["id"])
        answer = await world.press_id(world.first, board, forged)
    assert answer.is_private and answer.text.startswith("Sorry")
    assert len(caplog.records) == 1 and forged in caplog.text
    assert await world.stored() == before
    complaints.take()


async def test_a_bug_half_way_through_saving_changes_nothing(world, complaints, monkeypatch):
    board = await world.command(world.first, "daily")
    await world.fill(world.first, board, range(1, 16))
    before = await world.stored()
    monkeypatch.setattr("bot.features.solitaire.store.save", lambda *_, **__: 1 / 0)
    answer = await world.press(world.first, board, "16")
    assert answer.is_private and answer.text.startswith("Sorry")
    assert len(complaints.take()) == 1
    assert await world.stored() == before


async def test_the_limit_lifts_as_the_clock_moves(world):
    answers = [await world.command(world.first, "help") for _ in range(61)]
    assert ["Easy there" in answer.text for answer in answers[-2:]] == [False, True]
    world.jump(1)
    assert "TestBot" in (await world.command(world.first, "help")).text


async def test_text_mode_serves_a_screen_reader(world):
    board = await world.play(world.first, slots=[1, 17], text=True)
    lines = board.text.splitlines()
    assert not board.stored.attachments
    assert "Row 1: **AS** [2] [3] [4] [5] = 11 (soft)" in lines
    assert "-# Column 1: **AS** [6] = 11 (soft)" in lines
    assert "-# Discards: **2H** [18] [19] [20]" in lines
    above_the_buttons = board.stored.components[0]["components"][0]["content"]
    assert above_the_buttons.endswith("16 tens, 3 aces\nPlace the 3 of Clubs (3C)")


async def test_text_mode_is_the_members_choice_and_lasts(world):
    old = await world.play(world.first)
    await world.play(world.first, text=True)
    assert not (await world.command(world.first, "daily")).stored.attachments
    await world.press(world.first, old, "Play again")
    assert not old.stored.attachments
    assert (await world.command(world.second, "solitaire")).stored.attachments
    assert (await world.command(world.first, "solitaire", text=False)).stored.attachments


async def test_help_lists_every_command_and_its_buttons_start_things(world):
    guide = await world.command(world.admin, "help")
    more = await world.press(world.admin, guide, "More")
    assert guide.is_private and "text: True" in more.text
    for command in world.env.bot.tree.get_commands(type=discord.AppCommandType.chat_input):
        assert f"</{command.name}:" in guide.text
        assert f"</{command.name}:" in more.text or command.name == "help"
    assert "</settings:" not in (await world.command(world.first, "help")).text
    for message, label, words in [
        (guide, "Solitaire", "Ace of Spades"),
        (guide, "Play today's deal", "Daily deal"),
        (more, "Party", "Solitaire party"),
        (more, "Puzzle", "Puzzle 1"),
        (guide, "Duel the dealer", "Admin to play"),
        (more, "Rules", "one deck"),
        (more, "Duel rules", "Two Stands"),
    ]:
        assert words in (await world.press(world.admin, message, label)).text
    assert len(world.public()) == 3 and "Learn" in guide.buttons
