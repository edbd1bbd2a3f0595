"""Choosing a track, from the campaign or from those that members have made."""

from collections.abc import Sequence

from bbs.ansi import Picker
from bbs.doors.digibot.editing.saves import Progress
from bbs.doors.digibot.puzzle import Puzzle, campaign, members_puzzle
from bbs.doors.digibot.table import SHORTEST
from bbs.doors.digibot.uploads import TRACKS
from bbs.doors.digibot.view.shelf import ROWS, Entry, draw_shelf
from bbs.doors.kit import Upload, Visit, in_slices

_HINTS = "Enter play  Tab {other}  H hiscores  D download  Esc back  ? help"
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
                case "d":
                    await visit.download(TRACKS, puzzle.track.title)
                case _:
                    self._picker.press(key)

    async def _show(self) -> Puzzle:
        best, index = self._progress.best, self._picker.index
        if self._uploads:
            puzzle = await in_slices(members_puzzle(self._uploads[index]))
            entries = [Entry(each.title, best.get(each.title)) for each in self._uploads]
            title, other = "Members' tracks", "campaign"
        else:
            puzzle = campaign()[index]
            entries = [
                Entry(f"{each.number:2} {each.track.title}", best.get(each.track.title), each.par)
                for each in campaign()
            ]
            title, other = "Campaign", "members' tracks"
        draw_shelf(self._visit.screen, title, entries, self._picker, puzzle)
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
