"""Watching a game: a second renderer on the same screen."""

from bbs.board.board import Board
from bbs.board.node import Node
from bbs.board.nodes import is_limited
from bbs.board.play.feed import Feed, has_finished
from bbs.board.screens.page import BACK
from bbs.doors.kit import private
from bbs.net.addresses import household

MOST_WATCHERS = 50
SPOILER = "No spoilers: you can see that once you have finished it yourself."


async def watch(board: Board, node: Node, feed: Feed, whom: str) -> None:
    if feed.spoiler and not await board.store.read(
        has_finished, feed.spoiler, node.caller.member_id
    ):
        node.notice(SPOILER)
    elif len(feed.watchers) >= MOST_WATCHERS:
        node.notice(f"{MOST_WATCHERS} are watching already, which is the limit.")
    elif reason := _objection(board, node, feed):
        node.notice(reason)
    else:
        await _follow(board, node, feed, whom)


def _objection(board: Board, node: Node, feed: Feed) -> str:
    if feed.over:
        return "That game is over."
    if not feed.allowed:
        return "A player there does not want to be watched."
    if feed.secrets and is_limited(board.config, node.address):
        home = household(node.address)
        if any(household(player.address) == home for player in feed.players()):
            return "Somebody at your address is in that match, so you can't watch it."
    return ""


async def _follow(board: Board, node: Node, feed: Feed, whom: str) -> None:
    hints = f"Watching {whom}  Q stop watching"
    with node.doing(f"Watching {whom}", occupied=True), private(node, hints) as screen:
        for player in () if feed.announced else feed.players():
            player.bottom.message(f"{node.caller.handle} is watching. Ctrl+O forbids that.")
        feed.announced = True
        _count(feed, node, watching=True)
        try:
            while not (reason := _objection(board, node, feed)):
                screen.paste(feed.source())
                key = await node.event()
                if key is not None and key.lower() in BACK:
                    return
        finally:
            _count(feed, node, watching=False)
        if feed.over and feed.allowed:
            screen.paste(feed.source())
        node.occupied, node.active_at = False, board.clock.monotonic()
        node.hints = f"Q back  - {reason}"
        while (await node.key()).lower() not in (*BACK, "enter"):
            pass


def _count(feed: Feed, node: Node, *, watching: bool) -> None:
    (feed.watchers.add if watching else feed.watchers.discard)(node)
    for player in feed.players():
        player.show()
