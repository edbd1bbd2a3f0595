"""The street as its callers meet it."""

from bbs.doors.quake.burglary import BARE
from bbs.doors.quake.street import rules
from tests.doors.quake.burglary.homestead import (
    ROB_THE_BARE_HOUSE,
    TO_THE_BOX,
    TO_THE_DOOR,
    plan_of,
)
from tests.support.board import MENU
from tests.support.faults import refusing_writes

STREET = "THE STREET"


async def arrive(board, handle):
    """A member's first visit, past its lesson."""
    caller = await board.member(handle)
    caller.type("k")
    await caller.sees("Welcome to the street")
    caller.type("\r")
    await caller.sees("Your cashbox")
    await board.settle()
    return caller


async def hang_up(caller):
    caller.type("\x18")
    await caller.sees(MENU)
    caller.type("gy")
    await caller.is_hung_up_on()


async def go_in(caller):
    """At the first house that is on offer."""
    caller.type("\x1b[C\r")
    await caller.sees("hire a burglar +Esc")
    caller.type("\r")


async def run(board, caller, keys):
    for key, seconds in keys:
        caller.type(key)
        await board.advance(seconds)


async def past_the_briefing(board, caller):
    await caller.sees(r"^ Enter go in +\? help")
    caller.type("\r")
    await board.settle()


async def test_two_who_are_never_on_together_have_a_theft_its_replay_and_revenge(street):
    board = street.board
    await hang_up(await arrive(board, "ann"))

    bob = await arrive(board, "bob")
    await bob.sees(r"raid: \$40")
    await go_in(bob)
    await past_the_briefing(board, bob)
    assert [node.display.feed for node in board.inner.nodes] == [None]
    await run(board, bob, ROB_THE_BARE_HOUSE)
    await bob.sees(r"You are \$40 the richer")
    await hang_up(bob)

    guest = await board.guest()
    guest.type("kl\r")
    await guest.sees("private until that moves")
    await hang_up(guest)

    await street.pass_days(1, away=["ann", "bob"])
    front_page = (board.folder / "bulletins" / "2026-03-14.html").read_text()
    assert front_page.index("ROBBED!") < front_page.index("bob got away with the box")
    ann = await board.member("ann")
    await ann.sees(r"K bob robbed you of \$40!")
    ann.type("k")
    await ann.sees(r"While you were out[\s\S]*bob took \$40")
    ann.type("w")
    await ann.sees(r"Find the box[\s\S]*bob 0:00/0:")
    ann.type("q")
    await ann.sees("V revenge on bob")
    ann.type("v")
    await ann.sees("Revenge: bob's shack")
    ann.type("\r")
    await past_the_briefing(board, ann)
    await run(board, ann, ROB_THE_BARE_HOUSE)
    await ann.sees(r"Revenge is sweet[\s\S]*\$30 the richer")
    ann.type("\r")
    await ann.sees("Your hiding place is known")
    ann.type("m")
    await ann.sees("a new hiding place")
    await hang_up(ann)
    assert await street.money() == {"ann": 150, "bob": 90}

    guest = await board.guest()
    guest.type("kl\x1b[B\r")
    await guest.sees(r"bob 0:00/0:")
    bob = await board.member("bob")
    await bob.sees(r"K ann robbed you of \$30!")
    assert (await board.command("check")).exit_code == 0


async def test_a_raid_outlasts_a_dropped_line_a_restart_and_a_full_disk(street):
    board = street.board
    bob = await arrive(board, "bob")
    await go_in(bob)
    await past_the_briefing(board, bob)
    await run(board, bob, TO_THE_BOX)
    bob.drop()
    await board.skip(120)
    bob = await board.member("bob", lands_on="Paused")
    bob.type(" ")
    await run(board, bob, TO_THE_DOOR[:1])
    await board.restart()
    bob = await board.member("bob")
    bob.type("k")
    await bob.sees("Your raid is waiting")
    bob.type("r")
    await past_the_briefing(board, bob)
    async with refusing_writes(board):
        await run(board, bob, TO_THE_DOOR[1:])
        await bob.sees("will count as soon as it can")
    assert await street.money() == {"ann": 120, "bob": 120}


async def test_turning_the_street_off_puts_out_a_raider_and_keeps_the_raid(street):
    board = street.board
    bob = await arrive(board, "bob")
    await go_in(bob)
    await past_the_briefing(board, bob)
    board.data.settings.write_text("[board]\nstreet = false")
    await board.server.reloader.reload()
    await bob.sees(rf"{MENU}[\s\S]*The street has been turned off")
    board.data.settings.write_text("")
    await board.server.reloader.reload()
    bob.type("k")
    await bob.sees("Your raid is waiting")


async def test_the_help_at_the_first_visits_lesson_is_the_streets(street):
    ann = await street.board.member("ann")
    ann.type("k?")
    await ann.sees("lit windows mean money")


async def test_a_lone_newcomer_has_neighbours_and_can_spend_and_hire(bots_street):
    ann = await arrive(bots_street.board, "ann")
    await ann.sees(r"Penny Ante +Buck Passer +Cash Flo")
    ann.type("s")
    await ann.sees(r"\$\d+ bought[\s\S]*Burglars stopped, of 20")
    await ann.sees(r"\$\d+ more buys a")
    ann.type("\r\x1b[C\rh")
    await ann.sees(r"ann's burglar[\s\S]*Your cashbox has")
    ann.type("w")
    await ann.sees("ann 0:00/")
    ann.type("q")
    await ann.sees(STREET)
    ann.type("\x1b[H\x1b[C\r")
    await ann.sees("You have had today's raid")


async def test_in_plain_lines_a_member_buys_and_hires(street):
    bob = await street.board.plain("bob")
    assert "Welcome to the street" in await bob.enter("k")
    assert "ann's shack" in await bob.enter("")
    assert "Name one house" in await bob.enter("hire nobody")
    assert "A raid by hand needs a screen" in await bob.enter("raid ann")
    await bob.enter("back")
    bob.client.type("hire ann")
    await bob.hears(r"\$20 the richer")
    await bob.enter("")
    bob.client.type("s")
    await bob.hears("bought")
    assert (await street.money())["bob"] < 100


async def test_the_box_does_not_leave_a_strong_place_unasked(street):
    vault = plan_of(alcove="H8", wall="I8", door="H9")
    await street.keeper.change(lambda s: rules.rebuild(s, street.ids["ann"], BARE, vault))
    ann = await arrive(street.board, "ann")
    ann.type("m")
    await ann.sees("The best other place is weaker")
    ann.type("n")
    await ann.sees("It stays where it is")
    assert (await street.owner("ann")).state.plan == vault


async def test_a_deleted_robber_leaves_no_trace_on_the_street(street):
    await street.raid("bob", "ann")
    await street.board.command("users", "delete", "bob", "--yes")
    ann = await arrive(street.board, "ann")
    assert "bob" not in ann.text
    ann.type("v")
    await ann.sees("nobody to pay back")
    assert await street.money() == {"ann": 120}
