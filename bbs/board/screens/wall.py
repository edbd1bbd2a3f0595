"""The one-liner wall."""

from bbs.ansi import Box, Colour, Picker, Screen, Theme, clip, panel
from bbs.board.board import Board
from bbs.board.chatter import LONGEST_LINE
from bbs.board.node import Node
from bbs.board.screens.page import BACK, BODY, draw_heading, page
from bbs.board.screens.signup import offer_signup
from bbs.board.upkeep import renew_one_liners
from bbs.doors.kit import ask
from bbs.store import wall as store
from bbs.store.wall import OneLiner

_HINTS = "W write a line  Up/Down move  M mute its writer  Q back  ? help"
_HELP = """
{Y}The wall
{w}Members leave a line here for everyone who calls after them. The newest
are on the main menu too. You can write three at once, then one every
ten minutes.

{C}M{w} mutes a line's writer: you no longer get their lines, pages or talk.
They are not told. Undo it in Settings.
"""
_CHALKS = (
    Colour.YELLOW,
    Colour.BRIGHT_CYAN,
    Colour.BRIGHT_GREEN,
    Colour.BRIGHT_MAGENTA,
    Colour.BRIGHT_RED,
    Colour.WHITE,
)


async def wall(board: Board, node: Node) -> None:
    with page(node, "Reading the wall", _HINTS, _HELP) as screen:
        draw_heading(screen, "One-liners")
        picker, posted = Picker(0, BODY.height - 2), await board.store.read(store.latest)
        while True:
            lines = [line for line in posted if line.user_id not in node.caller.muted]
            picker.count = len(lines)
            _draw(screen, lines, picker)
            key = await node.key()
            if key.lower() in BACK:
                return
            if key.lower() in ("w", "enter"):
                await _write(board, node)
                posted, picker.index = await board.store.read(store.latest), 0
            elif key.lower() == "m" and lines:
                line = lines[picker.index]
                await set_muted(board, node, line.user_id, line.handle, mute=True)
            picker.press(key)


async def set_muted(board: Board, node: Node, member_id: int, handle: str, *, mute: bool) -> None:
    caller = node.caller
    if member_id == caller.member_id:
        node.notice("That is you.")
        return
    if caller.member:
        await board.store.write(store.set_muted, caller.member.id, member_id, mute)
    caller.muted.pop(member_id, None)
    caller.muted |= {member_id: handle} if mute else {}
    node.notice(
        f"{handle} is muted. Settings undoes that." if mute else f"You hear {handle} again."
    )


async def _write(board: Board, node: Node) -> None:
    if not node.caller.member:
        await offer_signup(board, node, "The wall is for members.")
    if member := node.caller.member:
        text = ""
        while text := await ask(node, "One-liner", "Your line:", LONGEST_LINE, text) or "":
            if board.chatter.one_liners.take(node):
                await board.store.write(store.post, member.id, text, board.now())
                await renew_one_liners(board)
                return


def _draw(screen: Screen, lines: list[OneLiner], picker: Picker) -> None:
    inside = panel(screen, BODY)
    for row in range(inside.height):
        bricks = ("▄▄▄▄▄▄▄ " * 12)[row % 2 * 4 :][: inside.width + 2]
        screen.write(inside.x - 1, inside.y + row, bricks, Colour.RED)
    if not lines:
        screen.centre(inside.y + 8, "  A clean wall. Press W, and be the first.  ", Theme.STRONG)
    for row, index in picker.visible():
        line, y = lines[index], inside.y + row
        paper = Colour.BLUE if index == picker.index else Colour.BLACK
        screen.fill(Box(inside.x - 1, y, inside.width + 2, 1), " ", Colour.GREY.on(paper))
        screen.write(inside.x - 1, y, "►" * (index == picker.index), Colour.WHITE.on(paper))
        screen.write(inside.x, y, clip(line.handle, 19).rjust(19), Colour.CYAN.on(paper))
        screen.write(inside.x + 21, y, line.text, _CHALKS[line.user_id % len(_CHALKS)].on(paper))
