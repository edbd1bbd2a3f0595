"""The bots' scores, cards and games."""

import asyncio
import json
import re
from dataclasses import replace

from bbs.board.setup.catalog import installed_doors
from bbs.doors.kit import House, HouseGame
from bbs.features.house import playing
from bbs.features.house.scheduler import BotScheduler
from bbs.store import notifications, scores
from bbs.store.games import house
from bbs.store.games.scores import TableKey
from tests.support.counter import DAY, count_to, score, to_menu
from tests.support.doors import BOTS, COUNTER, POINTS, TOYS

ON = "[board]\nhouse = true\n"


async def let_it_play(board):
    await board.skip(61)
    await board.until(lambda: not board.supplied(BotScheduler).busy)


async def test_bots_stand_on_the_table_and_take_no_place(start_board):
    board = await start_board(ON, doors=TOYS)
    await let_it_play(board)
    await count_to(board, ann := await board.member("ann"), 3)
    await ann.sees(r"Big Iron \(bot\) +6 .*\n.*Tally Ho \(bot\) +4 .*\n.* 1 ann +3 .*\n.*Abacus")
    await ann.sees(r"1 player[\s\S]*Your rank: 1,")
    ann.press("up", "enter")
    await ann.sees("Tally Ho counts 1 on seed")
    ann.type("qc")
    await ann.sees(r"A computer[\s\S]*beaten 0 of its 2 scores")
    await board.advance(11)
    assert await board.store.read(notifications.newest_id) == 0


async def test_bots_never_push_a_member_out_of_view(start_board):
    board = await start_board(ON, doors=TOYS)
    await let_it_play(board)
    for number in range(14):
        member = await board.add_member(f"m{number}")
        await board.store.write(scores.add, TableKey("counter", "points"), member.id, 1, 0, 0)
    (guest := await board.guest()).type("h")
    await guest.sees(r"Big Iron \(bot\) .*\n.* 1 m0 [\s\S]*14 m13 ")


async def test_the_list_has_them_only_when_asked(start_board):
    board = await start_board(ON, doors=TOYS)
    await let_it_play(board)
    await score(board, await board.member("ann"), 3)
    plain = json.loads((await board.command("scores", "list", "--json")).output)
    assert [row["handle"] for row in plain] == ["ann"]
    both = json.loads((await board.command("scores", "list", "--house", "--json")).output)
    assert [row["house"] for row in both] == [False] + [True] * 6
    one = await board.command("scores", "list", "--house", "--user", "abacus", "--limit", 1)
    assert one.output.count("(bot)") == one.output.count("Abacus (bot)") == 1


async def test_they_play_the_days_seed_and_spoil_nothing(start_board):
    board = await start_board(ON, doors=TOYS)
    await let_it_play(board)
    ann = await board.member("ann")
    ann.type("t")
    await ann.sees("Big Iron \\(bot\\) has 6 points")
    ann.type("h\r")
    await ann.sees("No spoilers")
    ann.type("q\ry")
    await ann.sees("count 0")
    seed = ann.lines[0].split()[-1]
    ann.type("+++f")
    await ann.sees("Your rank: 1,")
    ann.press("down", "enter")
    await ann.sees(f"Abacus counts 1 on seed {seed}")
    ann.type("qq")
    await ann.sees(r"has 6 points.*\n.*You beat 1 of 3 bots")


async def test_they_play_a_little_each_day_and_old_dailies_go(start_board):
    board = await start_board(ON, doors=TOYS)
    for _ in range(2):
        await let_it_play(board)
        assert (await board.store.read(house.rounds))[TableKey("counter", "points")].count == 1
    await board.skip(9 * DAY)
    await let_it_play(board)
    assert (await board.store.read(house.rounds))[TableKey("counter", "points")].count == 2
    assert len(await board.store.read(scores.results, bots=True)) == 6
    assert len(list(board.data.replays.glob("*.lkr"))) == 6


async def test_alone_on_the_board_there_is_a_game_to_watch(start_board):
    board = await start_board(ON, doors=TOYS)
    guest = await board.guest()
    await guest.sees(r"X Nobody else is on. Watch Big Iron \(bot\) play Counter")
    guest.type("x")
    await guest.sees("Big Iron counts 1")
    await board.advance(1)
    await guest.sees("Big Iron counts 2")
    await board.advance(5)
    await guest.sees(r"Big Iron \(bot\): 6 points")
    await to_menu(board, guest)
    await board.member("ann")
    await board.advance(1)
    assert "Nobody else" not in guest.text


async def test_it_waits_while_the_board_is_busy_and_holds_up_no_shutdown(start_board, monkeypatch):
    monkeypatch.setattr(playing, "MAX_CALLERS", 0)
    board = await start_board(ON, doors=TOYS)
    await board.guest()
    await board.advance(3)
    assert board.supplied(BotScheduler).busy
    assert await board.store.read(scores.results, bots=True) == []
    await board.stop()
    assert not board.supplied(BotScheduler).busy


async def test_turned_off_it_neither_plays_nor_shows(start_board):
    board = await start_board(ON, doors=TOYS)
    await let_it_play(board)
    (board.folder / "bbs.toml").write_text("[board]\nhouse = false\n")
    await board.restart()
    await board.skip(DAY)
    await let_it_play(board)
    assert len(await board.store.read(scores.results, bots=True)) == 6
    guest = await board.guest()
    for key, page in (
        ("h", "Tables"),
        ("m", "Trophies and medals"),
        ("e", "Nothing yet"),
        ("t", "going free"),
    ):
        guest.type(key)
        await guest.sees(page)
        assert "(bot)" not in guest.text
        await to_menu(board, guest)
    guest.type("x")
    await guest.sees("no game to show")


async def test_a_bot_that_fails_is_logged_and_given_up(start_board, caplog):
    def jam(game):
        yield
        raise RuntimeError("jammed")

    broken = replace(COUNTER, daily=None, house=House(BOTS[:1], [HouseGame(POINTS, jam)]))
    board = await start_board(ON, doors=[broken])
    await let_it_play(board)
    await let_it_play(board)
    assert caplog.text.count("the house's Abacus failed") == 3
    caplog.clear()
    assert await board.store.read(scores.played_tables) == []


def with_one_game(door):
    """The first that the house plays on a new board, by its middling bot."""
    if not door.house:
        return door
    first = replace(door.house.games[0], variants=door.house.games[0].variants[:1])
    one = House(door.house.bots[1:2], [first])
    # Configuring the door would give it all of its games again.
    return replace(door, daily=None, house=one, configure=None)


async def test_a_first_call_to_an_empty_board_has_someone_to_beat_in_each_door(start_board):
    board = await start_board(ON, doors=list(map(with_one_game, installed_doors([]).values())))
    # The games are real work, which on a busy machine outlasts the patience of `skip`.
    list(board.clock.steps(3))
    while board.supplied(BotScheduler).busy:  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    doors = board.inner.catalog.doors
    played = await board.store.read(house.played_tables)
    assert {key.door for key in played} >= {"rush-hour", "worldbar", "quake", "zombie", "digibot"}
    guest = await board.guest()
    guest.type("h")
    for number, door in enumerate(doors.values(), 1):
        guest.type(str(number))
        title = board.inner.catalog.title(next(key for key in played if key.door == door.name))
        for _ in range(len(played) + len(door.tables)):
            await board.settle()
            if title in guest.text:
                break
            guest.press("right")
        await guest.sees(rf"{re.escape(title)}[\s\S]*\(bot\) .*\d")
