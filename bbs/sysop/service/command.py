"""bbs service"""

import os
import pwd
import re
import shlex
import stat
from collections.abc import Iterator, Sequence
from pathlib import Path

import click
import tomlkit

from bbs.doors.outside.door import programs
from bbs.sysop.commands import Command, CommandContext, plain
from bbs.sysop.commands.output import caution
from bbs.sysop.service import site
from bbs.sysop.service.installing import Change, apply, read_if_there
from bbs.sysop.service.unit import Service
from bbs.text import Refused
from bbs.text.decoding import decode_text

UNIT = Path("etc/systemd/system/latchkey.service")
CADDYFILE = Path("etc/caddy/Caddyfile")
SITE = CADDYFILE.with_name("latchkey.caddy")

_IMPORT = f"import {SITE.name}"
_USUAL_USER = "latchkey"
_FOLDER = click.Path(file_okay=False, resolve_path=True, path_type=Path)


@click.command(cls=Command)
@click.option("--domain", metavar="NAME", help="Also set Caddy up to serve the site as NAME.")
@click.option("--writable", type=_FOLDER, multiple=True, help="A folder that a hook writes in.")
@click.option("--install", is_flag=True, help="Put the files in place, after showing them.")
@click.option("--root", type=_FOLDER, default="/", help="Install under ROOT/etc, and not /etc.")
@click.option("--yes", "-y", is_flag=True, help="Don't ask before installing.")
def service(
    context: CommandContext,
    domain: str | None,
    writable: Sequence[Path],
    install: bool,
    root: Path,
    yes: bool,
) -> None:
    """Print the systemd unit for this install and folder, which runs as the folder's owner."""
    folder = context.data.folder.resolve()
    if not context.data.settings.exists():
        raise Refused(f"there is no board in {folder}; `bbs users add HANDLE --sysop` makes one")
    domain = None if domain is None else site.read_domain(domain)
    owner = _owner_of(folder)
    user = owner.pw_name if owner else _USUAL_USER
    wanted = Service(user, folder, [*_doors_folders(context, folder), *writable])
    if owner:
        caution(_out_of_reach(wanted, owner))
    else:
        mend = f"useradd --system {user}; chown -R {user}: {shlex.quote(str(folder))}"
        problem = f"{folder} needs an owner who isn't root: {mend}"
        if install:
            raise Refused(problem)
        caution([problem])
    settings = site.matching_settings(domain, context.config) if domain else {}
    host = settings.get("network", {}).get("host", context.config.network.host)
    if host in ("127.0.0.1", "::1", "localhost"):
        caution(['only this machine can call, until bbs.toml has host = "0.0.0.0"'])
    if install:
        _install(list(_changes(context, wanted, domain, root)), has_site=bool(domain), yes=yes)
    elif domain:
        click.echo(f"#### /{UNIT}\n{wanted.unit()}")
        click.echo(f"#### /{SITE}\n{site.caddy_site(domain, context.config)}")
        click.echo(f"#### At the end of /{CADDYFILE}\n{_IMPORT}\n")
        click.echo(f"#### In {context.data.settings}\n{tomlkit.dumps(settings)}", nl=False)
    else:
        click.echo(wanted.unit(), nl=False)


def _owner_of(folder: Path) -> pwd.struct_passwd | None:
    """None if it is root's, or nobody's that has a name."""
    try:
        owner = pwd.getpwuid(folder.stat().st_uid)
    except KeyError:
        return None
    return owner if owner.pw_uid else None


def _doors_folders(context: CommandContext, data_folder: Path) -> list[Path]:
    folders = (program.own_folder for program in programs(context.catalog.doors.values()))
    return [each for each in folders if each and not each.is_relative_to(data_folder)]


def _out_of_reach(wanted: Service, owner: pwd.struct_passwd) -> Iterator[str]:
    """The usual case is a Python under /root, which fails only when systemd first tries it."""
    groups = os.getgrouplist(owner.pw_name, owner.pw_gid)
    for folder in sorted({each for place in wanted.places for each in place.parents}):
        if not os.path.exists(folder):  # noqa: PTH110 - Path.exists raises where it can't look.
            continue
        facts = folder.stat()
        needed = stat.S_IXGRP if facts.st_gid in groups else stat.S_IXOTH
        if facts.st_uid != owner.pw_uid and not facts.st_mode & needed:
            yield f"the board needs files under {folder}, which {owner.pw_name} can't enter"


def _changes(
    context: CommandContext, wanted: Service, domain: str | None, root: Path
) -> Iterator[Change]:
    yield Change(root / UNIT, read_if_there(root / UNIT), wanted.unit())
    if not domain:
        return
    yield Change(root / SITE, read_if_there(root / SITE), site.caddy_site(domain, context.config))
    caddyfile = read_if_there(root / CADDYFILE)
    if caddyfile is None:
        # Its package would later ask which of two Caddyfiles to keep.
        raise Refused(f"there is no {root / CADDYFILE}; install Caddy first")
    others = decode_text(caddyfile)
    if not re.search(rf"(?m)^\s*import\s+(\S*/)?({re.escape(SITE.name)}|\*\.caddy)\s*$", others):
        yield Change(root / CADDYFILE, caddyfile, f"{others.rstrip()}\n\n{_IMPORT}\n".lstrip())
    before = read_if_there(context.data.settings) or b""
    after = site.with_settings(decode_text(before), site.matching_settings(domain, context.config))
    yield Change(context.data.settings, before, after, owner=wanted.folder)


def _install(changes: Sequence[Change], *, has_site: bool, yes: bool) -> None:
    changes = [change for change in changes if change.is_needed]
    if not changes:
        click.echo("It is all in place already.")
        return
    for change in changes:
        click.echo("\n".join(map(plain, change.shown())) + "\n")
    if not yes:
        click.confirm("Go on?", abort=True)
    apply(changes)
    click.echo("Installed. To start it, as root:")
    click.echo("  systemctl daemon-reload")
    click.echo("  systemctl enable latchkey")
    click.echo("  systemctl restart latchkey")
    if has_site:
        click.echo("  systemctl reload-or-restart caddy")
