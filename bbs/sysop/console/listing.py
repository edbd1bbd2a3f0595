"""The console's one kind of page: a list, a closer look at the chosen row, and keys that act."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from bbs.ansi import Box, Picker, Screen, Theme, panel, wrap
from bbs.board.screens.page import BACK, draw_heading, page
from bbs.doors.kit import Refused, tell
from bbs.store.database import StoreError
from bbs.sysop.console.desk import Desk

log = logging.getLogger(__name__)

T = TypeVar("T")

MOST_ROWS = 500
"""What a page loads at most. The commands list everything."""


@dataclass(frozen=True)
class RowAction(Generic[T]):
    key: str
    """In lower case. Destructive actions ask first, with `confirm`."""
    label: str
    run: Callable[[T], Awaitable[object]]


@dataclass(frozen=True)
class PageAction:
    key: str
    label: str
    run: Callable[[], Awaitable[object]]


@dataclass(frozen=True, kw_only=True)
class Listing(Generic[T]):
    heading: str
    columns: str
    load: Callable[[], Awaitable[Sequence[T]]]
    """Called again after every action."""
    line: Callable[[T], str]
    """74 columns."""
    actions: Sequence[RowAction[T] | PageAction]
    empty: str
    detail: Callable[[T], str] | None = None
    """Plain text, wrapped into a panel under the list."""
    detail_rows: int = 4


async def attempt(desk: Desk, action: Awaitable[object]) -> None:
    """Run something that the sysop asked for, and explain it if it can't be done."""
    try:
        await action
    except Refused as refused:
        if str(refused):
            await tell(desk.node, "Not done", str(refused))
    except (StoreError, OSError) as error:
        log.error("a console action failed: %s", error)
        await tell(desk.node, "Not done", f"The disk or the database failed: {error}")


async def browse(desk: Desk, listing: Listing[T]) -> None:
    node, actions = desk.node, {action.key: action for action in listing.actions}
    entries = [f"{key.capitalize()} {action.label}" for key, action in actions.items()]
    keys = [f"{{C}}{key.capitalize():<7}{{w}}{action.label}" for key, action in actions.items()]
    help_page = "\n".join(
        [f"{{Y}}{listing.heading}", "{C}Arrows {w}move", *keys, "{C}Q      {w}back"]
    )
    with page(node, "Sysop", "  ".join([*entries, "Q back"]), help_page) as screen:
        height = 20 - (listing.detail_rows + 2 if listing.detail else 0)
        picker, rows = Picker(0, height - 3), await listing.load()
        while True:
            picker.count = len(rows)
            _draw(screen, listing, rows, picker)
            key = await node.key()
            if key.lower() in BACK:
                return
            if picker.press(key) or not (action := actions.get(key.lower())):
                continue
            if isinstance(action, PageAction):
                await attempt(desk, action.run())
            elif rows:
                await attempt(desk, action.run(rows[picker.index]))
            rows = await listing.load()


def _draw(screen: Screen, listing: Listing[T], rows: Sequence[T], picker: Picker) -> None:
    draw_heading(screen, listing.heading, "Sysop")
    box = Box(0, 3, 80, picker.height + 3)
    inside = panel(screen, box)
    screen.write(inside.x + 2, inside.y, listing.columns, Theme.LABEL)
    area = Box(inside.x, inside.y + 1, inside.width, picker.height)
    if not rows:
        screen.centre(area.y + area.height // 2, listing.empty, Theme.TEXT)
    for offset, index in picker.visible():
        picker.draw_row(screen, area, offset, index, listing.line(rows[index]))
    if listing.detail:
        inside = panel(screen, Box(0, box.y + box.height, 80, listing.detail_rows + 2))
        text = listing.detail(rows[picker.index]) if rows else ""
        for row, line in enumerate(wrap(text, inside.width)[: inside.height]):
            screen.write(inside.x, inside.y + row, line, Theme.STRONG)
