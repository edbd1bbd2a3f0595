"""What the console does to a node: message, kick, ban."""

from bbs.board.node import Node
from bbs.doors.kit import ask, choose, confirm
from bbs.net.addresses import household
from bbs.sysop import acts
from bbs.sysop.console.bans import ask_and_ban
from bbs.sysop.console.desk import Desk

_LONGEST_MESSAGE = 70


async def message(desk: Desk, target: Node) -> None:
    if text := await ask(desk.node, "Message", f"To {target.caller.handle}:", _LONGEST_MESSAGE):
        await desk.act(acts.note, "message", text, target.caller.member_id)
        target.bottom.message(f"Sysop: {text}")


async def broadcast(desk: Desk) -> None:
    if text := await ask(desk.node, "Broadcast", "To every node:", _LONGEST_MESSAGE):
        await desk.act(acts.note, "broadcast", text)
        for node in desk.board.nodes:
            node.bottom.message(f"Sysop: {text}")


async def kick(desk: Desk, target: Node) -> None:
    question = f"Hang up on {target.caller.handle}? A member's games are saved."
    if await confirm(desk.node, "Kick", question):
        await desk.act(acts.note, "kick", f"node {target.number}", target.caller.member_id)
        target.end("The sysop has ended your call.")


async def ban(desk: Desk, target: Node) -> None:
    targets = [target.caller.handle] * bool(target.caller.member) + [household(target.address)]
    if (at := await choose(desk.node, "Ban", targets)) is not None:
        await ask_and_ban(desk, targets[at])
