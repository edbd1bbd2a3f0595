"""What happens is published once, and whoever cares listens."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from bbs.board.node.node import Node

E = TypeVar("E")


@dataclass(frozen=True)
class LoggedIn:
    """A member or a guest has taken a new node, and has yet to see the menu."""

    node: Node


class Events:
    """An event is any dataclass. Its listeners are awaited in the order that they came."""

    def __init__(self) -> None:
        self._listeners: dict[type, list[Callable[[Any], Awaitable[object]]]] = defaultdict(list)

    def listen(self, kind: type[E], listener: Callable[[E], Awaitable[object]]) -> None:
        self._listeners[kind].append(listener)

    async def publish(self, event: object) -> None:
        for listener in self._listeners[type(event)]:
            await listener(event)


@dataclass(frozen=True)
class Reloaded:
    """The settings, the catalog and the pictures are new."""
