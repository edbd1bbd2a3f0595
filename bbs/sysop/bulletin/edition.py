"""One day's bulletin, and what it needs to know about the board."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from bbs.board.catalog import Catalog
from bbs.board.config import Config
from bbs.store.bulletins import Span

ONE_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Edition:
    config: Config
    catalog: Catalog
    day: date
    now: int

    @property
    def span(self) -> Span:
        """Not always 24 hours: clocks change."""
        return self._start_of(self.day), self._start_of(self.day + ONE_DAY)

    @property
    def final(self) -> bool:
        return self.now >= self.span[1]

    def _start_of(self, day: date) -> int:
        return int(datetime.combine(day, time(), self.config.zone).timestamp())
