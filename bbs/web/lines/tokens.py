"""The tokens that take a browser back to its node without a password."""

import secrets
from dataclasses import dataclass

from bbs.board.call.arrival import check_standing, hand_over, may_resume
from bbs.board.node.node import Node
from bbs.board.node.nodes import is_limited
from bbs.board.node.terminal import Terminal
from bbs.board.play.board import Board
from bbs.net.addresses import Address, address_group
from bbs.net.connection import Barred
from bbs.net.line import Credentials
from bbs.store import users


@dataclass
class _Claim:
    """What one token opens."""

    node: Node
    line: Credentials
    """Of the last line that had the token. A node with any other has been taken over."""

    @property
    def stands(self) -> bool:
        return self.node.credentials is self.line and not self.node.life.closing


class Tokens:
    """At most one for each node. They are kept only in memory."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._claims: dict[str, _Claim] = {}
        self._by_node: dict[Node, str] = {}

    def token_for(self, node: Node) -> str:
        """The same one for as long as the node is reached only by it."""
        token = self._by_node.get(node, "")
        if token and self._claims[token].stands:
            return token
        if not token and node.life.task:
            node.life.task.add_done_callback(lambda _: self._forget(node))
        self._forget(node)
        self._by_node[node] = token = secrets.token_urlsafe(32)
        self._claims[token] = _Claim(node, node.credentials)
        return token

    async def resume(self, token: str, terminal: Terminal) -> Node | None:
        """Give the token's node this terminal. None if the token is dead. Raises Barred."""
        board = self._board
        line = terminal.line
        if not (claim := self._claims.get(token)):
            return None
        node = claim.node
        member = claim.node.caller.member
        # The board hears of a command's change up to a second late.
        stored = member and await board.store.read(users.by_id, member.id)
        if not (claim.stands and line.open):
            return None
        if member:
            if not stored or stored.password_hash != member.password_hash:
                return None
            check_standing(board, line.address, stored)
            node.caller.become(stored)
        arriving = Node(board.clock, terminal)
        if not may_resume(board, arriving, node):
            return None
        self._check_room(node, line.address)
        claim.line = line.credentials
        hand_over(arriving, node)
        return node

    def make_room(self, address: Address) -> None:
        """Before a new call. Else an address could fill the guests' nodes by dropping lines."""
        nodes = self._nodes_at(address)
        held = [node for node in nodes if node.life.held and not node.caller.member]
        counted = len(held) + sum(bool(node.terminal) for node in nodes)
        excess = counted + 1 - self._board.config.limits.nodes_per_address
        for node in sorted(held, key=lambda node: -node.life.quiet_seconds)[: max(0, excess)]:
            node.life.end("")

    def _check_room(self, node: Node, address: Address) -> None:
        others = sum(bool(n.terminal) for n in self._nodes_at(address) if n is not node)
        if others >= self._board.config.limits.nodes_per_address:
            raise Barred(f"Your address has {others} callers on already, which is the limit.")

    def _nodes_at(self, address: Address) -> list[Node]:
        if not is_limited(self._board.config, address):
            return []
        group = address_group(address)
        return [node for node in self._board.nodes if address_group(node.address) == group]

    def _forget(self, node: Node) -> None:
        self._claims.pop(self._by_node.pop(node, ""), None)
