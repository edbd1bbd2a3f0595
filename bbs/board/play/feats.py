"""Passes on what doors say about their players. Features listen, and do the keeping."""

from dataclasses import dataclass

from bbs.board.pages import Board, Caller, Node
from bbs.doors.kit import Badge, Door


@dataclass(frozen=True)
class BadgeEarned:
    """For the first time in this call. The caller may be a guest, or have it already."""

    node: Node
    door: Door
    badge: Badge


@dataclass(frozen=True)
class Party:
    """Somebody whom a happening names."""

    member_id: int | None = None
    name: str = ""
    """Of a guest or a computer. A member's is looked up each time, since it may change."""

    @staticmethod
    def of(caller: Caller) -> "Party":
        return Party(caller.member_id) if caller.member else Party(name="a guest")

    @staticmethod
    def computer(name: str) -> "Party":
        return Party(name=f"{name} (bot)")


@dataclass(frozen=True)
class Happened:
    """Something worth telling. `text` has {who}, and may have {whom}."""

    door: str
    text: str
    who: Party
    whom: Party | None = None
    weight: int = 1


class EarnedThisCall(dict[tuple[str, str], tuple[Door, Badge]]):
    """By the names of door and badge. A guest who signs up keeps them."""


def award(board: Board, node: Node, door: Door, badge: Badge) -> None:
    if badge not in door.badges:
        raise ValueError(f"the badge {badge.name!r} is not in its door's `badges`")
    earned = node.caller.parts[EarnedThisCall]
    if (door.name, badge.name) not in earned:
        earned[door.name, badge.name] = door, badge
        board.tasks.spawn(board.events.publish(BadgeEarned(node, door, badge)))


def announce(board: Board, happened: Happened) -> None:
    board.tasks.spawn(board.events.publish(happened))
