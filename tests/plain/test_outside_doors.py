"""Somebody else's door, in plain text."""

import asyncio
import sys

from tests.support.faults import door

QUIZ = r"""
import getpass
def ask(prompt):
    print(prompt, end="", flush=True)
    return input()
print("\x1b[2J\x1b[1;33m" + "=" * 9 + " The quiz\x1b[0m")
for n in range(60):
    print("Line", n)
name = ask("Your name? ")
print("Hello,", name)
print("It has", len(getpass.getpass()), "letters.")
ask("Again? ")
print("Bye", end="")
"""
ONE_KEY = r"""
import os, tty
tty.setraw(0)
while True:
    os.write(1, b"Key: ")
    os.write(1, b"got %r\r\n" % os.read(0, 9))
"""


async def at_door(start_board, program):
    settings = door(command=[sys.executable, "-c", program], trusted=True)
    board = await start_board(settings)
    caller = await board.plain()
    caller.client.type("1")
    return caller


async def test_its_lines_come_through_and_it_takes_typed_ones(start_board):
    caller = await at_door(start_board, QUIZ)
    heard = await caller.hears(r"Your name\?")
    assert "The quiz " + " ".join(f"Line {n}" for n in range(60)) + " Your name?" in heard
    assert caller.client.prompts[-1][0] == "Your name? "
    caller.client.type("Ann Lee")
    assert await caller.hears("Password:") == "Hello, Ann Lee Password:"
    assert caller.client.hides_typing
    caller.client.type("hunter2")
    assert await caller.hears("Again") == "It has 7 letters. Again?"
    assert not caller.client.hides_typing
    caller.client.type("")
    assert (await caller.hears("The door has closed")).startswith("Bye")
    assert "Main menu" in await caller.enter("")


async def test_keys_go_without_enter_when_asked_and_menu_leaves(start_board):
    caller = await at_door(start_board, ONE_KEY)
    await caller.hears("Key:")
    caller.client.type("/key y")
    await caller.hears("got b'y' Key:")
    caller.client.type("/hotkeys", "n")
    await caller.hears("got b'n' Key:")
    caller.client.type("/menu")
    await caller.hears("Main menu")


async def test_a_remote_server_comes_through_too(start_board):
    async def serve(reader, writer):
        writer.write(b"\x1b[32mWelcome\x1b[0m\r\nName: ")
        name = await reader.readuntil(b"\r")
        writer.write(b"\r\nHello, " + name.rpartition(b"\0")[2] + b"\n")
        await reader.read()
        writer.close()

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        port = server.sockets[0].getsockname()[1]
        board = await start_board(door(remote=f"telnet://127.0.0.1:{port}"))
        caller = await board.plain("ann")
        caller.client.type("1")
        await caller.hears("Welcome Name:")
        caller.client.type("Ann")
        await caller.hears("Hello, .*Ann")
        await caller.enter("/menu")
