"""The calendar. Seasons count from 0, which is Summer 1900."""

from enum import IntEnum

FIRST_YEAR = 1900
CENTURY = 400


class Season(IntEnum):
    """The four turns of a year."""

    SUMMER = 0
    AUTUMN = 1
    WINTER = 2
    SPRING = 3


def season_of(count: int) -> Season:
    """Which of the four seasons this one is."""
    return Season(count % len(Season))


def year_of(count: int) -> int:
    """The year turns between Winter and Spring."""
    return FIRST_YEAR + (count + 1) // len(Season)


def date_of(count: int) -> str:
    """A season and its year, such as "Summer 1900"."""
    return f"{season_of(count).name.title()} {year_of(count)}"
