"""Who's on and who called last. From here a caller watches, pages or mutes."""

from bbs.ansi import Box, Picker, Screen, Theme, clip, panel
from bbs.board.board import Board
from bbs.board.caller import Page
from bbs.board.chatter import LONGEST_LINE, has_muted
from bbs.board.node import Node
from bbs.board.screens.page import BACK, draw_heading, page
from bbs.board.screens.wall import set_muted
from bbs.board.screens.watching import watch
from bbs.board.wording import ago
from bbs.doors.kit import ask
from bbs.net.addresses import household
from bbs.store import calls
from bbs.store.calls import Call

_NODES, _LAST = Box(0, 3, 80, 15), Box(0, 18, 80, 5)
_HINTS = "Up/Down move  Enter watch  P page  M mute  Q back  ? help"
_HELP = """
{Y}Who's on
{C}Enter{w}  Watch that caller's game, live. They see how many are watching, and
       can forbid it with {C}Ctrl+O{w}. A daily challenge or a puzzle is shown
       only once you have finished it yourself.
{C}P{w}      Page them. Your line appears on their bottom row, and takes no key
       from their game.
{C}M{w}      Mute them, or hear them again. They are not told.

A {Y}held{w} node has lost its line, and waits for its member to call back.
"""


def describe(node: Node) -> str:
    return f"{node.activity} (held)" if node.dropped_at is not None else node.activity


async def who(board: Board, node: Node) -> None:
    with page(node, "Looking at who's on", _HINTS, _HELP) as screen:
        draw_heading(screen, "Who's on")
        _draw_last_callers(screen, await board.store.read(calls.last_callers, 6), board.now())
        picker, nodes = Picker(0, _NODES.height - 3), list(board.nodes)
        while True:
            chosen, nodes = nodes[picker.index], list(board.nodes)
            picker.count = len(nodes)
            picker.index = nodes.index(chosen) if chosen in nodes else picker.index
            _draw_nodes(screen, node, nodes, picker)
            if (key := await node.event(1)) is None or picker.press(key):
                continue
            if key.lower() in BACK:
                return
            await _act(board, node, nodes[picker.index], key.lower())


async def _act(board: Board, node: Node, other: Node, key: str) -> None:
    handle = other.caller.handle
    if key not in ("enter", "w", "p", "m"):
        return
    if other is node:
        node.notice("That is you. Pick another caller with the arrows.")
    elif key == "p":
        if text := await ask(node, "Page", f"Your line to {handle}:", LONGEST_LINE):
            sent = Page(board.now(), f"{node.caller.handle} pages: {text}")
            if board.chatter.page(node, other, sent.text):
                other.caller.pages.append(sent)
                other.caller.unread_page = True
    elif key == "m" and other.caller.member:
        await set_muted(
            board, node, other.caller.member.id, handle, mute=not has_muted(node, other)
        )
    elif key == "m":
        node.caller.muted_guests ^= {household(other.address)}
        node.notice(f"{handle} is {'muted' if has_muted(node, other) else 'heard again'}.")
    elif other.feed:
        await watch(board, node, other.feed, handle)
    else:
        node.notice(f"{handle} is not playing anything that can be watched just now.")


def _draw_nodes(screen: Screen, viewer: Node, nodes: list[Node], picker: Picker) -> None:
    inside = panel(screen, _NODES, f"{len(nodes)} on now")
    heading = f"  Node  {'Handle':<21}{'Doing':<33}{'By':<8}"
    screen.write(inside.x, inside.y, heading, Theme.LABEL)
    rows = Box(inside.x, inside.y + 1, inside.width, picker.height)
    for offset, index in picker.visible():
        node = nodes[index]
        mark = (
            "muted" if has_muted(viewer, node) else "watch" * bool(node.feed and node.feed.allowed)
        )
        text = f"{node.number:>4}  {node.caller.handle:<21}{clip(describe(node), 32):<33}"
        picker.draw_row(screen, rows, offset, index, f"{text}{node.transport:<8}{mark}")
        if index != picker.index:
            screen.write(rows.x + 8, rows.y + offset, node.caller.handle, Theme.HEADING)
            screen.write(rows.x + 70, rows.y + offset, mark, Theme.GOOD)


def _draw_last_callers(screen: Screen, last: list[Call], now: int) -> None:
    inside = panel(screen, _LAST, "Last callers")
    if not last:
        screen.write(inside.x + 2, inside.y + 1, "No member has called yet.", Theme.TEXT)
    for index, call in enumerate(last):
        x, y = inside.x + 2 + index // inside.height * 38, inside.y + index % inside.height
        screen.write(x, y, call.handle, Theme.STRONG)
        screen.write(x + 21, y, ago(now - call.at), Theme.LABEL)
