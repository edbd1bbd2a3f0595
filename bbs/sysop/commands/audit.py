"""bbs audit"""

from bbs.store import audit as audit_store
from bbs.sysop.commands.context import CommandContext, Group
from bbs.sysop.commands.output import print_rows, timestamp, with_format

audit = Group("audit", "Read what sysops have done.")


@audit.command("list")
@with_format
def list_audit(context: CommandContext, form: str | None) -> None:
    """List the audit log, newest first."""
    found = context.database.stream(audit_store.each_deed)
    rows = ((timestamp(d.at), d.actor, d.action, d.handle or None, d.detail) for d in found)
    print_rows(form, ("at", "actor", "action", "handle", "detail"), rows)
