"""A file that a caller drops on the page goes into the same queue as any upload."""

from bbs.ansi import clip
from bbs.board.node.node import Node
from bbs.board.play.board import Board
from bbs.text import Refused

_MAX_NAME_LENGTH = 60


async def take_file(board: Board, node: Node, message: bytes) -> str:
    """The answer to a file's name, a newline and its bytes.

    Inside a door that takes uploads it is that door's. Elsewhere it goes to whichever accepts it.
    """
    raw_name, _, data = message.partition(b"\n")
    name = clip(raw_name.decode(errors="replace"), _MAX_NAME_LENGTH)
    if node.caller.member_id is None:
        return f"{name} was not sent: only members can upload."
    door = board.catalog.doors.get(node.display.door or "")
    kinds = door.uploads if door and door.uploads else list(board.catalog.upload_kinds.values())
    refusals: dict[str, str] = {}
    node.life.stir()
    for kind in kinds:
        try:
            verdict = await board.needs.uploads.submit(kind, node.caller.member_id, data)
        except Refused as refusal:
            refusals.setdefault(str(refusal).rstrip("."), kind.noun)
        else:
            node.wake()
            return f"{name}: {verdict}"
    causes = " ".join(f"As a {noun}: {cause}." for cause, noun in refusals.items())
    return f"{name} was not taken. {causes or 'No door here takes uploads.'}"
