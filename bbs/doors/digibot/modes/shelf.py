"""Choosing a track, from the campaign or from those that members have made."""

from collections.abc import Sequence
from functools import partial

from typing_extensions import override

from bbs.ansi import Key
from bbs.doors.digibot.editing.saves import Progress
from bbs.doors.digibot.puzzle import Puzzle, campaign, members_puzzle
from bbs.doors.digibot.table import SHORTEST, TOTAL
from bbs.doors.digibot.uploads import TRACKS
from bbs.doors.digibot.view import shelf as view
from bbs.doors.digibot.view.arena import Arena
from bbs.doors.digibot.view.medals import marks_in_words
from bbs.doors.digibot.view.shelf import Entry
from bbs.doors.kit import Refused, Upload, Visit, in_slices
from bbs.ui import (
    HELP,
    Binding,
    Content,
    Layer,
    ListPage,
    Medium,
    Paragraph,
    Picture,
    Section,
    TableRow,
    Tone,
)

_NO_UPLOADS = "No member's track has been approved yet. Make the first: M on the title screen!"


class Shelf(ListPage[Entry]):
    """The list of tracks. It is opened again after each track, and remembers its place."""

    session: Visit
    layer = Layer.PUBLIC
    back = ""
    columns = view.COLUMNS

    def __init__(self, visit: Visit, progress: Progress) -> None:
        super().__init__(visit)
        self._progress = progress
        self._uploads: Sequence[Upload] = ()
        """The members' tracks, while it is they that are showing."""
        self._picked: Puzzle | None = None
        self.turn_to(progress.next_unsolved() or campaign()[0])

    def turn_to(self, puzzle: Puzzle) -> None:
        """Move the highlight to a track of the campaign."""
        if puzzle.number:
            self.picker.index = puzzle.number - 1

    async def post_total(self) -> None:
        """Put a member's campaign total on its table, if it has risen."""
        visit = self.session
        progress = self._progress
        if visit.member_id is not None and progress.total > progress.posted:
            progress.posted = progress.total
            # The screen becomes the result's replay, which anyone may see, so no program is on it.
            index = 0 if self._uploads else self.picker.index
            view.draw_campaign(visit.screen, progress, index, visit.goal)
            await visit.finish(TOTAL, progress.total)

    async def pick(self) -> Puzzle | None:
        """The track to play, or None if the caller leaves."""
        self._picked = None
        self.is_open = True
        await self
        return self._picked

    @override
    async def load(self) -> None:
        if self._uploads:
            best = self._progress.best
            self.adopt([Entry(each.title, best.get(each.title)) for each in self._uploads])
            self._puzzle = await in_slices(members_puzzle(self._uploads[self.picker.index]))
        else:
            self.adopt(view.campaign_entries(self._progress, self.session.goal))
            self._puzzle = campaign()[self.picker.index]

    @property
    def _heading(self) -> str:
        return "Members' tracks" if self._uploads else view.campaign_title(self._progress)

    @override
    def row(self, item: Entry) -> TableRow:
        medium = self.session.medium
        if medium is Medium.CELLS:
            return view.entry_row(item)
        # Plain lines number every row themselves.
        return view.entry_in_words(item._replace(number=None) if medium is Medium.LINES else item)

    @override
    def content(self) -> Content:
        puzzle = self._puzzle
        marks = self.chosen.goal.marks
        aim = f"{marks_in_words(marks)} statements" if marks else f"Par {puzzle.par}"
        about = f"{puzzle.caption}: {puzzle.track.description}"
        total = "" if self._uploads else self.session.goal(TOTAL).target(self._progress.total)
        return [
            Picture(area=Arena(puzzle.track, "").area, look="pinned"),
            Paragraph(about, Tone.STRONG),
            Paragraph(f"{aim}. {view.result_in_words(self.chosen)}.", look="facts"),
            Section(self._heading, [self.table()], total),
        ]

    @override
    def draw(self) -> None:
        view.draw_around_list(self.screen, self._heading, self.rows, self.chosen, self._puzzle)
        if not self._uploads:
            view.draw_total_target(self.screen, self._progress, self.session.goal)
        self.draw_rows(view.ROWS)

    @override
    def bindings(self) -> list[Binding]:
        visit = self.session
        return [
            Binding("enter", "play", self._play),
            Binding("tab left right m", "campaign" if self._uploads else "members'", self._switch),
            Binding("h", "hiscores", lambda: visit.show_scores(SHORTEST, self.chosen.title)),
            Binding("t", "totals", partial(visit.show_scores, TOTAL)),
            Binding("d", "download", lambda: visit.download(TRACKS, self.chosen.title)),
            Binding("esc q", "back", self.close),
            HELP,
            self.moves()._replace(hinted=False),
        ]

    @override
    async def press(self, key: Key) -> None:
        await super().press(key)
        await self.load()

    async def _play(self) -> None:
        # A row that is tapped, or typed by its number, is chosen and played in one step.
        await self.load()
        self._picked = self._puzzle
        self.close()

    async def _switch(self) -> None:
        if self._uploads:
            self._uploads = ()
        elif uploads := await self.session.library(TRACKS):
            self._uploads = uploads
        else:
            raise Refused(_NO_UPLOADS)
        self.picker.index = 0
