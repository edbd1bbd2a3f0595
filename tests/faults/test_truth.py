"""What the board says is so."""

import asyncio
import re
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest
from click.testing import CliRunner

from bbs.cli import main
from bbs.doors.outside.check.trial import Patience
from bbs.doors.testing.clock import ManualClock
from bbs.doors.worldbar.door import DOOR
from bbs.store import scores
from bbs.store.games import correspondence
from bbs.store.people import messages
from tests.doors.worldbar.calling import A_PAIR_IN_EACH_HAND
from tests.doors.worldbar.test_by_post import (
    challenge,
    challenging,
    hang_up,
    move,
    under_way,
)
from tests.features.duels.test_duels import dare
from tests.support.board import MENU
from tests.support.counter import count_to, to_menu
from tests.support.doors import TOYS
from tests.support.faults import DAY, door, letters_to, night_is_over, script
from tests.support.rlogin import RLOGIN, dial_rlogin

LADDER = scores.TableKey("worldbar", "ladder")


async def games_by_post(board, handle):
    caller = await board.member(handle)
    caller.type("1p")
    await caller.sees("Against")
    return caller


@pytest.mark.parametrize(("hours", "shown"), [(49, "49 hours left"), (1.6, "96 minutes left")])
async def test_a_deadline_is_never_further_off_than_it_is(worldbar, hours, shown):
    await under_way(worldbar, "bob")
    await worldbar.store.write(
        correspondence.postpone, 1, worldbar.inner.calendar.now() + round(hours * 3600)
    )
    assert shown in (await games_by_post(worldbar, "alice")).text


@pytest.mark.parametrize("has_bob_moved", [True, False], ids=["forfeited", "called off"])
async def test_a_game_that_is_given_up_keeps_its_score(worldbar, has_bob_moved):
    if has_bob_moved:
        await under_way(worldbar, "bob")
    else:
        await move(worldbar, alice := await challenging(worldbar, "alice", "bob"))
        await hang_up(alice)
    alice = await games_by_post(worldbar, "alice")
    stood = re.search(r"-?\d+ : -?\d+", alice.text)[0]
    bob = await games_by_post(worldbar, "bob")
    bob.type("dy")
    await worldbar.advance(5)
    assert re.search(
        f"Won .* {stood} by forfeit" if has_bob_moved else f"off .* {stood} ", alice.text
    )


async def test_resigning_by_post_in_the_first_turns_is_unrated_as_it_is_live(worldbar):
    await under_way(worldbar, "bob")
    (await games_by_post(worldbar, "bob")).type("dy")
    await worldbar.settle()
    assert (await worldbar.store.read(scores.ranking, LADDER)).players == 0
    assert "Not rated: a player left in their first turns" in await letters_to(worldbar, 1)


async def test_two_visitors_of_one_board_are_rated_by_post_as_they_are_live(start_board):
    listing = '[boards.XA]\naddresses = ["127.0.0.2"]\nsecret = "s"\n'
    board = await start_board(RLOGIN + listing, doors=[DOOR])
    board.seed(A_PAIR_IN_EACH_HAND)
    amy, ben = [await dial_rlogin(board, "s", name, source="127.0.0.2") for name in ("Amy", "Ben")]
    await ben.sees(MENU)
    amy.type("1p")
    await amy.sees("Worldbar by post")
    await challenge(board, amy, "Ben@XA")
    await move(board, amy)
    ben.type("y")
    for _ in range(4):
        for caller in ben, amy:
            await board.advance(1)
            await move(board, caller)
    ben.type("qdy")
    await board.settle()
    assert (await board.store.read(scores.ranking, LADDER)).players == 2


async def test_the_sender_sees_which_dares_are_out_and_hears_when_one_lapses(toys):
    ann, _ = await dare(toys)
    ann.type("v")
    await toys.settle()
    assert re.search("Out +bob +Counter, Points: 3 points", ann.text)
    await toys.skip(15 * DAY)
    await night_is_over(toys)
    assert "Your dare to bob in Counter, Points has lapsed" in await letters_to(toys, 1)


async def test_a_members_own_card_does_not_deny_the_dare_that_waits_for_them(toys):
    _, bob = await dare(toys)
    bob.type("tcv")
    await bob.sees("You have sent no dares")
    assert "No dare waits" not in bob.text


async def test_one_of_three_who_runs_out_of_time_is_told(worldbar):
    await under_way(worldbar, "bob", "carol")
    await worldbar.skip(3 * DAY + 43200)
    await night_is_over(worldbar)
    game = await worldbar.store.read(correspondence.by_id, 1)
    alice, bob, _ = (seat.user_id for seat in game.seats)
    assert "You have forfeited" in await letters_to(worldbar, alice)
    assert "alice has forfeited" in await letters_to(worldbar, bob)


async def test_a_reported_letter_is_on_the_sysops_doormat(toys):
    sysop = await toys.member("boss", sysop=True)
    ann = await toys.member("ann")
    await toys.store.write(messages.add, 1, 2, toys.inner.calendar.now(), "Something rude")
    ann.type("l!y")
    await ann.sees("The sysop will see it")
    await to_menu(toys, ann)
    await toys.advance(6)
    assert "! In the console: 1 reported letter" in sysop.text
    assert "console" not in ann.text


async def test_a_challenger_who_has_not_moved_is_not_told_to_wait_for_an_answer(worldbar):
    alice = await challenging(worldbar, "alice", "bob")
    alice.type("q")
    await challenge(worldbar, alice, "bob")
    assert "it is your move" in alice.text


async def test_a_page_is_refused_before_it_is_typed_and_an_answer_is_not_refused(toys):
    ann = await toys.member("ann")
    bob = await toys.member("bob")
    node = toys.inner.nodes.of_member(1)
    node.prefer(replace(node.caller.preferences, pageable=False))
    bob.type("wp")
    await toys.settle()
    assert "ann is not taking pages" in bob.text
    ann.type("w")
    ann.press("down")
    ann.type("phello\r")
    await bob.sees("ann pages: hello")
    bob.press("ctrl+p")
    bob.type("hello yourself\r")
    await ann.sees("bob pages: hello yourself")


async def test_a_muted_members_challenge_is_not_shown(worldbar):
    bob = await worldbar.member("bob")
    await move(worldbar, await challenging(worldbar, "alice", "bob"))
    await bob.sees("Y alice challenges you")
    bob.type("w")
    bob.press("down")
    bob.type("m")
    await worldbar.settle()
    bob.type("y" if "Mute alice?" in bob.text else "")
    await to_menu(worldbar, bob)
    await worldbar.advance(10)
    assert "Y alice challenges you" not in bob.text
    bob.type("1p")
    await bob.sees("No games yet")


async def test_a_card_stops_offering_a_dare_once_every_game_has_been_sent(toys):
    ann = await toys.member("ann")
    await toys.add_member("bob")
    await count_to(toys, ann, 3)
    await to_menu(toys, ann)
    ann.type("mfbob\r")
    await ann.sees("S dare")
    ann.type("s\r")
    await ann.sees("Sent.")
    await toys.advance(10)
    await ann.sees("Q back")
    assert "S dare" not in ann.text


async def test_today_drops_yesterdays_try_when_its_day_is_settled(start_board):
    clock = ManualClock(datetime(2026, 3, 11, 23, 58, tzinfo=UTC))
    board = await start_board(doors=TOYS, clock=clock)
    ann = await board.member("ann")
    ann.type("1yy+")
    await ann.sees("count 1")
    await to_menu(board, ann)
    await board.skip(6 * 60)
    ann.type("t")
    await ann.sees("begun yesterday")
    await board.advance(90)
    await night_is_over(board)
    await board.advance(3)
    assert "The daily challenges" in ann.text
    assert "begun yesterday" not in ann.text
    assert "unfinished" not in ann.text


async def test_the_key_that_dares_is_offered_only_with_a_game_to_send(toys):
    ann = await toys.member("ann")
    await toys.add_member("bob")
    await count_to(toys, ann, 3)
    assert "S dares a friend" in ann.text
    await to_menu(toys, ann)
    await toys.store.write(lambda db: db.execute("DELETE FROM traces"))
    for keys, page in ("h", "Your rank"), ("mfbob\r", "Your record"):
        ann.type(keys)
        await ann.sees(page)
        assert not re.search("S (dare|send)", ann.text)
        await to_menu(toys, ann)


@pytest.mark.parametrize(
    ("text", "status", "verdict"),
    [
        (
            "echo 'Warning: cannot write scoreboard file'; read a; exit 0",
            1,
            "can't write its files",
        ),
        ("echo Hit return; read a; echo 'No playground'; exit 1", 1, "No playground"),
        (
            "stty raw -echo; echo Menu; until head -c1 | grep -q 1; do :; done; echo Go; cat",
            0,
            "It answered a key",
        ),
        ("stty raw -echo; echo Menu; cat >/dev/null", 3, "couldn't tell"),
    ],
    ids=["can't write", "fails at a key", "takes digits", "deaf"],
)
async def test_the_check_gives_the_right_verdict_or_none(
    tmp_path, monkeypatch, text, status, verdict
):
    monkeypatch.setattr("bbs.sysop.commands.door_check.NATIVE", Patience(30, 10, 0.3, 1))
    (tmp_path / "bbs.toml").write_text(script(text))
    words = ["doors", "check", "game", "--yes", "--data", str(tmp_path)]
    result = await asyncio.to_thread(CliRunner().invoke, main, words)
    assert verdict in result.output
    assert result.exit_code == status


async def test_today_does_not_count_a_closed_doors_daily(board):
    ann = await board.member("ann")
    await ann.sees("0 of 5 done")
    await board.command("doors", "close", "worldbar")
    await board.advance(3)
    assert "0 of 4 done" in ann.text
    ann.type("t")
    await ann.sees("The daily challenges")
    assert "Worldbar" not in ann.text


async def test_the_console_shows_a_dos_doors_cap(start_board, tmp_path):
    board = await start_board(door(dos="GAME", folder=str(tmp_path), trusted=True))
    console = await board.console()
    console.type("g")
    assert (await console.sees(r"game +game +open +0 +(\w+)"))[1] == "1"


async def test_other_boards_are_given_lines_that_they_can_take(start_board):
    board = await start_board("[network]\nrlogin_port = 0\n")
    host = "bulletin-board.latchkey-example.org"
    board.data.settings.write_text("[network]\nrlogin_port = 5513\n")
    said = (
        await board.command("boards", "add", "EIGHTTAG", "--address", "192.0.2.7", "--host", host)
    ).output
    commands = re.findall(r"\?rlogin .*", said)
    assert len(commands) == 2
    assert max(map(len, commands)) <= 100
    secret = re.search(r"-c (\S+)", commands[0])[1]
    assert f"/ADDR={host}:5513 /USER=[EIGHTTAG]@USER@ /PASS={secret}" in said


def test_the_readme_says_which_macs_it_installs_on():
    """The pinned cryptography has no wheel for Intel Macs."""
    readme = Path(__file__).parents[2].joinpath("README.md").read_text("utf-8")
    assert "Apple silicon" in readme
