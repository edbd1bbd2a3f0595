"""Letters between members."""

from bbs.store.people import messages
from tests.support.board import MENU
from tests.support.counter import hang_up


async def write(board, caller, handle, text):
    """From the letterbox, by way of "Somebody else" if callers are listed."""
    caller.type("w")
    await caller.sees("Write to")
    await board.settle()
    if "Somebody else" in caller.text:
        caller.press("up", "enter")
    caller.type(f"{handle}\r")
    await board.settle()
    if f"To: {handle}" in caller.text:
        caller.type(f"{text}\ty")
        await board.settle()


async def at_the_letterbox(board, handle):
    caller = await board.member(handle)
    caller.type("l")
    await caller.sees("Your letterbox")
    return caller


async def test_a_letter_waits_for_a_member_who_is_away_and_is_answered_with_one_key(toys):
    await toys.add_member("bob")
    await write(toys, await at_the_letterbox(toys, "alice"), "bob", "{R}'; Fancy a game?")
    await toys.restart()
    alice = await toys.member("alice")
    bob = await toys.member("bob", lands_on="A letter from alice")
    bob.type("l")
    await bob.sees(r"From alice to bob[^$]*\{R\}'; Fancy a game\?")
    bob.type("rYes.\tyq")
    await alice.sees("bob has written to you")
    await bob.sees(MENU)
    assert "A letter from" not in bob.text


async def test_a_part_of_a_handle_finds_its_members(toys):
    await toys.add_member("roberta")
    alice = await at_the_letterbox(toys, "alice")
    alice.type("wnobody\r")
    await alice.sees("No member has nobody")
    alice.type("bert\r\r")
    await alice.sees("To: roberta")


async def test_a_muted_writer_is_turned_away_and_their_letters_are_hidden(toys):
    await toys.add_member("alice")
    await write(toys, bob := await at_the_letterbox(toys, "bob"), "alice", "buy stuff")
    alice = await at_the_letterbox(toys, "alice")
    alice.type("my")
    await alice.sees("Nothing yet")
    await write(toys, bob, "alice", "more stuff")
    assert "alice is not taking letters" in bob.text


async def test_one_writer_cannot_fill_a_letterbox(toys):
    bob = await toys.add_member("bob")
    alice = await at_the_letterbox(toys, "alice")
    for n in range(6):
        await write(toys, alice, "bob", f"letter {n}")
    assert "bob has yet to read your last 5" in alice.text
    assert len(await toys.store.read(messages.received, bob.id)) == 5


async def test_only_a_letter_that_was_read_makes_room(toys):
    ann = await toys.add_member("ann")
    bob = await toys.add_member("bob")
    added = [await toys.store.write(messages.add, ann.id, bob.id, 0, str(n)) for n in range(51)]
    assert added == [True] * 50 + [False]
    await toys.store.write(messages.mark_seen, 7)
    assert await toys.store.write(messages.add, ann.id, bob.id, 0, "new")
    assert 7 not in [letter.id for letter in await toys.store.read(messages.received, bob.id)]


async def test_the_sysop_sees_only_a_letter_that_is_reported(toys):
    await toys.add_member("alice")
    bob = await at_the_letterbox(toys, "bob")
    await write(toys, bob, "alice", "private")
    await write(toys, bob, "alice", "nasty")
    (alice := await at_the_letterbox(toys, "alice")).type("!y")
    await alice.sees("The sysop will see it")
    assert "no reported letter" in (await toys.command("talk", "settle", 1, "--delete")).output
    (console := await toys.console()).type("t")
    await console.sees("reported +bob +To alice: nasty")
    assert b"private" not in console.received
    console.type("dy")
    await console.sees("Nobody has said anything")
    assert "Deleted 1 message" in (await toys.command("talk", "purge", "bob")).output


async def test_a_guest_is_offered_sign_up(toys):
    (guest := await toys.guest()).type("lw")
    await guest.sees("Letters are for members. Sign up now")


async def test_the_list_of_members_says_who_is_on(toys):
    await hang_up(toys, await toys.member("bob"))
    await toys.member("cy")
    (alice := await at_the_letterbox(toys, "alice")).type("w")
    await alice.sees(r"cy +on now[\s\S]*bob +called \d+m ago")


async def test_an_open_letterbox_shows_a_letter_as_it_comes(toys):
    bob = await at_the_letterbox(toys, "bob")
    await write(toys, await at_the_letterbox(toys, "alice"), "bob", "Knock knock")
    await bob.sees(r"From alice to bob[^$]*Knock knock")
