import pytest

from bbs.store import users
from tests.support.board import MENU, PASSWORD
from tests.support.doors import TOYS


async def guess(board, handle, password, source):
    caller = await board.call(source=source)
    caller.type(f"{handle}\r{password}\r")
    await caller.sees(f"That is wrong|Too many|{MENU}")
    text = caller.text
    caller.drop()
    await board.settle()
    return text


async def test_signing_up_takes_a_handle_and_a_password_twice(toys):
    caller = await toys.call()
    for answer, then in [
        ("Alice\r", r"Sign up\?"), ("y", "Password:"), ("short\r", "6 to 128"),
        (f"{PASSWORD}\r", "Password again:"), ("another\r", "Those two differ"),
        (f"{PASSWORD}\r{PASSWORD}\r", MENU),
    ]:  # fmt: skip
        caller.type(answer)
        await caller.sees(then)
    alice = await toys.store.read(users.by_handle, "alice")
    assert alice.password_hash.startswith("$argon2id$v=19$m=19456,t=2,p=1$")
    assert not alice.sysop
    assert PASSWORD.encode() not in caller.received


@pytest.mark.parametrize(
    ("handle", "why"),
    [("a", "2 to 20"), ("a" * 21, "2 to 20"), ("9lives", "starts with a letter"),
     ("x' OR 1--", "starts with a letter"), ("rené", "only A-Z"), ("SysOp", "reserved")],
)  # fmt: skip
async def test_a_bad_handle_is_explained(toys, handle, why):
    caller = await toys.call()
    caller.type(f"{handle}\r")
    await caller.sees(why)
    assert "Handle:" in caller.text


async def test_of_two_who_sign_up_with_one_handle_the_second_is_told(toys):
    first = await toys.call()
    second = await toys.call()
    for caller, handle in (first, "Sam"), (second, "sam"):
        caller.type(f"{handle}\ry{PASSWORD}\r")
        await caller.sees("again")
    first.type(f"{PASSWORD}\r")
    await first.sees(MENU)
    second.type(f"{PASSWORD}\r")
    await second.sees("just taken")


async def test_three_wrong_passwords_end_the_call(toys):
    await toys.add_member("alice")
    caller = await toys.call()
    caller.type("alice\rone\rtwo\rthree\r")
    await caller.is_hung_up_on()
    assert "Too many wrong passwords" in caller.text


async def test_a_guessing_address_is_told_how_long_to_wait_and_it_expires(toys):
    for n in range(10):
        await toys.add_member(f"user{n}")
        assert "That is wrong" in await guess(toys, f"user{n}", "nope", "127.0.0.2")
    assert "Wait 30 seconds" in await guess(toys, "user0", PASSWORD, "127.0.0.2")
    await toys.skip(31)
    assert MENU in await guess(toys, "user0", PASSWORD, "127.0.0.2")


async def test_guesses_at_a_handle_are_throttled_without_locking_its_owner_out(toys):
    await toys.add_member("alice")
    assert MENU in await guess(toys, "alice", PASSWORD, "127.0.0.50")
    for n in range(5):
        await guess(toys, "alice", "nope", f"127.0.0.{2 + n}")
    assert "Wait 2 minutes" in await guess(toys, "alice", "nope", "127.0.0.2")
    assert "That is wrong" in await guess(toys, "alice", "a typo", "127.0.0.50")
    assert MENU in await guess(toys, "alice", PASSWORD, "127.0.0.50")
    assert MENU in await guess(toys, "alice", PASSWORD, "127.0.0.60")


async def test_telnet_refuses_a_sysop_before_the_password(toys):
    await toys.add_member("root", sysop=True)
    caller = await toys.call()
    caller.type("root\r")
    await caller.sees(f"ssh -p {toys.ssh_port} root@")
    assert b"Password" not in caller.received


async def test_a_setting_lets_a_sysop_in_by_telnet(start_board):
    board = await start_board("[network]\nsysop_over_telnet = true", doors=TOYS)
    await board.add_member("root", sysop=True)
    caller = await board.call()
    caller.type(f"root\r{PASSWORD}\r!")
    await caller.sees("Nodes: 1 of 250")


async def test_the_welcome_has_the_boards_name_and_the_sysops_own_art(start_board):
    files = {"art/WELCOME.ANS": b"\x1b[1;31mOur own picture\r\n"}
    board = await start_board('[board]\nname = "Night Owl"', files, TOYS)
    caller = await board.call()
    assert caller.lines[0] == "Our own picture"
    assert "Night Owl" in caller.text


async def test_a_member_changes_their_password(toys):
    caller = await toys.member("alice")
    caller.type("spwrong\r")
    await caller.sees("not your password")
    caller.type(f"p{PASSWORD}\rbrand new\rbrand new\r")
    await caller.sees("has been changed")
    await toys.command("users", "unlock", "alice")
    await toys.advance(2)
    assert not caller.hung_up
    assert "That is wrong" in await guess(toys, "alice", PASSWORD, None)
    await toys.restart()
    assert MENU in await guess(toys, "alice", "brand new", None)
