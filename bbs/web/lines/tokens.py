"""The tokens that take a browser back to its node without a password."""

import secrets
from dataclasses import dataclass, replace

from bbs.board.call.arrival import check_standing, give_rights, hand_over, may_resume
from bbs.board.node.node import Node
from bbs.board.node.nodes import is_limited
from bbs.board.node.terminal import Terminal
from bbs.board.play.board import Board
from bbs.net.addresses import Address, address_group
from bbs.net.connection import Barred
from bbs.net.line import Credentials, Line
from bbs.store import users
from bbs.store.people.users import User


@dataclass
class _Claim:
    """What one token opens."""

    node: Node
    line: Credentials
    """Of the last line that had the token. A node with any other has been taken over."""

    @property
    def stands(self) -> bool:
        return self.node.credentials is self.line and not self.node.life.closing


def _has_stamp(member: User | None, stamp: str) -> bool:
    return member is not None and member.password_hash == stamp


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

    def node_of(self, token: str) -> Node | None:
        """The node that a token opens, unless it is dead."""
        claim = self._claims.get(token)
        return claim.node if claim and claim.stands else None

    async def resume(self, token: str, terminal: Terminal) -> Node | None:
        """Give the token's node this terminal. None if the token is dead. Raises Barred."""
        if not (node := self.node_of(token)):
            return None
        claim = self._claims[token]
        line = terminal.line
        member = node.caller.member
        stored = await self._stored(member)
        if not claim.stands or (member and not _has_stamp(stored, member.password_hash)):
            return None
        # The token proves no more than what it was given for.
        credentials = replace(line.credentials, proved=claim.line.proved)
        if not self._make_ready(node, line, credentials, stored):
            return None
        line.credentials = credentials
        claim.line = credentials
        hand_over(Node(self._board.clock, terminal), node)
        return node

    async def take_over(self, node: Node, terminal: Terminal, stamp: str) -> bool:
        """As `resume`, for a line that has proved the node's member by the password `stamp`."""
        stored = await self._stored(node.caller.member)
        line = terminal.line
        if not (
            _has_stamp(stored, stamp) and self._make_ready(node, line, line.credentials, stored)
        ):
            return False
        hand_over(Node(self._board.clock, terminal), node)
        return True

    async def _stored(self, member: User | None) -> User | None:
        """The board hears of a command's change up to a second late."""
        return member and await self._board.store.read(users.by_id, member.id)

    def _make_ready(
        self, node: Node, line: Line, credentials: Credentials, member: User | None
    ) -> bool:
        """Whether the line may have the node, which then has the rights of these credentials."""
        board = self._board
        if not line.open:
            return False
        if member:
            check_standing(board, line.address, member)
        if not may_resume(board, node, credentials, line.address, member):
            return False
        self._check_room(node, line.address)
        if member:
            give_rights(board, node, credentials, member)
        return not node.life.closing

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
