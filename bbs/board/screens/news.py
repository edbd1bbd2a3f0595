"""The sysop's news, the board's letters to a member, and the pages of this call."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from bbs.ansi import Screen, Theme, panel, read_picture, wrap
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
{w}The last 10 pages of this call come first, and then the sysop's news.
Under it are the board's letters to you, newest first: a rival who took
your place, a verdict on an upload, an answer from the sysop. The board
keeps your last 50.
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
    node.caller.unread_page = False
    node.prefer(replace(node.caller.preferences, news_read=board.news.at))
    _mark_seen(board, node.caller, node.caller.letters)
    with page(node, "Reading the news", "Up/Down scroll  Q back", _HELP) as screen:
        draw_heading(screen, "News")
        top = 0
        while True:
            inside = panel(screen, BODY)
            if not lines:
                screen.paste(_bare_mat(), (screen.width - _bare_mat().width) // 2, inside.y + 1)
                screen.centre(inside.y + 16, "No news is good news.", Theme.HEADING)
            for row, (text, style) in enumerate(lines[top : top + inside.height]):
                screen.write(inside.x, inside.y + row, text, style)
            key = (await node.key()).lower()
            if key in (*BACK, "enter"):
                return
            step = {"up": -1, "down": 1, "pgup": -inside.height, "pgdn": inside.height}.get(key, 0)
            top = max(0, min(top + step, len(lines) - inside.height))


def _lines(board: Board, caller: Caller) -> list[tuple[str, int]]:
    lines: list[tuple[str, int]] = []
    if caller.pages:
        lines.append(("Pages during this call", Theme.HEADING))
        for at, text in reversed(caller.pages):
            lines += _dated(f"  {ago(board.now() - at):>8}  ", text, Theme.STRONG)
        lines.append(("", Theme.TEXT))
    if board.news.text:
        dated = f"From {board.config.board.sysop}, {board.local(board.news.at):%d %B %Y}"
        lines += [(dated, Theme.HEADING)]
        lines += [(line, Theme.STRONG) for line in [*wrap(board.news.text, 76), ""]]
    if caller.letters:
        lines.append(("Letters for you", Theme.HEADING))
    for letter in reversed(caller.letters):
        margin = f"{' ' if letter.seen else '*'} {ago(board.now() - letter.at):>8}  "
        lines += _dated(margin, letter.text, Theme.TEXT if letter.seen else Theme.STRONG)
    return lines


def _dated(margin: str, text: str, style: int) -> list[tuple[str, int]]:
    lines = enumerate(wrap(text, 76 - len(margin)))
    return [((" " * len(margin) if row else margin) + line, style) for row, line in lines]


@cache
def _bare_mat() -> Screen:
    return read_picture(Path(__file__).with_name("no_news.pic").read_text("utf-8"))


def _mark_seen(board: Board, caller: Caller, read: list[Letter]) -> None:
    ids = [letter.id for letter in read if not letter.seen]
    caller.letters = [replace(x, seen=True) if x.id in ids else x for x in caller.letters]

    async def store() -> None:
        await board.store.write(letters.mark_seen, ids)

    if ids:
        board.spawn(store())
