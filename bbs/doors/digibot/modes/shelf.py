"""Choosing a track, from the campaign or from those that members have made."""

from collections.abc import Sequence

from bbs.ansi import Picker
from bbs.doors.digibot.editing.saves import Progress
from bbs.doors.digibot.puzzle import Puzzle, campaign, members_puzzle
from bbs.doors.digibot.table import SHORTEST, TOTAL
from bbs.doors.digibot.uploads import TRACKS
from bbs.doors.digibot.view.shelf import ROWS, Entry, draw_campaign, draw_shelf
from bbs.doors.kit import Upload, Visit, in_slices

_HINTS = "Enter play  Tab {other}  H hiscores  T totals  D download  Esc back  ? help"
_NO_UPLOADS = "No member's track has been approved yet. Make the first: M on the title screen!"


class Shelf:
    """The list of tracks, and which is chosen."""

    def __init__(self, visit: Visit, progress: Progress) -> None:
        self._visit, self._progress = visit, progress
        self._uploads: Sequence[Upload] = ()
        """The members' tracks, while it is they that are showing."""
        self._picker = Picker(len(campaign()), ROWS.height)
        self.turn_to(progress.next_unsolved() or campaign()[0])

    def turn_to(self, puzzle: Puzzle) -> None:
        if puzzle.number:
            self._picker.index = puzzle.number - 1

    async def post_total(self) -> None:
        """Put a member's campaign total on its table, if it has risen."""
        visit, progress = self._visit, self._progress
        if visit.member_id is not None and progress.total > progress.posted:
            progress.posted = progress.total
            # The screen becomes the result's replay, which anyone may see, so no program is on it.
            index = 0 if self._uploads else self._picker.index
            draw_campaign(visit.screen, progress, Picker(len(campaign()), ROWS.height, index))
            await visit.finish(TOTAL, progress.total)

    async def pick(self) -> Puzzle | None:
        visit = self._visit
        while True:
            puzzle = await self._show()
            key = await visit.key()
            match key.lower():
                case "enter":
                    return puzzle
                case "esc" | "q":
                    return None
                case "tab" | "left" | "right" | "m":
                    await self._switch()
                case "h":
                    await visit.show_scores(SHORTEST, puzzle.track.title)
                case "t":
                    await visit.show_scores(TOTAL)
                case "d":
                    await visit.download(TRACKS, puzzle.track.title)
                case _:
                    self._picker.press(key)

    async def _show(self) -> Puzzle:
        best, index = self._progress.best, self._picker.index
        if self._uploads:
            puzzle = await in_slices(members_puzzle(self._uploads[index]))
            entries = [Entry(each.title, best.get(each.title)) for each in self._uploads]
            draw_shelf(self._visit.screen, "Members' tracks", entries, self._picker, puzzle)
        else:
            puzzle = campaign()[index]
            draw_campaign(self._visit.screen, self._progress, self._picker)
        other = "campaign" if self._uploads else "members'"
        self._visit.hints = _HINTS.format(other=other)
        return puzzle

    async def _switch(self) -> None:
        if self._uploads:
            self._uploads = ()
        elif uploads := await self._visit.library(TRACKS):
            self._uploads = uploads
        else:
            self._visit.notice(_NO_UPLOADS)
            return
        self._picker = Picker(len(self._uploads or campaign()), ROWS.height)
