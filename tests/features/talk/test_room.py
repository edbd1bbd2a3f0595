"""The chat room, as callers and the sysop use it."""

import json

from bbs.store.community import chat
from tests.support.board import MENU


async def chatting(board, handle, **options):
    caller = await (board.member(handle, **options) if handle else board.guest(**options))
    caller.type("a")
    await caller.sees(r"\d here")
    return caller


async def stored(board):
    return [line.text for line in await board.store.read(chat.recent)]


async def test_a_quick_conversation_is_never_told_to_wait(toys):
    alice = await chatting(toys, "alice")
    bob = await chatting(toys, "bob", terminal="xterm")
    for n in range(20):
        for caller, other, name in (alice, bob, "alice"), (bob, alice, "bob"):
            caller.type(f"{{R}}quite so? {n}\r")
            await other.sees(rf"{name}: \{{R\}}quite so\? {n}")
        await toys.advance(1)
    assert len(await stored(toys)) == 40


async def test_a_caller_whose_line_has_dropped_is_not_company(toys):
    alice = await chatting(toys, "alice")
    bob = await chatting(toys, "bob")
    await bob.sees("2 here")
    alice.drop()
    await bob.sees("1 here")
    bob.press("ctrl+x")
    await bob.sees(MENU)
    assert "in the chat room" not in bob.text
    await toys.member("alice", lands_on="1 here")
    bob.type("t")
    await bob.sees("alice is in the chat room")


async def test_a_flood_waits_and_keeps_its_line(toys):
    alice = await chatting(toys, "alice")
    alice.type("".join(f"line {n}\r" for n in range(13)))
    await alice.sees("Wait 2 seconds")
    await toys.advance(2)
    alice.type("\r")
    await toys.settle()
    assert (await stored(toys))[-2:] == ["line 11", "line 12"]


async def test_a_paste_is_one_line_of_limited_length(toys):
    alice = await chatting(toys, "alice")
    alice.paste("one\ntwo\n" + "x" * 300)
    alice.type("\r")
    await toys.settle()
    assert await stored(toys) == ["one two " + "x" * 152]


async def test_a_later_caller_is_told_and_scrolls_back_after_a_restart(toys):
    alice = await toys.add_member("alice")
    for n in range(chat.KEPT + 5):
        await toys.store.write(chat.add, alice.id, "alice", "", toys.inner.calendar.now(), f"#{n}.")
    await toys.restart()
    bob = await toys.member("bob", lands_on="alice, in the chat room: #304")
    bob.press("a", *["pgup"] * 40)
    await bob.sees(r"►.*alice: #5\.")
    bob.press("ctrl+x")
    await bob.sees(MENU)
    assert "in the chat room" not in bob.text


async def test_lines_are_forgotten_after_thirty_days(toys):
    (alice := await chatting(toys, "alice")).type("hello\r")
    await alice.sees("12:00 alice: hello")
    await toys.skip(31 * 86400)
    await toys.until(lambda: not toys.inner.cache[chat.recent])
    assert await stored(toys) == []


async def test_muting_hides_a_member_and_a_guest(toys):
    alice = await chatting(toys, "alice")
    bob = await chatting(toys, "bob")
    guest = await chatting(toys, None, source="127.0.0.2")
    for pest in bob, guest:
        pest.type("buy stuff\r")
        await alice.sees("buy stuff")
        alice.press("up", "enter", "end", "enter", "y")
        await alice.sees("is muted")
        pest.type("more stuff\r")
        await toys.advance(5)
        assert "stuff" not in alice.text


async def test_the_sysop_deletes_a_line_and_the_room_follows(toys):
    alice = await chatting(toys, "alice")
    alice.type("rude\rpolite\r")
    await toys.settle()
    rude = json.loads((await toys.command("talk", "list", "--json")).output)[1]
    await toys.command("talk", "delete", rude["id"])
    await toys.advance(3)
    assert ("rude" in alice.text, "polite" in alice.text) == (False, True)
    assert "no chat line" in (await toys.command("talk", "delete", rude["id"])).output


async def test_the_console_bans_and_purges_a_guest_by_address(toys):
    guest = await chatting(toys, None, source="127.0.0.2")
    guest.type("spam\rspam again\r")
    await toys.settle()
    console = await toys.console()
    console.type("t")
    await console.sees("chat .*spam again")
    console.type("x\rspam\ry")
    await guest.is_hung_up_on()
    console.type("py")
    await console.sees("Nobody has said anything")
    assert await stored(toys) == []
