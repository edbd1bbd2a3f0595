"""What the console does to a node: message, kick, ban."""

from bbs.board.pages import Node
from bbs.net.addresses import address_group
from bbs.sysop import acts
from bbs.sysop.lists.bans import BAN
from bbs.sysop.session import ConsoleSession
from bbs.ui import ask, choose, confirm

_MAX_MESSAGE_LENGTH = 70


async def message(session: ConsoleSession, target: Node) -> None:
    """Asks for a line, and pages a caller with it as the sysop."""
    if text := await ask(
        session.node, "Message", f"To {target.caller.handle}:", _MAX_MESSAGE_LENGTH
    ):
        await session.act(acts.note, "message", text, target.caller.member_id)
        if await session.board.messenger.page(target, f"Sysop: {text}", None):
            session.node.say(f"Sent to {target.caller.handle}.")
        else:
            session.node.notice(f"{target.caller.handle} is away, so it is kept for them.")


async def broadcast(session: ConsoleSession) -> None:
    """Asks for a line, and shows it on every node."""
    if text := await ask(session.node, "Broadcast", "To every node:", _MAX_MESSAGE_LENGTH):
        await session.act(acts.note, "broadcast", text)
        for node in session.board.nodes:
            node.bottom.message(f"Sysop: {text}")


async def kick(session: ConsoleSession, target: Node) -> None:
    """Hangs up on a caller, after asking."""
    question = f"Hang up on {target.caller.handle}? A member's games are saved."
    if await confirm(session.node, "Kick", question):
        await session.act(acts.note, "kick", f"node {target.number}", target.caller.member_id)
        target.life.end("The sysop has ended your call.")


async def ban(session: ConsoleSession, target: Node) -> None:
    """Asks whether to ban a caller's handle or where they call from, and does so."""
    origin = f"@{target.caller.board}" if target.caller.board else address_group(target.address)
    targets = [target.caller.handle, origin] if target.caller.member else [origin]
    if (at := await choose(session.node, "Ban", targets)) is not None:
        await BAN.from_console(session, targets[at])
