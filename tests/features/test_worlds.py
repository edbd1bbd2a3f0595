"""The kit's lasting world, proved by one that knows nothing of the street: a row of allotments."""

import asyncio
import json
from dataclasses import dataclass, replace
from datetime import timedelta

import pytest

from bbs.ansi import Screen
from bbs.doors.kit import Bot, Level, Medal, News, Postcard, Refused, World
from bbs.features.worlds.keeper import keepers
from bbs.store import calls, users
from bbs.store.community import wall
from bbs.store.worlds import ledger, residents
from bbs.ui import Paragraph
from tests.support.board import MENU
from tests.support.faults import DAY, night_is_over, refusing_writes
from tests.support.medals import MEDALLISTS, store_daily


@dataclass
class Plot:
    marrows: int = 0
    replay: int = 0


def plant(book, resident_id):
    me = book.resident(resident_id)
    me.state.marrows += 1
    book.pay(me, None, 5, "seed")


def give(book, resident_id):
    me = book.resident(resident_id)
    other = next(each for each in book.members(9) if each is not me)
    book.pay(me, other, 1, "gift")
    book.tell(other, f"{me.name} left you a coin.", me)
    book.announce(News(text="{who} tips {whom}", weight=3, banner="TIPPED!"), me, other)
    me.state.replay = book.new_replay(me, other)
    return me.state.replay


async def tend(visit, stay):
    while True:
        me = await stay.read(lambda book: book.resident(stay.resident_id or 0))
        visit.screen.clear()
        visit.screen.write(0, 0, f"{me.balance} coins, {me.state.marrows} marrows" if me else "Hi")
        key = await visit.key()
        try:
            if key == "p":
                await stay.change(lambda book: plant(book, stay.resident_id))
            elif key == "i":
                stay.insist(lambda book: plant(book, stay.resident_id))
            elif key == "g":
                replay = await stay.change(lambda book: give(book, stay.resident_id))
                with stay.recording(replay) as on_frame:
                    screen = Screen()
                    screen.write(0, 0, "A coin changes hands")
                    on_frame(screen, 1)
            elif key == "o":
                await stay.change(lambda book: book.set_public(1, True))
            elif key == "w":
                await stay.watch(1, "somebody")
        except Refused as refused:
            visit.notice(str(refused))


async def grow(keeper):
    def double(book):
        for each in *book.members(9), *book.bots():
            each.state.marrows *= 2

    await keeper.change(double)


ALLOTMENTS = World(
    name="plots",
    title="The allotments",
    key="f",
    state=Plot,
    new=Plot,
    visit=tend,
    value=lambda plot: 5 * plot.marrows,
    wages={Medal.BRONZE: 2, Medal.SILVER: 4, Medal.GOLD: 8},
    payslip="A {medal} earns {amount} coins.",
    welcome="You have a plot.",
    bots=[Bot("Gnome", Level.EASY)],
    night=grow,
    postcard=lambda book: Postcard(Screen(8, 2), "Soil", [Paragraph("Rows of marrows")]),
)
DOORS = [replace(MEDALLISTS[0], world=ALLOTMENTS), *MEDALLISTS[1:]]


@pytest.fixture
async def plots(start_board):
    return await start_board(doors=DOORS)


async def gardener(board, handle, *medals):
    """A member on their plot, with these medals from today's dailies."""
    member = await board.add_member(handle)
    for door, medal in zip(DOORS, medals, strict=False):
        await store_daily(board, member, door.name, board.inner.calendar.today(), medal)
    caller = await board.member(handle)
    caller.type("f")
    await caller.sees("coins")
    return caller


async def balances(board):
    assert await board.store.read(ledger.faults) == []
    return {each.name: each.balance for each in await board.store.read(residents.everybody)}


async def test_a_daily_medal_moves_its_winner_in_and_pays(plots):
    ann = await plots.member("ann")
    ann.type("1yy+++f")
    await ann.sees("ann +3 points")
    await ann.sees("A gold earns 8 coins.")
    await plots.advance(2)
    assert await balances(plots) == {"ann": 8}
    ann.type("\x18")
    await ann.sees("F You have a plot.")


async def test_only_the_last_weeks_medals_pay_a_newcomer(plots):
    member = await plots.add_member("ann")
    for age, medal in (8, 3), (7, 2), (1, 1):
        await store_daily(
            plots, member, "north", plots.inner.calendar.today() - timedelta(age), medal
        )
    await gardener(plots, "ann")
    assert await balances(plots) == {"ann": 6}


async def test_a_rule_that_is_refused_keeps_nothing(plots):
    ann = await gardener(plots, "ann", 3)
    ann.type("pp")
    await ann.sees("That costs 5, and there is only 3.")
    await ann.sees("3 coins, 1 marrows")


async def test_a_medal_struck_after_its_pay_was_spent_is_a_debt_until_it_is_restored(plots):
    ann = await gardener(plots, "ann", 3)
    ann.type("p")
    await ann.sees("3 coins")
    for verb, balance in ("strike", -5), ("restore", 3):
        assert (await plots.command("scores", verb, 1)).exit_code == 0
        await balances(plots)
        ann.type("\x18")
        await ann.sees(MENU)
        ann.type("f")
        await ann.sees(f"{balance} coins, 1 marrows")
        assert await balances(plots) == {"ann": balance}


async def test_a_full_disk_refuses_a_change_and_keeps_what_is_insisted_on(plots):
    ann = await gardener(plots, "ann", 3, 3)
    async with refusing_writes(plots):
        ann.type("p")
        await ann.sees("Nothing was changed")
        ann.type("i\x18")
        await ann.sees(MENU)
        ann.type("f")
        await ann.sees("16 coins, 0 marrows")
    assert await balances(plots) == {"ann": 11}


async def test_changes_at_once_spend_the_money_once(plots):
    await gardener(plots, "ann", 3)
    (keeper,) = keepers(plots.inner)
    changes = [keeper.change(lambda book: plant(book, 1)) for _ in range(5)]
    outcomes = await asyncio.gather(*changes, return_exceptions=True)
    assert sum(isinstance(each, Refused) for each in outcomes) == 4
    assert await balances(plots) == {"ann": 3}


async def test_news_reaches_the_doormat_and_the_front_page_and_the_replay_is_private(plots):
    bob = await gardener(plots, "bob")
    bob.type("\x18")
    ann = await gardener(plots, "ann", 3)
    ann.type("g")
    await ann.sees("7 coins")
    await plots.advance(2)
    await bob.sees("F ann left you a coin.")
    bob.type("fw")
    await bob.sees("A coin changes hands")
    guest = await plots.guest()
    guest.type("fw")
    await guest.sees("That replay is private")
    ann.type("o")
    await plots.settle()
    guest.type("w")
    await guest.sees("A coin changes hands")
    await plots.skip(DAY)
    await night_is_over(plots)
    front_page = (plots.folder / "bulletins" / "2026-03-11.html").read_text()
    assert "ann tips bob" in front_page
    assert "TIPPED!" in front_page


async def test_a_deleted_member_takes_their_replays_and_leaves_the_books_whole(plots):
    await gardener(plots, "bob")
    ann = await gardener(plots, "ann", 3)
    ann.type("g")
    await ann.sees("7 coins")
    assert plots.inner.replays.world_path(1).exists()
    await plots.command("users", "delete", "ann", "--yes")
    assert await balances(plots) == {"bob": 1}
    rows = json.loads((await plots.command("worlds", "ledger", "--json")).output)
    assert [(row["payer"], row["payee"], row["amount"]) for row in rows] == [(None, "bob", 1)]
    await plots.skip(DAY)
    await night_is_over(plots)
    assert not plots.inner.replays.world_path(1).exists()


async def test_check_finds_a_balance_that_the_ledger_does_not_explain(plots):
    await gardener(plots, "ann", 3)
    assert (await plots.command("check")).exit_code == 0
    await plots.store.write(lambda db: db.execute("UPDATE residents SET balance = 9, gold = 0"))
    checked = await plots.command("check")
    assert checked.exit_code == 1
    assert "ann has 9 and the ledger says 8" in checked.output
    assert "ann was paid for other medals" in checked.output
    assert "ledger" not in (await plots.command("status")).output
    await plots.skip(DAY)
    await night_is_over(plots)
    assert "the ledger says" in (await plots.command("status")).output
    await plots.command("worlds", "reset", "plots", "--yes")
    await plots.skip(DAY)
    await night_is_over(plots)
    assert "ledger" not in (await plots.command("status")).output


async def test_who_is_barred_from_whom(plots):
    (keeper,) = keepers(plots.inner)
    now = plots.inner.calendar.now()
    homes = {"ann": "203.0.113.1", "bob": "203.0.113.1", "cy": "127.0.0.1", "di": "127.0.0.1"}
    homes |= {"ed@XA": "203.0.113.1", "flo@XA": "203.0.113.1", "gus": "2001:db8::/64"}
    ids = {}
    for handle, home in homes.items():
        ids[handle] = (await plots.add_member(handle)).id
        await plots.store.write(calls.begin, ids[handle], home, "telnet", now)
        await keeper.move_in(ids[handle])
    for handle in "ed@XA", "flo@XA":
        row = ids[handle], handle.encode()
        query = "INSERT INTO visitors VALUES (?, 'XA', ?)"
        await plots.store.write(lambda db, row=row, query=query: db.execute(query, row))
    await plots.store.write(wall.set_muted, ids["gus"], ids["di"], True)

    def barred(book):
        everybody = book.members(9)
        return {(a.name, b.name) for a in everybody for b in everybody if b.id in book.barred(a)}

    pairs = {("ann", "bob"), ("bob", "ann"), ("di", "gus"), ("gus", "di")}
    assert await keeper.read(barred) == pairs
    with pytest.raises(Refused, match="No money can move between ann and bob"):
        await keeper.change(lambda book: book.pay(book.resident(1), book.resident(2), 0, "gift"))


async def test_the_night_runs_once_whatever_restarts_come(plots):
    ann = await gardener(plots, "ann", 3)
    ann.type("p")
    await ann.sees("1 marrows")
    await plots.skip(DAY)
    await night_is_over(plots)
    await plots.restart()
    await night_is_over(plots)
    (keeper,) = keepers(plots.inner)
    assert (await keeper.read(lambda book: book.resident(1))).state.marrows == 2


async def test_a_state_is_upgraded_or_else_left_as_it_is(plots):
    ann = await gardener(plots, "ann", 3)
    ann.type("p")
    await ann.sees("1 marrows")
    (keeper,) = keepers(plots.inner)
    keeper.world = replace(ALLOTMENTS, version=2)
    assert await keeper.change(lambda book: book.members(9)) == []
    keeper.world = replace(keeper.world, upgrade=lambda _, old: {"marrows": old["marrows"] + 10})
    assert (await keeper.change(lambda book: book.resident(1))).state.marrows == 11


async def test_the_sysop_clears_a_resident_or_starts_afresh(plots):
    await plots.add_member("bob")
    bob = await plots.store.read(users.by_handle, "bob")
    await store_daily(plots, bob, "north", plots.inner.calendar.today() - timedelta(1), 3)
    await gardener(plots, "bob", 1)
    await gardener(plots, "ann", 3)
    assert "WORLD/NAME" in (await plots.command("worlds", "clear", "ann")).output
    assert (
        "Cleared all that ann had" in (await plots.command("worlds", "clear", "plots/Ann")).output
    )
    (keeper,) = keepers(plots.inner)
    await keeper.change(lambda book: None)
    assert await balances(plots) == {"ann": 0, "bob": 10}
    console = await plots.console()
    console.type("i")
    await console.sees("Moved in")
    console.type("r")
    await console.sees("EVERYBODY")
    console.type("y")
    await console.sees("Nobody has moved in yet.")
    await keeper.move_in(bob.id)
    assert await balances(plots) == {"bob": 2}


async def test_a_switch_in_the_settings_turns_it_off_and_on(start_board):
    board = await start_board("[board]\nplots = false\n", doors=DOORS)
    ann = await board.member("ann")
    assert "The allotments" not in ann.text
    board.data.settings.write_text("[board]\nplots = true\nhouse = false\n")
    await board.server.reloader.reload()
    await ann.sees("The allotments")
    board.data.settings.write_text("[board]\nplot = false\n")
    with pytest.raises(Refused, match="no such setting; did you mean plots"):
        await board.server.reloader.reload()
