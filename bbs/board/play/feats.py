"""Passes on what doors say about their players. Features listen, and do the keeping."""

from dataclasses import dataclass

from bbs.board.node.caller import PerCaller
from bbs.board.pages import Caller, Node
from bbs.board.services.board import BoardServices
from bbs.doors.kit import Badge, Door
from bbs.store.games.happenings import Happened, Party
from bbs.store.games.scores import MARK

__all__ = [
    "EARNED_THIS_CALL",
    "BadgeEarned",
    "Happened",
    "Party",
    "announce",
    "award",
    "computer",
    "party_of",
]  # fmt: skip


@dataclass(frozen=True)
class BadgeEarned:
    """For the first time in this call. The caller may be a guest, or have it already."""

    node: Node
    door: Door
    badge: Badge


EARNED_THIS_CALL = PerCaller[dict[tuple[str, str], tuple[Door, Badge]]](dict)
"""By the names of door and badge. A guest who signs up keeps them."""


def party_of(caller: Caller) -> Party:
    """A caller, as a party to something that happened."""
    return Party(caller.member_id)


def computer(name: str) -> Party:
    """A computer player, as a party to something that happened."""
    return Party(name=name + MARK)


def award(board: BoardServices, node: Node, door: Door, badge: Badge) -> None:
    """Publishes that a caller has earned a badge, once in a call."""
    if badge not in door.badges:
        raise ValueError(f"the badge {badge.name!r} is not in its door's `badges`")
    earned = EARNED_THIS_CALL[node.caller]
    if (door.name, badge.name) not in earned:
        earned[door.name, badge.name] = door, badge
        board.tasks.spawn(board.events.publish(BadgeEarned(node, door, badge)))


def announce(board: BoardServices, happened: Happened) -> None:
    """Publishes what happened, without making the game wait."""
    board.tasks.spawn(board.events.publish(happened))
