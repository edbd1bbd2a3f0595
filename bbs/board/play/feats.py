"""Passes on what doors say about their players. Features listen, and do the keeping."""

from dataclasses import dataclass

from bbs.board.pages import Board, Caller, Node
from bbs.doors.kit import Badge, Door
from bbs.store.games.happenings import Happened, Party
from bbs.store.games.house import MARK

__all__ = [
    "BadgeEarned", "EarnedThisCall", "Happened", "Party", "announce", "award", "computer",
    "party_of",
]  # fmt: skip


@dataclass(frozen=True)
class BadgeEarned:
    """For the first time in this call. The caller may be a guest, or have it already."""

    node: Node
    door: Door
    badge: Badge


class EarnedThisCall(dict[tuple[str, str], tuple[Door, Badge]]):
    """By the names of door and badge. A guest who signs up keeps them."""


def party_of(caller: Caller) -> Party:
    return Party(caller.member_id)


def computer(name: str) -> Party:
    return Party(name=name + MARK)


def award(board: Board, node: Node, door: Door, badge: Badge) -> None:
    if badge not in door.badges:
        raise ValueError(f"the badge {badge.name!r} is not in its door's `badges`")
    earned = node.caller.parts[EarnedThisCall]
    if (door.name, badge.name) not in earned:
        earned[door.name, badge.name] = door, badge
        board.tasks.spawn(board.events.publish(BadgeEarned(node, door, badge)))


def announce(board: Board, happened: Happened) -> None:
    board.tasks.spawn(board.events.publish(happened))
