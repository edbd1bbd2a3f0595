"""The `bbs` commands. They write straight to the database, where a running board sees it."""

from bbs.sysop.commands.context import Command, CommandContext, Group
from bbs.sysop.commands.output import NUMBER, Value, plain, print_rows, timestamp, with_format

__all__ = [
    "NUMBER", "Command", "CommandContext", "Group", "Value",
    "plain", "print_rows", "timestamp", "with_format",
]  # fmt: skip
