"""What the doormat and the bulletin tell."""

from dataclasses import replace

from bbs.doors.kit import Door
from bbs.doors.testing import Playtest
from bbs.store.games import happenings
from bbs.store.games.happenings import Happened, Party
from tests.support.counter import DAY, hang_up, score, to_menu
from tests.support.doors import POINTS


async def told(board):
    await board.settle()
    return [each.text for each in await board.store.read(happenings.latest)]


async def test_a_doors_own_words_reach_the_doormat_the_page_and_the_bulletin(toys):
    ann = await toys.member("ann")
    bob = await toys.member("bob")
    await bob.sees("Nothing yet")
    ann.type("1\r++a")
    await toys.advance(1)
    await bob.sees("E ann counted aloud to 2.")
    bob.type("e\r")
    await bob.sees("Not ranked")
    await toys.skip(DAY)
    await toys.command("bulletin", "run")
    text = (toys.data.bulletins / "2026-03-11.txt").read_text()
    assert "ann counted aloud to 2." in text


async def test_they_follow_a_strike_a_new_handle_and_a_deletion(toys):
    ann = await toys.member("ann")
    bob = await toys.member("bob")
    await score(toys, ann, 1)
    await score(toys, bob, 2)
    await toys.command("users", "rename", "ann", "anna")
    assert await told(toys) == [
        "bob took anna's record in Counter, Points: 2 points.",
        "anna set a record in Counter, Points: 1 point.",
    ]
    await toys.command("scores", "strike", 2)
    assert len(await told(toys)) == 1
    await toys.command("users", "delete", "anna", "--yes")
    assert await told(toys) == []


async def test_nobody_can_fill_the_doormat_and_the_muted_are_not_told_of(toys):
    ann = await toys.member("ann")
    bob = await toys.member("bob")
    ann.type("1\r" + "+a" * 10)
    await ann.sees("count 10")
    assert len(await told(toys)) == 3
    bob.type("wmy")
    await to_menu(toys, bob)
    assert "counted aloud" not in bob.text


async def test_the_doormat_has_room_for_each_member_and_puts_the_new_before_the_big(toys):
    ann, bob, cyd = [await toys.add_member(handle) for handle in ("ann", "bob", "cyd")]

    async def tell(member, text, weight):
        happened = Happened("counter", f"{{who}} {text}.", Party(member.id), weight=weight)
        await toys.store.write(happenings.add, happened, toys.inner.calendar.now())
        await toys.inner.cache.renew()

    await tell(bob, "made history", 3)
    await toys.skip(60)
    await hang_up(toys, await toys.member("ann"))
    await tell(cyd, "sneezed", 1)
    for deed in range(15):
        await tell(ann, f"did deed {deed}", 3)
        await tell(bob, f"did deed {deed}", 2)
    caller = await toys.member("ann")
    await caller.sees("bob did deed 14.*\n.*cyd sneezed.*\n.*bob did deed 13")


async def test_only_so_many_are_kept(toys, monkeypatch):
    monkeypatch.setattr(happenings, "KEPT", 2)
    (await toys.guest()).type("1\r+a+a+a")
    assert await told(toys) == ["A guest counted aloud to 3.", "A guest counted aloud to 2."]


def test_a_record_is_told_in_the_tables_voice_and_braces_stay_text():
    table = replace(POINTS, record="{who} tamed {variant} with {score}!")

    async def play(visit):
        await visit.finish(table, 5, variant="{0} {x}")

    with Playtest(Door(name="d", title="D", play=play, tables=[table])) as board:
        board.call("ann").press("enter")
        assert board.happenings() == ["ann tamed {0} {x} with 5 points!"]
