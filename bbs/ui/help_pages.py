"""Help that is worded for each view, where sprites, colours and keys mean nothing in some."""

from collections.abc import Mapping, Sequence

from bbs.ui.stage import Medium


class HelpPages(tuple[str, ...]):
    """The pages for cells, which carry those for other views. Use it wherever help is given."""

    others: Mapping[Medium, Sequence[str]]

    def __new__(cls, pages: Sequence[str], others: Mapping[Medium, Sequence[str]]) -> "HelpPages":
        """A view that `others` leaves out gets `pages`."""
        help_pages = super().__new__(cls, pages)
        help_pages.others = others
        return help_pages


def pages_for(pages: Sequence[str], medium: Medium) -> Sequence[str]:
    """The wording of `pages` for this view."""
    return pages.others.get(medium, pages) if isinstance(pages, HelpPages) else pages
