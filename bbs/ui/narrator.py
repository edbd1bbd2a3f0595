"""Says what has changed, where a screen would be drawn again.

A page is given whole when it opens. After that only its new lines are. What was told of the pages
underneath is remembered, so that coming back to one costs its title and its news.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from bbs.ui.bindings import Binding
from bbs.ui.content import Content, DataTable, Heading, Section, each_block, field_in, text_of
from bbs.ui.plain import (
    CHOSEN,
    MAX_TABLE_ROWS,
    key_hints,
    log_lines,
    marked_lines,
    plain_lines,
    row_line,
    unmarked,
    without_art,
    without_incidentals,
)

_MAX_PAGES = 8
_MAX_HINTS = 500
_FIRST_LOG_LINES = 10
_AGE = re.compile(r"(\d[\d,]*|\ban?) ?(m|mins?|minutes?|h|hours?)\b( ago)?|\d+:\d\d|just now")
_TIME = re.compile(rf"{_AGE.pattern}|\d+ ?(s|seconds?)\b")
_TIME_OR_FIGURE = re.compile(rf"{_TIME.pattern}|\d[\d,]*")
_ROW_NUMBER = re.compile(r"^\d+\. ")
_MAX_RENUMBERED = 2
_RENUMBERED = "The rows have new numbers. Type look for them."


@dataclass(frozen=True)
class Scene:
    """What a caller is looking at, and what they can do."""

    owner: object
    """The page, or else the screen. It is compared by identity."""
    content: Content
    bindings: Sequence[Binding]
    is_ticking: bool = False
    """Whether it is drawn again by the clock, so that its figures change unasked."""
    takes_text: bool = False
    """Whether it shows a cursor but describes nothing, so that a line must go key by key."""

    @property
    def wants_text(self) -> bool:
        """Whether a line is text here, so that a command needs a slash."""
        return self.takes_text or field_in(self.content) is not None

    @property
    def command_mark(self) -> str:
        """What a command must start with here."""
        return "/" if self.wants_text else ""

    @property
    def heading(self) -> str:
        """The text of its first heading, if it has one."""
        return next((each.text for each in self.content if isinstance(each, Heading)), "")

    @property
    def title(self) -> str:
        """Its heading, or else the title of its window."""
        titles = (text_of(each.title) for each in self.content if isinstance(each, Section))
        return without_art(self.heading or next(titles, ""))

    @property
    def table(self) -> DataTable | None:
        """The table whose rows can be picked, if there is one."""
        tables = (each for each in each_block(self.content) if isinstance(each, DataTable))
        return next((table for table in tables if table.cursor and table.rows), None)


@dataclass(eq=False)
class _Told:
    """What a caller knows of one page."""

    owner: object
    heading: str
    lines: list[str] = field(default_factory=list)
    """With the marks round their incidental words."""
    log: list[str] = field(default_factory=list)
    keys: set[str] = field(default_factory=set)
    first_row: int = 0
    chosen: int | None = None


class Narrator:
    """One caller's memory of the pages that are open."""

    def __init__(self) -> None:
        self._pages: list[_Told] = []
        self._commands: set[tuple[str, str]] = set()
        self.has_returned = False
        """Whether the last telling was of a page that the caller had come back to."""

    @property
    def page(self) -> object:
        """Stands for the page that was told last. None until that has had any words."""
        return self._pages[-1] if self._pages and self._pages[-1].lines else None

    def forget(self) -> None:
        """Makes the next telling a whole one."""
        self._pages.clear()
        self._commands.clear()

    def changes(self, scene: Scene, *, was_asked: bool) -> list[str]:
        """What is new. Unless the caller has just acted, a clock that moved on is no news."""
        latest = self._pages[-1] if self._pages else None
        told = self._recall(scene)
        lines = marked_lines(scene.content, told.first_row, in_full=False)
        is_return = told is not latest and bool(told.lines)
        gist: Callable[[str], str] = str if was_asked else partial(_without_clocks, scene)
        # What is chosen on coming back is only what the caller has just left.
        news = _new_lines(told.lines, lines, _without_mark if is_return else gist)
        if is_return and news[:1] != lines[:1]:
            news = [*filter(None, [scene.title]), *news]
        if not was_asked:
            news = _without_renumbered(news, told.lines, gist)
        news = [*map(unmarked, news)]
        self.has_returned = is_return
        log = log_lines(scene.content)
        news += _new_lines(told.log, log) if told.lines else log[-_FIRST_LOG_LINES:]
        told.lines = lines
        told.log = log
        choice = self._choice(scene, told, news)
        return [*news, *(() if is_return else choice), *self._keys(scene, told)]

    def look(self, scene: Scene) -> list[str]:
        """The whole page, with its sections on request."""
        told = self._recall(scene)
        told.first_row = 0
        told.keys.clear()
        self._commands -= {(each.usage, each.label) for each in scene.bindings}
        told.lines = marked_lines(scene.content, 0, in_full=False)
        told.log = log_lines(scene.content)
        return [*plain_lines(scene.content), *self._keys(scene, told)]

    def turn_rows(self, scene: Scene) -> bool:
        """Moves on to a long table's next rows, and says whether it has any."""
        told = self._recall(scene)
        blocks = each_block(scene.content)
        tables = (each for each in blocks if isinstance(each, DataTable) and not each.is_log)
        longest = max((len(table.rows) for table in tables), default=0)
        has_more = told.first_row + MAX_TABLE_ROWS < longest
        if has_more:
            told.first_row += MAX_TABLE_ROWS
        return has_more

    def _recall(self, scene: Scene) -> _Told:
        """Puts the scene's memory on top, dropping those of the pages that have closed over it."""
        pages = self._pages
        at = next((at for at, told in enumerate(pages) if told.owner is scene.owner), None)
        if at is not None:
            del pages[at + 1 :]
            if pages[at].heading != scene.heading:
                pages[at] = _Told(scene.owner, scene.heading, keys=pages[at].keys)
            return pages[at]
        if pages and scene.heading and pages[-1].heading == scene.heading:
            # One question follows another under the same heading.
            pages[-1].owner = scene.owner
            return pages[-1]
        pages.append(_Told(scene.owner, scene.heading))
        del pages[:-_MAX_PAGES]
        return pages[-1]

    def _choice(self, scene: Scene, told: _Told, news: list[str]) -> list[str]:
        """The highlight is told when it moves, since keys such as "delete" act on its row."""
        table = scene.table
        if not (table and table.cursor) or table.is_log:
            return []
        before = told.chosen or 0
        told.chosen = min(table.cursor.index, len(table.rows) - 1)
        if told.chosen == before:
            return []
        line = row_line(table, told.chosen)
        return [f"Number {told.chosen + 1} is chosen." if news else line + CHOSEN]

    def _keys(self, scene: Scene, told: _Told) -> Iterator[str]:
        """Each key is named once on a page, and each command once in a call."""
        hints = [hint for hint in key_hints(scene.content, scene.bindings) if hint not in told.keys]
        commands = [(each.usage, each.label) for each in scene.bindings if each.usage]
        names = [
            usage.split()[0] for usage, label in commands if (usage, label) not in self._commands
        ]
        for known in told.keys, self._commands:
            if len(known) > _MAX_HINTS:
                known.clear()
        told.keys.update(hints)
        self._commands.update(commands)
        if hints:
            yield f"Keys: {', '.join(hints)}."
        if names:
            yield f"Commands: {', '.join(dict.fromkeys(names))}."


def is_same_but_for_figures(line: str, other: str) -> bool:
    """As two moments of a countdown are."""
    return _TIME_OR_FIGURE.sub("", line) == _TIME_OR_FIGURE.sub("", other)


def _without_mark(line: str) -> str:
    return line.removesuffix(CHOSEN)


def _without_clocks(scene: Scene, line: str) -> str:
    """The figures in a row that can be picked are facts, but for its age."""
    if _ROW_NUMBER.match(line):
        return _AGE.sub("", line)
    return (_TIME_OR_FIGURE if scene.is_ticking else _TIME).sub("", line)


def _new_lines(old: list[str], new: list[str], gist: Callable[[str], str] = str) -> list[str]:
    """Those of `new` whose gist `old` lacks. A choice that is no longer chosen isn't new."""
    if old == new:
        return []
    old = [*map(without_incidentals, old)]
    known = Counter(map(gist, old))
    known.update(gist(line.removesuffix(CHOSEN)) for line in old if line.endswith(CHOSEN))
    news = []
    for line in new:
        essence = gist(without_incidentals(line))
        if known[essence]:
            known[essence] -= 1
        else:
            news.append(line)
    return news


def _without_renumbered(news: list[str], old: list[str], gist: Callable[[str], str]) -> list[str]:
    """A row that comes or goes moves all those below it, which needn't be heard again."""

    def words(row: str) -> str:
        return _ROW_NUMBER.sub("", gist(without_incidentals(row)))

    if len(news) <= _MAX_RENUMBERED:
        return news
    known = {words(line) for line in old if _ROW_NUMBER.match(line)}
    kept = [line for line in news if not (_ROW_NUMBER.match(line) and words(line) in known)]
    return news if len(news) - len(kept) <= _MAX_RENUMBERED else [*kept, _RENUMBERED]
