"""Lets a higher layer keep its state on an object that must not know that layer."""

from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


class Parts:
    """One object of each class, as in `caller.parts[Draft]`. A missing one is made empty."""

    def __init__(self) -> None:
        self._parts: dict[object, Any] = {}

    def __getitem__(self, kind: Callable[..., T]) -> T:
        if kind not in self._parts:
            self._parts[kind] = kind()
        part: T = self._parts[kind]
        return part

    def __setitem__(self, kind: Callable[..., object], part: object) -> None:
        self._parts[kind] = part
