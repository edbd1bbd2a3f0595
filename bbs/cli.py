"""The `bbs` command. The whole board takes half a second to import, so each command names its
module here, and only that one is loaded."""

import atexit
import gc
from functools import partial
from pkgutil import resolve_name
from typing import Any

import click
from typing_extensions import override

from bbs import __version__
from bbs.sysop.command_line import FEATURES_KEY, LazyGroup, data_option

_COMMANDS = {
    "audit": "bbs.sysop.lists.audit:audit_commands",
    "backup": "bbs.sysop.commands.maintenance:backup",
    "bans": "bbs.sysop.lists.bans:ban_commands",
    "check": "bbs.sysop.commands.maintenance:check",
    "console": "bbs.sysop.commands.console:console",
    "doors": "bbs.sysop.lists.door_commands:doors",
    "reload": "bbs.sysop.commands.reload:reload",
    "requests": "bbs.sysop.lists.requests:request_commands",
    "restore": "bbs.sysop.commands.maintenance:restore",
    "serve": "bbs.serve:serve",
    "service": "bbs.sysop.service.command:service",
    "status": "bbs.sysop.commands.status:status",
    "users": "bbs.sysop.lists.member_report:users",
}
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
_features = partial(resolve_name, "bbs.feature_list:FEATURES")


class _Bbs(LazyGroup):
    """Tells its commands where the features are."""

    @override
    def invoke(self, ctx: click.Context) -> Any:
        ctx.meta[FEATURES_KEY] = _features
        return super().invoke(ctx)


@click.group(
    cls=_Bbs,
    modules=_COMMANDS,
    others=lambda: _features().commands(),
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="Latchkey BBS")
@data_option
def main() -> None:
    """Latchkey BBS: ANSI door games by browser, telnet and SSH."""


def run() -> None:
    """`main`, as a process of its own.

    A command is mostly imports, which make no garbage. Looking for some, on the way and again at
    the exit, would take a fifth of its time.
    """
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    main()
