"""The review page: what members have uploaded, drawn and played by its own door."""

import logging
from functools import partial

from bbs.ansi import Key, Screen, clip, wrap
from bbs.board.node import Node
from bbs.board.uploads import review as queue
from bbs.doors.kit import Refused, UploadKind, ask, choose, confirm, private
from bbs.store import uploads
from bbs.store.uploads import Entry, Status
from bbs.sysop.console.desk import Desk
from bbs.sysop.console.listing import MOST_ROWS, Listing, RowAction, browse

log = logging.getLogger(__name__)

_SHORTEST_FRAME_SECONDS = 0.02
_TEXT_WIDTH = 68
_VERDICT_KEYS = "A approve  X reject  Q back"


async def review(desk: Desk) -> None:
    await browse(
        desk,
        Listing(
            heading="Uploads",
            columns=f"{'Title':<30}{'Kind':<8}{'Author':<15}{'Sent':<12}Status",
            load=partial(desk.read, uploads.for_review, MOST_ROWS),
            line=partial(_line, desk),
            detail=_detail,
            empty="Nobody has uploaded anything yet.",
            actions=[
                RowAction("enter", "watch", partial(_watch, desk)),
                RowAction("t", "text", partial(_read, desk)),
                RowAction("a", "approve", partial(_approve, desk)),
                RowAction("x", "reject", partial(_reject, desk)),
            ],
        ),
    )


def _line(desk: Desk, entry: Entry) -> str:
    what = f"{clip(entry.content.title, 29):<30}{clip(entry.kind, 7):<8}"
    return (
        f"{what}{clip(entry.author, 14):<15}{desk.board.local(entry.at):%Y-%m-%d}  {entry.status}"
    )


def _detail(entry: Entry) -> str:
    rejection = entry.reason and f"Rejected: {entry.reason}"
    lines = f'"{entry.content.title}" by {entry.author}', entry.content.remark, rejection
    return "\n".join(filter(None, lines))


def _kind(desk: Desk, entry: Entry) -> UploadKind:
    if entry.kind not in desk.board.uploads.kinds:
        raise Refused(f"No door on this board takes {entry.kind} any more.")
    return desk.board.uploads.kinds[entry.kind]


async def _approve(desk: Desk, entry: Entry) -> None:
    await desk.act(queue.approve, desk.board.uploads.shelf(_kind(desk, entry)), entry.id)
    desk.node.notice(f'"{entry.content.title}" is in the game.')


async def _reject(desk: Desk, entry: Entry) -> None:
    kind, node, title = _kind(desk, entry), desk.node, entry.content.title
    question = f'"{title}" is in the game. Take it out?'
    if entry.status is Status.APPROVED and not await confirm(node, "Reject", question):
        return
    prompt = f'Why is "{title}" rejected? Its author will read this.'
    reason = await ask(node, "Reject", prompt, queue.LONGEST_REASON, entry.reason)
    if reason is not None:
        await desk.act(queue.reject, kind, entry.id, reason)
        node.notice(f'"{title}" is rejected.')


async def _read(desk: Desk, entry: Entry) -> None:
    """Every word of it, since a preview may not show all that callers could download."""
    await choose(desk.node, entry.content.title, wrap(entry.content.text, _TEXT_WIDTH))


async def _watch(desk: Desk, entry: Entry) -> None:
    kind, node = _kind(desk, entry), desk.node
    with private(node, "") as screen:
        key = Key("enter")
        while key == "enter":
            interruption = await _play(node, screen, kind, entry)
            node.hints = f"Enter again  {_VERDICT_KEYS}"
            key = interruption or await _choice(node)
        if key.lower() == "a":
            await _approve(desk, entry)
        elif key.lower() == "x":
            await _reject(desk, entry)


def _is_choice(key: Key) -> bool:
    return key.lower() in ("enter", "a", "x", "q", "esc")


async def _choice(node: Node) -> Key:
    while not _is_choice(key := await node.key()):
        pass
    return key


async def _play(node: Node, screen: Screen, kind: UploadKind, entry: Entry) -> Key | None:
    """Show the door's preview to its end, or until the key that is returned."""
    screen.clear()
    try:
        for seconds in kind.preview(entry.content.text, screen):
            screen.cursor = None
            if key := await _hold(node, max(seconds, _SHORTEST_FRAME_SECONDS)):
                return key
    except Exception as fault:
        log.exception("the preview of upload %d failed", entry.id)
        raise Refused(f"The door could not show this {kind.noun}. See the log.") from fault
    return None


async def _hold(node: Node, seconds: float) -> Key | None:
    """Keep a frame up for `seconds`, or while it is paused. A choice cuts that short."""
    until, paused = node.clock.monotonic() + seconds, False
    while paused or node.clock.monotonic() < until:
        node.hints = f"Space {'go on' if paused else 'pause'}  Enter again  {_VERDICT_KEYS}"
        with node.doing("Sysop", occupied=not paused):
            key = await node.event(None if paused else until - node.clock.monotonic())
        if key and _is_choice(key):
            return key
        paused ^= key == " "
    return None
