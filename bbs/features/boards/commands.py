"""The commands that add a board to the settings, and settle whose a tag is."""

import os
import secrets
import socket
import tempfile
from collections.abc import Mapping
from pathlib import Path
from string import ascii_letters, digits

import click

from bbs.board.setup.config import Config, load_config
from bbs.board.setup.data_folder import DataFolder
from bbs.board.setup.listed_boards import cautions, read_tag
from bbs.features.boards import tags
from bbs.features.boards.instructions import instructions, quoted
from bbs.net.ssh.host_keys import load_host_keys
from bbs.runtime.disk import write_whole
from bbs.store.people import visitors
from bbs.sysop import acts
from bbs.sysop.commands import Command, CommandContext
from bbs.sysop.commands.output import caution
from bbs.text import Refused, counted
from bbs.text.decoding import decode_text

# 119 bits, and short enough for Synchronet's command line.
_SECRET_LENGTH = 20
_PORTS_NOTE = "These ports are from bbs.toml. Change them if `bbs serve` or a router gives others."
_NO_RLOGIN_PORT = (
    "plain rlogin needs rlogin_port under [network], or `bbs serve --rlogin-port`: "
    "write that port in place of PORT"
)

_tag = click.argument("tag")
_host = click.option(
    "--host", help="The name by which the other board reaches this one. [default: this machine's]"
)


@click.command(cls=Command)
@_tag
@click.option("--name", default="", help="As the league shows it. [default: the tag]")
@click.option(
    "--address",
    "addresses",
    multiple=True,
    help="Where its plain rlogin calls come from; may be repeated. Without one, it needs SSH.",
)
@click.option("--ssh-key", help="Its public key, as one line of text, in place of a password.")
@click.option("--keep", is_flag=True, help="It had this tag before, and keeps its visitors.")
@_host
def add(
    context: CommandContext,
    tag: str,
    name: str,
    addresses: tuple[str, ...],
    ssh_key: str | None,
    keep: bool,
    host: str | None,
) -> None:
    """Add a board to bbs.toml, with new secrets, and print what its sysop must paste."""
    tag = read_tag(tag)
    if tag in context.config.boards:
        raise Refused(f"{tag} is listed already; `bbs boards show {tag}` prints its set-up")
    if not keep and context.data.has_database and context.database.read(visitors.has_any, tag):
        raise Refused(
            f"the tag {tag} has visitors from a board that was listed before. If this is the same "
            f"board, add --keep. If not, choose another tag, or `bbs boards forget {tag}` first"
        )
    entry: dict[str, object] = {"name": name or tag}
    if addresses:
        entry |= {"addresses": addresses, "secret": _new_secret()}
    if ssh_key:
        entry["ssh_keys"] = [ssh_key.strip()]
    else:
        entry["ssh_password"] = _new_secret()
    context.data.furnish()
    config = _append(context.data, tag, entry)
    context.act(acts.note, "add board", tag)
    if keep:
        context.act(tags.keep_visitors, config.boards[tag])
    click.echo(f"Added {tag} to {context.data.settings}. A running board needs `bbs reload`.")
    click.echo("Send the rest to its sysop privately, since it holds their secrets.\n")
    _print_instructions(context, config, tag, host)


@click.command(cls=Command)
@_tag
@_host
def show(context: CommandContext, tag: str, host: str | None) -> None:
    """Print again what a board's sysop must paste. It holds their secrets."""
    if (tag := read_tag(tag)) not in context.config.boards:
        raise Refused(f"there is no board {tag}; `bbs boards add {tag}` lists it")
    _print_instructions(context, context.config, tag, host)


@click.command("keep", cls=Command)
@_tag
def keep_visitors(context: CommandContext, tag: str) -> None:
    """Say that TAG, whose entry has changed, is still the board that had it."""
    if not (listed := context.config.boards.get(read_tag(tag))):
        raise Refused(f"there is no board {tag}; `bbs boards add {tag} --keep` lists it again")
    context.act(tags.keep_visitors, listed)
    click.echo(f"{listed.name} has the visitors of {listed.tag}.")


@click.command(cls=Command)
@_tag
@click.option("--yes", "-y", is_flag=True, help="Don't ask first.")
def forget(context: CommandContext, tag: str, yes: bool) -> None:
    """Delete TAG's visitors and their personal data, so that another board can have the tag."""
    tag = read_tag(tag)
    if not (handles := context.database.read(visitors.of_board, tag)):
        raise Refused(f"the tag {tag} has no visitors")
    how_many = counted(len(handles), "visitor")
    if not yes:
        click.confirm(f"Delete {how_many} of {tag}, with their scores and letters?", abort=True)
    context.act(tags.forget_visitors, tag)
    click.echo(f"Deleted {how_many}. The tag {tag} is free.")


COMMANDS = add, show, keep_visitors, forget


def _new_secret() -> str:
    return "".join(secrets.choice(ascii_letters + digits) for _ in range(_SECRET_LENGTH))


def _append(data: DataFolder, tag: str, entry: Mapping[str, object]) -> Config:
    """Adds to the text, so that the sysop's comments stay. Nothing is written unless it reads."""
    lines = (f"{name} = {quoted(value)}\n" for name, value in entry.items())
    old = decode_text(data.settings.read_bytes()).rstrip()
    text = f"{old}\n\n[boards.{tag}]\n{''.join(lines)}".lstrip().encode()
    with tempfile.TemporaryDirectory() as scratch:
        draft = DataFolder(Path(scratch))
        draft.settings.write_bytes(text)
        try:
            config = load_config(draft)
        except Refused as refused:
            cause = str(refused).removeprefix(str(draft.settings)).partition(": ")[2]
            raise Refused(f"{tag} was not added: {cause}") from None
    before = data.settings.stat()
    write_whole(data.settings.resolve(), text)
    # Under sudo, the board's user must still be able to read it.
    if os.geteuid() == 0:
        os.chown(data.settings, before.st_uid, before.st_gid)
    return config


def _print_instructions(
    context: CommandContext, config: Config, tag: str, host: str | None
) -> None:
    listed = config.boards[tag]
    key = load_host_keys(context.data.folder)[0]
    host = host or socket.gethostname()
    doors = context.catalog.doors
    click.echo(instructions(config, listed, host, key.get_fingerprint(), doors))
    click.echo(f"\n{_PORTS_NOTE}", err=True)
    if listed.networks and config.network.rlogin_port is None:
        caution([_NO_RLOGIN_PORT])
    caution(cautions({tag: listed}))
