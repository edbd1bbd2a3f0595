"""The sysop's news, and the board's letters to a member."""

from dataclasses import replace

from bbs.ansi import Theme, panel, wrap
from bbs.board.board import Board
from bbs.board.caller import Caller
from bbs.board.node import Node
from bbs.board.screens.hiscores import show_table
from bbs.board.screens.page import BACK, BODY, draw_heading, page
from bbs.board.wording import ago
from bbs.store import letters
from bbs.store.letters import Letter

_HELP = """
{Y}News and letters
{w}The sysop's news comes first. Under it are the board's letters to you,
newest first: a rival who took your place, a verdict on an upload,
an answer from the sysop. The board keeps your last 50.
"""


def unread_letters(caller: Caller) -> list[Letter]:
    return [letter for letter in caller.letters if not letter.seen]


def rivals_letter(caller: Caller) -> Letter | None:
    return next((letter for letter in reversed(unread_letters(caller)) if letter.table), None)


async def open_rivals_table(board: Board, node: Node) -> None:
    if (letter := rivals_letter(node.caller)) and letter.table:
        _mark_seen(board, node.caller, [x for x in node.caller.letters if x.table == letter.table])
        await show_table(board, node, letter.table)


async def news(board: Board, node: Node) -> None:
    lines = _lines(board, node.caller)
    node.prefer(replace(node.caller.preferences, news_read=board.news.at))
    _mark_seen(board, node.caller, node.caller.letters)
    with page(node, "Reading the news", "Up/Down scroll  Q back", _HELP) as screen:
        draw_heading(screen, "News")
        top = 0
        while True:
            inside = panel(screen, BODY)
            for row, (text, style) in enumerate(lines[top : top + inside.height]):
                screen.write(inside.x, inside.y + row, text, style)
            key = (await node.key()).lower()
            if key in (*BACK, "enter"):
                return
            step = {"up": -1, "down": 1, "pgup": -inside.height, "pgdn": inside.height}.get(key, 0)
            top = max(0, min(top + step, len(lines) - inside.height))


def _lines(board: Board, caller: Caller) -> list[tuple[str, int]]:
    lines: list[tuple[str, int]] = []
    if board.news.text:
        dated = f"From {board.config.board.sysop}, {board.local(board.news.at):%d %B %Y}"
        lines += [(dated, Theme.HEADING)]
        lines += [(line, Theme.STRONG) for line in [*wrap(board.news.text, 76), ""]]
    if caller.letters:
        lines.append(("Letters for you", Theme.HEADING))
    for letter in reversed(caller.letters):
        margin = f"{' ' if letter.seen else '*'} {ago(board.now() - letter.at):>8}  "
        for line in wrap(letter.text, 76 - len(margin)):
            lines.append((margin + line, Theme.TEXT if letter.seen else Theme.STRONG))
            margin = " " * len(margin)
    return lines or [("No news is good news.", Theme.TEXT)]


def _mark_seen(board: Board, caller: Caller, read: list[Letter]) -> None:
    ids = [letter.id for letter in read if not letter.seen]
    caller.letters = [replace(x, seen=True) if x.id in ids else x for x in caller.letters]

    async def store() -> None:
        await board.store.write(letters.mark_seen, ids)

    if ids:
        board.spawn(store())
