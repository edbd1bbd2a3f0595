"""bbs console: this terminal, joined to the running board's local socket."""

import contextlib
import os
import select
import socket
import termios
import tty
from collections.abc import Iterator

import click

from bbs.net.listening import short_name
from bbs.net.local import hello
from bbs.sysop.commands.context import Command, CommandContext
from bbs.text import Refused

_INPUT = 0
_OUTPUT = 1
# For when the board went away without its goodbye: plain colours, a cursor, unmarked pastes.
_TIDY_UP = b"\x1b[0m\x1b[?25h\x1b[?2004l"


@click.command(cls=Command)
@click.option("--plain", is_flag=True, help="In plain text, as it is when TERM is dumb.")
def console(context: CommandContext, plain: bool) -> None:
    """Open the sysop's console on the running board."""
    plain = plain or os.environ.get("TERM") == "dumb"
    with socket.socket(socket.AF_UNIX) as board:
        try:
            with short_name(context.data.socket) as name:
                board.connect(name)
        except PermissionError:
            raise Refused(f"only the board's owner may open {context.data.socket}") from None
        except OSError:
            others = _other_commands()
            raise Refused(
                f"the board in {context.data.folder} is not running. `bbs serve` starts it, and "
                f"these work without it: {others}"
            ) from None
        with raw_terminal(tidy_up=not plain), contextlib.suppress(ConnectionError):
            board.sendall(hello("dumb" if plain else ""))
            _relay(board)


def _other_commands() -> str:
    root = click.get_current_context().find_root()
    names = root.command.list_commands(root) if isinstance(root.command, click.Group) else []
    running_a_board = "console", "reload", "serve"
    return ", ".join(f"bbs {name}" for name in names if name not in running_a_board)


@contextlib.contextmanager
def raw_terminal(*, tidy_up: bool = True) -> Iterator[None]:
    """For a `with` block, each key comes as it is pressed, and is not echoed."""
    if not os.isatty(_INPUT):
        yield
        return
    before = termios.tcgetattr(_INPUT)
    tty.setraw(_INPUT)
    try:
        yield
    finally:
        # The terminal may have gone.
        with contextlib.suppress(termios.error, OSError):
            termios.tcsetattr(_INPUT, termios.TCSAFLUSH, before)
            if tidy_up:
                os.write(_OUTPUT, _TIDY_UP)


def _relay(board: socket.socket) -> None:
    while True:
        ready, _, _ = select.select([board.fileno(), _INPUT], [], [])
        for source in ready:
            if not (data := os.read(source, 65536)):
                return
            if source == _INPUT:
                board.sendall(data)
            while data and source != _INPUT:
                data = data[os.write(_OUTPUT, data) :]
