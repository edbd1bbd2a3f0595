"""Wrong clocks, full disks, dropped lines and restarts, where they meet the board's features."""

import json
import os
import re
import sqlite3
import zipfile
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from bbs.board.node.caller import SentPage
from bbs.board.services.reach import keep_page
from bbs.doors.testing.clock import ManualClock
from bbs.store import database, scores
from bbs.store.community import chat
from bbs.store.games import badges, correspondence
from bbs.store.people import messages
from tests.doors.worldbar.calling import CLOSED, is_choosing, outside, play_to_the_end, two_members
from tests.doors.worldbar.test_by_post import under_way
from tests.features.duels.test_duels import dare
from tests.support.board import BoardUnderTest
from tests.support.counter import count_to, score, to_menu
from tests.support.doors import TOYS
from tests.support.faults import (
    DAY,
    letters_to,
    night_is_over,
    refusing_writes,
    script,
    step_the_clock,
)


@pytest.mark.parametrize("days", [[4, -4], [40, -40], [-400, 400], [10]], ids=str)
async def test_a_clock_that_jumps_takes_nothing_from_a_game_by_post_or_the_chat(worldbar, days):
    board = worldbar
    await under_way(board, "bob")
    await board.store.write(chat.add, 1, "", "", board.inner.calendar.now(), "still here")
    for step in days:
        await step_the_clock(board, step)
    game = await board.store.read(correspondence.by_id, 1)
    assert game.to_move == 0
    assert 3 * DAY - 300 < game.due_at - board.inner.calendar.now() <= 3 * DAY
    assert len(await board.store.read(chat.recent)) == 1

    await board.skip(3 * DAY + 43200)
    await night_is_over(board)
    assert (await board.store.read(correspondence.by_id, 1)).to_move is None


async def test_a_start_under_a_wrong_clock_expires_nothing(toys):
    await dare(toys)
    await toys.store.write(chat.add, 1, "", "", toys.inner.calendar.now(), "still here")
    for days in 60, -60:
        await toys.stop()
        toys.clock.set(toys.clock.now() + timedelta(days))
        await toys.start()
        await night_is_over(toys)
    assert len(await toys.store.read(chat.recent)) == 1
    await (await toys.member("bob")).sees("ann dares you")


async def test_after_a_wrong_clock_no_backup_or_verdict_comes_from_the_future(toys):
    await score(toys, await toys.member("ann"), 3, daily=True)
    await step_the_clock(toys, 30)
    assert await letters_to(toys, 1)
    await step_the_clock(toys, -30)
    status = json.loads((await toys.command("status", "--json")).output)
    assert status["last_backup"].startswith("2026-03-11")
    assert await letters_to(toys, 1) == ""


async def test_a_dare_won_on_a_full_disk_is_kept_and_not_offered_again(toys):
    _, bob = await dare(toys)
    bob.type("v\r++++")
    await bob.sees("count 4")
    async with refusing_writes(toys):
        bob.type("f")
        await bob.sees("You won")
        bob.type("\rv")
        await toys.settle()
        assert "dares you" not in bob.text
        assert "Enter goes on" not in bob.text
    assert "bob beat your 3 points" in await letters_to(toys, 1)


async def test_ratings_and_badges_wait_for_the_disk_too(toys):
    ann = await toys.member("ann")
    bob = await toys.member("bob")
    async with refusing_writes(toys):
        await count_to(toys, ann, 12)
        await to_menu(toys, ann)
        for caller in ann, bob:
            caller.type("2\r")
            await caller.sees("Players, ")
        ann.type("\r+f")
        await ann.sees("Enter go on|wasn't saved|weren't saved")
    ladder = await toys.store.read(scores.ranking, scores.TableKey("race", "ladder"))
    assert [(each.handle, each.score) for each in ladder.top] == [("ann", 1216), ("bob", 1184)]
    assert list(await toys.store.read(badges.of_member, 1)) == [("counter", "dozen")]


async def test_a_full_replay_folder_loses_past_dailies_first_and_records_last(start_board):
    board = await start_board("[limits]\nreplay_megabytes = 1", doors=TOYS)
    members = [await board.add_member(handle) for handle in ("ann", "bob")]
    keys = [
        scores.TableKey("counter", "points", day=day) for day in ("", "2026-03-09", "2026-03-10")
    ]
    paths = []
    board.data.replays.mkdir(exist_ok=True)
    for key in keys:
        for points, member in zip((9, 5), members, strict=True):
            placed = await board.store.write(scores.add, key, member.id, points, 0, 0)
            paths.append(board.inner.replays.path(placed.result_id))
            paths[-1].write_bytes(bytes(300_000))
            os.utime(paths[-1], (len(paths),) * 2)
    await board.inner.replays.prune(board.store, thoroughly=True)
    assert [path.exists() for path in paths] == [True, True, False, False, True, False]


@pytest.mark.parametrize("when", ["before the page", "just after it"])
async def test_a_page_that_a_member_did_not_see_waits_for_their_next_call(toys, when):
    ann = await toys.member("ann")
    bob = await toys.member("bob")
    if when == "before the page":
        ann.drop()
        await toys.advance(1)
        await bob.sees("Node 2 · 1 on")
    bob.type("wpare you there?\r")
    await toys.settle()
    assert ("Sent" in bob.text) == (when == "just after it")
    ann.drop()
    await toys.skip(1)
    await toys.skip(6 * 60)
    await toys.advance(2)
    await (await toys.member("ann")).sees("N bob pages: are you there")


async def test_the_reader_and_the_writer_each_keep_their_own_copy_of_a_letter(toys):
    ann = await toys.member("ann")
    bob = await toys.member("bob")
    await toys.store.write(messages.add, 1, 2, toys.inner.calendar.now(), "Dear Bob")
    bob.type("ldy")
    await bob.sees("Nothing yet")
    ann.type("ls")
    await toys.settle()
    assert "Dear Bob" in ann.text
    ann.type("dy")
    await ann.sees("Nothing yet")
    assert await toys.store.read(lambda db: db.execute("SELECT * FROM mail").fetchall()) == []


async def test_a_live_game_of_turns_goes_on_after_a_restart_and_is_rated(worldbar):
    board = worldbar
    callers = await two_members(board)
    while outside(callers[0]) > 80:
        next(filter(is_choosing, callers)).press("enter")
        await board.settle()
    guests_left = outside(callers[0])
    floor = callers[0].lines[3:16]
    await board.restart()
    assert re.search(r"goes on when[\s\S]*is back", callers[0].text)

    first = await board.member(callers[0].handle)
    await first.sees("J Your Worldbar table waits")
    first.type("j")
    await first.sees("not back")
    await board.advance(90)
    second = await board.member(callers[1].handle)
    second.type("1\r")
    await first.sees(rf"\b{guests_left} outside")
    assert [line[:50] for line in first.lines[3:16]] == [line[:50] for line in floor]

    await play_to_the_end(board, first, second)
    assert CLOSED in first.text
    assert (
        await board.store.read(scores.ranking, scores.TableKey("worldbar", "ladder"))
    ).players == 2
    await board.restart()
    assert "waits" not in (await board.member("alice")).text


async def test_a_line_that_drops_in_an_interrupted_match_is_not_back(worldbar):
    await two_members(worldbar)
    await worldbar.restart()
    alice = await worldbar.member("alice")
    alice.type("j")
    await alice.sees("alice +here")
    alice.drop()
    await worldbar.settle()
    bob = await worldbar.member("bob")
    bob.type("j")
    await bob.sees("alice +not back")
    assert "an empty seat" not in bob.text
    await worldbar.member("alice", lands_on=r"\d+ outside")
    await bob.sees(r"\d+ outside")


async def test_whoever_is_absent_hears_that_a_match_went_on_without_them(worldbar):
    await two_members(worldbar)
    await worldbar.restart()
    alice = await worldbar.member("alice")
    bob = await worldbar.member("bob")
    alice.type("j\ry")
    await alice.sees(r"\d+ outside")
    await worldbar.advance(2)
    await bob.sees("J Your Worldbar table goes on")
    alice.press("ctrl+x", "y")
    await worldbar.advance(2)
    await bob.sees("went on without you, and is over")


async def test_a_stop_on_a_locked_database_waits_once_and_promises_nothing(worldbar, monkeypatch):
    alice, _ = await two_members(worldbar)
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    with closing(sqlite3.connect(worldbar.data.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        waits = []
        wait_for_locks = database.Connection.wait_for_locks

        def noting(connection, seconds):
            waits.append(seconds)
            wait_for_locks(connection, seconds)

        monkeypatch.setattr(database.Connection, "wait_for_locks", noting)
        await worldbar.stop()
    await alice.sees("Sorry: your latest games")
    assert "table goes" not in alice.text
    assert len(waits) > 2
    assert sum(waits) <= 0.05


async def test_an_interrupted_match_that_nobody_comes_back_to_is_closed(worldbar):
    await two_members(worldbar)
    await worldbar.restart()
    await worldbar.command("users", "delete", "bob", "--yes")
    await worldbar.skip(4 * DAY)
    await night_is_over(worldbar)
    await (await worldbar.member("alice")).sees("N Your Worldbar table has closed")


async def test_players_of_a_game_that_cannot_go_on_are_told_that_it_ended(toys):
    ann = await toys.member("ann")
    ann.type("3\r")
    await ann.sees("racing")
    await toys.restart()
    assert "Your Brawl pit has ended" in ann.text
    assert "saved" not in ann.text
    await (await toys.member("ann")).sees("N Your Brawl pit ended when the board stopped")


async def test_enter_in_a_letter_starts_a_line_and_sending_is_asked(toys):
    ann = await toys.member("ann")
    await toys.add_member("bob")
    await toys.store.write(messages.add, 2, 1, toys.inner.calendar.now(), "Coming?")
    ann.type("lrHi,\rMaybe.")
    await toys.settle()
    assert await toys.store.read(messages.received, 2) == []
    ann.press("tab")
    await ann.sees("Send this letter to bob")
    ann.type("y")
    await ann.sees("in the post")
    assert [each.text for each in await toys.store.read(messages.received, 2)] == ["Hi,\nMaybe."]
    ann.type("m")
    await ann.sees("Mute bob")


async def test_a_long_letter_keeps_its_lines_and_its_end(toys):
    ann = await toys.member("ann")
    await toys.member("bob")
    text = "\n".join(f"item {number}" for number in range(1, 21))
    await toys.store.write(messages.add, 2, 1, 0, text)
    ann.type("l")
    await ann.sees(r"item 8\s+item 9\s.*Side 1 of 3")
    ann.type("  ")
    await ann.sees(r"item 19\s+item 20")


async def test_a_line_that_the_disk_refuses_stays_in_the_chat_room(toys):
    ann = await toys.member("ann")
    ann.type("a")
    await ann.sees("F1 help")
    ann.press("f1")
    await ann.sees("One room for everybody")
    ann.press("esc")
    await ann.sees("Nobody has spoken")
    async with refusing_writes(toys):
        ann.type("anybody?\r")
        await ann.sees("That wasn't said")
    ann.type("\r")
    await ann.sees("ann:? +anybody")
    assert "wasn't said" not in ann.text


async def test_a_kept_page_can_be_answered(toys):
    await toys.member("bob")
    await toys.member("ann")
    await toys.store.write(keep_page, 1, SentPage(0, "ann pages: there?", 2))
    await toys.restart()
    ann = await toys.member("ann")
    bob = await toys.member("bob")
    bob.press("ctrl+p")
    bob.type("here\r")
    await ann.sees("bob pages: here")


async def test_what_is_typed_in_the_chat_room_is_always_text(toys):
    ann = await toys.member("ann")
    bob = await toys.member("bob")
    bob.type("aI am off\r")
    await toys.settle()
    ann.type("a")
    ann.press("up")
    ann.type("me too\r")
    await toys.settle()
    assert [line.text for line in await toys.store.read(chat.recent)] == ["I am off", "me too"]
    assert "I am off" in ann.text


@pytest.fixture
async def with_a_character(start_board, tmp_path):
    """A board whose door keeps a file in a folder of its own, and has no `backup` line."""
    (folder := tmp_path / "doors" / "game").mkdir(parents=True)
    (folder / "players.dat").write_text("level 12")
    return await start_board(script("cat", folder=str(folder))), folder


async def test_a_doors_folder_is_backed_up_unless_the_sysop_says_no(with_a_character, tmp_path):
    board, folder = with_a_character

    async def is_backed_up():
        result = await board.command("backup", tmp_path / "copy.zip")
        with zipfile.ZipFile(tmp_path / "copy.zip") as archive:
            return "outside/game/players.dat" in archive.namelist(), result.output

    assert (await is_backed_up())[0]
    with (folder / "huge").open("wb") as file:
        file.truncate(300 << 20)
    included, said = await is_backed_up()
    assert not included
    assert "over 256 MiB" in said
    (folder / "huge").unlink()
    board.data.settings.write_text(script("cat", folder=str(folder), backup=False))
    assert not (await is_backed_up())[0]


@pytest.fixture
def roots_folders(monkeypatch):
    """Tests may run as root, whom no permission stops. So folders added here refuse by hand."""
    closed = set()
    access = os.access
    mkdir = os.mkdir

    def refusing_mkdir(path, *args, **kwargs):
        if os.path.split(path)[0] in map(str, closed) and not os.path.lexists(path):
            raise PermissionError(13, "Permission denied")
        mkdir(path, *args, **kwargs)

    monkeypatch.setattr(os, "mkdir", refusing_mkdir)
    monkeypatch.setattr(
        os, "access", lambda p, *a, **k: str(p) not in map(str, closed) and access(p, *a, **k)
    )
    return closed


@pytest.mark.parametrize("folder_is_gone", [False, True])
async def test_a_restore_puts_a_door_back_or_fails(
    with_a_character, roots_folders, tmp_path, folder_is_gone
):
    board, folder = with_a_character
    board.data.settings.write_text(script("cat", folder=str(folder), backup=True))
    await board.command("backup", tmp_path / "copy.zip")
    await board.stop()
    (folder / "players.dat").write_text("level 1")
    if folder_is_gone:
        folder.rename(tmp_path / "elsewhere")
    roots_folders.add(folder.parent)

    result = await board.command("restore", tmp_path / "copy.zip")
    if folder_is_gone:
        assert result.exit_code == 1
        assert (board.folder / "outside/game/players.dat").read_text() == "level 12"
    else:
        assert (folder / "players.dat").read_text() == "level 12"
        assert result.exit_code == 0
        assert [path.read_text() for path in board.folder.glob("game.*/players.dat")] == ["level 1"]


async def test_no_trial_restore_touches_a_live_boards_door(with_a_character, tmp_path):
    board, folder = with_a_character
    await board.command("backup", tmp_path / "copy.zip")
    (folder / "players.dat").write_text("level 13")
    trial = BoardUnderTest(tmp_path / "trial")
    for options, status in ((), 1), ((), 1), (("--leave-doors",), 0):
        assert (await trial.command("restore", tmp_path / "copy.zip", *options)).exit_code == status
        assert (folder / "players.dat").read_text() == "level 13"
    await trial.command("restore", tmp_path / "copy.zip", "--replace-doors")
    assert (folder / "players.dat").read_text() == "level 12"


async def test_status_says_when_a_door_has_outgrown_the_backups(with_a_character):
    board, folder = with_a_character
    await night_is_over(board)
    with (folder / "huge").open("wb") as file:
        file.truncate(300 << 20)
    await board.skip(DAY)
    await night_is_over(board)
    assert "not whole: door game is left out" in (await board.command("status")).output


async def test_a_wrong_clock_ends_no_ban_and_pushes_out_no_backup(start_board):
    board = await start_board("[nightly]\nbackups = 1", doors=TOYS)
    await night_is_over(board)
    await board.skip(DAY)
    await night_is_over(board)
    await board.command("bans", "add", "127.0.0.5", "--for", "7d")
    for days in 40, -3000, 2960:
        await step_the_clock(board, days)
        await (await board.dial(source="127.0.0.5")).sees("banned for another 7 days")
        assert board.data.backups.joinpath("nightly-2026-03-12.zip").exists()


async def test_a_backup_that_was_killed_is_cleared_and_made_up(toys):
    await night_is_over(toys)
    await toys.stop()
    (scratch := toys.data.backups / ".backup-killed").mkdir(parents=True)
    (scratch / "bbs.db").write_bytes(bytes(1000))
    toys.clock.jump(13 * 3600)
    await toys.start()
    await night_is_over(toys)
    assert [path.name for path in toys.data.backups.iterdir()] == ["nightly-2026-03-12.zip"]


async def test_a_daily_begun_before_midnight_goes_on_until_its_day_is_settled(start_board):
    clock = ManualClock(datetime(2026, 3, 11, 23, 50, tzinfo=UTC))
    board = await start_board('[nightly]\nat = "00:45"', doors=TOYS, clock=clock)
    ann = await board.member("ann")
    ann.type("1yy+++")
    await ann.sees("count 3")
    await to_menu(board, ann)
    await board.skip(12 * 60)
    await board.advance(2)
    await ann.sees(r"T Yesterday's daily in .* is unfinished, with 4\d minutes left")
    ann.type("1y")
    await board.settle()
    assert "count 3" in ann.text
    ann.type("+f")
    await ann.sees("Your rank: 1")
    assert [(r.key.day, r.score) for r in await board.store.read(scores.results)] == [
        ("2026-03-11", 4)
    ]
    await to_menu(board, ann)
    ann.type("1y")
    await ann.sees("Start it")
