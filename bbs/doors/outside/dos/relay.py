"""Runs the emulator, and joins its COM1 to the socket that the board handed down.

    python relay.py DESCRIPTOR CONFIG EMULATOR [ARGUMENT...]

The emulator's serial port can only be a TCP connection, and any local user can reach a loopback
port. So the line goes to the one connection that knows a word from CONFIG, which only the board's
user can read, and then the port closes.

This is a program of its own so that it can run inside a door's sandbox, where the port is on a
private network. It imports nothing of the board's, which isn't to be seen there.
"""

import os
import secrets
import select
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

PORT_MARK = "@PORT@"
WORD_MARK = "@WORD@"
MAX_STRANGERS = 16
_GREETING = b"\x05"
_LAST_BYTES_SECONDS = 5


def answer(listener: socket.socket, word: bytes) -> socket.socket:
    """Greet all who connect, and return the first to say `word`. Nobody can hold up the rest."""
    heard: dict[socket.socket, bytes] = {}
    try:
        while True:
            ready = select.select([listener, *heard], [], [])[0]
            for line in (each for each in ready if each in heard):
                data = b""
                with suppress(OSError):
                    data = line.recv(len(word) - len(heard[line]))
                heard[line] += data
                if secrets.compare_digest(heard[line], word):
                    del heard[line]
                    return line
                if not data or len(heard[line]) == len(word):
                    del heard[line]
                    line.close()
            if listener in ready:
                _greet(listener, heard)
    finally:
        for each in listener, *heard:
            each.close()


def _greet(listener: socket.socket, heard: dict[socket.socket, bytes]) -> None:
    if len(heard) == MAX_STRANGERS:
        del heard[oldest := next(iter(heard))]
        oldest.close()
    with suppress(OSError):
        heard[line := listener.accept()[0]] = b""
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        line.send(_GREETING)


def _copy(source: socket.socket, target: socket.socket) -> None:
    with suppress(OSError):
        while data := source.recv(4096):
            target.sendall(data)


def _pass_keys(board: socket.socket, line: socket.socket) -> None:
    _copy(board, line)
    with suppress(OSError):
        line.shutdown(socket.SHUT_WR)


def _relay(listener: socket.socket, word: str, board: socket.socket, done: threading.Event) -> None:
    line = answer(listener, word.encode())
    done.clear()
    threading.Thread(target=_pass_keys, args=(board, line), daemon=True).start()
    _copy(line, board)
    done.set()


def main(descriptor: str, config: str, *emulator: str) -> int:
    """Runs the emulator and relays until it ends. Returns the exit status."""
    board = socket.socket(fileno=int(descriptor))
    listener = socket.create_server(("127.0.0.1", 0))
    word = secrets.token_hex(16)
    text = Path(config).read_bytes()
    for mark, value in (PORT_MARK, listener.getsockname()[1]), (WORD_MARK, word):
        text = text.replace(mark.encode(), str(value).encode())
    Path(config).write_bytes(text)
    done = threading.Event()
    done.set()
    threading.Thread(target=_relay, args=(listener, word, board, done), daemon=True).start()
    status = subprocess.call(emulator)
    done.wait(_LAST_BYTES_SECONDS)
    if status < 0:
        os.kill(os.getpid(), -status)
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
