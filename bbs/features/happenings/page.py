"""Happenings on the main menu, and the page that lists the last hundred."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from typing_extensions import override

from bbs.board.call.menu_view import door_colour
from bbs.board.pages import Caller, List, Records
from bbs.board.services.extensions import MemberCards
from bbs.store.games import happenings
from bbs.store.games.happenings import Happening
from bbs.store.games.scores import MARK
from bbs.text import ago
from bbs.ui import (
    BODY,
    Binding,
    Choice,
    Choices,
    Column,
    Content,
    Heading,
    Section,
    Styled,
    TableRow,
    Tone,
    Words,
    mentioning,
)

_ABOUT = """
The last hundred things that happened in the doors, newest first. The best of
them are on the doormat, and in the night's bulletin.
"""
_NOTHING_YET = "Nothing yet. Whatever you do next is the news."
_TONES = Tone.LABEL, Tone.PLAIN, Tone.STRONG, Tone.HEADING
"""By weight."""


class Needs:
    """Of other features."""

    cards: MemberCards


def _of_shown_doors(board: Records, listed: Iterable[Happening]) -> list[Happening]:
    """A door may have been hidden since."""
    return [each for each in listed if not board.catalog.options_of(each.door).hidden]


def _is_for(board: Records, caller: Caller, happening: Happening) -> bool:
    """Only the house's own doings have no weight."""
    shown = happening.weight > 0 or board.config.board.house
    return shown and happening.who_id not in caller.inbox.muted


def activity_feed(board: Records, caller: Caller) -> Iterator[tuple[str, str]]:
    """First a line from each caller who has done something since the last call; their own last."""
    member_id = caller.member_id
    since = caller.usage.last_call_at or 0
    named: set[str] = set()
    more = []
    old = []
    own = []
    for each in _of_shown_doors(board, board.cache[happenings.for_main_menu]):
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


def _words(happening: Happening) -> Words:
    names = {happening.who: happening.who_id, happening.whom: happening.whom_id}
    handles = [name for name, member_id in names.items() if member_id or name.endswith(MARK)]
    return Styled(mentioning(happening.text, *handles), _TONES[happening.weight])


def headlines_panel(board: Records) -> Section:
    """The best of what has happened lately, for the site."""
    return _panel(board, _of_shown_doors(board, board.cache[happenings.headlines]))


async def latest_panel(board: Records, most: int) -> Section:
    """The newest first, for the site."""
    latest = await board.store.read(happenings.latest)
    return _panel(board, _of_shown_doors(board, latest)[:most])


def _panel(board: Records, listed: Sequence[Happening]) -> Section:
    now = board.calendar.now()
    lines = [Choice(_words(each), note=ago(now - each.at)) for each in listed]
    return Section(
        board.config.phrases.doormat, [Choices(lines or [Choice(_NOTHING_YET)], "lately")]
    )


@dataclass
class HappeningsPage(List[Records, Happening]):
    """The newest is at the top."""

    needs: Needs
    title = "Happenings"
    about = _ABOUT
    activity = "Catching up"
    columns = Column(width=1), Column(), Column(right=True)

    @override
    async def load(self) -> None:
        latest = _of_shown_doors(self.board, await self.board.store.read(happenings.latest))
        self.adopt([each for each in latest if _is_for(self.board, self.node.caller, each)])

    @override
    def bindings(self) -> list[Binding]:
        return [self.moves(), self.on_row("enter c", "card", self._card, "Whoever did it")]

    async def _card(self, happening: Happening) -> None:
        await self.needs.cards.open(self.node, happening.who)

    @override
    def row(self, item: Happening) -> TableRow:
        mark = Styled("■", door_colour(self.board.catalog, item.door))
        age = ago(self.board.calendar.now() - item.at).removesuffix(" ago").removeprefix("just ")
        return TableRow([mark, _words(item), Styled(age, Tone.LABEL)])

    @override
    def content(self) -> Content:
        table = replace(self.table(_NOTHING_YET), look="menu")
        return [Heading("Happenings"), Section("", [table], box=BODY)]
