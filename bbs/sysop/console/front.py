"""The console's front page: the board as it waits for callers."""

import contextlib
from collections.abc import Awaitable, Callable

from bbs.ansi import Picker
from bbs.board.board import Board
from bbs.board.node import Node, ToMenu
from bbs.board.screens.page import BACK, page
from bbs.doors.kit import confirm
from bbs.net.line import Transport
from bbs.store import calls, comments
from bbs.store import donations as donation_store
from bbs.store import postcards as postcard_store
from bbs.store import uploads as upload_store
from bbs.store.database import Db, StoreError
from bbs.sysop import acts, nightly
from bbs.sysop.bulletin import run_now
from bbs.sysop.console import (
    bans,
    callers,
    donations,
    doors,
    front_view,
    members,
    postcards,
    scores,
    uploads,
    writings,
)
from bbs.sysop.console.desk import Desk
from bbs.sysop.console.front_view import Tally
from bbs.sysop.console.listing import attempt


async def _back_up(desk: Desk) -> None:
    if await confirm(desk.node, "Backup", "Make a backup now, in the backups folder?"):
        await desk.act(acts.note, "backup")
        name = f"console-{desk.board.local(desk.board.now()):%Y-%m-%d-%H%M%S}.zip"
        await nightly.back_up(desk.board, name)
        desk.node.notice(f"Backed up to backups/{name}.")


_PAGES: dict[str, tuple[str, Callable[[Desk], Awaitable[None]]]] = {
    "u": ("Users", members.manage),
    "b": ("Bans", bans.manage),
    "s": ("Scores", scores.manage),
    "g": ("Games", doors.manage),
    "c": ("Comments", writings.read_comments),
    "p": ("Postcards", postcards.review),
    "d": ("Donations", donations.review),
    "r": ("Uploads", uploads.review),
    "n": ("News", writings.write_news),
    "o": ("One-liners", writings.weed_wall),
    "a": ("Audit log", writings.read_audit),
    "l": ("Bulletin", run_now),
    "z": ("Backup", _back_up),
}
_ON_A_NODE = {"m": callers.message, "k": callers.kick, "x": callers.ban}
_HINTS = "Up/Down node  M message  K kick  X ban  E tell everyone  Q leave  ? help"
_HELP = """
{Y}The chosen node
{C}M{w}  send it a message      {C}K{w}  hang it up      {C}X{w}  ban its handle or address
{C}E{w}  send a message to every node

{Y}Pages
{C}U{w}  users: search, lock, promote, rename, reset a password, delete
{C}B{w}  bans, and addresses that are being told to wait
{C}S{w}  strike and restore scores
{C}G{w}  close, open or cap a door
{C}C{w}  read and answer callers' private comments
{C}P{w}  postcards     {C}D{w}  donations and the plea     {C}R{w}  uploads
{C}N{w}  write the news               {C}O{w}  delete one-liners
{C}A{w}  the audit log, where all of this is recorded
{C}L{w}  run a bulletin               {C}Z{w}  make a backup

A number beside a page is how many things wait there.
"""


async def console(board: Board, node: Node) -> None:
    node.in_console = True
    try:
        while True:
            # On the local socket there is no main menu, so Ctrl+X leads to the front page.
            with contextlib.suppress(*[ToMenu] * (node.transport is Transport.LOCAL)):
                await _front_page(Desk(board, node))
                return
    finally:
        node.in_console = False


def _tally(db: Db, midnight: int) -> Tally:
    waiting = {"c": comments, "p": postcard_store, "d": donation_store, "r": upload_store}
    counts = {key: subject.count_waiting(db) for key, subject in waiting.items()}
    return Tally(calls.count_since(db, midnight), counts)


async def _front_page(desk: Desk) -> None:
    board, node = desk.board, desk.node
    labels = {key: label for key, (label, _) in _PAGES.items()}
    picker, tally, nodes = Picker(0, front_view.NODE_ROWS), Tally(0, {}), list[Node]()
    with page(node, "Sysop", _HINTS, _HELP) as screen:
        while True:
            with contextlib.suppress(StoreError):
                tally = await desk.read(_tally, board.start_of(board.today()))
            chosen, nodes = nodes[picker.index : picker.index + 1], list(board.nodes)
            picker.count = len(nodes)
            picker.index = nodes.index(chosen[0]) if chosen and chosen[0] in nodes else picker.index
            front_view.draw(screen, board, nodes, picker, tally, labels)
            if (key := await node.event(1)) is None or picker.press(key):
                continue
            if key.lower() in BACK:
                return
            if key.lower() in _PAGES:
                await attempt(desk, _PAGES[key.lower()][1](desk))
            elif key.lower() == "e":
                await attempt(desk, callers.broadcast(desk))
            elif key.lower() in _ON_A_NODE and nodes:
                await attempt(desk, _ON_A_NODE[key.lower()](desk, nodes[picker.index]))
