"""What a sysop does about talk."""

from bbs.store import Db, users
from bbs.store.community import chat
from bbs.store.people import messages
from bbs.sysop.actor import Actor
from bbs.text import Refused, counted


def delete_line(db: Db, actor: Actor, line_id: int) -> str:
    """Take a line out of the chat room."""
    if not chat.delete(db, line_id):
        raise Refused(f"there is no chat line number {line_id}")
    actor.did(db, "delete chat line", str(line_id))
    return f"Deleted line {line_id}."


def settle_report(db: Db, actor: Actor, message_id: int, delete: bool) -> str:
    """Only a reported letter is the sysop's business."""
    if not messages.set_reported(db, message_id, False):
        raise Refused(f"there is no reported letter number {message_id}")
    if delete:
        messages.delete(db, message_id)
    actor.did(db, "delete letter" if delete else "dismiss report", str(message_id))
    return f"{'Deleted' if delete else 'Kept'} letter {message_id}."


def purge(db: Db, actor: Actor, who: str) -> str:
    """Delete a member's chat lines and letters, or the lines of the guests at an address."""
    if member := users.by_handle(db, who):
        count = chat.delete_all_by(db, member.id, "") + messages.delete_all_by(db, member.id)
        actor.did(db, "purge talk", str(count), member.id)
    elif count := chat.delete_all_by(db, None, who):
        actor.did(db, "purge talk", f"{who} {count}")
    else:
        raise Refused(f"{who} is no member, and no guest has spoken from such an address")
    return f"Deleted {counted(count, 'message')}."
