"""Handles with spaces and dots, and those that look alike."""

import re
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bbs.store import users
from bbs.store.community import cards
from bbs.store.database import Connection
from bbs.text.aliases import as_one_word, door_alias, drop_file_name, likeness, nameless
from tests.support.board import MENU, PASSWORD
from tests.support.faults import script

HANDLES = st.from_regex(r"[A-Za-z][A-Za-z0-9 ._-]{1,19}", fullmatch=True)


async def test_a_handle_may_have_spaces_and_dots(toys):
    caller = await toys.call()
    caller.type(f" Dr.  Strange \ry{PASSWORD}\r{PASSWORD}\r")
    await caller.sees(MENU)
    assert [each.handle for each in await toys.store.read(users.search)] == ["Dr. Strange"]


@pytest.mark.parametrize("spelling", ["Dark_Knight", "dark.knight", "DarkKnight"])
async def test_a_look_alike_is_a_way_to_spell_the_member_and_never_a_new_one(toys, spelling):
    await toys.add_member("Dark Knight")
    await (await toys.dial_ssh(spelling, PASSWORD)).sees(MENU)
    caller = await toys.call()
    caller.type(f"{spelling}\r")
    await caller.sees("Welcome back, Dark Knight")
    guest = await toys.guest()
    guest.type(f"u{spelling}\r")
    await guest.sees("Somebody is called Dark Knight already")
    await toys.add_member("Robin")
    for words in ("add", spelling, "--password-stdin"), ("rename", "Robin", spelling):
        refused = await toys.command("users", *words, stdin=PASSWORD)
        assert "looks too like Dark Knight" in refused.output
    assert (await toys.command("users", "rename", "Dark Knight", spelling)).exit_code == 0


@pytest.mark.parametrize(
    ("handle", "fake"),
    [("Bill", "BiII"), ("Bill", "B1LL"), ("Bob", "B0b"), ("Amy", "Arny"), ("Owl", "O.vvI")],
)
async def test_letters_that_pass_for_others_make_no_new_handle(toys, handle, fake):
    await toys.add_member(handle)
    caller = await toys.call()
    caller.type(f"{fake}\r")
    await caller.sees(f"Somebody is called {handle} already")
    refused = await toys.command("users", "add", fake, "--password-stdin", stdin=PASSWORD)
    assert f"looks too like {handle}" in refused.output
    assert await toys.store.write(users.add, fake, "", 0) is None


async def test_names_that_a_reader_can_tell_apart_are_both_taken(toys):
    for handle in "Mail", "Mali", "Ian", "Lan":
        assert await toys.store.write(users.add, handle, "", 0)
    refused = await toys.command("users", "rename", "Lan", "lan")
    assert "looks too like Ian" in refused.output


async def test_a_reserved_handle_has_no_look_alike(toys):
    caller = await toys.call()
    caller.type("Sys0p\r")
    await caller.sees("The handle sysop is reserved")


async def test_look_alikes_from_an_earlier_release_each_keep_their_account(toys):
    handles = "a_b", "a-b", "Bill", "BiII", "Sys0p"
    password_hash = (await toys.add_member("Amy")).password_hash

    def add_all(db):
        query = "INSERT INTO users (handle, password_hash, joined_at) VALUES (?, ?, 0)"
        db.executemany(query, [(handle, password_hash) for handle in handles])

    await toys.store.write(add_all)
    found = [await toys.store.read(users.by_spelling, typed) for typed in ("A_B", "a-b", "a b")]
    assert [each.handle for each in found] == ["a_b", "a-b", "a_b"]
    for handle in handles:
        caller = await toys.dial_ssh(handle, PASSWORD)
        await caller.sees(MENU)
        assert handle in caller.text
        assert f"{handle} is banned" in (await toys.command("bans", "add", handle)).output
        await toys.command("bans", "remove", handle)
    assert (await toys.command("users", "rename", "BiII", "Bi II")).exit_code == 0
    assert "is taken" in (await toys.command("users", "rename", "Bi II", "bill")).output


async def test_a_ban_on_any_spelling_is_on_the_member(toys):
    await toys.command("bans", "add", "Dark-Knight")
    await toys.add_member("Dark Knight")
    assert "Dark Knight is banned" in (await toys.command("bans", "add", "dark_knight")).output
    await toys.advance(1)
    caller = await toys.call()
    caller.type("DarkKnight\r")
    await caller.sees("That handle is banned")
    for typed, lifted in ("Dark-Knight", "Dark-Knight"), ("darkknight", "Dark Knight"):
        assert f"on {lifted} is lifted" in (await toys.command("bans", "remove", typed)).output


async def test_the_spelling_for_ssh_finds_a_card_and_a_letterbox_but_deletes_nobody(toys):
    await toys.add_member("Dark Knight")
    card = await toys.store.read(cards.of_handle, "Dark_Knight", toys.inner.calendar.today())
    assert card.handle == "Dark Knight"
    amy = await toys.member("Amy")
    amy.type("lwdark_knight\r")
    await amy.sees("To: Dark Knight")
    refused = await toys.command("users", "delete", "Dark_Knight", "--yes")
    assert "no member called Dark_Knight; did you mean Dark Knight?" in refused.output


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with closing(Connection(tmp_path_factory.mktemp("handles") / "bbs.db")) as store:
        yield store


@given(st.text("iIlL10oOrRnNmvVw._", max_size=8))
def test_a_stored_handle_is_found_by_its_outline(store, handle):
    def add_and_look(db):
        db.execute("DELETE FROM users")
        return [users.add(db, handle, "", 0)], users.look_alikes(db, likeness(handle))

    added, found = store.write(add_and_look)
    assert found == added


async def test_a_host_s_name_is_not_banned_as_if_it_were_a_handle(toys):
    assert "by its address" in (await toys.command("bans", "add", "bad.example")).output
    await toys.add_member("Mr. T")
    assert "Mr. T is banned" in (await toys.command("bans", "add", "Mr. T")).output


@pytest.mark.parametrize(
    ("kind", "lines", "name"),
    [("door32.sys", "7p", "Dark Knight/"), ("dorinfo1.def", "7,8p", "Dark/Knight/")],
)
async def test_a_drop_file_has_the_old_name_and_a_command_one_word(start_board, kind, lines, name):
    shows = f'echo "<$(sed -n {lines} "$1" | tr -d "\\r" | tr "\\n" /) $2 $USER>"; read line'
    board = await start_board(script(shows, "{dropfile}", "{handle}", dropfile=kind))
    caller = await board.member("Dark Knight")
    caller.type("1")
    await caller.sees(f"<{name} Dark_Knight Dark_Knight>")


@given(HANDLES)
def test_every_handle_has_a_spelling_in_the_promised_alphabet(handle):
    alias = door_alias(handle, 7)
    assert re.fullmatch("[A-Za-z][A-Za-z0-9_-]*", alias)
    assert alias == as_one_word(handle)
    assert likeness(alias) == likeness(handle)
    assert drop_file_name(handle, 7) == handle
    assert nameless(f"<{handle}> <{alias}>", alias, 7) == "<(member 7)> <(member 7)>"
