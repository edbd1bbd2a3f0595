"""bbs reload"""

import json
import socket

import click

from bbs.net.listening import short_name
from bbs.sysop import acts
from bbs.sysop.commands.context import Command, CommandContext
from bbs.sysop.commands.output import caution
from bbs.text import Refused

_RELOAD_SECONDS = 60


@click.command(cls=Command)
def reload(context: CommandContext) -> None:
    """Apply changed settings, art, doors and listed boards. Nobody is hung up on."""
    reload_board(context)


def reload_board(context: CommandContext) -> None:
    """Asks the running board to reload, and prints its answer. Raises Refused."""
    with socket.socket(socket.AF_UNIX) as board, short_name(context.data.reload_socket) as name:
        board.settimeout(_RELOAD_SECONDS)
        try:
            board.connect(name)
        except (FileNotFoundError, ConnectionError):
            raise Refused(f"the board in {context.data.folder} is not running") from None
        answer = json.loads(board.makefile("rb").read() or b'{"refused": "it failed; see the log"}')
    if "refused" in answer:
        raise Refused(answer["refused"])
    context.act(acts.note, "reload")
    click.echo("Reloaded.")
    caution(answer["notes"])
