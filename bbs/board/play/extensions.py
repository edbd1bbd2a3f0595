"""What doors are promised by the kit, and features supply. Each is found in `board.parts`."""

from collections.abc import Awaitable, Sequence
from typing import Protocol

from bbs.board.pages import Node
from bbs.doors.kit import Upload, UploadKind
from bbs.net.gate import DropBox
from bbs.store.games.scores import TableKey


class ScorePages(Protocol):
    """Opens the hiscores on `key`, or on a door's first table if its name is empty."""

    def __call__(self, node: Node, /, key: TableKey | None) -> Awaitable[None]: ...


class UploadHost(Protocol):
    """Takes what members make for doors, and hands out what is approved."""

    async def library(self, kind: UploadKind) -> Sequence[Upload]: ...

    async def submit(self, kind: UploadKind, member_id: int | None, data: bytes) -> str: ...

    async def upload(self, node: Node, kind: UploadKind) -> None: ...

    async def download(self, node: Node, kind: UploadKind, title: str) -> None: ...

    def drop_box(self, member_id: int) -> DropBox: ...
