"""Happenings on the doormat, and the page that lists the last hundred."""

from collections.abc import Iterator

from bbs.ansi import Theme, clip, panel
from bbs.board.call.menu_view import door_colour
from bbs.board.pages import BODY, Binding, Caller, List, Records, draw_heading
from bbs.board.play.extensions import MemberCards
from bbs.store.games import happenings
from bbs.store.games.happenings import Happening
from bbs.text import ago

_ABOUT = """
The last hundred things that happened in the doors, newest first. The best of
them are on the doormat, and in the night's bulletin.
"""


def _is_for(board: Records, caller: Caller, happening: Happening) -> bool:
    """Only the house's own doings have no weight."""
    shown = happening.weight > 0 or board.config.board.house
    return shown and happening.who_id not in caller.inbox.muted


def gossip(board: Records, caller: Caller) -> Iterator[tuple[str, str]]:
    """First a line from each caller who has done something since the last call; their own last."""
    member_id, since = caller.member_id, caller.usage.last_call_at or 0
    named: set[str] = set()
    more, old, own = [], [], []
    for each in board.copies[happenings.for_doormats]:
        if member_id and each.who_id == member_id:
            own.append(each)
        elif not _is_for(board, caller, each):
            continue
        elif each.at < since or not each.weight:
            old.append(each)
        elif each.who in named:
            more.append(each)
        else:
            named.add(each.who)
            yield "E", each.text
    yield from (("E", each.text) for each in (*more, *old, *own))


class Lately(List[Records, Happening]):
    """The newest is at the top."""

    title, about, activity, area = "Happenings", _ABOUT, "Catching up", BODY.inset(1, 1)

    async def load(self) -> None:
        latest = await self.board.store.read(happenings.latest)
        self.adopt([each for each in latest if _is_for(self.board, self.node.caller, each)])

    def bindings(self) -> list[Binding]:
        return [self.moves(), self.on_row("enter c", "card", self._card, "Whoever did it")]

    async def _card(self, happening: Happening) -> None:
        await self.board.parts[MemberCards](self.node, happening.who)

    def line(self, row: Happening) -> str:
        return f"  {clip(row.text, 69):<70}"

    def draw(self) -> None:
        draw_heading(screen := self.screen, "Happenings")
        panel(screen, BODY)
        if not self.rows:
            screen.centre(12, "Nothing yet. Whatever you do next is the news.", Theme.HEADING)
        self.draw_rows()
        inks = (Theme.LABEL, Theme.TEXT, Theme.STRONG, Theme.HEADING)
        for offset, at in self.picker.visible():
            each, y, chosen = self.rows[at], self.area.y + offset, at == self.picker.index
            age = ago(self.board.calendar.now() - each.at).replace(" ago", "").replace("just ", "")
            screen.write(74, y, age.rjust(4), Theme.CHOSEN if chosen else Theme.LABEL)
            if not chosen:
                screen.write(3, y, "■", door_colour(self.board.catalog, each.door))
                screen.write(5, y, clip(each.text, 69), inks[each.weight])
